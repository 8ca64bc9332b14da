"""Buildings for benchmarks: a grid of rooms joined by doorways, written out as a scene file."""

import itertools
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray
from PIL import Image

Cell = tuple[int, int]
"""A room, by its column and row."""
Fields = dict[str, Any]

_RESOLUTION, _WALL = 0.05, 0.1


@dataclass(frozen=True)
class Doorway:
    rooms: tuple[Cell, Cell]
    centre: tuple[float, float]
    width: float

    @property
    def crossed_eastward(self) -> bool:
        return self.rooms[0][1] == self.rooms[1][1]

    def filled(self, kind: str, depth: float, width: float, height: float) -> Fields:
        """A thing that stands in the doorway."""
        size = [depth, width] if self.crossed_eastward else [width, depth]
        return {"kind": kind, "at": list(self.centre), "size": [*size, height]}

    def door(self, **fields: str) -> Fields:
        return self.filled("door", _WALL, self.width, 2.0) | fields

    def direction_into(self, room: Cell) -> str:
        ways = ("west", "east") if self.crossed_eastward else ("south", "north")
        return ways[room == max(self.rooms)]


@dataclass
class Building:
    """`xs` and `ys` are the lines of the walls. Every floor has the same map."""

    xs: Sequence[float]
    ys: Sequence[float]
    names: Mapping[Cell, str] = field(default_factory=dict)
    doorways: list[Doorway] = field(default_factory=list)

    @classmethod
    def drawn(cls, columns: int, rows: int, chance: random.Random) -> "Building":
        """Rooms of random sizes, with exactly one way from any to any other."""
        xs, ys = (
            [0.0, *itertools.accumulate(chance.randint(38, 52) / 10 for _ in range(count))]
            for count in (columns, rows)
        )
        building = cls(xs, ys)
        joined = [chance.choice(building.cells)]
        while len(joined) < columns * rows:
            pairs = itertools.product(joined, (c for c in building.cells if c not in joined))
            old, new = chance.choice([(a, b) for a, b in pairs if math.dist(a, b) == 1])
            building.join(old, new, chance.randint(9, 12) / 10, chance.randint(-2, 2) / 10)
            joined.append(new)
        return building

    @property
    def cells(self) -> list[Cell]:
        return list(itertools.product(range(len(self.xs) - 1), range(len(self.ys) - 1)))

    def name(self, room: Cell) -> str:
        return self.names.get(room, f"room_{room[0]}_{room[1]}")

    def middle(self, room: Cell) -> tuple[float, float]:
        column, row = room
        return (self.xs[column] + self.xs[column + 1]) / 2, (self.ys[row] + self.ys[row + 1]) / 2

    def corners(self, room: Cell, inset: float) -> list[list[float]]:
        (west, east), (south, north) = self.xs[room[0] :][:2], self.ys[room[1] :][:2]
        west, south, east, north = west + inset, south + inset, east - inset, north - inset
        return [[west, south], [east, south], [east, north], [west, north]]

    def join(self, first: Cell, second: Cell, width: float = 1.2, offset: float = 0.0) -> Doorway:
        (column, row), (x, y) = max(first, second), self.middle(first)
        if first[1] == second[1]:
            centre = self.xs[column], round(y + offset, 1)
        else:
            centre = round(x + offset, 1), self.ys[row]
        self.doorways.append(Doorway((first, second), centre, width))
        return self.doorways[-1]

    def write(self, folder: Path, scene: Fields, floors: Sequence[str] = ()) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self._pixels()[::-1]).save(folder / "map.png")
        origin = [-_WALL, -_WALL, 0]
        spec = {"image": "map.png", "resolution": _RESOLUTION, "origin": origin, "negate": 0}
        _dump(folder / "map.yaml", spec | {"free_thresh": 0.25, "occupied_thresh": 0.65})
        maps = {"floors": dict.fromkeys(floors, "map.yaml")} if floors else {"map": "map.yaml"}
        rooms = {self.name(room): {"polygon": self.corners(room, 0)} for room in self.cells}
        return _dump(folder / "scene.yaml", {**maps, "rooms": rooms, **scene})

    def _pixels(self) -> NDArray[np.uint8]:
        def span(middle: float, width: float) -> slice:
            return slice(*(round((middle + _WALL + s * width / 2) / _RESOLUTION) for s in (-1, 1)))

        shape = [round((lines[-1] + 2 * _WALL) / _RESOLUTION) for lines in (self.ys, self.xs)]
        pixels = np.zeros(shape, np.uint8)
        for column, row in self.cells:
            x, y = self.middle((column, row))
            width, depth = self.xs[column + 1] - self.xs[column], self.ys[row + 1] - self.ys[row]
            pixels[span(y, depth - _WALL), span(x, width - _WALL)] = 254
        for doorway in self.doorways:
            width, depth, _ = doorway.filled("door", 2 * _WALL, doorway.width, 0)["size"]
            pixels[span(doorway.centre[1], depth), span(doorway.centre[0], width)] = 254
        return pixels


def _dump(path: Path, content: Fields) -> Path:
    path.write_text(yaml.dump(content, Dumper=yaml.CSafeDumper, sort_keys=False), "utf-8")
    return path
