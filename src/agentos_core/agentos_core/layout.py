"""Giving a position to each thing that a scene file places by name."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from agentos_core.errors import InputError, unknown
from agentos_core.floor import Floor
from agentos_core.geometry import Floats, Vector, lattice
from agentos_core.goal import ROBOT, ROOM
from agentos_core.scene import Room, Scene
from agentos_core.scene_schema import ThingSpec
from agentos_core.spots import carried, floor_spots, handed, surface_spots
from agentos_core.thing import Thing

_WALKWAY = 0.9


def arrange(scene: Scene, specs: Mapping[str, ThingSpec]) -> Scene:
    surfaces = [t for t in scene.belief.things if t.kind == "surface" and t.position]
    items = [t for t in scene.belief.things if t.kind == "item" and t.position]
    scene = scene.with_things(*(_rested(item, surfaces) for item in items))
    named = [(name, spec) for name, spec in specs.items() if isinstance(spec.at, str)]
    # Whatever holds items is placed before them.
    for name, spec in sorted(named, key=lambda entry: entry[1].kind == "item"):
        try:
            scene = scene.with_things(placed(scene, scene.things[name], str(spec.at)))
        except InputError as error:
            raise InputError(f"things.{name}.at: {error}") from None
    return scene


def _rested(item: Thing, surfaces: list[Thing]) -> Thing:
    """An item whose coordinates lie over a surface rests on it."""
    for surface in surfaces:
        if surface.floor == item.floor and shapely.intersects_xy(surface.footprint, *item.pose.xy):
            position = item.centre._replace(z=surface.top + item.size.z / 2)
            return replace(item, position=position, at=surface.name)
    return item


def placed(scene: Scene, thing: Thing, where: str) -> Thing:
    kinds = {**scene.kinds, ROBOT: ROBOT}
    allowed = (ROOM, "surface", "person", ROBOT) if thing.kind == "item" else (ROOM,)
    if kinds.get(where) not in allowed:
        valid = (name for name, kind in kinds.items() if kind in allowed)
        raise InputError(unknown("place", where, valid))
    if where == ROBOT:
        if scene.held:
            raise InputError(f"the robot already holds {scene.held.name}, and holds one item")
        return carried(thing, scene)
    if kinds[where] == ROOM:
        return _in_room(scene, thing, scene.site.rooms[where])
    holder = scene.things[where]
    if holder.position is None:
        return thing
    if holder.kind == "person":
        return handed(thing, holder, scene.belief.pose.xy)
    return _on_surface(scene, thing, holder)


def _on_surface(scene: Scene, item: Thing, surface: Thing) -> Thing:
    spots = surface_spots(scene, item, surface)
    if not len(spots.points):
        raise InputError(f"{surface.name} has no room left for it")
    # The file does not say where on the surface: as near the middle as an arm can get at.
    open_floor = _open_floor_around(surface, scene.site.floors[surface.floor])
    stretch = np.linalg.norm(spots.points[:, None] - open_floor, axis=-1).min(axis=1, initial=99.0)
    off_centre = np.linalg.norm(spots.points - surface.centre.xy, axis=1)
    # Items that crowd a surface are packed from one end, which wastes less of it.
    crowd = [other for other in scene.belief.things if other.at == surface.name]
    order = np.arange(len(off_centre)) * 1e-3 if len(crowd) > 1 else off_centre
    return spots.put(item, int(np.argmin(order + 10 * np.maximum(stretch - 0.85, 0))))


@lru_cache(maxsize=64)
def _open_floor_around(surface: Thing, floor: Floor) -> Floats:
    ring = shapely.get_coordinates(surface.footprint.buffer(0.5).exterior.segmentize(0.1))
    around = floor.grid.index(ring[:, None] + lattice(0.3, 0.3, floor.grid.resolution))
    return np.asarray(ring[~(floor.walls[around] | floor.keepout[around]).any(axis=1)])


def _in_room(scene: Scene, thing: Thing, room: Room) -> Thing:
    west, south, east, north = room.polygon.bounds
    points: Floats = lattice((east - west) / 2, (north - south) / 2, 0.2, 20)
    points += ((west + east) / 2, (south + north) / 2)
    points = points[shapely.contains_xy(room.polygon, *points.T)]
    if room.floor == scene.belief.floor:
        away = np.linalg.norm(points - scene.belief.pose.xy, axis=1)
        points = points[away > scene.site.profile.turn_radius + thing.radius + 0.3]
    for spacing in (_WALKWAY, 0.05):
        free = floor_spots(scene, thing, points, room.floor, spacing).points
        if len(free):
            x, y = free[np.argmin(np.linalg.norm(free - room.middle, axis=1))]
            position = Vector(float(x), float(y), thing.size.z / 2)
            return replace(thing, position=position, floor=room.floor)
    raise InputError(f"{room.name} has no free floor for it")
