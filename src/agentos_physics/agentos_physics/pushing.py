"""Watching a pushed box, and keeping it on its line by choosing where on its face to push."""

import math

from agentos_core.geometry import Pose, clamp, rotate
from agentos_core.thing import Thing
from agentos_physics.world import World

# A push that gains less than this many metres in this many seconds has stalled.
_LEAST_GAIN, _PATIENCE_S = 0.12, 3.0
_LARGEST_STRAY = 0.45
_HOMING = 1.0
_STEEPEST_RETURN = 0.25
_LEVER = 0.5
_LARGEST_SHIFT = 0.22


class Push:
    def __init__(self, world: World, start: Pose) -> None:
        self._world, self._start = world, start
        self._gained_at, self._gained_to = world.time, world.pose.xy
        self.problem = ""
        self.shift = 0.0
        """How far to the left of its line the robot should be."""

    def update(self) -> None:
        world, start = self._world, self._start
        if math.dist(world.pose.xy, self._gained_to) > _LEAST_GAIN:
            self._gained_at, self._gained_to = world.time, world.pose.xy
        elif world.time - self._gained_at > _PATIENCE_S:
            self.problem = f"{world.pushed} is too heavy or is stuck: it would not move any farther"
        box = world.scene().things[world.pushed]
        _, off_line = rotate((box.pose.x - start.x, box.pose.y - start.y), -start.yaw).tolist()
        if abs(off_line) > _LARGEST_STRAY:
            self.problem = f"{box.name} slid {abs(off_line):.2f} m off the line of the push"
        # Wheels shift only by turning, which turns the box with them.
        if world.profile.drive == "legs":
            self.shift = _nose_shift(box, start.yaw, off_line)


def _nose_shift(box: Thing, heading: float, off_line: float) -> float:
    quarters = round((box.yaw - heading) / (math.pi / 2))
    skew = box.yaw - heading - quarters * math.pi / 2
    depth, width = box.size.xy[:: -1 if quarters % 2 else 1]
    # A box goes the way that it faces, and turns away from the side on which it is pushed.
    wanted = clamp(-_HOMING * off_line, _STEEPEST_RETURN)
    lever = clamp(_LEVER * (skew - wanted), width / 3)
    return clamp(off_line - depth / 2 * math.sin(skew) + lever, _LARGEST_SHIFT)
