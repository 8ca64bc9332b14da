"""Fitting a door across the gap in a wall."""

import math

import numpy as np
import scipy

from agentos_core.errors import InputError
from agentos_core.floor import Floor
from agentos_core.geometry import Floats, Pose
from agentos_core.scene_schema import Point

WIDEST = 3.0
_NARROWEST = 0.3
_JAMB_DEPTH = 0.4
_OPENNESS = 0.8
_MOST_FACES = 800


def fit_door(floor: Floor, point: Point) -> tuple[Pose, float]:
    """The pose and the width of a door in the narrows at a point. Its x is the way through."""
    cell = floor.grid.resolution
    block, centres = floor.grid.window(point, WIDEST)
    walls = floor.walls[block]
    faces = centres[walls & scipy.ndimage.binary_dilation(~walls)] - point
    faces = faces[:: len(faces) // _MOST_FACES + 1]
    one, other = faces[:, None], faces[None]
    width = np.linalg.norm(one - other, axis=-1)
    # The point lies between the two jambs, and may be a little off the line that joins them.
    between = ((one * other).sum(axis=-1) < 0) & (width >= _NARROWEST) & (width <= WIDEST)
    aside = np.abs(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])[between]
    pairs = np.argwhere(between)[np.argsort(width[between] + aside / width[between])[:_MOST_FACES]]
    first, last = faces[pairs[:, 0]], faces[pairs[:, 1]]
    inset = (last - first) * (2 * cell / width[tuple(pairs.T)])[:, None]
    clear = floor.lines_clear(first + inset + point, last - inset + point, floor.walls)
    # A line across a room's corner also joins two walls, but its middle is close to both.
    room, _ = scipy.spatial.KDTree(faces).query((first + last) / 2)
    clear &= room >= _OPENNESS * np.linalg.norm(last - first, axis=1) / 2
    if not clear.any():
        raise InputError(f"there is no gap of up to {WIDEST:g} m there; choose a doorway's middle")
    start, end = _jambs(faces, first[clear.argmax()], last[clear.argmax()], cell)
    x, y = ((start + end) / 2 + point).tolist()
    yaw = math.atan2(*(end - start)[::-1]) % math.pi - math.pi / 2
    return Pose(x, y, yaw), math.dist(start, end)


def _jambs(faces: Floats, start: Floats, end: Floats, cell: float) -> tuple[Floats, Floats]:
    """The middle of each side's face, so that the door stands square in a thick wall."""
    one, other = (faces[np.linalg.norm(faces - tip, axis=1) <= _JAMB_DEPTH] for tip in (start, end))
    width = np.linalg.norm(one[:, None] - other, axis=-1)
    rows, columns = np.nonzero(width <= width.min() + 1e-3 * cell)
    return one[rows].mean(axis=0), other[columns].mean(axis=0)
