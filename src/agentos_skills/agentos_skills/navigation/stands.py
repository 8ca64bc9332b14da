"""Where to stand to be at a room or a thing, best places first."""

from collections.abc import Iterator

import numpy as np
import scipy
import shapely

from agentos_core.conditions import ROBOT_NEAR
from agentos_core.geometry import Floats
from agentos_core.reach import unobstructed
from agentos_core.scene import Room, Scene
from agentos_core.thing import Thing
from agentos_skills.destinations import spots_at
from agentos_skills.navigation.routes import Stands
from agentos_skills.navigation.space import COMFORT, MARGIN, Space

DEFAULT_STANDOFF = 0.15
PERSON_STANDOFF = 0.35
# Allows for stopping a little short.
_ARRIVAL_ERROR = 0.05
_DETOUR_PER_METRE_OF_GAP = 12.0


def room_stands(space: Space, room: Room) -> Iterator[Stands]:
    coarse = space.coarse
    block, centres = coarse.grid.window(shapely.get_coordinates(room.polygon), 0.0)
    clearance = coarse.field[block]
    for inset, least in ((0.4, space.turning_room), (0.1, space.width / 2 + MARGIN)):
        inside = shapely.contains_xy(room.polygon.buffer(-inset), centres[..., 0], centres[..., 1])
        chosen = inside & (clearance >= least)
        if chosen.any():
            off_centre = np.linalg.norm(centres[chosen] - room.middle, axis=1)
            cramped = np.maximum(COMFORT - clearance[chosen], 0)
            yield Stands(centres[chosen], 1.5 * off_centre + 10 * cramped)


def thing_stands(
    space: Space, scene: Scene, thing: Thing, standoff: float | None
) -> Iterator[Stands]:
    """First those from which the arm can do the likely next step, then any that are near."""
    target, arm = scene.anchor(thing), scene.site.profile.arm
    if standoff is None:
        standoff = PERSON_STANDOFF if target.kind == "person" else DEFAULT_STANDOFF
    outline = shapely.get_coordinates(target.footprint.exterior.segmentize(0.03))
    if arm:
        for aims, least in _work_points(scene, target, outline, standoff):
            yield from _around(space, scene, target, aims, least, arm.reach - _ARRIVAL_ERROR)
    yield from _around(space, scene, target, outline, standoff, ROBOT_NEAR - _ARRIVAL_ERROR)


def _work_points(
    scene: Scene, target: Thing, outline: Floats, standoff: float
) -> Iterator[tuple[Floats, float]]:
    if scene.held and target.kind != "person":
        spots = spots_at(scene, scene.held, target)
        if len(spots.points):
            # An item set on the floor must leave the body room to turn away.
            yield spots.points, max(standoff, 0 if spots.support else scene.held.radius + 0.2)
    elif target.kind == "surface":
        yield np.array([target.centre.xy]), standoff
    yield outline, standoff


def _around(
    space: Space, scene: Scene, target: Thing, aims: Floats, least: float, most: float
) -> Iterator[Stands]:
    """Stands whose body is between `least` and `most` from the nearest of `aims`."""
    coarse = space.coarse
    block, centres = coarse.grid.window(aims, most + space.length / 2)
    passable = coarse.field[block] >= space.width / 2 + MARGIN
    points, clearance = centres[passable], coarse.field[block][passable]
    distance, nearest = scipy.spatial.KDTree(aims).query(points)
    facing = aims[nearest]
    roomy = clearance >= space.turning_room
    # With room to turn the nose points at the target; without, the body passes it side on.
    gap = distance - np.where(roomy, space.length, space.width) / 2
    near = shapely.distance(target.footprint, shapely.points(points)) - (distance - gap)
    chosen = (gap >= least - _ARRIVAL_ERROR) & (gap <= most) & (near < ROBOT_NEAR - _ARRIVAL_ERROR)
    points, facing, roomy, gap = points[chosen], facing[chosen], roomy[chosen], gap[chosen]

    # The arm goes to an item's centre, which can be hidden when its edge is not.
    ends = target.centre.xy if target.kind == "item" else facing
    clear = unobstructed(scene, points, ends, scene.floor.keepout)
    # A surface's rim may really be a thin wall behind it: cross it only if there is no other way.
    open_side = clear & scene.floor.lines_clear(points, ends, scene.floor.rim)
    clear = open_side if (open_side & roomy).any() else clear
    detours = _DETOUR_PER_METRE_OF_GAP * np.abs(gap - least)
    for group in (clear & roomy, clear & ~roomy):
        if group.any():
            yield Stands(points[group], detours[group], facing[group])
