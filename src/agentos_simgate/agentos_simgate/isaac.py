"""Rollouts side by side in Isaac Sim, each in a copy of the scene."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from agentos_core.errors import UnavailableError
from agentos_core.scene import Site
from agentos_isaac.session import Patience, shared_session
from agentos_isaac.world import IsaacWorld
from agentos_simgate.rollout import Job, Outcome, roll_out

USUAL_COPIES = 8


class IsaacRollouts:
    def __init__(self, domain: int, copies: int = 0) -> None:
        self._session = shared_session(domain)
        self._threads = ThreadPoolExecutor(copies or USUAL_COPIES, "rollout")

    def submit(self, job: Job, site: Site, cancelled: threading.Event) -> "Future[Outcome]":
        return self._threads.submit(self._run, job, site, Patience(job.deadline, cancelled.is_set))

    def await_workers(self) -> None:
        """Isaac Sim is looked for when it is first needed."""

    def close(self) -> None:
        self._session.close()

    def _run(self, job: Job, site: Site, patience: Patience) -> Outcome:
        world = partial(IsaacWorld, session=self._session, patience=patience)
        try:
            patience.check()
            with self._session.turn(patience):
                return roll_out(job, site, patience.cancelled, world)
        except UnavailableError as error:
            return Outcome(str(error))
