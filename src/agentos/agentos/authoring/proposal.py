"""From a bare map: its rooms, and where the robot and the user might start."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import scipy
import shapely

from agentos.authoring.outlines import outlines
from agentos.authoring.regions import divide
from agentos.authoring.squaring import all_centres, squared
from agentos_core.errors import InputError
from agentos_core.floor import Floor, build_floor
from agentos_core.geometry import Mask, Pose, bearing
from agentos_core.occupancy import read_occupancy
from agentos_core.profile import Profile
from agentos_core.scene_schema import MAX_ROOMS, Point
from agentos_core.space import Space

# Metres between the robot and the user: out of each other's way, and still together.
_APART = (1.4, 3.0)
_LEAST_WALKABLE = 0.3
_MOST_STARTS = 2000
_OUTDOORS_DISCOUNT = 0.1


@dataclass(frozen=True, eq=False)
class Proposal:
    floor: Floor
    space: Space
    walkable: Mask
    """Where the body's centre can be, in the map's main part."""

    @cached_property
    def rooms(self) -> list[list[Point]]:
        """Polygons in the map frame, largest first. The robot can get into each."""
        parts, _ = scipy.ndimage.label(~self.floor.walls)
        grid, free = squared(self.floor.grid, np.isin(parts, np.unique(parts[self.walkable])))
        walkable = self.walkable[self.floor.grid.index(all_centres(grid))]
        regions = divide(free, grid.resolution)
        found = []
        for number, box in enumerate(scipy.ndimage.find_objects(regions), 1):
            if box is None:
                continue
            own, spots = regions[box] == number, np.argwhere(walkable[box])
            for polygon in outlines(own, ~own & (regions[box] > 0), grid.resolution):
                inner = polygon.buffer(-0.2 / grid.resolution)
                entered = shapely.contains_xy(inner, *spots.T).sum() * grid.resolution**2
                corners = shapely.get_coordinates(polygon)[:-1] + np.array([s.start for s in box])
                placed = shapely.Polygon(grid.centres(corners).round(2) + 0.0)
                if entered >= _LEAST_WALKABLE and placed.is_valid:
                    found.append(placed)
        found.sort(key=lambda polygon: -polygon.area)
        return [list(polygon.exterior.coords[:-1]) for polygon in found[:MAX_ROOMS]]

    @cached_property
    def places(self) -> tuple[Pose, Point | None]:
        """The robot's start and the user's place. The user has none on a map too small for both."""
        grid, room = self.floor.grid, np.where(self.walkable, self.space.field, 0)
        middle = grid.centres(np.unravel_index(room.argmax(), room.shape))
        block, centres = grid.window(middle, _APART[1])
        distance = np.linalg.norm(centres - middle, axis=-1)
        around = (distance >= _APART[0]) & (distance <= _APART[1])
        around &= room[block] >= self.space.turning_room
        every = np.s_[:: int(around.sum()) // _MOST_STARTS + 1]
        points, rooms = centres[around][every], room[block][around][every]
        x, y = middle.round(2).tolist()
        if not len(points):
            turns = np.radians(np.arange(0, 180, 5)).round(2).tolist()
            return max((Pose(x, y, yaw) for yaw in turns), key=self.space.gap_at), None
        in_sight = self.floor.lines_clear(points, middle, self.floor.walls)
        between = self.space.clearance((points + middle) / 2)
        east, north = points[np.argmax(np.minimum(rooms, between) + in_sight)].round(2).tolist()
        # The user has the most open spot, as a person in a passage would block it.
        return Pose(east, north, round(bearing((east, north), (x, y)), 2)), (x, y)


def propose(map_file: Path, profile: Profile) -> Proposal:
    occupancy = read_occupancy(map_file, doubt_grey=True)
    if not occupancy.free.any():
        raise InputError(f"{map_file}: the map has no free cell; check its thresholds")
    floor = build_floor(occupancy, None, (), ())
    space = Space(floor.grid, floor.clearance, profile.length, profile.width, sidesteps=False)
    parts, count = scipy.ndimage.label(space.field >= space.passing_room, np.ones((3, 3)))
    if not count:
        raise InputError(
            f"{map_file}: nowhere on the map has room for a {profile.length:g} by "
            f"{profile.width:g} m robot; check its resolution, thresholds and 'negate'"
        )
    sizes = np.bincount(parts.ravel()).astype(float)
    sizes[0] = 0
    # On a drawn plan the paper around the building is free too, and may be the larger.
    if all(edge.all() for free in (occupancy.free, occupancy.free.T) for edge in free[[0, -1]]):
        sizes[1] *= _OUTDOORS_DISCOUNT
    return Proposal(floor, space, parts == sizes.argmax())
