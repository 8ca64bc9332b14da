"""The tasks that one client has started, kept so that it can come back for their results."""

from collections.abc import Callable
from concurrent.futures import Future
from itertools import count

from agentos_cli.desk import Desk
from agentos_core.errors import InputError, unknown
from agentos_core.task import Cancellation, Event, Result

JOBS_KEPT = 100
# A search tells of what is remembered and of what people say, and its findings are in the result.
_TOLD = ("goal", "approval", "step", "progress", "question", "verify", "replan", "help")


class Job:
    """`task` is given `on_event` and `cancellation`, as `Agent.run` is."""

    def __init__(self, number: int, desk: Desk, task: Callable[..., Result]) -> None:
        self.number, self._cancellation = number, Cancellation()
        self.latest: Event | None = None
        self.goal = ""
        self.needs_a_person = False
        """Set when the robot begins to wait for one. Whoever tells the client of it clears it."""

        def run(cancellation: Cancellation) -> Result:
            with cancellation.triggering(self.cancel):
                return task(on_event=self._note, cancellation=self._cancellation)

        self.result: Future[Result] = desk.start(run)

    def cancel(self) -> None:
        self._cancellation.request()

    def _note(self, event: Event) -> None:
        if event.phase == "goal":
            self.goal = event.text.partition("\n")[0]
        if event.phase in _TOLD:
            self.latest = event
            self.needs_a_person = event.phase in ("approval", "question")


class Jobs:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._numbers = desk, count(1)
        self._jobs: dict[int, Job] = {}

    def start(self, task: Callable[..., Result]) -> Job:
        job = Job(next(self._numbers), self._desk, task)
        ended = [each.number for each in self._jobs.values() if each.result.done()]
        for number in ended[:-JOBS_KEPT]:
            del self._jobs[number]
        self._jobs[job.number] = job
        return job

    def numbered(self, number: int | None) -> Job:
        """By default, the latest."""
        if not self._jobs:
            raise InputError("this client has submitted no task")
        number = max(self._jobs) if number is None else number
        if number not in self._jobs:
            raise InputError(unknown("task", str(number), map(str, self._jobs)))
        return self._jobs[number]
