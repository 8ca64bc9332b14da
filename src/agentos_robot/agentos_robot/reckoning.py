"""Localising without Nav2: odometry from a known start, pulled onto the map's walls by scans."""

import math
from collections import deque
from functools import lru_cache

import numpy as np
import scipy

from agentos_core.floor import Floor
from agentos_core.geometry import Floats, Pose, wrap
from agentos_core.scene import Scene
from agentos_robot.senses import Fix
from agentos_robot.sweep import Sweep, on_things

_KEPT_FIXES = 200
_MATCHES_AT_START = 10
_MOVED, _TURNED = 0.05, 0.05
_CAPTURE, _NOISE, _SHORT = 0.3, 0.05, 0.15
# Odometry weighs as much as this many beams, which holds the pose along a bare corridor.
_STIFFNESS = np.diag([15.0, 15.0, 30.0])
_ROUNDS = 3


class Reckoning:
    def __init__(self, start: Pose) -> None:
        self._odometry: deque[Fix] = deque(maxlen=_KEPT_FIXES)
        self._start: Pose | None = start
        self.origin = start
        """Where the odometry's frame lies on the map."""
        self._matched_at, self._owed = start, _MATCHES_AT_START

    def restart(self, pose: Pose, floor: str = "") -> None:
        self._start, self._owed = pose, _MATCHES_AT_START

    def take_odometry(self, fix: Fix) -> None:
        if self._start:
            self.origin, self._start = self._start.then(fix.pose.inverse), None
        self._odometry.append(fix)

    def fix(self, stamp: float | None = None) -> Fix | None:
        if not self._odometry:
            return None
        fix = self._odometry[-1]
        if stamp is not None:
            fix = min(self._odometry.copy(), key=lambda each: abs(each.stamp - stamp))
        return Fix(self.origin.then(fix.pose), fix.stamp)

    def take_sweep(self, sweep: Sweep, scene: Scene) -> None:
        """At rest the pose is left alone, since a pose that wanders would void an approval."""
        if not (fix := self.fix(sweep.stamp)):
            return
        pose, before = fix.pose, self._matched_at
        moved = math.dist(pose.xy, before.xy) > _MOVED or abs(wrap(pose.yaw - before.yaw)) > _TURNED
        if moved or self._owed:
            self._owed = max(0, self._owed - 1)
            points = sweep.hits[~on_things(pose.place(sweep.hits), scene)]
            self._matched_at = matched(points, pose, scene.floor)
            self.origin = self._matched_at.then(pose.inverse).then(self.origin)


def matched(points: Floats, guess: Pose, floor: Floor) -> Pose:
    """The pose near `guess` that puts the points, in the body's frame, on the floor's walls."""
    shift, step = np.zeros(3), floor.grid.resolution / 2
    probes = np.array([[0, 0], [step, 0], [-step, 0], [0, step], [0, -step]])[:, None]
    for _ in range(_ROUNDS):
        pose = Pose(*(guess + shift).tolist())
        placed = pose.place(points)
        x, y = beams = (placed - pose.xy).T
        # Probed short of the hit, so that the far face of a thin wall is never the nearest.
        short = beams * _SHORT / np.maximum(np.hypot(x, y), _SHORT)
        cells = np.moveaxis(floor.grid.coordinates(placed - short.T + probes), -1, 0)
        depth, east, west, north, south = scipy.ndimage.map_coordinates(
            _depth(floor), cells, order=1, mode="nearest"
        )
        dx, dy = (east - west) / step / 2, (north - south) / step / 2
        gap, facing = depth + dx * short[0] + dy * short[1], dx * x + dy * y < 0
        slopes = np.column_stack([dx, dy, dy * x - dx * y])
        weighted = slopes.T * ((facing & (np.abs(gap) < _CAPTURE)) / (1 + (gap / _NOISE) ** 2))
        shift -= np.linalg.solve(
            weighted @ slopes + _STIFFNESS, weighted @ gap + _STIFFNESS @ shift
        )
    return Pose(*(guess + shift).tolist())


@lru_cache(maxsize=2)
def _depth(floor: Floor) -> Floats:
    """Metres to the nearest face of a wall; negative inside one."""
    solid, distance = floor.walls | floor.rim, scipy.ndimage.distance_transform_edt
    cells = np.where(solid, 0.5 - distance(solid), distance(~solid) - 0.5)
    return np.asarray(cells * floor.grid.resolution, dtype=np.float32)
