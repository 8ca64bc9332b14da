"""An analytic trot: a body velocity in, twelve joint angles out."""

import math
from typing import NamedTuple

from agentos_physics.legs import Quadruped

PERIOD = 0.36
TICK = 0.02
STANCE_HEIGHT = 0.29
STIFFNESS = 100.0
DAMPING = 2.5
_STEP_HEIGHT = 0.045
# The bent knees put the centre of mass this far behind the middle of the hips.
_FOOT_SETBACK = 0.025
_LEAN = 0.7
# Stepping on the spot, the feet roll and scuff the body backwards at about this speed.
_CREEP = 0.09
_STRIDE_GAINS = (1.17, 1.0, 1.0)
_TRIM_RATE = 0.7
_LARGEST_TRIM = 0.6
# Diagonal pairs move together, half a cycle apart.
_PHASE_OFFSETS = (0.0, 0.5, 0.5, 0.0)


class Twist(NamedTuple):
    forward: float = 0.0
    left: float = 0.0
    turn: float = 0.0


def joint_targets(
    robot: Quadruped,
    time: float,
    twist: Twist,
    lift: float = 1.0,
    weight: float = 0.0,
    crouch: float = 0.0,
    back: float = 0.0,
) -> list[float]:
    """`lift` scales the step height: with 0 and no twist, the robot stands.
    `crouch` and `back` move the body down and backwards over its feet.

    The joints are springs. Each target leans into its leg's share of `weight`, in newtons;
    otherwise the body would sag at every step.
    """
    targets: list[float] = []
    for leg, offset in zip(robot.legs, _PHASE_OFFSETS, strict=True):
        x, y = leg.hip_x - _FOOT_SETBACK + back, leg.hip_y + leg.offset
        phase = (time / PERIOD + offset) % 1.0
        if phase < 0.5:
            ahead, height, share = 0.5 - 2 * phase, 0.0, 1 + lift
        else:
            swing = math.pi * (2 * phase - 1)
            ahead, height, share = -0.5 * math.cos(swing), lift * math.sin(swing), 1 - lift
        stride = ahead * PERIOD / 2
        hip, thigh, knee = leg.angles(
            x + stride * (twist.forward - twist.turn * y),
            y + stride * (twist.left + twist.turn * x),
            height * _STEP_HEIGHT - STANCE_HEIGHT + crouch,
        )
        lean = _LEAN * share * weight / 4 / STIFFNESS
        at_hip, at_thigh, at_knee = leg.levers(thigh, knee)
        targets += hip - lean * at_hip, thigh - lean * at_thigh, knee - lean * at_knee
    return targets


class Trot:
    """One walk. The stride is trimmed until the body really has the velocity asked for."""

    def __init__(self, robot: Quadruped, weight: float) -> None:
        self._robot, self._weight = robot, weight
        self._time = 0.0
        self._lift = 0.0
        self._trim = [_CREEP, 0.0, 0.0]

    @property
    def stepping(self) -> bool:
        return self._lift > 0

    def step(self, wanted: Twist | None, measured: Twist) -> list[float]:
        """Joint targets for the next tick. With no velocity wanted, the steps die away."""
        self._time += TICK
        self._lift = max(0.0, min(1.0, self._lift + (TICK if wanted else -TICK) * 2 / PERIOD))
        stride = []
        for axis, (aim, actual) in enumerate(zip(wanted or Twist(), measured, strict=True)):
            trim = self._trim[axis] + _TRIM_RATE * TICK * (aim - actual)
            self._trim[axis] = max(-_LARGEST_TRIM, min(_LARGEST_TRIM, trim))
            stride.append(aim * _STRIDE_GAINS[axis] + self._lift * self._trim[axis])
        return joint_targets(self._robot, self._time, Twist(*stride), self._lift, self._weight)
