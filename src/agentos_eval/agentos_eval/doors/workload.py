"""The same small job in a site that can grow in five ways."""

import json
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from agentos_core.recall import Record
from agentos_eval.buildings import Building, Fields
from agentos_eval.memory.speed.chatter import Chatter

GOAL = "at(mug, shelf)"
QUESTION = "where is the mug?"
_ROOM_SIDE = 4.5
_USED = 3, 2


@dataclass(frozen=True)
class Size:
    rooms: tuple[int, int] = _USED
    things: int = 30
    steps: int = 4
    memories: int = 500
    robots: int = 1


LARGER = {
    "cells": Size(rooms=(10, 6)),
    "things": Size(things=300),
    "steps": Size(steps=40),
    "memories": Size(memories=5000),
    "robots": Size(robots=10),
}


class Workload:
    """Its files are written into `folder`."""

    def __init__(self, folder: Path, size: Size, seed: int) -> None:
        self.folder, self._chatter = folder, Chatter(seed)
        self.scene, self.plan = _write_scene(folder, size), folder / "plan.json"
        self.plan.write_text(json.dumps({"steps": _steps(size.steps)}))

    def records(self, count: int) -> list[Record]:
        return self._chatter.records(count)

    def query(self) -> str:
        return self._chatter.queries(1)[0]


def errands() -> "cycle[str]":
    """Each undoes the one before."""
    return cycle(f"put the mug on the {surface}" for surface in ("shelf", "desk"))


def _write_scene(folder: Path, size: Size) -> Path:
    xs, ys = ([_ROOM_SIDE * line for line in range(count + 1)] for count in size.rooms)
    building = Building(xs, ys)
    for column, row in building.cells[1:]:
        building.join((column - 1, row) if column else (0, row - 1), (column, row))
    table = {"kind": "surface", "size": [0.8, 0.6, 0.6]}
    things: dict[str, Fields] = {
        "user": {"kind": "person", "at": building.corners((0, 0), 0.7)[0]},
        "desk": table | {"at": building.corners((1, 0), 0.6)[0]},
        "shelf": table | {"at": building.corners((2, 0), 0.6)[0]},
        "mug": {"kind": "item", "at": "desk"},
    }
    used = [room for room in building.cells if room[0] < _USED[0] and room[1] < _USED[1]]
    corners = [at for room in used for at in building.corners(room, 0.6)[1:]]
    tables = {f"table_{number}": table | {"at": at} for number, at in enumerate(corners)}
    things |= tables
    for number, at in zip(range(size.things - len(things)), cycle(tables)):
        things[f"part_{number}"] = {"kind": "item", "at": at, "size": [0.07] * 3}
    return building.write(
        folder, {"robot": {"at": list(building.middle((0, 0)))}, "things": things}
    )


def _steps(count: int) -> list[Fields]:
    """To and fro, and last the delivery."""
    delivery: list[Fields] = [
        {"tool": "move_to_pose", "args": {"target": "mug"}},
        {"tool": "execute_skill", "args": {"skill": "pick", "target": "mug"}},
        {"tool": "move_to_pose", "args": {"target": "shelf"}},
        {"tool": "execute_skill", "args": {"skill": "place", "target": "shelf"}},
    ]
    rooms = zip(range(count - len(delivery)), cycle(["room_1_0", "room_0_0"]))
    return [*({"tool": "move_to_pose", "args": {"target": room}} for _, room in rooms), *delivery]
