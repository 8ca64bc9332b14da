"""What the Go2's state says about whether it may walk."""

import math
import struct
from typing import Any

from agentos_core.geometry import Vector
from agentos_physics.gait import Twist
from agentos_robot.go2.sdk import JOINTS
from agentos_robot.go2.wire import Odometry
from agentos_robot.velocity import HALT_AFTER_S

REMOTE = struct.Struct("<2xH3f4xf")
"""Of the handheld remote's bytes: its buttons, and four axes of its sticks."""
FALLEN = "the robot has fallen"
_STICK_AT_REST = 0.1
_FALLEN_TILT = 0.8
# Newer firmware leaves `mode` at 0 whatever the robot does, so its height is what tells.
_UPRIGHT_HEIGHT = 0.23


class Vitals:
    def __init__(self, least_battery: int) -> None:
        self._least_battery = least_battery
        self.heard_at = -math.inf
        self.odometry: Odometry | None = None
        self.battery: int | None = None
        self.volts = 0.0
        self.joints: tuple[float, ...] = ()
        self.fallen = self.remote_in_use = False

    def take_low_state(self, state: Any, now: float) -> None:
        self.heard_at, self.battery, self.volts = now, state.bms_state.soc, state.power_v
        self.joints = tuple(motor.q for motor in state.motor_state[: len(JOINTS)])
        self.fallen = not all(abs(angle) < _FALLEN_TILT for angle in state.imu_state.rpy[:2])
        buttons, *sticks = REMOTE.unpack_from(bytes(state.wireless_remote))
        self.remote_in_use = bool(buttons) or not all(abs(at) < _STICK_AT_REST for at in sticks)

    def take_sport_state(self, state: Any, now: float) -> None:
        """The robot's own stamps are of a clock that is seldom set."""
        position = Vector(state.position[0], state.position[1], state.body_height)
        roll, pitch, yaw = state.imu_state.rpy
        twist = Twist(state.velocity[0], state.velocity[1], state.yaw_speed)
        if all(map(math.isfinite, (*position, roll, pitch, yaw, *twist))):
            self.odometry = Odometry(now, position, (roll, pitch, yaw), twist)

    @property
    def upright(self) -> bool:
        height = self.odometry.position.z if self.odometry else 0.0
        return height > _UPRIGHT_HEIGHT and not self.fallen

    @property
    def weakness(self) -> str:
        """It may then lie down, but not walk or rise."""
        low = self.battery is not None and self.battery < self._least_battery
        return f"the battery is at {self.battery}%, below {self._least_battery}%" if low else ""

    def fault(self, now: float) -> str:
        """`Move` reports success for ten seconds after the robot has gone, so silence must tell."""
        if self.battery is None:
            return "nothing has been heard from the Go2; `agentos doctor` says why"
        if now - self.heard_at > HALT_AFTER_S:
            return "the link to the Go2 is lost"
        if self.fallen:
            return FALLEN
        return "the handheld remote is in use" if self.remote_in_use else ""
