"""Turning a scene file into a scene."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from agentos_core.contracts import Contracts, load_contracts
from agentos_core.errors import InputError, unknown
from agentos_core.files import beside, read_yaml, validate
from agentos_core.fleet import NEVER_SHARE
from agentos_core.floor import build_floor
from agentos_core.geometry import Pose, Vector, corners, lattice, rotate
from agentos_core.layout import arrange
from agentos_core.occupancy import Occupancy, read_occupancy
from agentos_core.profile import load_profile
from agentos_core.scene import Belief, Room, Scene, Site
from agentos_core.scene_schema import RoomSpec, SceneSpec, ThingSpec
from agentos_core.settings import Settings
from agentos_core.thing import DEFAULT_FRICTION, DEFAULT_ITEM_MASS, DEFAULT_SIZES, Thing

_DEEPEST_BUTTON = 0.5


def load_scene(path: Path, profile: str = "") -> Scene:
    """The scene as the robot believes it. The file's `truth` has no effect on it."""
    return build_scene(validate(SceneSpec, read_yaml(path), path), path, profile)


def scene_for(settings: Settings) -> Scene:
    if settings.hardware == "none":
        return load_scene(Path(settings.scene), settings.profile)
    scene = load_scene(Path(settings.scene), settings.profile or "go2")
    profile = scene.site.profile
    # A real robot pushes nothing, and no plan makes it lie down or stand up.
    limits = {"push_force": 0.0, "crouch": 0.0}
    limits |= {
        key: min(getattr(profile, key), settings.max_speed) for key in ("speed", "max_speed")
    }
    limits["camera_fov"] = math.radians(settings.camera_fov) if settings.camera_topic else 0.0
    site = replace(scene.site, profile=profile.model_copy(update=limits), detector=False)
    return Scene(site, scene.belief)


def map_files(path: Path) -> dict[str, Path]:
    """Each floor's Nav2 map."""
    spec = validate(SceneSpec, read_yaml(path), path)
    return {floor: beside(path, file).absolute() for floor, file in spec.maps.items()}


def build_scene(spec: SceneSpec, path: Path, other_profile: str = "") -> Scene:
    """`other_profile` takes the place of the file's."""
    profile = load_profile(other_profile or spec.robot.profile, path)
    contracts = _contracts(spec, path)
    maps = {name: read_occupancy(beside(path, file)) for name, file in spec.maps.items()}
    mask = read_occupancy(beside(path, spec.keepout)) if spec.keepout else None
    try:
        rooms = {name: _room(name, room, spec, contracts) for name, room in spec.rooms.items()}
        things = tuple(_thing(name, thing, spec, maps) for name, thing in spec.things.items())
        floors = {}
        for index, (name, occupancy) in enumerate(maps.items()):
            if not occupancy.free.any():
                raise InputError(f"map: {spec.maps[name]} has no free cell; check its thresholds")
            floors[name] = build_floor(
                occupancy,
                mask if index == 0 else None,
                (t for t in things if t.kind == "surface" and t.position and t.floor == name),
                (room.polygon for room in rooms.values() if room.keepout and room.floor == name),
            )
        floor = _floor(spec.robot.floor, spec, "robot")
        _check_on_map(spec.robot.at, maps[floor], "robot.at")
        belief = Belief(Pose(*spec.robot.at, spec.robot.yaw), floor, things)
        scene = arrange(Scene(Site(path, profile, floors, rooms, contracts), belief), spec.things)
        scene = scene.with_things(
            *(_out_of_the_wall(t, scene) for t in things if t.kind == "button")
        )
        _check_start(scene)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return scene


def _contracts(spec: SceneSpec, path: Path) -> Contracts:
    if not spec.contracts:
        return load_contracts()
    own = beside(path, spec.contracts)
    contracts = load_contracts(own)
    for name in contracts.keepout_rooms:
        if name not in spec.rooms:
            raise InputError(f"{own}: keepout_rooms: {unknown('room', name, spec.rooms)}")
    return contracts


def _floor(name: str | None, spec: SceneSpec, field: str, key: str = "floor") -> str:
    if name is not None and name not in spec.maps:
        raise InputError(f"{field}.{key}: {unknown('floor', name, spec.maps)}")
    return name or next(iter(spec.maps))


def _room(name: str, room: RoomSpec, spec: SceneSpec, contracts: Contracts) -> Room:
    polygon = shapely.Polygon(room.polygon)
    if not polygon.is_valid:
        raise InputError(f"rooms.{name}.polygon: it has no area, or its edges cross")
    shapely.prepare(polygon)
    floor, tags = _floor(room.floor, spec, f"rooms.{name}"), _tags(room)
    keepout = room.keepout or name in contracts.keepout_rooms
    return Room(name, polygon, floor, room.aliases, keepout, tags)


def _tags(spec: RoomSpec | ThingSpec) -> tuple[str, ...]:
    return (*map(str.lower, spec.tags), *([] if spec.share else [NEVER_SHARE]))


def _thing(name: str, thing: ThingSpec, spec: SceneSpec, maps: dict[str, Occupancy]) -> Thing:
    field = f"things.{name}"
    for link, kind in (("key", "item"), ("button", "button")):
        valid = [other for other, candidate in spec.things.items() if candidate.kind == kind]
        if getattr(thing, link) not in ("", *valid):
            raise InputError(f"{field}.{link}: {unknown(kind, getattr(thing, link), valid)}")
    served = (thing.floors or tuple(spec.maps)) if thing.kind == "elevator" else ()
    floors = tuple(_floor(each, spec, field, "floors") for each in served)
    floor = _floor(thing.floor, spec, field)
    made = Thing(
        name,
        thing.kind,
        Vector(*thing.size) if thing.size else DEFAULT_SIZES[thing.kind],
        yaw=thing.yaw or 0.0,
        floor=floors[0] if floors and floor not in floors else floor,
        mass=thing.mass or (DEFAULT_ITEM_MASS if thing.kind == "item" else None),
        state=thing.state or ("closed" if thing.kind == "door" else None),
        key=thing.key,
        button=thing.button,
        floors=floors,
        friction=thing.friction or DEFAULT_FRICTION,
        aliases=thing.aliases,
        tags=_tags(thing),
        looks=tuple(map(str.lower, thing.looks)),
        status=thing.status,
    )
    if not isinstance(thing.at, tuple):
        return made
    _check_on_map(thing.at, maps[made.floor], f"{field}.at")
    return replace(made, position=Vector(*thing.at, made.size.z / 2))


def _out_of_the_wall(button: Thing, scene: Scene) -> Thing:
    """A button that is drawn inside a wall is on its nearest face; in a tie, the robot's."""
    button, floor = scene.things[button.name], scene.site.floors[button.floor]
    if button.position is None:
        return button
    if not floor.walls[floor.grid.index(corners(button.centre.xy, 0.01, 0.01, 0))].any():
        return button
    block, centres = floor.grid.window(button.centre.xy, _DEEPEST_BUTTON)
    free = centres[~floor.walls[block]]
    if not len(free):
        return button
    depth, walk = (
        np.linalg.norm(free - to, axis=1) for to in (button.centre.xy, scene.belief.pose.xy)
    )
    x, y = free[np.argmin(depth + 0.1 * walk)].tolist()
    return replace(button, position=button.centre._replace(x=x, y=y))


def _check_on_map(point: tuple[float, float], occupancy: Occupancy, field: str) -> None:
    grid = occupancy.grid
    if not grid.contains(point):
        rows, columns = grid.shape[0] - 0.5, grid.shape[1] - 0.5
        outline = grid.centres([(-0.5, -0.5), (rows, -0.5), (-0.5, columns), (rows, columns)])
        (west, south), (east, north) = outline.min(axis=0), outline.max(axis=0)
        raise InputError(
            f"{field}: {list(point)} is off the map, which spans x {west:.1f} to {east:.1f} "
            f"and y {south:.1f} to {north:.1f}"
        )


def _check_start(scene: Scene) -> None:
    profile, pose, floor = scene.site.profile, scene.belief.pose, scene.floor
    body = lattice(profile.length / 2, profile.width / 2, floor.grid.resolution / 2, 200)
    cells = floor.grid.index(rotate(body, pose.yaw) + pose.xy)
    overlaps = [thing.name for thing in scene.solids if thing.footprint.intersects(scene.body)]
    if floor.walls[cells].any() or floor.rim[cells].any():
        overlaps.append("a wall or unknown space")
    if overlaps:
        raise InputError(f"robot.at: at {list(pose.xy)} the robot's body overlaps {overlaps[0]}")
