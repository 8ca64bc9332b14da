"""Rollouts side by side: one in this process, and the others each in a worker process."""

import atexit
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Protocol

from agentos_core.children import Child
from agentos_core.scene import Site
from agentos_simgate.rollout import Job, Outcome, roll_out

_POLL_S = 0.005
_GRACE_S = 2.0


class Rollouts(Protocol):
    """A physics back end of the gate."""

    def submit(self, job: Job, site: Site, cancelled: threading.Event) -> "Future[Outcome]": ...

    def await_workers(self) -> None: ...

    def close(self) -> None: ...


class _Worker(Child):
    def __init__(self) -> None:
        super().__init__("agentos_simgate.worker")
        self._site: Site | None = None

    def await_ready(self) -> None:
        self.pipe.recv()

    def run(self, job: Job, site: Site, cancelled: threading.Event) -> Outcome:
        self.pipe.send((job, None if site is self._site else site))
        self._site, told = site, False
        while not self.pipe.poll(_POLL_S):
            if time.monotonic() > job.deadline + _GRACE_S:
                raise TimeoutError
            if cancelled.is_set() and not told:
                self.pipe.send(None)
                told = True
        outcome: Outcome = self.pipe.recv()
        return outcome


class Pool:
    """Nothing waits for a worker to start: until it has, this process takes its share."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, "rollout")
        self._idle: SimpleQueue[_Worker | None] = SimpleQueue()
        self._idle.put(None)
        self._workers = [_Worker() for _ in range(size - 1)]
        self._starting = threading.Thread(target=self._enlist, daemon=True)
        self._starting.start()
        atexit.register(self.close)

    def submit(self, job: Job, site: Site, cancelled: threading.Event) -> "Future[Outcome]":
        return self._threads.submit(self._run, job, site, cancelled)

    def await_workers(self) -> None:
        self._starting.join()

    def close(self) -> None:
        for worker in self._workers:
            worker.end()

    def _enlist(self) -> None:
        for worker in self._workers:
            with suppress(EOFError, OSError):
                worker.await_ready()
                self._idle.put(worker)

    def _run(self, job: Job, site: Site, cancelled: threading.Event) -> Outcome:
        while True:
            worker = self._idle.get()
            if worker is None or cancelled.is_set():
                try:
                    if cancelled.is_set():
                        return Outcome("cancelled")
                    return roll_out(job, site, cancelled.is_set)
                finally:
                    self._idle.put(worker)
            try:
                outcome = worker.run(job, site, cancelled)
            except (EOFError, OSError):
                # The job goes to another, and in the end to this process, which shows any error.
                worker.end()
            else:
                self._idle.put(worker)
                return outcome


@cache
def shared_pool(size: int) -> Pool:
    """Every gate in a process uses the same workers."""
    return Pool(size)
