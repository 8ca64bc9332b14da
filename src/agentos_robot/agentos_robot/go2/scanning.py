"""A flat laser scan from the Go2's lidar, which hangs under its chin and looks down and ahead."""

import math
from collections import deque
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from agentos_core.geometry import Floats, Pose
from agentos_robot.go2.wire import Odometry, Scan
from agentos_robot.sweep import CLEAR_RANGE

# From Unitree's description of the robot.
LIDAR_POSITION = np.array([0.28945, 0.0, -0.046825])
LIDAR_ROTATION = Rotation.from_euler("y", 2.8782).as_matrix()
BEAMS, LONGEST_RANGE = 360, 12.0
_LOWEST, _HIGHEST = 0.08, 0.7
_OWN_BODY = np.array([0.38, 0.2])
# One cloud is sparse, and the pattern never repeats.
_CLOUDS_KEPT, _KEPT_S = 3, 0.3


def points_of(cloud: Any) -> Floats:
    offsets = {field.name: field.offset for field in cloud.fields}
    data, count = bytes(cloud.data), len(cloud.data) // cloud.point_step
    if not count:
        return np.empty((0, 3))
    axes = [np.ndarray(count, "<f4", data, offsets[axis], (cloud.point_step,)) for axis in "xyz"]
    points = np.column_stack(axes).astype(np.float64)
    return np.asarray(points[np.isfinite(points).all(axis=1)])


class Scanner:
    def __init__(self) -> None:
        self._clouds: deque[tuple[float, Floats, Floats]] = deque(maxlen=_CLOUDS_KEPT)

    def scan(self, points: Floats, odometry: Odometry) -> Scan:
        on_body = points @ LIDAR_ROTATION.T + LIDAR_POSITION
        on_body = on_body[(np.abs(on_body[:, :2]) > _OWN_BODY).any(axis=1)]
        level = Rotation.from_euler("xy", odometry.roll_pitch_yaw[:2]).apply(on_body)
        heights, flat = level[:, 2] + odometry.position.z, odometry.pose.place(level[:, :2])
        solid = (heights > _LOWEST) & (heights < _HIGHEST)
        self._clouds.append((odometry.time, flat[solid], flat[np.abs(heights) <= _LOWEST]))
        recent = [each for each in self._clouds if each[0] > odometry.time - _KEPT_S]
        ranges = np.full(BEAMS, np.nan, np.float32)
        beams, distances = _beams(np.vstack([ground for _, _, ground in recent]), odometry.pose)
        ranges[beams[distances > CLEAR_RANGE]] = np.inf
        beams, distances = _beams(np.vstack([hits for _, hits, _ in recent]), odometry.pose)
        np.fmin.at(ranges, beams, np.where(distances < LONGEST_RANGE, distances, np.inf))
        return Scan(odometry.time, ranges)


def _beams(points: Floats, pose: Pose) -> tuple[Any, Floats]:
    x, y = pose.inverse.place(points).T
    return np.rint((np.arctan2(y, x) + math.pi) * BEAMS / math.tau).astype(int) % BEAMS, np.hypot(
        x, y
    )
