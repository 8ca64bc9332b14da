"""A sandbox's belief as a scene with a map, for the agent's own planner."""

from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast

import numpy as np
import shapely
from numpy.typing import ArrayLike

from agentos_core.contracts import load_contracts
from agentos_core.floor import Floor
from agentos_core.geometry import Floats, Pose, Vector
from agentos_core.goal import Fact
from agentos_core.occupancy import Grid
from agentos_core.profile import load_profile
from agentos_core.scene import Belief, Room, Scene, Site
from agentos_core.spots import carried
from agentos_core.thing import DEFAULT_SIZES, DoorState, Kind, Thing
from agentos_learning.sandbox.building import COLUMNS, ROWS
from agentos_learning.sandbox.facts import Facts
from agentos_learning.sandbox.world import Entry, World

Cell = tuple[int, int]
_FLOOR = "ground"
_CELL_M, _SIDE, _DOORWAY = 0.1, 50, 12  # a room's side and a doorway, in cells
_SIDE_M = _SIDE * _CELL_M
# From a room's middle, clear of the ways between its doorways.
_SLOTS = [(x * a, y * b) for x, y in ((1.9, 1.9), (1.0, 1.0)) for a in (1, -1) for b in (1, -1)]
_SLOTS += [(x * a, y * b) for x, y in ((1.0, 2.0), (2.0, 1.0)) for a in (1, -1) for b in (1, -1)]
_CRATE, _DOOR = Vector(0.7, 0.7, 0.5), Vector(0.1, _DOORWAY * _CELL_M, 2)
_MASSES = {"item": 0.5, "obstacle": 4.0}
_HIGH = 0.5  # within the arm's reach


class FloorPlan:
    def __init__(self, world: World) -> None:
        self._world = world
        links = (
            tuple(sorted((world.cells[r], world.cells[w.origin]))) for r, w in world.ways.items()
        )
        rooms = {
            name: Room(name, shapely.box(*np.array([x, y, x + 1, y + 1]) * _SIDE_M), _FLOOR)
            for name, (x, y) in world.cells.items()
        }
        floors = {_FLOOR: _floor(frozenset(links))}
        self._site = replace(_empty_site(), floors=floors, rooms=rooms)

    def scene(self, belief: Facts) -> Scene:
        taken, things = Counter[str](), dict[str, Thing]()
        for name, entry in sorted(belief.things.items(), key=lambda pair: pair[1].kind == "item"):
            kind = cast(Kind, entry.kind)
            thing = Thing(name, kind, DEFAULT_SIZES[kind], floor=_FLOOR, seen_at=1.0, felt=True)
            thing = replace(thing, mass=_MASSES.get(kind), key=entry.key, button=entry.button)
            if kind in ("door", "obstacle"):
                thing = self._in_a_doorway(thing, entry)
            elif holder := things.get(entry.at):
                thing = _put(replace(thing, at=entry.at), holder.centre.xy, min(holder.top, _HIGH))
            elif room := belief.room_of(name):
                spot = self._middle(room) + _SLOTS[taken[room] % len(_SLOTS)]
                thing = _put(thing, spot, _HIGH * (kind == "button"))
                taken[room] += 1
            things |= {name: thing} if entry.state != "aside" else {}
        (x, y), facts = self._middle(belief.room).tolist(), tuple(map(Fact, belief.events))
        believed = Belief(Pose(x, y, 0.0), _FLOOR, tuple(things.values()), facts=facts, time=1.0)
        scene = Scene(self._site, believed)
        return scene.with_things(carried(things[belief.held], scene)) if belief.held else scene

    def _in_a_doorway(self, thing: Thing, entry: Entry) -> Thing:
        beyond, before = self._middle(entry.at), self._middle(self._world.ways[entry.at].origin)
        thing = replace(thing, size=_CRATE, yaw=float(np.arctan2(*(beyond - before)[::-1])))
        if thing.kind == "door":
            thing = replace(thing, size=_DOOR, state=cast(DoorState, entry.state))
        return _put(thing, (beyond + before) / 2, 0.0)

    def _middle(self, room: str) -> Floats:
        return np.multiply(np.add(self._world.cells[room], 0.5), _SIDE_M, dtype=np.float64)


def _put(thing: Thing, point: ArrayLike, bottom: float) -> Thing:
    x, y = np.asarray(point).tolist()
    return replace(thing, position=Vector(x, y, bottom + thing.size.z / 2))


@cache
def _empty_site() -> Site:
    return Site(Path(), load_profile("go2_arm", Path()), {}, {}, load_contracts())


@cache
def _floor(links: frozenset[tuple[Cell, ...]]) -> Floor:
    walls = np.ones((ROWS * _SIDE + 1, COLUMNS * _SIDE + 1), bool)
    for link in links:
        for x, y in link:
            walls[y * _SIDE + 1 : (y + 1) * _SIDE, x * _SIDE + 1 : (x + 1) * _SIDE] = False
        column, row = ((np.mean(link, axis=0) + 0.5) * _SIDE).astype(int)
        half = _DOORWAY // 2
        walls[row - half : row + half + 1, column - half : column + half + 1] = False
    grid = Grid(Pose(-_CELL_M / 2, -_CELL_M / 2, 0.0), _CELL_M, walls.shape)
    return Floor(grid, walls, np.zeros_like(walls), np.zeros_like(walls))
