"""What a picture is made of, in the map frame."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from agentos_core.geometry import Pose, Vector

Colour = tuple[float, float, float, float]
Place = tuple[float, float]

_ORIGIN = Pose(0.0, 0.0, 0.0)
_LETTER_WIDTH = 0.5
"""Of a letter's height."""
_CELL = 0.1
_SHIFTS = sorted(range(15, -16, -1), key=abs)


@dataclass(frozen=True)
class Shape:
    """`pose` and `z` place its centre, or its `points`. A line is `size.x` wide."""

    group: str
    form: Literal["box", "cylinder", "arrow", "line", "triangles", "text"]
    colour: Colour
    size: Vector
    pose: Pose = _ORIGIN
    z: float = 0.0
    points: Sequence[Sequence[float]] = ()
    text: str = ""


def line(
    group: str, colour: Colour, points: Iterable[Sequence[float]], width: float, z: float
) -> Shape:
    return Shape(group, "line", colour, Vector(width, 0.0, 0.0), z=z, points=tuple(points))


class Labels:
    """Moves each text along y until, seen from above, it covers no earlier one."""

    def __init__(self) -> None:
        self._taken: set[tuple[int, int]] = set()

    def __call__(
        self, group: str, colour: Colour, text: str, at: Place, z: float, height: float = 0.16
    ) -> Shape:
        rows = text.split("\n")
        across = _cells(at[0], max(map(len, rows)) * height * _LETTER_WIDTH)
        along = _cells(at[1], len(rows) * height)
        free = (
            shift
            for shift in _SHIFTS
            if self._taken.isdisjoint((x, y + shift) for x in across for y in along)
        )
        shift = next(free, 0)
        self._taken.update((x, y + shift) for x in across for y in along)
        # rviz takes x for the width of a space, which is otherwise over a metre.
        size = Vector(height * _LETTER_WIDTH, 0.0, height)
        pose = Pose(at[0], at[1] + shift * _CELL, 0.0)
        return Shape(group, "text", colour, size, pose, z, text=text)


def _cells(middle: float, extent: float) -> range:
    return range(
        math.floor((middle - extent / 2) / _CELL), math.ceil((middle + extent / 2) / _CELL)
    )
