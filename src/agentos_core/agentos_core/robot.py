"""What any robot, simulated or real, is told and tells back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from agentos_core.geometry import Pose, Vector
from agentos_core.goal import Condition, Fact
from agentos_core.scene import Posture
from agentos_core.stopping import Halt
from agentos_core.task import Cancellation
from agentos_core.thing import Thing


@dataclass(frozen=True)
class Follow:
    """For each pose after the first: turn to its yaw, then walk straight to it.

    With `pushing`, the first leg pushes `target` and the second backs away from it.
    """

    route: tuple[Pose, ...]
    speed: float
    target: str
    floor: str
    pushing: bool = False


@dataclass(frozen=True)
class Grasp:
    item: str


@dataclass(frozen=True)
class Release:
    """Put the held item's centre at `position`; if `target` is a person, they take it there."""

    position: Vector
    yaw: float
    target: str


Verb = Literal["open", "close", "unlock", "press", "inspect", "ride", "sit", "stand", "look"]
VERBS: dict[str, Verb] = {
    "open": "open",
    "closed": "close",
    "unlocked": "unlock",
    "pressed": "press",
}
"""What brings about each condition of a door or a button."""


@dataclass(frozen=True)
class Operate:
    """Something done on the spot. `detail` is the key for unlock, and the floor for ride."""

    verb: Verb
    target: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Ask:
    """Say `message`. With a `goal`, wait for `person` to bring it about, as at `release`.

    With `about`, a name or a description, it asks where that is, and waits for the answer. The
    robot then observes the facts `asked(person, about)` and `said(person, text)`.
    """

    person: str
    message: str
    goal: Condition | None = None
    release: Release | None = None
    about: str = ""


Command = Follow | Grasp | Release | Operate | Ask
Status = Literal["ok", "failed", "collided", "blocked", "stopped", "denied", "declined"]


@dataclass(frozen=True)
class Report:
    """How a command or a skill ended, by its own account. That is never proof of success."""

    status: Status
    message: str = ""
    trail: tuple[Pose, ...] = ()


@dataclass(frozen=True)
class Progress:
    time: float
    pose: Pose
    metres_left: float
    question: str = ""
    """One that waits for a person's yes or no. Then `time` is when it was asked."""


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Observation:
    """`things` holds the latest sighting of each thing; those in view now were seen at `time`."""

    time: float
    pose: Pose
    floor: str
    things: tuple[Thing, ...]
    fallen: bool = False
    posture: Posture = "standing"
    facts: tuple[Fact, ...] = ()
    simulated: bool = False
    unready: str = ""
    """Why the robot cannot move now, or its pose cannot be trusted."""


@dataclass(frozen=True)
class Question:
    """What a robot that cannot tell for itself asks a person, to be answered with yes or no.

    It asks whether a `favour` or a `ride` has been done, or whether a `claim` holds.
    """

    text: str
    favour: Ask | None = None
    ride: Operate | None = None
    claim: Condition | None = None


class Observer(Protocol):
    def observe(self) -> Observation: ...


class Drive(Protocol):
    """Held by the skill runner alone."""

    def grant(self, lease: str) -> None:
        """Accept commands under this lease alone. An empty lease halts any motion."""

    def execute(
        self, lease: str, command: Command, on_progress: OnProgress, cancellation: Cancellation
    ) -> Report: ...


class Robot(Drive, Observer, Protocol): ...


class Asker(Protocol):
    def answer(self, question: str, yes: bool) -> bool:
        """Give a person's answer, and say whether that question was waiting for one."""


class Legs(Protocol):
    def stand(self, up: bool) -> None:
        """A person's command to stand up or lie down. It returns when that is done."""


class Brake(Protocol):
    def stop(self, halt: Halt) -> None:
        """Halt, and refuse all motion until `resume`."""

    def resume(self) -> bool:
        """Clear a stop, and say whether there was one."""

    def stopped(self) -> Halt | None:
        """The latest stop, cleared or not."""
