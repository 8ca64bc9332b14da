"""A task: what is asked, what is told along the way, and how it ended."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

from agentos_core.errors import InputError
from agentos_core.geometry import Vector
from agentos_core.goal import parse_goal
from agentos_core.handoff import implausible
from agentos_core.language import MAX_SENTENCE_CHARS
from agentos_core.plan import Plan, Step
from agentos_core.thing import Thing

MAX_ANSWERS = 64

Outcome = Literal["done", "partial", "refused", "needs_input", "failed", "cancelled"]
Phase = Literal[
    "goal", "plan", "gate", "approval", "step", "progress", "question", "skill", "verify",
    "replan", "help", "search", "report",
]  # fmt: skip
Fix = Literal["repair", "replan", "ask_for_help"]

EXIT_CODES: dict[Outcome, int] = {
    "done": 0,
    "partial": 3,
    "refused": 4,
    "needs_input": 5,
    "failed": 6,
    "cancelled": 130,
}


@dataclass(frozen=True)
class Request:
    """An instruction, or a goal that skips the language model.

    `answers` are the replies, in order, to questions that this instruction raised before.
    Alone, they reply to the question that is open. `suggestions` go to the gate ahead of the
    planner's own plans. `known` is what another robot saw, before it handed the goal over.
    """

    instruction: str = ""
    goal: str = ""
    answers: tuple[str, ...] = ()
    suggestions: tuple[Plan, ...] = ()
    known: tuple[Thing, ...] = ()

    @property
    def is_reply(self) -> bool:
        return bool(self.answers) and not (self.instruction.strip() or self.goal.strip())

    @property
    def sentence(self) -> str:
        """What was said last; empty for a goal."""
        return (
            "" if self.goal.strip() else (self.instruction, *self.answers)[-1] or self.instruction
        )

    def check(self) -> None:
        """Refuse what is wrong whatever the scene."""
        if bool(self.instruction.strip()) == bool(self.goal.strip()) and not self.is_reply:
            raise InputError("give either an instruction or a goal")
        for what, texts in (("instruction", [self.instruction]), ("answer", self.answers)):
            if any(len(text) > MAX_SENTENCE_CHARS for text in texts):
                raise InputError(f"the {what} is past the limit of {MAX_SENTENCE_CHARS} characters")
        if len(self.answers) > MAX_ANSWERS:
            raise InputError(f"more answers than the limit of {MAX_ANSWERS}")
        if self.known and not self.goal.strip():
            raise InputError("what another robot saw comes with a goal, not an instruction")
        for thing in self.known:
            if problem := implausible(thing):
                raise InputError(f"known: {problem}")
        if self.goal.strip():
            parse_goal(self.goal)


@dataclass(frozen=True)
class Event:
    phase: Phase
    text: str
    ok: bool = True


OnEvent = Callable[[Event], None]


class Cancellation:
    """A request to end one task, which may come before the task has started."""

    def __init__(self) -> None:
        self._future: Future[None] = Future()

    def request(self) -> None:
        with suppress(InvalidStateError):
            self._future.set_result(None)

    @property
    def requested(self) -> bool:
        return self._future.done()

    @contextmanager
    def triggering(self, action: Callable[[], object]) -> Iterator[None]:
        """Within this block a request runs `action`, as does one that was made before it."""
        inside = True
        self._future.add_done_callback(lambda _: inside and action())
        try:
            yield
        finally:
            inside = False


@dataclass(frozen=True)
class Activity:
    """What the planner is doing; `text` is its latest event."""

    state: Literal["idle", "busy", "awaiting_approval", "awaiting_confirmation"]
    goal: str = ""
    text: str = ""
    plan: tuple[Step, ...] = ()
    verdict: str = ""
    plan_id: str = ""
    question: str = ""
    """The one that waits for a reply."""


@dataclass(frozen=True)
class Attempt:
    step: Step
    ok: bool

    def as_json(self) -> dict[str, Any]:
        return self.step.as_json() | {"ok": self.ok}


@dataclass(frozen=True)
class FailureReport:
    """The analyst's account of one setback. `affected_steps` count from 1 in plan number `plan`."""

    root_cause: str
    detail: str
    plan: int
    affected_steps: tuple[int, ...]
    fix: Fix
    suggestion: str

    def __str__(self) -> str:
        return f"{self.root_cause}: {self.detail}\n{self.fix}: {self.suggestion}"


@dataclass(frozen=True)
class Timing:
    """Wall seconds, but for `robot_s`. `decide_s` ends at the first approved plan or the refusal.

    The next three are stages of it, and `physics_s` is a part of `gate_s`.
    """

    decide_s: float = 0.0
    understand_s: float = 0.0
    plan_s: float = 0.0
    gate_s: float = 0.0
    physics_s: float = 0.0
    execute_s: float = 0.0
    robot_s: float = 0.0


@dataclass(frozen=True)
class TrueThing:
    name: str
    at: str
    position: Vector | None
    floor: str
    state: str = ""
    yaw: float = 0.0
    status: str = ""

    def as_json(self) -> dict[str, Any]:
        position = [round(value, 3) for value in self.position] if self.position else None
        record: dict[str, Any] = {
            "at": self.at or (position and position[:2]),
            "position": position,
        }
        record |= {"yaw": round(self.yaw, 3), "floor": self.floor}
        return record | {key: value for key in ("state", "status") if (value := getattr(self, key))}


@dataclass(frozen=True)
class PathPoint:
    time: float
    x: float
    y: float
    floor: str


@dataclass(frozen=True)
class GroundTruth:
    """The simulator's account of a task. It is added to the result after the agent has finished."""

    things: tuple[TrueThing, ...]
    path: tuple[PathPoint, ...]
    collisions: int

    def as_json(self) -> dict[str, Any]:
        return {
            "things": {thing.name: thing.as_json() for thing in self.things},
            "path": [[round(p.time, 2), round(p.x, 3), round(p.y, 3), p.floor] for p in self.path],
            "collisions": self.collisions,
        }


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    message: str
    goal: str = ""
    run_dir: str = ""
    steps: tuple[Attempt, ...] = ()
    timing: Timing = Timing()
    started_at: float | None = None
    """The robot's clock when the task began; None if it never did."""
    simulator: GroundTruth | None = None
    failures: tuple[FailureReport, ...] = ()
    handoff: str = ""
    """The file from which another robot can take up what is left of the goal."""
    audit_root: str = ""
    decision: str = ""
    """How the request was read: act, ask, refuse, unsupported or answer. Empty if it was not."""

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.outcome]

    def as_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "decision": self.decision or None,
            "goal": self.goal or None,
            "message": self.message,
            "run_dir": self.run_dir or None,
            "steps": [attempt.as_json() for attempt in self.steps],
            "failures": [
                vars(report) | {"affected_steps": list(report.affected_steps)}
                for report in self.failures
            ],
            "handoff": self.handoff or None,
            "audit_root": self.audit_root or None,
            "timing": {name: round(value, 4) for name, value in vars(self.timing).items()},
            "simulator": self.simulator.as_json() if self.simulator else None,
        }
