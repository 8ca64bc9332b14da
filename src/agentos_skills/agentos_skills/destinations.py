"""The free spots where an item could be put down so that it is at a room or a thing."""

from dataclasses import replace

import numpy as np
import shapely

from agentos_core.conditions import THING_NEAR
from agentos_core.critic import incompatible
from agentos_core.geometry import lattice, rotate
from agentos_core.reach import unobstructed
from agentos_core.scene import Room, Scene
from agentos_core.spots import Spots, floor_spots, surface_spots
from agentos_core.thing import Thing

_FLOOR_SPACING = 0.05


def spots_at(scene: Scene, item: Thing, target: Thing | Room) -> Spots:
    if isinstance(target, Room):
        spots = _in_room(scene, item, target)
    elif target.kind == "surface":
        spots = surface_spots(scene, item, target)
    else:
        spots = _beside(scene, item, target)
    if not item.tags:
        return spots
    unsafe = shapely.intersects_xy(forbidden_zone(scene, item, spots.floor), *spots.points.T)
    return replace(spots, points=spots.points[~unsafe])


def forbidden_zone(scene: Scene, item: Thing, floor: str) -> shapely.Geometry:
    """Where an item would be too near a thing, or in a room, that the contracts keep it from."""
    rooms = [room for room in scene.site.rooms.values() if room.floor == floor]
    things = [thing for thing in scene.belief.things if thing.is_on(floor)]
    apart = scene.site.contracts.pair_distance + item.radius
    zones = [room.polygon for room in rooms if incompatible(item, room, scene)]
    zones += [t.footprint.buffer(apart) for t in things if incompatible(item, t, scene)]
    return shapely.union_all(zones)


def _in_room(scene: Scene, item: Thing, room: Room) -> Spots:
    """Only the floor around the robot is considered: it has already walked into the room."""
    points = lattice(1.2, 1.2, 0.06) + scene.belief.pose.xy
    points = points[shapely.contains_xy(room.polygon.buffer(-0.1), *points.T)]
    return floor_spots(scene, item, points, room.floor, _FLOOR_SPACING)


def _beside(scene: Scene, item: Thing, other: Thing) -> Spots:
    if scene.kinds.get(other.at) == "surface":
        spots = surface_spots(scene, item, scene.things[other.at])
    else:
        reach = item.radius + 0.2
        points = rotate(
            lattice(other.size.x / 2 + reach, other.size.y / 2 + reach, 0.06), other.yaw
        )
        spots = floor_spots(scene, item, points + other.centre.xy, other.floor, _FLOOR_SPACING)
    distance = shapely.distance(other.footprint, shapely.points(spots.points))
    points = spots.points[distance < THING_NEAR - 0.05 + min(item.size.xy) / 2]
    if other.kind != "door" and len(points):
        points = points[unobstructed(scene, points, np.array(other.centre.xy))]
    return replace(spots, points=points)
