"""Where an item can be: carried, in a person's hand, on a surface or on the floor."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import shapely

from agentos_core.geometry import Floats, Vector, bearing, corners, lattice, rotate
from agentos_core.goal import ROBOT
from agentos_core.scene import Scene
from agentos_core.thing import HAND_HEIGHT, Thing

_ITEM_SPACING, _ROUNDING = 0.025, 1e-6


@dataclass(frozen=True, eq=False)
class Spots:
    """Free positions for one item, all at the same height and facing the same way."""

    points: Floats
    height: float
    yaw: float
    support: str
    floor: str

    def put(self, item: Thing, index: int) -> Thing:
        x, y = self.points[index]
        position = Vector(float(x), float(y), self.height + item.size.z / 2)
        return replace(item, position=position, yaw=self.yaw, at=self.support, floor=self.floor)


def carried(item: Thing, scene: Scene) -> Thing:
    """The item above the robot's back, its long side along the body."""
    pose = scene.belief.pose
    back = scene.site.profile.height - scene.crouch
    position = Vector(pose.x, pose.y, back + 0.05 + item.size.z / 2)
    yaw = pose.yaw + (math.pi / 2 if item.size.y > item.size.x else 0.0)
    return replace(item, position=position, yaw=yaw, at=ROBOT, floor=scene.belief.floor)


def handed(item: Thing, person: Thing, giver: tuple[float, float]) -> Thing:
    """The item in a person's hand, on the side of whoever gave it."""
    toward = bearing(person.centre.xy, giver)
    x, y = rotate((person.size.x / 2, 0.0), toward) + person.centre.xy
    position = Vector(float(x), float(y), HAND_HEIGHT + item.size.z / 2)
    return replace(item, position=position, yaw=toward, at=person.name, floor=person.floor)


def surface_spots(scene: Scene, item: Thing, surface: Thing) -> Spots:
    """Spots well inside the surface's edge; failing that, ones with a little overhang."""
    others = [t for t in scene.belief.things if t.at == surface.name and t.name != item.name]
    for share, margin in ((0.5, 0.03), (0.25, 0.0)):
        for turn, (length, width) in ((0.0, item.size.xy), (math.pi / 2, item.size.xy[::-1])):
            half_x = surface.size.x / 2 - length * share - margin
            half_y = surface.size.y / 2 - width * share - margin
            if margin and min(half_x, half_y) < 0:
                continue
            points = rotate(lattice(half_x, half_y, 0.03, 20), surface.yaw) + surface.centre.xy
            yaw = surface.yaw + turn
            points = _clear_of(others, points, item, yaw, _ITEM_SPACING)
            if len(points):
                return Spots(points, surface.top, yaw, surface.name, surface.floor)
    return Spots(np.empty((0, 2)), surface.top, surface.yaw, surface.name, surface.floor)


def floor_spots(scene: Scene, item: Thing, points: Floats, floor: str, spacing: float) -> Spots:
    """Those of `points` where the item is `spacing` from walls, keepout zones and other things."""
    level = scene.site.floors[floor]
    points = points[level.clearance[level.grid.index(points)] > item.radius + spacing]
    others = (
        thing
        for thing in scene.belief.things
        if thing.is_on(floor) and thing.name != item.name and not thing.at
    )
    return Spots(_clear_of(others, points, item, item.yaw, spacing), 0.0, item.yaw, "", floor)


def _clear_of(
    others: Iterable[Thing], points: Floats, item: Thing, yaw: float, spacing: float
) -> Floats:
    taken = list(others)
    if not taken or not len(points):
        return points
    # Circles in and around the outlines settle most pairs, and cost far less.
    sizes = np.array([other.size.xy for other in taken])
    centres = np.array([other.centre.xy for other in taken])
    inner = (sizes.min(axis=1) + min(item.size.xy)) / 2 + spacing - _ROUNDING
    outer = np.hypot(*sizes.T) / 2 + item.radius + spacing + _ROUNDING
    # Most things on a floor are far from all the points.
    off = centres - centres.clip(points.min(axis=0), points.max(axis=0))
    (near,) = np.nonzero(np.hypot(*off.T) < outer)
    apart = np.hypot(*(points.T[:, :, None] - centres[near].T[:, None]))
    maybe = (apart > inner[near]).all(axis=1)
    (doubtful,) = np.nonzero(maybe & (apart < outer[near]).any(axis=1))
    outlines = shapely.polygons(corners(points[doubtful], item.size.x, item.size.y, yaw))
    footprints = shapely.STRtree([taken[number].footprint for number in near])
    clashes, _ = footprints.query(outlines, predicate="dwithin", distance=spacing)
    maybe[doubtful[clashes]] = False
    return np.asarray(points[maybe])
