"""Legs or wheels, behind the one interface that the rest of the physics uses."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Protocol

import numpy as np

from agentos_core.profile import Profile
from agentos_core.thing import GRAVITY
from agentos_physics.gait import (
    DAMPING,
    PERIOD,
    STANCE_HEIGHT,
    STIFFNESS,
    TICK,
    Trot,
    Twist,
    joint_targets,
)
from agentos_physics.legs import read_quadruped
from agentos_physics.urdf import Joint, Urdf

# In a trot two feet carry the whole weight.
_FEET_DOWN = 2
_WHEEL_GAIN = 4.0


class Gait(Protocol):
    @property
    def stepping(self) -> bool:
        """Whether it needs more ticks to come to rest."""

    def step(self, wanted: Twist | None, measured: Twist) -> Sequence[float]: ...


class Chassis(Protocol):
    joints: tuple[Joint, ...]
    mass: float
    ride_height: float
    """Of the trunk's frame, when standing."""
    lag_s: float
    """How long the body takes to follow a change of velocity."""

    def set_up_motor(self, motor: Any) -> None: ...

    def rest(self, weight: float, crouch: float, back: float) -> list[float]:
        """The motors' targets for keeping still, which are also the joints' positions."""

    def gait(self, weight: float) -> Gait: ...

    def limit_exceeded(self, speed: float, mass: float) -> str | None:
        """Which joint could not move a total mass at a speed, and why."""


class Legs:
    lag_s = 0.17

    def __init__(self, urdf: str) -> None:
        self._robot = robot = read_quadruped(urdf)
        self.joints, self.mass = robot.joints, robot.mass
        self.ride_height = STANCE_HEIGHT + robot.foot_radius

    def set_up_motor(self, motor: Any) -> None:
        motor.set_to_position(kp=STIFFNESS, kv=DAMPING)

    def rest(self, weight: float, crouch: float, back: float) -> list[float]:
        return joint_targets(self._robot, 0.0, Twist(), 0.0, weight, crouch, back)

    def gait(self, weight: float) -> Gait:
        return Trot(self._robot, weight)

    def limit_exceeded(self, speed: float, mass: float) -> str | None:
        times = np.arange(0, PERIOD + TICK / 2, TICK)
        angles = np.array([joint_targets(self._robot, time, Twist(speed)) for time in times])
        rates = np.abs(np.diff(angles, axis=0)).max(axis=0) / TICK
        for index, joint in enumerate(self.joints):
            leg, part = divmod(index, 3)
            poses = angles[:, 3 * leg + 1 : 3 * leg + 3]
            lever = max(abs(self._robot.legs[leg].levers(*pose)[part]) for pose in poses)
            torque = mass * GRAVITY / _FEET_DOWN * lever
            if angles[:, index].min() < joint.lower or angles[:, index].max() > joint.upper:
                return f"{joint.name} would leave its range, {joint.lower:g} to {joint.upper:g} rad"
            if problem := _too_fast(joint, rates[index]):
                return problem
            if torque > joint.effort:
                return f"{joint.name} would need {torque:.1f} N·m; its limit is {joint.effort:g}"
        return None


class Wheels:
    """A differential drive. It needs no state between ticks, so it is its own gait."""

    lag_s = 0.05
    stepping = False

    def __init__(self, path: str) -> None:
        urdf, names = Urdf(path), ("left_wheel_joint", "right_wheel_joint")
        self.joints = tuple(urdf.joint(name, endless=True) for name in names)
        self.mass, self._radius = urdf.mass, urdf.sphere_radius("left_wheel")
        _, self._half_track, axle = urdf.origin(names[0])
        self.ride_height = self._radius - axle

    def set_up_motor(self, motor: Any) -> None:
        motor.set_to_velocity(kv=_WHEEL_GAIN)

    def rest(self, weight: float, crouch: float, back: float) -> list[float]:
        return [0.0, 0.0]

    def gait(self, weight: float) -> Gait:
        return self

    def step(self, wanted: Twist | None, measured: Twist) -> list[float]:
        forward, _, turn = wanted or Twist()
        return [(forward + side * turn * self._half_track) / self._radius for side in (-1, 1)]

    def limit_exceeded(self, speed: float, mass: float) -> str | None:
        return _too_fast(self.joints[0], speed / self._radius)


def _too_fast(joint: Joint, rate: float) -> str | None:
    if rate > joint.velocity:
        return f"{joint.name} would turn at {rate:.1f} rad/s; its limit is {joint.velocity:g}"
    return None


@cache
def chassis_of(profile: Profile) -> Chassis:
    return Legs(profile.urdf) if profile.drive == "legs" else Wheels(profile.urdf)
