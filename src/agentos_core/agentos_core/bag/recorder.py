"""Taps on an agent's parts, which record what passes through them and change nothing."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar, cast

from agentos_core.bag import topics
from agentos_core.bag.changes import changes
from agentos_core.bag.topics import MemoryInput, Text, Topic, Verification
from agentos_core.goal import Condition, Fact
from agentos_core.protocols import Finding, Memory, Recall, Tasks, Verifier
from agentos_core.recall import Counts, Records, checked
from agentos_core.robot import Command, Drive, Observation, Observer, OnProgress, Report
from agentos_core.scene import Belief
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.task import Cancellation, Event, OnEvent, Request, Result
from agentos_core.thing import Thing

Write = Callable[[Topic[Any], Any], None]
Part = TypeVar("Part")
AnObserver = TypeVar("AnObserver", bound=Observer)
ADrive = TypeVar("ADrive", bound=Drive)
AMemory = TypeVar("AMemory", bound=Memory)
SomeTasks = TypeVar("SomeTasks", bound=Tasks)


class _Tap:
    def __init__(self, part: object, methods: dict[str, object]) -> None:
        vars(self).update(methods, _part=part)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._part, name)


class Recorder:
    """Each method returns a part that records itself; with nowhere to write, the part as it is."""

    def __init__(self, write: Write | None = None) -> None:
        self.on = write is not None
        self.write: Write = write or (lambda *_: None)

    def observer(self, robot: AnObserver) -> AnObserver:
        def observe() -> Observation:
            observation = robot.observe()
            self.write(topics.OBSERVATION, observation)
            return observation

        return self._tap(robot, observe=observe)

    def drive(self, robot: ADrive) -> ADrive:
        def execute(
            lease: str, command: Command, on_progress: OnProgress, cancellation: Cancellation
        ) -> Report:
            self.write(topics.COMMANDS[type(command)], command)
            report = robot.execute(lease, command, on_progress, cancellation)
            self.write(topics.REPORT, report)
            return report

        return self._tap(robot, execute=execute)

    def verifier(self, verifier: Verifier) -> Verifier:
        def verify(conditions: tuple[Condition, ...], since: float) -> Finding:
            found = verifier.verify(conditions, since)
            verdict = Verification(conditions, since, found.problem, found.unconfirmed)
            self.write(topics.VERIFICATION, verdict)
            return found

        return self._tap(verifier, verify=verify)

    def memory(self, memory: AMemory) -> AMemory:
        """For a part that is both the belief and the lifelong memory."""
        if not self.on:
            return memory
        tap = _MemoryTap(memory, cast(Recall, memory), self.write)
        changing = ("record", "adopt", "name_places", "add", "doubt")
        return self._tap(memory, **{method: getattr(tap, method) for method in changing})

    def tasks(self, tasks: SomeTasks) -> SomeTasks:
        def run(request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result:
            def tell(event: Event) -> None:
                if event.phase != "progress":
                    self.write(topics.EVENT, event)
                on_event(event)

            self.write(topics.REQUEST, request)
            try:
                result = tasks.run(request, tell, cancellation)
            except Exception as error:
                self.write(topics.CRASH, Text(f"{type(error).__name__}: {error}"))
                raise
            self.write(topics.RESULT, result)
            return result

        return self._tap(tasks, run=run)

    def _tap(self, part: Part, **methods: object) -> Part:
        return cast(Part, _Tap(part, methods)) if self.on else part


class _MemoryTap:
    def __init__(self, memory: Memory, recall: Recall, write: Write) -> None:
        self._memory, self._recall, self._write = memory, recall, write
        self._lock = threading.Lock()
        self._written: Belief | None = None
        self._note(None)

    def record(self, observation: Observation) -> Belief:
        return self._note(self._memory.record(observation))

    def adopt(self, things: tuple[Thing, ...]) -> Belief:
        return self._note(self._memory.adopt(things), adopted=things)

    def name_places(self, names: tuple[Fact, ...]) -> Belief:
        return self._note(self._memory.name_places(names))

    def add(self, records: Records) -> Counts:
        added = tuple(checked(records))
        return self._note(self._recall.add(added), added=added)

    def doubt(self, names: tuple[str, ...]) -> bool:
        return self._note(self._recall.doubt(names), doubted=names)

    def _note(self, reply: Part, **given: Any) -> Part:
        with self._lock:
            if any(given.values()):
                self._write(topics.MEMORY, MemoryInput(time.time(), **given))
            if (belief := self._memory.snapshot()) != self._written:
                self._write(topics.BELIEF, changes(self._written, belief))
                self._written = belief
        return reply


def recorder_for(settings: Settings, resources: ExitStack, *, joining: bool = True) -> Recorder:
    """Whoever starts an agent begins its bag, and the nodes join it."""
    if not settings.bag:
        return Recorder()
    from agentos_core.bag.writing import BagWriter

    bag = BagWriter(Path(settings.bag), scene_for(settings), joining=joining)
    return Recorder(resources.enter_context(closing(bag)).write)
