"""A scene's compact plan, and the map and the scene file that it stands for."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from agentos_core.files import Schema
from agentos_core.thing import DoorState

Fields = dict[str, Any]
Point = tuple[float, float]
Outline = tuple[float, float, float, float] | tuple[float, float, float] | tuple[Point, ...]
"""A box as west, south, east and north; a disc as x, y and radius; or a polygon."""

RESOLUTION, BORDER = 0.05, 0.5
_WALL, _WAY = 0.1, 1.4
_SURFACE, _APPLIANCE, _ITEM_MASS = [1.2, 0.6, 0.65], [0.6, 0.6, 0.9], 0.3


class Storey(Schema):
    """Every room has a wall around it, but for those that are `open`."""

    rooms: dict[str, Outline]
    open: tuple[str, ...] = ()
    keepout: tuple[str, ...] = ()
    ways: tuple[tuple[float, ...], ...] = ()
    """Gaps in walls: x, y, and perhaps a width."""
    blocks: tuple[Outline, ...] = ()
    """Shelving, trees and the like, which stop both the body and sight."""
    doors: dict[str, tuple[float, float, DoorState]] = {}
    surfaces: dict[str, tuple[float, ...]] = {}
    """x, y, and perhaps a turn in degrees."""
    appliances: dict[str, tuple[float, float, str]] = {}

    def pixels(self) -> NDArray[np.uint8]:
        """Bottom row first, from the corner at (-BORDER, -BORDER)."""
        ways = [(x, y, _WAY) for x, y, _ in self.doors.values()]
        ways += [(x, y, width[0] if width else _WAY) for x, y, *width in self.ways]
        gaps = shapely.union_all([_shape((x, y, width / 2)) for x, y, width in ways])
        walls = self._walls().buffer(_WALL / 2, join_style="mitre").difference(gaps)
        ground = shapely.union_all([_shape(room) for room in self.rooms.values()])
        free = ground.difference(shapely.union_all([walls, *map(_shape, self.blocks)]))
        xs, ys = (
            np.arange(RESOLUTION / 2 - BORDER, end + BORDER, RESOLUTION)
            for end in ground.bounds[2:]
        )
        return np.where(shapely.contains_xy(free, *np.meshgrid(xs, ys)), 254, 0).astype(np.uint8)

    def room_fields(self) -> dict[str, Fields]:
        return {
            name: {"polygon": shapely.get_coordinates(_shape(outline))[:-1].tolist()}
            | ({"keepout": True} if name in self.keepout else {})
            for name, outline in self.rooms.items()
        }

    def thing_fields(self) -> dict[str, Fields]:
        things: dict[str, Fields] = {}
        for name, (x, y, state) in self.doors.items():
            west, south, east, north = self._walls().intersection(_shape((x, y, _WALL))).bounds
            size = [_WAY, _WALL, 2] if east - west > north - south else [_WALL, _WAY, 2]
            things[name] = {"kind": "door", "at": [x, y], "size": size, "state": state}
        for name, (x, y, *turn) in self.surfaces.items():
            yaw = round(math.radians(sum(turn)), 4)
            things[name] = {"kind": "surface", "at": [x, y], "size": [*_SURFACE], "yaw": yaw}
        for name, (x, y, status) in self.appliances.items():
            size = [*_APPLIANCE]
            things[name] = {"kind": "obstacle", "at": [x, y], "size": size, "status": status}
        return things

    def _walls(self) -> shapely.Geometry:
        walled = (outline for name, outline in self.rooms.items() if name not in self.open)
        return shapely.union_all([_shape(outline).exterior for outline in walled])


class ScenePlan(Schema):
    robot: Point
    ground: Storey
    first: Storey | None = None
    elevator: Point | None = None
    items: dict[str, str]
    people: dict[str, str]
    keys: dict[str, str] = {}
    aliases: dict[str, list[str]] = {}

    @property
    def storeys(self) -> dict[str, Storey]:
        return {"ground": self.ground} | ({"first": self.first} if self.first else {})

    def document(self) -> Fields:
        """The scene file. Each floor's map lies beside it, under the floor's name."""
        rooms: dict[str, Fields] = {}
        things: dict[str, Fields] = {}
        for floor, storey in self.storeys.items():
            upstairs = {} if storey is self.ground else {"floor": floor}
            rooms |= {name: room | upstairs for name, room in storey.room_fields().items()}
            things |= {name: thing | upstairs for name, thing in storey.thing_fields().items()}
        if self.elevator:
            things["elevator"] = {"kind": "elevator", "at": [*self.elevator], "aliases": ["lift"]}
        things |= {name: {"kind": "person", "at": room} for name, room in self.people.items()}
        for name, surface in self.items.items():
            things[name] = {"kind": "item", "at": surface, "mass": _ITEM_MASS}
        for door, key in self.keys.items():
            things[door]["key"] = key
        for name, aliases in self.aliases.items():
            (rooms | things)[name]["aliases"] = aliases
        return {
            "version": 1,
            "floors": {floor: f"{floor}.yaml" for floor in self.storeys},
            "robot": {"profile": "go2_arm", "at": [*self.robot]},
            "rooms": rooms,
            "things": things,
        }


def _shape(outline: Outline) -> shapely.Polygon:
    numbers = np.array(outline)
    if numbers.ndim == 2:
        return shapely.Polygon(numbers)
    if len(numbers) == 3:
        return shapely.Point(numbers[:2]).buffer(numbers[2])
    return shapely.box(*numbers)
