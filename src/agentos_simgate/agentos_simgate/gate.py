"""The gate: every plan passes each layer in turn, or is rejected with the cause."""

import os
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import replace

from agentos_core.changes import relied_on, robot_moved, surprises
from agentos_core.errors import InputError
from agentos_core.extras import require_usd
from agentos_core.goal import Goal, check_names
from agentos_core.plan import Plan
from agentos_core.protocols import Memory
from agentos_core.scene import Scene, Site
from agentos_core.settings import GateSettings
from agentos_core.space import prepare_maps
from agentos_core.verdict import GATE_DEADLINE_S, Verdict
from agentos_physics.walls import wall_boxes
from agentos_simgate.candidate import Candidate
from agentos_simgate.pool import Rollouts, shared_pool
from agentos_simgate.worlds import trials


def prepare(site: Site) -> None:
    prepare_maps(site)
    for floor in site.floors.values():
        wall_boxes(floor)


class Judge:
    """With `workers` 0, there is one for each world, as far as the processor has cores."""

    def __init__(
        self,
        draws: int = 0,
        workers: int = 0,
        deadline_s: float = GATE_DEADLINE_S,
        pool: Rollouts | None = None,
    ) -> None:
        self._trials, self.deadline_s = trials(draws), deadline_s
        self.pool = pool or shared_pool(workers or min(len(self._trials), os.cpu_count() or 1))

    def __call__(self, plans: Sequence[Plan], goal: Goal, scene: Scene) -> tuple[Verdict, ...]:
        """A verdict on each plan, up to the first that survives every world."""
        check_names(goal, scene.kinds)
        for stage in goal.stages:
            if not stage.settled:
                raise InputError(f"goal: {stage} depends on what is seen, so no plan can prove it")
        deadline = time.monotonic() + self.deadline_s
        candidates = [Candidate(plan, goal, scene) for plan in plans]
        verdicts = []
        try:
            for candidate in candidates:
                candidate.start(self.pool, self._trials, deadline)
            for candidate in candidates:
                verdicts.append(candidate.verdict())
                if verdicts[-1].approved:
                    break
        finally:
            for candidate in candidates:
                candidate.cancel()
        return tuple(verdicts)


def judge_for(settings: GateSettings) -> Judge:
    if settings.gate == "mujoco":
        return Judge(settings.draws, settings.workers)
    require_usd()
    from agentos_simgate.isaac import IsaacRollouts

    copies = IsaacRollouts(settings.isaac_domain, settings.workers)
    return Judge(settings.draws, deadline_s=settings.isaac_deadline, pool=copies)


class SimGate:
    """Judges plans from the current belief, and keeps the latest approval for the skill runner."""

    def __init__(self, site: Site, memory: Memory, judge: Judge) -> None:
        self._site, self._memory, self._judge = site, memory, judge
        self._lock = threading.Lock()
        self._approved: tuple[Verdict, Scene] | None = None
        prepare(site)

    def check(self, plans: tuple[Plan, ...], goal: Goal) -> tuple[Verdict, ...]:
        scene = Scene(self._site, self._memory.snapshot())
        verdicts = self._judge(plans, goal, scene)
        if not verdicts or not verdicts[-1].approved:
            return verdicts
        approved = replace(verdicts[-1], ticket=secrets.token_hex(8))
        with self._lock:
            self._approved = replace(approved, rollout=()), scene
        return (*verdicts[:-1], approved)

    def redeem(self, ticket: str) -> Verdict | None:
        with self._lock:
            if self._approved is None or self._approved[0].ticket != ticket:
                return None
            (verdict, then), self._approved = self._approved, None
        now = Scene(self._site, self._memory.snapshot())
        changed = relied_on(surprises(then, now), verdict.plan.steps, verdict.motions, now)
        lapsed = changed or robot_moved(then, now) or then.belief.posture != now.belief.posture
        return None if lapsed else verdict
