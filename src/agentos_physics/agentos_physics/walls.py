"""A floor's solid cells as a small number of boxes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy
import shapely

from agentos_core.floor import Floor
from agentos_core.geometry import Mask, Pose, Vector, rectangle

WALL_HEIGHT = 2.0
RIM_HEIGHT = 0.3
_THICKNESS = 0.1


class Box(NamedTuple):
    pose: Pose
    size: Vector
    footprint: shapely.Polygon


@lru_cache(maxsize=8)
def wall_boxes(floor: Floor) -> Sequence[Box]:
    """Only the shell next to open space is built, since nothing can touch the rest."""
    grid = floor.grid
    reach = 2 * max(1, round(_THICKNESS / grid.resolution)) + 1
    shell = floor.walls & scipy.ndimage.maximum_filter(~floor.walls, size=reach)
    boxes = []
    for cells, height in ((shell, WALL_HEIGHT), (floor.rim, RIM_HEIGHT)):
        for top, left, bottom, right in rectangles(cells):
            x, y = grid.centres(((top + bottom - 1) / 2, (left + right - 1) / 2))
            size = Vector(
                (right - left) * grid.resolution, (bottom - top) * grid.resolution, height
            )
            pose = Pose(float(x), float(y), grid.origin.yaw)
            boxes.append(Box(pose, size, rectangle(pose, size.x, size.y)))
    return tuple(boxes)


def rectangles(cells: Mask) -> list[tuple[int, int, int, int]]:
    """Cover the cells exactly, as half-open (first row, first column, end row, end column)."""
    edges = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    rows, starts = np.nonzero(edges == 1)
    ends = np.nonzero(edges == -1)[1]
    found: list[tuple[int, int, int, int]] = []
    latest: dict[tuple[int, int], int] = {}
    for row, start, end in zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True):
        index = latest.get((start, end))
        if index is not None and found[index][2] == row:
            found[index] = (found[index][0], start, row + 1, end)
        else:
            latest[start, end] = len(found)
            found.append((row, start, row + 1, end))
    return found
