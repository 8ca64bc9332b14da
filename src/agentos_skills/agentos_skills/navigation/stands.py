"""Where to stand to be at a room or a thing, best places first."""

from collections.abc import Iterator

import numpy as np
import scipy
import shapely

from agentos_core.conditions import ROBOT_NEAR
from agentos_core.geometry import Floats
from agentos_core.reach import unobstructed
from agentos_core.scene import Room, Scene
from agentos_core.sight import ALIVE
from agentos_core.space import COMFORT, Space, free_space
from agentos_core.thing import Thing
from agentos_core.viewpoints import NEAR_A_VIEWPOINT
from agentos_skills.destinations import spots_at
from agentos_skills.navigation.routes import Stands

DEFAULT_STANDOFF = 0.15
PERSON_STANDOFF = 0.35
# Allows for stopping a little short.
_ARRIVAL_ERROR = 0.05
_DETOUR_PER_METRE_OF_GAP = 12.0


def room_stands(space: Space, room: Room) -> Iterator[Stands]:
    coarse = space.coarse
    block, centres = coarse.grid.window(shapely.get_coordinates(room.polygon), 0.0)
    clearance = coarse.field[block]
    for inset, least in ((0.4, space.turning_room), (0.1, space.passing_room)):
        inside = shapely.contains_xy(room.polygon.buffer(-inset), centres[..., 0], centres[..., 1])
        chosen = inside & (clearance >= least)
        if chosen.any():
            off_centre = np.linalg.norm(centres[chosen] - room.middle, axis=1)
            cramped = np.maximum(COMFORT - clearance[chosen], 0)
            yield Stands(centres[chosen], 1.5 * off_centre + 10 * cramped)


def viewpoint_stands(point: tuple[float, float], scene: Scene) -> Iterator[Stands]:
    space, within = free_space(scene), NEAR_A_VIEWPOINT - 2 * _ARRIVAL_ERROR
    block, centres = space.coarse.grid.window(point, within)
    off, clearance = np.linalg.norm(centres - point, axis=-1), space.coarse.field[block]
    near = (off <= within) & unobstructed(scene, centres, point)
    for least in (space.turning_room, space.passing_room):
        if (chosen := near & (clearance >= least)).any():
            cramped = np.maximum(COMFORT - clearance[chosen], 0)
            yield Stands(centres[chosen], 3 * off[chosen] + 10 * cramped)


def thing_stands(
    space: Space, scene: Scene, thing: Thing, standoff: float | None, side: float = 0.0
) -> Iterator[Stands]:
    """First those from which the likely next step can be done, then any that are near.

    With `side`, only those on that side of a door.
    """
    target, reach = scene.anchor(thing), scene.site.profile.hands.reach
    if standoff is None:
        kept = max(PERSON_STANDOFF, scene.site.contracts.person_distance + 2 * _ARRIVAL_ERROR)
        standoff = kept if target.kind == "person" or ALIVE in target.tags else DEFAULT_STANDOFF
    outline = shapely.get_coordinates(target.footprint.exterior.segmentize(0.03))
    for aims, least in _work_points(scene, target, outline, standoff):
        yield from _around(space, scene, target, aims, (least, reach - _ARRIVAL_ERROR), side)
    yield from _around(space, scene, target, outline, (standoff, ROBOT_NEAR - _ARRIVAL_ERROR), side)


def _work_points(
    scene: Scene, target: Thing, outline: Floats, standoff: float
) -> Iterator[tuple[Floats, float]]:
    if target.kind == "door":
        across = np.multiply(target.normal, min(target.size.xy) / 2)
        yield np.array([across, -across]) + target.centre.xy, standoff + _ARRIVAL_ERROR
        return
    if target.kind == "button":
        # Its centre may be all that shows of it, on the face of a wall.
        yield np.array([target.centre.xy]), standoff + _ARRIVAL_ERROR
        return
    if scene.held and target.kind not in ("person", "elevator"):
        spots = spots_at(scene, scene.held, target)
        if len(spots.points):
            # An item set on the floor must leave the body room to turn away.
            yield spots.points, max(standoff, 0 if spots.support else scene.held.radius + 0.2)
    elif target.kind == "surface":
        yield np.array([target.centre.xy]), standoff
    yield outline, standoff


def _around(
    space: Space, scene: Scene, target: Thing, aims: Floats, gaps: tuple[float, float], side: float
) -> Iterator[Stands]:
    """Stands whose body is between the two `gaps` from the nearest of `aims`."""
    coarse, (least, most) = space.coarse, gaps
    block, centres = coarse.grid.window(aims, most + space.length / 2)
    passable = coarse.field[block] >= space.passing_room
    points, clearance = centres[passable], coarse.field[block][passable]
    distance, nearest = scipy.spatial.KDTree(aims).query(points)
    facing, roomy = aims[nearest], clearance >= space.turning_room
    apart = shapely.distance(target.footprint, shapely.points(points))
    allowed = np.ones(len(points), dtype=bool)
    if target.kind == "door":
        ahead = (points - target.centre.xy) @ np.array(target.normal)
        allowed = (apart > space.turning_room) & (ahead * side >= 0)

    # With room to turn, the nose points at the target. Without, the body either comes at it head
    # on or passes it side on.
    for group, extent in ((roomy, space.length), (~roomy, space.width), (~roomy, space.length)):
        gap = distance - extent / 2
        near = (gap >= least - _ARRIVAL_ERROR) & (gap <= most)
        chosen = np.flatnonzero(
            group & allowed & near & (apart - extent / 2 < ROBOT_NEAR - _ARRIVAL_ERROR)
        )
        if not len(chosen):
            continue
        # The arm goes to an item's centre, which can be hidden when its edge is not.
        # An elevator's edge may lie against the outside of its shaft.
        ends = target.centre.xy if target.kind in ("item", "elevator") else facing[chosen]
        forbidden = [] if target.kind in ("door", "button") else [scene.floor.keepout]
        clear = unobstructed(scene, points[chosen], ends, *forbidden)
        # A surface's rim may really be a thin wall behind it: cross it only as a last resort.
        open_side = clear & scene.floor.lines_clear(points[chosen], ends, scene.floor.rim)
        chosen = chosen[open_side if open_side.any() else clear]
        if len(chosen):
            detours = _DETOUR_PER_METRE_OF_GAP * np.abs(gap[chosen] - least)
            yield Stands(points[chosen], detours, facing[chosen])


def stands_for(
    target: str, scene: Scene, standoff: float | None = None, side: float = 0.0
) -> Iterator[Stands]:
    space = free_space(scene)
    if room := scene.site.rooms.get(target):
        return room_stands(space, room)
    return thing_stands(space, scene, scene.things[target], standoff, side)
