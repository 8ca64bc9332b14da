"""What the bridge is made of, as its logic sees each part."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Protocol

from agentos_core.geometry import Pose
from agentos_core.protocols import Memory
from agentos_core.robot import Grasp, OnProgress, Operate, Question, Release, Report
from agentos_core.stopping import Latch
from agentos_physics.gait import Twist
from agentos_robot.evidence import Evidence
from agentos_robot.senses import Senses

Steering = Generator[Twist | None, None, None]
"""A velocity for each tick, or None to keep still. It raises InfeasibleError if it cannot go on."""


class Base(Protocol):
    @property
    def fallen(self) -> bool: ...

    def fault(self) -> str:
        """What must be put right before a stop is cleared."""

    def problem(self) -> str:
        """Why it cannot move now."""

    def drive(self, twist: Twist | None) -> None:
        """To be called at every tick of a motion. None halts."""


class Navigator(Protocol):
    def follow(self, start: Pose, end: Pose) -> Steering:
        """Along the straight line between them. Closing it cancels the goal."""


@dataclass(frozen=True)
class Turn:
    """One command's hold on the robot."""

    lease: str
    interruption: Callable[[], Report | None]
    on_progress: OnProgress


class Devices(Protocol):
    def run(self, command: Grasp | Release | Operate, turn: Turn) -> Report | None:
        """Have an arm, or a door's or a lift's controller, do it. None if there is none for it."""


@dataclass(frozen=True)
class Parts:
    base: Base
    senses: Senses
    evidence: Evidence
    latch: Latch
    memory: Memory
    devices: Devices
    announce: Callable[[Question], None]
    navigator: Navigator | None = None
    checks: tuple[Callable[[], str], ...] = ()
    """Further reasons not to move."""

    def problem(self) -> str:
        checks = self.base.problem, self.senses.problem, *self.checks
        return next(filter(None, (check() for check in checks)), "")
