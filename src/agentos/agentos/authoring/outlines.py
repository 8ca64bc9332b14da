"""A polygon with few corners for a region of cells."""

from collections.abc import Iterator

import numpy as np
import scipy
import shapely

from agentos.authoring.regions import SMALLEST_ROOM
from agentos_core.geometry import Mask

MOST_CORNERS = 12
# In metres. Furniture along a wall reaches this far into a room, and is part of it.
_DEEPEST_FURNITURE = 2.0
_SLIVER = 0.45
_TOLERANCES = (0.15, 0.3, 0.5)


def outlines(own: Mask, others: Mask, cell: float) -> Iterator[shapely.Polygon]:
    """In (row, column) of the cells. A region that rings others, or branches a lot, is cut up."""
    parts, _ = scipy.ndimage.label(_without_slivers(own, cell))
    for number, box in enumerate(scipy.ndimage.find_objects(parts), 1):
        part = parts[box] == number
        if part.sum() * cell**2 >= SMALLEST_ROOM:
            for polygon in _fitted(part, (others | (parts > 0))[box] & ~part, cell):
                yield shapely.affinity.translate(polygon, box[0].start, box[1].start)


def _fitted(own: Mask, others: Mask, cell: float) -> Iterator[shapely.Polygon]:
    """The box around the region, less the notches that hold other rooms or the outdoors."""
    foreign = others | (scipy.ndimage.distance_transform_edt(~own) * cell > _DEEPEST_FURNITURE)
    notches, _ = scipy.ndimage.label(_without_slivers(~own, cell, beyond=True))
    kept = ~np.isin(notches, notches[foreign & (notches > 0)])
    # An island with no room on it is furniture, however large.
    holes, _ = scipy.ndimage.label(scipy.ndimage.binary_fill_holes(kept) & ~kept)
    kept |= (holes > 0) & ~np.isin(holes, holes[others])
    traced = _traced(kept)
    if not traced.interiors:
        for tolerance in _TOLERANCES:
            simple = _simplified(traced, tolerance / cell)
            if simple.is_valid and len(simple.exterior.coords) <= MOST_CORNERS + 1:
                yield simple
                return
    for half in _halves(own):
        yield from outlines(half, others | (own & ~half), cell)


def _without_slivers(mask: Mask, cell: float, beyond: bool = False) -> Mask:
    """`beyond` is what lies outside the mask."""
    side = 2 * int(_SLIVER / cell / 2) + 1
    padded = np.pad(mask, side, constant_values=beyond)
    opened = scipy.ndimage.maximum_filter(scipy.ndimage.minimum_filter(padded, side), side)
    return np.asarray(opened[side:-side, side:-side])


def _halves(own: Mask) -> tuple[Mask, Mask]:
    """Cut across the longer side, near the middle, where the width changes most."""
    axis = int(np.argmax(own.shape))
    length = own.shape[axis]
    change = np.abs(np.diff(own.sum(axis=1 - axis)))[length // 4 : length - length // 4]
    before = np.indices(own.shape)[axis] <= length // 4 + np.argmax(change)
    return own & before, own & ~before


def _traced(mask: Mask) -> shapely.Polygon:
    """The exact outline of the mask's largest piece."""
    rows, columns = np.nonzero(np.diff(np.pad(mask, ((0, 0), (1, 1)))))
    runs = shapely.box(rows[::2] - 0.5, columns[::2] - 0.5, rows[::2] + 0.5, columns[1::2] - 0.5)
    return max(shapely.get_parts(shapely.union_all(runs)), key=lambda piece: piece.area)


def _simplified(polygon: shapely.Polygon, tolerance: float) -> shapely.Polygon:
    """With fewer corners, and each edge that nearly runs along an axis made to."""
    corners = shapely.get_coordinates(shapely.normalize(polygon).simplify(tolerance))[:-1]
    for index in range(len(corners)):
        edge = [index - 1, index]
        span = np.abs(corners[index] - corners[index - 1])
        if span.min() <= min(1.5 * tolerance, span.max() / 3):
            corners[edge, span.argmin()] = corners[edge, span.argmin()].mean()
    straight = shapely.Polygon(corners).simplify(tolerance / 3)
    return straight if straight.is_valid else polygon.simplify(tolerance)
