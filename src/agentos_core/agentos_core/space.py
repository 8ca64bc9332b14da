"""The free space around walls, keepout zones and things, and whether the body fits in it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
import scipy
import shapely
import tcod.path
from numpy.typing import ArrayLike, NDArray

from agentos_core.floor import Floor
from agentos_core.geometry import Floats, Pose, corners, rectangle_distance, rotate, turn_yaws
from agentos_core.occupancy import Grid
from agentos_core.profile import Profile
from agentos_core.scene import Scene, Site
from agentos_core.thing import Thing

MARGIN = 0.08
"""Kept clear around the body, for the gait's sway and the follower's error."""
COMFORT = 0.85
"""Clearance at the body's centre beyond which more is no better."""
OPEN_COST = 10
"""The least that crossing a cell may cost."""
_STRAIGHT, _DIAGONAL = 5, 7
_SAMPLE_SPACING = 0.04
_QUICK_CELL, _THOROUGH_CELL = 0.1, 0.09

Obstacle = tuple[Pose, float, float, float]


@dataclass(frozen=True, eq=False)
class Space:
    grid: Grid
    field: NDArray[np.float32]
    length: float
    width: float
    sidesteps: bool

    @property
    def passing_room(self) -> float:
        """The clearance at which the body fits when it heads along a gap."""
        return self.width / 2 + MARGIN

    @property
    def turning_room(self) -> float:
        """The clearance at which the body fits at any heading."""
        return math.hypot(self.length, self.width) / 2 + MARGIN

    @cached_property
    def coarse(self) -> "Space":
        """The same space on cells that are quicker to search."""
        return self._resampled(_QUICK_CELL)

    @cached_property
    def fine(self) -> "Space":
        """On cells that miss fewer narrow gaps."""
        return self._resampled(_THOROUGH_CELL)

    @cached_property
    def _regions(self) -> NDArray[np.int32]:
        labels, _ = scipy.ndimage.label(self.field >= self.passing_room, np.ones((3, 3)))
        return np.asarray(labels)

    def may_connect(self, start: tuple[float, float], ends: Floats) -> bool:
        """False only if there is certainly no way. It is much quicker than a search that fails."""
        near = self._regions[self.grid.window(start, self.length)[0]]
        return bool(np.isin(self._regions[self.grid.index(ends)], near[near > 0]).any())

    def _resampled(self, largest_cell: float) -> "Space":
        stride = max(1, int(largest_cell / self.grid.resolution + 1e-6))
        field = self.field[::stride, ::stride]
        grid = self.grid.resampled((0, 0), (field.shape[0], field.shape[1]), stride)
        return replace(self, grid=grid, field=field)

    def cheapest_path(
        self, cost: NDArray[np.integer], start: tuple[float, float], ends: Floats, detours: Floats
    ) -> Floats | None:
        """Cell centres from `start` to the best of `ends`, through cells whose cost is not 0.

        `detours` is how far, in metres, it is worth walking to avoid each end.
        """
        origin = tuple(int(index) for index in self.grid.index(start))
        cost[origin] = max(cost[origin], 1)
        graph = tcod.path.SimpleGraph(
            cost=cost, cardinal=_STRAIGHT, diagonal=_DIAGONAL, greed=OPEN_COST
        )
        finder = tcod.path.Pathfinder(graph)
        rows, columns = self.grid.index(ends)
        usable = cost[rows, columns] > 0
        per_metre = _STRAIGHT * OPEN_COST / self.grid.resolution
        finder.distance[rows[usable], columns[usable]] = detours[usable] * per_metre
        finder.rebuild_frontier()
        path = finder.path_from(origin)
        if finder.distance[origin] == np.iinfo(finder.distance.dtype).max:
            return None
        return self.grid.centres(path)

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
        if not tight.any():
            return MARGIN
        outlines = [(centres[tight, None] + rotate(self._outline, end.yaw)).reshape(-1, 2)]
        if tight[0]:
            for yaw in turn_yaws(start.yaw, end.yaw):
                outlines.append(rotate(self._outline, yaw) + start.xy)
        return float(self.clearance(np.concatenate(outlines)).min(initial=MARGIN))

    @cached_property
    def _outline(self) -> Floats:
        ring = shapely.linearrings(corners((0, 0), self.length, self.width, 0))
        return np.asarray(shapely.get_coordinates(ring.segmentize(_SAMPLE_SPACING)))


def line(start: tuple[float, float], end: tuple[float, float]) -> Floats:
    count = max(1, math.ceil(math.dist(start, end) / _SAMPLE_SPACING))
    return np.asarray(start + np.arange(count + 1)[:, None] * (np.subtract(end, start) / count))


def prepare_maps(site: Site) -> None:
    """Work out and load what every route needs, so that no person waits for it later."""
    for floor in site.floors.values():
        _ = floor.clearance, scipy.spatial


def free_space(scene: Scene) -> Space:
    resting = [thing for thing in scene.solids if thing.at]
    tops = [scene.things[thing.at].footprint for thing in resting]
    within = shapely.contains(tops, [thing.footprint for thing in resting]) if resting else []
    overhanging = (thing for thing, inside in zip(resting, within, strict=True) if not inside)
    standing = (thing for thing in scene.solids if not thing.at)
    obstacles = tuple(outline(thing, scene) for thing in (*standing, *overhanging))
    return _space(scene.floor, obstacles, scene.site.profile)


@lru_cache(maxsize=4)
def _space(floor: Floor, obstacles: tuple[Obstacle, ...], profile: Profile) -> Space:
    field = clearance_among(floor, obstacles)
    return Space(floor.grid, field, profile.length, profile.width, profile.drive == "legs")


def outline(thing: Thing, scene: Scene) -> Obstacle:
    return thing.pose, *thing.size.xy, _padding(thing, scene)


def _padding(thing: Thing, scene: Scene) -> float:
    """With the usual margin, this keeps the contract's distance from a person."""
    if thing.kind != "person":
        return 0.0
    # A person who has stepped closer than that must not pin the robot to the spot.
    kept = min(scene.site.contracts.person_distance, scene.body.distance(thing.footprint) - 0.05)
    return round(max(kept - MARGIN / 2, 0.0), 2)


def clearance_among(floor: Floor, obstacles: tuple[Obstacle, ...]) -> NDArray[np.float32]:
    field = floor.clearance.copy()
    for obstacle in obstacles:
        block, distance = stamp(floor.grid, obstacle)
        np.minimum(field[block], distance, out=field[block])
    return field


@lru_cache(maxsize=4096)
def stamp(grid: Grid, obstacle: Obstacle) -> tuple[tuple[slice, slice], NDArray[np.float32]]:
    """The block of cells around an obstacle, and their distances from it."""
    pose, length, width, padding = obstacle
    block, centres = grid.window(corners(pose.xy, length, width, pose.yaw), COMFORT + padding)
    return block, (rectangle_distance(centres, pose, length, width) - padding).astype(np.float32)
