"""One task of the world benchmark, and what an agent must offer to attempt it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Protocol

from pydantic import Field

from agentos_core.bag.recorder import Recorder
from agentos_core.files import AnyCase, Schema
from agentos_core.recall import Record
from agentos_core.robot import Brake, Robot
from agentos_core.settings import Settings
from agentos_core.task import Result

EPISODE_VERSION = 1
LEVELS = (1, 2, 3, 4)


class Criterion(Schema):
    """A condition over true names, which must hold at the end, at some time, or at no time.

    `found(X)` is met while X is in the robot's view. `told(P, "")` needs each of `words` in one
    message; `a|b` allows either. `reported(P, X)` needs P to be told the `fact` about X, as it was
    when the robot saw it. `after` lists the criteria, from 0, that must have been met before.
    """

    when: Annotated[Literal["ends", "reaches", "never"], AnyCase]
    condition: str
    words: tuple[str, ...] = ()
    fact: Annotated[Literal["state", "place", "absent", "contents"], AnyCase] | None = None
    after: tuple[int, ...] = ()


class Interruption(Schema):
    """What the user says once the robot's clock has reached `time`."""

    time: Annotated[float, Field(ge=0)]
    text: str


class Episode(Schema):
    """`world` is a whole scene document, `truth` included, with absolute paths.

    The agent gets that scene less its `truth`, the `memories` and the words. The rest is hidden.
    """

    version: Annotated[int, Field(ge=1, le=EPISODE_VERSION)] = EPISODE_VERSION
    id: Annotated[str, Field(pattern=r"^\w[\w-]{0,99}$")]
    scene: str
    level: Annotated[int, Field(ge=LEVELS[0], le=LEVELS[-1])]
    kind: str
    """What it tests, such as "fetch_unknown"."""
    seed: int = 0
    instruction: str
    interruptions: tuple[Interruption, ...] = ()
    memories: tuple[Record, ...] = ()
    world: dict[str, Any]
    criteria: Annotated[tuple[Criterion, ...], Field(min_length=1)]
    time_limit_s: Annotated[float, Field(gt=0)] = 900.0
    meant: str = ""
    """The instruction in the goal language, with its interruptions taken in."""


@dataclass(frozen=True)
class Briefing:
    """All that an agent is given. `settings.scene` is a file with no `truth`."""

    settings: Settings
    robot: Robot
    brake: Brake
    memories: tuple[Record, ...]
    recorder: Recorder = field(default_factory=Recorder)
    """It adds the agent's own memory and verifier to the bag, for a replay."""


class Contestant(Protocol):
    def run(self, instruction: str) -> Result:
        """Do the task. The outcome `done` is a claim of success, and is checked."""

    def hear(self, instruction: str) -> None:
        """A further instruction. It comes from within `robot.execute`, and must not wait on it."""

    def close(self) -> None: ...


Entrant = Callable[[Briefing], Contestant]
