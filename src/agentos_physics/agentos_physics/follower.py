"""Steering a body along a route's straight legs."""

import math

from agentos_core.geometry import Pose, clamp, route_length, wrap
from agentos_core.profile import Profile
from agentos_physics.chassis import chassis_of
from agentos_physics.gait import TICK, Twist

_ACCELERATION = 1.2
_TURN_ACCELERATION = 4.0
_POSITION_GAIN = 3.0
_SIDE_SPEED = 0.25
_REVERSE_SPEED = 0.3
_ARRIVED = 0.025
_ALIGNED = 0.05
# A bend this slight is taken without stopping.
_GENTLE_BEND = 0.15
_SHARPEST_CORRECTION = 0.3


class Follower:
    def __init__(self, route: tuple[Pose, ...], speed: float, profile: Profile) -> None:
        self._route = route
        self.speed = speed
        self._turn_rate, self._sidesteps = profile.turn_rate, profile.drive == "legs"
        self._lag_s = chassis_of(profile).lag_s
        self.shift = 0.0
        """How far to the left of the route to walk."""
        self._leg = 1
        self._turning = True
        self._twist = Twist()

    def remaining(self, pose: Pose) -> tuple[Pose, ...]:
        return (pose, *self._route[self._leg :])

    @property
    def time_allowed(self) -> float:
        turning = len(self._route) * math.pi / self._turn_rate
        return 10 + 2 * (route_length(self._route) / min(self.speed, _SIDE_SPEED) + turning)

    def steer(self, pose: Pose) -> Twist | None:
        """The velocity to walk at for one tick, or None on arrival."""
        # Steering looks as far ahead as the body lags.
        forward, left, turn = (speed * self._lag_s for speed in self._twist)
        cos, sin = math.cos(pose.yaw), math.sin(pose.yaw)
        pose = Pose(
            pose.x + cos * forward - sin * left,
            pose.y + sin * forward + cos * left,
            pose.yaw + turn / 2,
        )
        while self._leg < len(self._route):
            wanted = self._wanted(pose)
            if wanted is not None:
                return self._approach(wanted)
            self._turning = not self._flows_on()
            self._leg += 1
        return None

    def braking_distance(self, speed: float) -> float:
        """Metres that it takes to slow down from full speed to `speed`."""
        return max(self.speed**2 - speed**2, 0) / _ACCELERATION / 2 + 2 * self._lag_s * self.speed

    def brake(self) -> Twist | None:
        """The next velocity on the way to a standstill, or None once there."""
        return self._approach(Twist()) if any(self._twist) else None

    def _flows_on(self) -> bool:
        if self._leg + 1 == len(self._route):
            return False
        here, ahead = self._route[self._leg], self._route[self._leg + 1]
        course = math.atan2(ahead.y - here.y, ahead.x - here.x)
        bend = max(abs(wrap(ahead.yaw - here.yaw)), abs(wrap(course - here.yaw)))
        return bend < _GENTLE_BEND and math.dist(here.xy, ahead.xy) > 0.1

    def _wanted(self, pose: Pose) -> Twist | None:
        start, end = self._route[self._leg - 1], self._route[self._leg]
        # Turn the way that was checked, even where the other way looks as short from here.
        halfway = start.yaw + wrap(end.yaw - start.yaw) / 2
        error = wrap(end.yaw - halfway) - wrap(pose.yaw - halfway)
        self._turning = self._turning and abs(error) > _ALIGNED
        if self._turning:
            vx, vy = _POSITION_GAIN * (start.x - pose.x), _POSITION_GAIN * (start.y - pose.y)
        else:
            length = math.dist(start.xy, end.xy)
            if length < _ARRIVED:
                return None
            ux, uy = (end.x - start.x) / length, (end.y - start.y) / length
            to_go = (end.x - pose.x) * ux + (end.y - pose.y) * uy
            aside = (end.y - pose.y) * ux - (end.x - pose.x) * uy + self.shift
            if to_go < _ARRIVED:
                return None
            speed = self.speed
            if to_go < 1.0 and not self._flows_on():
                speed = min(speed, 0.05 + math.sqrt(_ACCELERATION * to_go) * 0.7)
            vx, vy = (
                speed * ux - _POSITION_GAIN * aside * uy,
                speed * uy + _POSITION_GAIN * aside * ux,
            )
        cos, sin = math.cos(pose.yaw), math.sin(pose.yaw)
        forward, left = cos * vx + sin * vy, cos * vy - sin * vx
        if not self._sidesteps:
            # Wheels get back to the line by heading for it, and hold no position while they turn.
            if not self._turning:
                error += clamp(_POSITION_GAIN * aside, _SHARPEST_CORRECTION)
            forward, left = 0.0 if self._turning else forward, 0.0
        excess = max(1.0, abs(left) / _SIDE_SPEED, -forward / _REVERSE_SPEED)
        excess = max(excess, math.hypot(forward, left) / self.speed)
        return Twist(forward / excess, left / excess, clamp(4 * error, self._turn_rate))

    def _approach(self, wanted: Twist) -> Twist:
        forward, left, turn = self._twist
        self._twist = Twist(
            forward + clamp(wanted.forward - forward, _ACCELERATION * TICK),
            left + clamp(wanted.left - left, _ACCELERATION * TICK),
            turn + clamp(wanted.turn - turn, _TURN_ACCELERATION * TICK),
        )
        return self._twist
