"""A map redrawn on cells that run along its walls, so that rooms come out as rectangles."""

import math

import numpy as np
import scipy

from agentos_core.geometry import Floats, Mask, Pose, rotate
from agentos_core.occupancy import Grid

_FINEST_CELL = 0.05
_MOST_CELLS = 500_000
_MOST_SAMPLES = 8000


def squared(grid: Grid, free: Mask) -> tuple[Grid, Mask]:
    """The free cells on the new grid, with a solid border. No wall is lost, however thin."""
    faces = grid.centres(np.argwhere(scipy.ndimage.binary_dilation(free) & ~free))
    yaw = _direction(faces, grid)
    local = rotate(faces, -yaw)
    low, span = local.min(axis=0), np.ptp(local, axis=0)
    wanted = max(_FINEST_CELL, math.sqrt(span.prod() / _MOST_CELLS))
    cell = grid.resolution * max(1, math.ceil(wanted / grid.resolution - 0.1))
    x, y = rotate(low - cell - grid.resolution / 2, yaw).tolist()
    columns, rows = (span / cell + 4).astype(int).tolist()
    square = Grid(Pose(x, y, yaw), cell, (rows, columns))
    kept = free[grid.index(all_centres(square))]
    kept[square.index(faces)] = False
    return square, kept


def all_centres(grid: Grid) -> Floats:
    return grid.centres(np.moveaxis(np.indices(grid.shape), 0, -1))


def _direction(faces: Floats, grid: Grid) -> float:
    """The turn at which the faces of the walls pile up most in rows and columns."""
    sample = np.random.default_rng(0).permutation(faces)[:_MOST_SAMPLES]

    def piling(yaw: float, width: float) -> float:
        local = rotate(sample, -yaw)
        bins = np.rint((local - local.min(axis=0)) / width).astype(np.intp)
        return float(sum(np.square(np.bincount(axis)).sum() for axis in bins.T))

    best, fine = grid.origin.yaw, max(grid.resolution, _FINEST_CELL)
    for degrees, width in ((np.arange(-45, 45), 4 * fine), (np.arange(-10, 11) / 10, fine)):
        turns = best + np.radians(degrees)
        best = float(turns[np.argmax([piling(yaw, width) for yaw in turns])])
    # The map's own axes give rounder numbers, so they win a near tie.
    own = piling(grid.origin.yaw, fine) > 0.95 * piling(best, fine)
    return grid.origin.yaw if own else best
