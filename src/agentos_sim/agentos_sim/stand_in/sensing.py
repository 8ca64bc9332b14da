"""The stand-in's drifting odometry and its lidar."""

import math

import mujoco
import numpy as np
from numpy.typing import NDArray

from agentos_core.geometry import Floats, Pose
from agentos_physics.model import TRUNK
from agentos_physics.world import World
from agentos_robot.go2.scanning import LIDAR_POSITION, LIDAR_ROTATION

_STRIDE_ERROR, _VEER_A_METRE = 1.02, 0.01
_RAYS, _RANGE, _RANGE_NOISE = 700, 15.0, 0.01
_ROBOT_GROUP = 3


class Odometer:
    """It starts at zero wherever the robot is switched on."""

    def __init__(self, world: World) -> None:
        self._last, self.pose = world.pose, Pose(0.0, 0.0, 0.0)

    def update(self, now: Pose) -> None:
        x, y, turn = self._last.inverse.then(now)
        self.pose = self.pose.then(
            Pose(x * _STRIDE_ERROR, y * _STRIDE_ERROR, turn + x * _VEER_A_METRE)
        )
        self._last = now


def cloud(world: World, chance: np.random.Generator) -> NDArray[np.float32]:
    """Points in the lidar's frame. It sees one half of all directions, in no fixed pattern."""
    around = math.tau * (np.arange(_RAYS) + chance.random(_RAYS)) / _RAYS
    # As on the real one, most of the beams lie near the edge of that half.
    up = math.pi / 2 * chance.random(_RAYS) ** 3
    local = np.column_stack([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)])
    ranges = _cast(world, LIDAR_POSITION, local @ LIDAR_ROTATION.T)
    noisy = ranges + chance.normal(0, _RANGE_NOISE, _RAYS)
    return np.asarray(local * noisy[:, None], dtype=np.float32)[ranges > 0]


def _cast(world: World, start: Floats, directions: Floats) -> Floats:
    """From a point of the trunk's frame. A range is -1 where nothing is met."""
    model, trunk = world.model, world.data.body(TRUNK)
    model.geom_group[model.body_rootid[model.geom_bodyid] == TRUNK] = _ROBOT_GROUP
    groups = (np.arange(mujoco.mjNGROUP) != _ROBOT_GROUP).astype(np.uint8)
    turn, count = trunk.xmat.reshape(3, 3), len(directions)
    ranges, geoms = np.empty(count), np.empty(count, np.int32)
    origin, rays = trunk.xpos + turn @ start, (directions @ turn.T).ravel()
    mujoco.mj_multiRay(
        model, world.data, origin, rays, groups, 1, -1, geoms, ranges, None, count, _RANGE
    )
    return ranges
