"""Where people can walk and stand on one floor, while its doors and furniture stay as they are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy
import shapely
from numpy.typing import NDArray

from agentos_core.geometry import Floats, Mask, corners, rectangle_distance
from agentos_core.reach import unobstructed
from agentos_core.scene import Room, Scene
from agentos_core.scene_schema import Point
from agentos_core.space import COMFORT, OPEN_COST, Obstacle, Space, clearance_among
from agentos_core.thing import Thing

Stop = Room | Thing | Point
Path = tuple[Point, ...]

_ELBOW_ROOM, _NARROW = 0.55, 0.62
_DOORWAY, _BEFORE_A_DOOR = 0.5, 1.3
_AT_A_POINT, _AT_A_THING, _IN_A_ROOM, _FARTHEST_REFUGE = 0.8, 0.7, 2.5, 12.0
_DETOUR_A_METRE_OFF = 5.0
_SHUNNED_COST, _DEAREST = 8, 300
_MOST_KEPT = 512


@dataclass(frozen=True)
class Traffic:
    """What is in a walker's way for now. No path enters `barred`, and none ends in `shunned`."""

    barred: Sequence[Obstacle] = ()
    shunned: Sequence[Sequence[Obstacle]] = ()
    """Areas, whose costs multiply where they overlap."""


class Ways:
    """`scene` has the robot on that floor. A shut door is a wall, and a keepout zone is not."""

    def __init__(self, scene: Scene, obstacles: tuple[Obstacle, ...], shoulder: float) -> None:
        floor = scene.floor.unrestricted
        self.obstacles, self._scene = obstacles, scene
        self._space = Space(floor.grid, clearance_among(floor, obstacles), 0, 0, True).coarse
        self._grid, field = self._space.grid, self._space.field
        cost = np.where(field < _ELBOW_ROOM, 3, 1) * OPEN_COST * (field > shoulder)
        self._cost = cost.astype(np.int16)
        doors = [thing.footprint for thing in scene.present if thing.kind == "door"]
        self._doors = shapely.MultiPolygon(doors)
        self._before_doors = self._doors.buffer(_BEFORE_A_DOOR, 2)
        self._known_stands: dict[object, tuple[Floats, Floats]] = {}
        self._paths: dict[tuple[Point, object], Path | None] = {}

    def in_a_doorway(self, point: Point) -> bool:
        return bool(shapely.dwithin(self._doors, shapely.Point(point), _DOORWAY))

    def is_narrow(self, point: Point) -> bool:
        return self._clearance(point) < _NARROW or self.in_a_doorway(point)

    def is_cramped(self, point: Point) -> bool:
        """Whether someone who stands here may leave a robot no room to pass."""
        return self._clearance(point) < COMFORT or self.in_a_doorway(point)

    def passable(self, path: Sequence[Point]) -> bool:
        return not path or bool(self._cost[self._grid.index(path)].all())

    def to(self, stop: Stop, start: Point) -> Path | None:
        """Rounds repeat, so these are kept."""
        key = start, _where(stop)
        if key not in self._paths:
            self._paths[key] = self.through(Traffic(), stop, start)
        return self._paths[key]

    def through(self, traffic: Traffic, stop: Stop, start: Point) -> Path | None:
        if len(self._paths) + len(self._known_stands) > _MOST_KEPT:
            self._paths.clear()
            self._known_stands.clear()
        if (key := _where(stop)) not in self._known_stands:
            self._known_stands[key] = self._stands(stop)
        return self._path(traffic, start, *self._known_stands[key])

    def aside(self, traffic: Traffic, start: Point) -> Path | None:
        """To the nearest open floor that is clear of the traffic."""
        block, centres = self._grid.window(start, _FARTHEST_REFUGE)
        ends, clearance = centres[::2, ::2], self._space.field[block][::2, ::2]
        ends, clearance = ends[clearance > 0], clearance[clearance > 0]
        detours = 6 * np.maximum(COMFORT - clearance, 0) + 4 * self._before_a_door(ends)
        return self._path(traffic, start, ends, detours)

    def _clearance(self, point: Point) -> float:
        return float(self._space.field[self._grid.index(point)])

    def _stands(self, stop: Stop) -> tuple[Floats, Floats]:
        """Where one is at a stop, and how far it is worth walking to avoid each such place."""
        if isinstance(stop, Room):
            ends = self._free_around(stop.middle, _IN_A_ROOM)
            ends = ends[shapely.contains_xy(stop.polygon, *ends.T)]
            # Where there is little room, people stand by the wall.
            clearance = self._space.field[self._grid.index(ends)]
            in_the_way = (clearance > 0.35) & (clearance < COMFORT)
            off = np.linalg.norm(ends - stop.middle, axis=1) + 2 * in_the_way
            return ends, _DETOUR_A_METRE_OFF * (off + 2 * self._before_a_door(ends))
        if not isinstance(stop, Thing):
            ends = self._free_around(stop, _AT_A_POINT)
            ends = ends[unobstructed(self._scene, ends, stop)] if len(ends) else ends
            return ends, _DETOUR_A_METRE_OFF * np.linalg.norm(ends - stop, axis=1)
        on_a_surface = self._scene.kinds.get(stop.at) == "surface"
        outline = (self._scene.things[stop.at] if on_a_surface else stop).footprint
        ends = self._free_around(shapely.get_coordinates(outline), _AT_A_THING + _DOORWAY)
        gaps = shapely.distance(outline, shapely.points(ends))
        ends = ends[gaps <= _AT_A_THING]
        if len(ends):
            ends = ends[unobstructed(self._scene.without(stop), ends, stop.centre.xy)]
        places = shapely.points(ends)
        off = shapely.distance(stop.footprint, places)
        return ends, _DETOUR_A_METRE_OFF * (
            off + 2 * shapely.dwithin(self._doors, places, _DOORWAY)
        )

    def _free_around(self, outline: Point | Floats, margin: float) -> Floats:
        block, centres = self._grid.window(outline, margin)
        return np.asarray(centres[self._cost[block] > 0])

    def _before_a_door(self, points: Floats) -> Mask:
        return np.asarray(shapely.contains_xy(self._before_doors, *points.T))

    def _path(self, traffic: Traffic, start: Point, ends: Floats, detours: Floats) -> Path | None:
        cost, shunned = self._cost_from(start, traffic)
        # A search that fails floods the whole floor, which this does far more quickly.
        regions, _ = scipy.ndimage.label(cost > 0, np.ones((3, 3)))
        cells = self._grid.index(ends)
        usable = (regions[cells] == regions[self._grid.index(start)]) & ~shunned[cells]
        if not usable.any():
            return None
        path = self._space.cheapest_path(cost, start, ends[usable], detours[usable])
        return None if path is None else tuple((x, y) for x, y in path[1:].tolist())

    def _cost_from(self, start: Point, traffic: Traffic) -> tuple[NDArray[np.int16], Mask]:
        """And the cells that the traffic takes up."""
        cost, taken = self._cost.copy(), np.zeros(self._grid.shape, bool)
        if not cost[self._grid.index(start)]:
            # Someone may start among furniture, or leaning on a wall.
            block, _ = self._grid.window(start, 0.5)
            no_closer = self._space.field[block] >= max(self._clearance(start), 0.05)
            cost[block][(cost[block] == 0) & no_closer] = 5 * OPEN_COST
        for boxes, factor in (
            *((each, _SHUNNED_COST) for each in traffic.shunned),
            (traffic.barred, 0),
        ):
            if boxes:
                inside = self._covered(boxes)
                cost[inside] = np.minimum(cost[inside], _DEAREST) * factor
                taken |= inside
        cost[self._grid.index(start)] = OPEN_COST
        return cost, taken

    def _covered(self, boxes: Sequence[Obstacle]) -> Mask:
        covered = np.zeros(self._grid.shape, bool)
        for pose, length, width, margin in boxes:
            block, centres = self._grid.window(corners(pose.xy, length, width, pose.yaw), margin)
            covered[block] |= rectangle_distance(centres, pose, length, width) < margin
        return covered


def _where(stop: Stop) -> object:
    return stop.pose if isinstance(stop, Thing) else stop.name if isinstance(stop, Room) else stop
