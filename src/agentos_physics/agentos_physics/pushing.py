"""Keeping a pushed box on its line, by choosing where on its face to push."""

import math

from agentos_core.geometry import Pose, Vector, clamp, rotate

_HOMING = 1.0
_STEEPEST_RETURN = 0.25
_LEVER = 0.5
_LARGEST_SHIFT = 0.22


def nose_shift(start: Pose, box: Pose, size: Vector) -> float:
    """How far to the left of the line through `start` the robot should be."""
    _, off_line = rotate((box.x - start.x, box.y - start.y), -start.yaw).tolist()
    quarters = round((box.yaw - start.yaw) / (math.pi / 2))
    skew = box.yaw - start.yaw - quarters * math.pi / 2
    depth, width = size.xy[:: -1 if quarters % 2 else 1]
    # A box goes the way that it faces, and turns away from the side on which it is pushed.
    wanted = clamp(-_HOMING * off_line, _STEEPEST_RETURN)
    lever = clamp(_LEVER * (skew - wanted), width / 3)
    return clamp(off_line - depth / 2 * math.sin(skew) + lever, _LARGEST_SHIFT)
