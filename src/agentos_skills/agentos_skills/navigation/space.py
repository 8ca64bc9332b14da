"""The free space around walls, keepout zones and things, and whether the body fits in it."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import scipy
import shapely
from numpy.typing import ArrayLike, NDArray

from agentos_core.floor import Floor
from agentos_core.geometry import Floats, Pose, corners, rectangle_distance, rotate, turn_yaws
from agentos_core.occupancy import Grid
from agentos_core.scene import Scene

MARGIN = 0.08
"""Kept clear around the body, for the gait's sway and the follower's error."""
COMFORT = 0.85
"""Clearance at the body's centre beyond which more is no better."""
PERSONAL_SPACE = 0.15
_SAMPLE_SPACING = 0.04
_COARSEST_SEARCH_CELL = 0.09

Obstacle = tuple[Pose, float, float, float]


@dataclass(frozen=True, eq=False)
class Space:
    grid: Grid
    field: NDArray[np.float32]
    length: float
    width: float

    @property
    def turning_room(self) -> float:
        """The clearance at which the body fits at any heading."""
        return math.hypot(self.length, self.width) / 2 + MARGIN

    @cached_property
    def coarse(self) -> "Space":
        """The same space on cells that are quicker to search."""
        stride = max(1, int(_COARSEST_SEARCH_CELL / self.grid.resolution + 1e-6))
        field = self.field[::stride, ::stride]
        grid = self.grid.resampled((0, 0), (field.shape[0], field.shape[1]), stride)
        return Space(grid, field, self.length, self.width)

    def clearance(self, points: ArrayLike) -> Floats:
        cells = self.grid.coordinates(points)
        flat = scipy.ndimage.map_coordinates(
            self.field, cells.reshape(-1, 2).T, np.float64, order=1
        )
        return np.asarray(flat).reshape(cells.shape[:-1])

    def gap_at(self, pose: Pose) -> float:
        """The least distance between the body's outline and anything else."""
        return float(self.clearance(rotate(self._outline, pose.yaw) + pose.xy).min())

    def gap_along(self, start: Pose, end: Pose) -> float:
        """The same, while turning to `end`'s yaw and then walking there; at most MARGIN."""
        centres = line(start.xy, end.xy)
        tight = self.clearance(centres) < self.turning_room
        outlines = [(centres[tight, None] + rotate(self._outline, end.yaw)).reshape(-1, 2)]
        if tight[0]:
            for yaw in turn_yaws(start.yaw, end.yaw):
                outlines.append(rotate(self._outline, yaw) + start.xy)
        return float(self.clearance(np.concatenate(outlines)).min(initial=MARGIN))

    @cached_property
    def _outline(self) -> Floats:
        ring = shapely.linearrings(corners((0, 0), self.length, self.width, 0))
        return np.asarray(shapely.get_coordinates(ring.segmentize(_SAMPLE_SPACING)))


def line(start: ArrayLike, end: ArrayLike) -> Floats:
    first, span = np.asarray(start, dtype=np.float64), np.subtract(end, start)
    count = math.ceil(float(np.hypot(*span)) / _SAMPLE_SPACING) + 1
    return np.asarray(first + span * np.linspace(0, 1, count)[:, None])


def free_space(scene: Scene) -> Space:
    obstacles = tuple(
        (thing.pose, *thing.size.xy, PERSONAL_SPACE if thing.kind == "person" else 0.0)
        for thing in scene.solids
        if not thing.at or not scene.things[thing.at].footprint.contains(thing.footprint)
    )
    return _space(scene.floor, obstacles, scene.site.profile.length, scene.site.profile.width)


@lru_cache(maxsize=4)
def _space(floor: Floor, obstacles: tuple[Obstacle, ...], length: float, width: float) -> Space:
    field = floor.clearance.copy()
    for obstacle in obstacles:
        block, distance = _stamp(floor.grid, obstacle)
        np.minimum(field[block], distance, out=field[block])
    return Space(floor.grid, field, length, width)


@lru_cache(maxsize=4096)
def _stamp(grid: Grid, obstacle: Obstacle) -> tuple[tuple[slice, slice], NDArray[np.float32]]:
    pose, length, width, padding = obstacle
    block, centres = grid.window(corners(pose.xy, length, width, pose.yaw), COMFORT + padding)
    return block, (rectangle_distance(centres, pose, length, width) - padding).astype(np.float32)
