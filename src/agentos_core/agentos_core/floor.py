"""One floor's fixed geometry: what blocks the body, what blocks sight, what is forbidden."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy
import shapely
from numpy.typing import ArrayLike, NDArray

from agentos_core.geometry import Mask, rectangle_distance
from agentos_core.occupancy import Grid, Occupancy
from agentos_core.thing import Thing

SURFACE_RIM = 0.15


@dataclass(frozen=True, eq=False)
class Floor:
    """Every map cell that is not free is a wall, unless it belongs to a surface.

    `rim` holds such cells around a surface: they block the body, but not sight or the arm.
    """

    grid: Grid
    walls: Mask
    rim: Mask
    keepout: Mask

    @cached_property
    def clearance(self) -> NDArray[np.float32]:
        """Metres from each cell's centre to the nearest cell that the body may not enter."""
        cells = scipy.ndimage.distance_transform_edt(~(self.walls | self.rim | self.keepout))
        # The transform measures to a cell's centre; its edge is 0.5 to 0.71 cells nearer.
        return np.asarray((cells - 0.6) * self.grid.resolution, dtype=np.float32)

    @cached_property
    def unrestricted(self) -> "Floor":
        """The floor without its keepout zones, as it is for a person."""
        return replace(self, keepout=np.zeros_like(self.keepout)) if self.keepout.any() else self

    def lines_clear(self, starts: ArrayLike, ends: ArrayLike, *blockers: Mask) -> Mask:
        """For each straight line, whether it crosses no cell of the given masks."""
        # The outermost cells are walls, so a line that leaves the map is blocked where it does.
        rows, columns = self.grid.shape
        first, last = (
            np.minimum(
                np.maximum(self.grid.coordinates(points) + 0.5, 0), (rows - 0.5, columns - 0.5)
            )
            for points in (starts, ends)
        )
        spans = last - first
        # Each line is sampled every half cell, so its answer does not depend on the other lines.
        steps = np.maximum(np.ceil(2 * np.abs(spans).max(axis=-1, keepdims=True)), 1)
        shares = np.minimum(np.arange(steps.max(initial=1) + 1) / steps, 1)
        row, column = (
            (first[..., axis, None] + spans[..., axis, None] * shares).astype(np.intp)
            for axis in (0, 1)
        )
        cells = row * columns + column
        return np.asarray(~np.any([mask.take(cells).any(axis=-1) for mask in blockers], axis=0))


def build_floor(
    occupancy: Occupancy,
    mask: Occupancy | None,
    surfaces: Iterable[Thing],
    forbidden: Iterable[shapely.Polygon],
) -> Floor:
    grid, solid = _cropped(occupancy)
    walls, under = solid.copy(), np.zeros_like(solid)
    for surface in surfaces:
        block, centres = grid.window(shapely.get_coordinates(surface.footprint), SURFACE_RIM)
        distance = rectangle_distance(centres, surface.pose, surface.size.x, surface.size.y)
        walls[block] &= distance > SURFACE_RIM
        under[block] |= distance == 0
    rim = solid & ~walls & ~under
    for edge in (walls[0], walls[-1], walls[:, 0], walls[:, -1]):
        edge[:] = True
    _seal_diagonals(walls)

    # Masks are often painted over a copy of the map; its walls and furniture forbid nothing.
    keepout = _projected(mask, grid) & ~solid if mask else np.zeros_like(solid)
    for polygon in forbidden:
        block, centres = grid.window(shapely.get_coordinates(polygon), grid.resolution)
        grown = polygon.buffer(grid.resolution / 2)
        keepout[block] |= shapely.intersects_xy(grown, centres[..., 0], centres[..., 1])
    return Floor(grid, walls, rim, keepout)


def _cropped(occupancy: Occupancy) -> tuple[Grid, Mask]:
    """The part of the map around its free cells, with a solid border."""
    border = math.ceil(1.0 / occupancy.grid.resolution)
    rows, columns = (np.flatnonzero(occupancy.free.any(axis=axis)) for axis in (1, 0))
    inner = ~occupancy.free[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    solid = np.pad(inner, border, constant_values=True)
    first = int(rows[0]) - border, int(columns[0]) - border
    return occupancy.grid.resampled(first, (solid.shape[0], solid.shape[1])), solid


def _seal_diagonals(walls: Mask) -> None:
    """Fill a corner where two wall cells only touch, so that no line slips between them."""
    a, b, c, d = walls[:-1, :-1], walls[:-1, 1:], walls[1:, :-1], walls[1:, 1:]
    rising, falling = a & d & ~b & ~c, b & c & ~a & ~d
    b |= rising
    a |= falling


def _projected(mask: Occupancy, grid: Grid) -> Mask:
    """A mask's occupied cells on `grid`. Sampling both ways loses neither fine nor coarse cells."""
    projected = np.zeros(grid.shape, dtype=bool)
    marked = mask.grid.centres(np.argwhere(mask.occupied))
    if len(marked):
        projected[grid.index(marked)] = True
        block, centres = grid.window(marked, mask.grid.resolution)
        projected[block] |= mask.occupied[mask.grid.index(centres)] & mask.grid.contains(centres)
    return projected
