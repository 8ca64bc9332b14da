"""What a scene file offers a task: places to stand, places for things, and what is there."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

from agentos_core.errors import InputError
from agentos_core.files import beside, read_yaml, validate
from agentos_core.geometry import lattice
from agentos_core.goal import USER
from agentos_core.reach import too_heavy, too_high
from agentos_core.scene import Room, Scene
from agentos_core.scene_file import build_scene
from agentos_core.scene_schema import SceneSpec
from agentos_core.space import free_space
from agentos_core.thing import Thing
from agentos_eval.world.scenes.plan import Fields, Point
from agentos_eval.world.tasks.wording import phrasebook

# A person this far from everything leaves the robot a way past.
_ELBOW_ROOM, _AT_A_PINCH = 1.1, 0.6
_CLEAR_OF_DOORS = 1.3
_FEWEST_SHELVES, _FEWEST_ITEMS, _FEWEST_PEOPLE = 4, 4, 3


@dataclass(frozen=True)
class Spot:
    point: Point
    floor: str
    room: str
    surface: str = ""

    @property
    def name(self) -> str:
        return self.surface or self.room

    @property
    def fields(self) -> Fields:
        """What puts a thing here, in a scene file."""
        return {"at": self.surface or list(self.point), "floor": self.floor}


class Grounds:
    """The file's own `truth` is not used. Nothing is hidden behind a locked door."""

    def __init__(self, path: Path) -> None:
        spec = validate(SceneSpec, read_yaml(path), path)
        self.scene = scene = build_scene(spec, path)
        self.document = _self_contained(spec, path)
        things = scene.belief.things
        loose = (t for t in things if t.kind in ("person", "item"))
        unlocked = (t for t in things if t.kind == "door" and t.state != "locked")
        self.bare = scene.without(*loose, *unlocked)
        """With all out of the way that might be."""
        self.stands = [spot for room in scene.site.rooms.values() for spot in self._stands(room)]
        self.rooms = list(dict.fromkeys(spot.room for spot in self.stands))
        if len(self.rooms) < 2:
            raise InputError(f"{path}: tasks need two rooms that the robot can reach and turn in")

        tops = [t for t in self._placed("surface") if not too_high(scene, t.name, t.top)]
        surfaces = [spot for top in tops if (spot := self.spot(top.name)).room]
        self.surfaces = [spot for spot in surfaces if spot.room in self.rooms]
        self.locked_surfaces = [spot for spot in surfaces if spot.room not in self.rooms]
        floor = list({spot.room: spot for spot in self.stands}.values())
        self.shelves = self.surfaces + floor * (len(self.surfaces) < _FEWEST_SHELVES)
        """Where items may lie."""

        self.keys = {door.key for door in things if door.key}
        items = [t for t in things if t.kind == "item" and not too_heavy(scene, t)]
        names = [item.name for item in items if item.name not in self.keys]
        self.items = self._enough(names, phrasebook().spare_items, _FEWEST_ITEMS, "item")
        names = [t.name for t in things if t.kind == "person" and t.name != USER]
        self.people = self._enough(names, phrasebook().spare_people, _FEWEST_PEOPLE, "person")
        self.document["things"].setdefault(USER, {"kind": "person"})
        self.doors = [d.name for d in self._placed("door") if d.state != "locked" and not d.button]
        self.appliances = [
            thing.name
            for thing in self._placed("obstacle", "surface")
            if phrasebook().opposite(thing.status) and self.spot(thing.name).room in self.rooms
        ]

    def spot(self, name: str) -> Spot:
        """Of a room, or of a thing that stays where the file has it."""
        if room := self.scene.site.rooms.get(name):
            return Spot(room.middle, room.floor, name)
        thing = self.scene.things[name]
        room = self.scene.site.room_at(thing.centre.xy, thing.floor)
        surface = name if thing.kind == "surface" else ""
        return Spot(thing.centre.xy, thing.floor, room.name if room else "", surface)

    def within_a_walk(self, start: Spot, spots: Iterable[Spot]) -> list[Spot]:
        """Simulated people neither open doors nor ride elevators."""
        there = self.bare.with_things(*self._placed("door"))
        space = free_space(there.with_pose(there.belief.pose, start.floor))
        return [
            spot
            for spot in spots
            if spot.floor == start.floor and space.may_connect(start.point, np.array([spot.point]))
        ]

    @cached_property
    def breadth(self) -> float:
        """The diagonals of all the floors together."""
        grids = (floor.grid for floor in self.scene.site.floors.values())
        return sum(math.hypot(*grid.shape) * grid.resolution for grid in grids)

    @cached_property
    def area(self) -> float:
        floors = self.scene.site.floors.values()
        return sum(float((~floor.walls).sum()) * floor.grid.resolution**2 for floor in floors)

    def _placed(self, *kinds: str) -> list[Thing]:
        return [t for t in self.scene.belief.things if t.kind in kinds and t.position]

    def _enough(self, own: list[str], spare: tuple[str, ...], fewest: int, kind: str) -> list[str]:
        added = [name for name in spare if name not in self.scene.kinds][
            : max(fewest - len(own), 0)
        ]
        self.document["things"] |= {name: {"kind": kind} for name in added}
        return own + added

    def _stands(self, room: Room) -> Iterator[Spot]:
        there = self.bare.with_pose(self.bare.belief.pose, room.floor)
        space, (west, south, east, north) = free_space(there), room.polygon.bounds
        points = lattice((east - west) / 2, (north - south) / 2, 0.7, 10)
        points = np.round(points + np.array([west + east, south + north]) / 2, 2)
        points = points[shapely.contains_xy(room.polygon.buffer(-0.5), *points.T)]
        for way in self._placed("door", "elevator"):
            if way.is_on(room.floor):
                points = points[way.footprint.distance(shapely.points(points)) > _CLEAR_OF_DOORS]
        clearance, entries = space.clearance(points), self._entries(there)
        roomy = clearance >= _ELBOW_ROOM
        for x, y in points[roomy if roomy.sum() > 1 else clearance >= _AT_A_PINCH].tolist():
            reached = any(space.may_connect(entry, np.array([[x, y]])) for entry in entries)
            if reached and self.scene.site.room_at((x, y), room.floor) is room:
                yield Spot((x, y), room.floor, room.name)

    def _entries(self, there: Scene) -> list[Point]:
        if there.belief.floor == self.scene.belief.floor:
            return [there.belief.pose.xy]
        return [thing.centre.xy for thing in there.present if thing.kind == "elevator"]


def _self_contained(spec: SceneSpec, path: Path) -> Fields:
    """The file's fields, with absolute paths and no `truth`."""
    document = spec.model_dump(mode="json", exclude_unset=True, exclude={"truth"})

    def absolute(reference: str) -> str:
        return str(beside(path, reference).absolute())

    for key in document.keys() & {"map", "keepout", "contracts"}:
        document[key] = absolute(document[key])
    if spec.floors:
        document["floors"] = {floor: absolute(file) for floor, file in spec.floors.items()}
    document.setdefault("things", {})
    return document
