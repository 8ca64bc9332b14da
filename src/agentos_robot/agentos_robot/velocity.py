"""The rules that every velocity passes, and how long a silence is borne."""

import math
import time
from collections.abc import Callable

from agentos_core.stopping import Halt
from agentos_physics.gait import TICK, Twist

HALT_AFTER_S = 0.2
"""When something that the robot relies on is this late, the robot halts until it is back."""
LATCH_AFTER_S = 1.0
"""When it is this late, the stop is latched."""
NOT_A_NUMBER = Halt("it was given a velocity that is not a number", by_person=False)


class Lateness:
    """A problem shows after HALT_AFTER_S, and is borne until LATCH_AFTER_S."""

    def __init__(self) -> None:
        self._since = math.inf

    def halt(self, problem: str, now: float) -> Halt | None:
        self._since = min(self._since, now) if problem else math.inf
        lasted = now - self._since > LATCH_AFTER_S - HALT_AFTER_S
        return Halt(problem, by_person=False) if lasted else None


def limited(twist: Twist, speed: float, turn_rate: float) -> Twist | None:
    """The same curve, no faster than the limits. None for NaN or infinity."""
    if not all(map(math.isfinite, twist)):
        return None
    excess = max(1.0, math.hypot(twist.forward, twist.left) / speed, abs(twist.turn) / turn_rate)
    return Twist(*(part / excess for part in twist))


def lasting(problem: Callable[[], str], seconds: float = LATCH_AFTER_S) -> str:
    """The problem, unless it passes within that time."""
    deadline = time.monotonic() + seconds
    while (found := problem()) and time.monotonic() < deadline:
        time.sleep(TICK)
    return found
