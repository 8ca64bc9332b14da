"""The room around a point, where none has been drawn: the free floor as far as its doorways."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import scipy
import shapely
from numpy.typing import NDArray

from agentos_core.floor import Floor
from agentos_core.geometry import Mask
from agentos_core.namings import MAX_NAMINGS

_CELL = 0.05
_FARTHEST = 12.0
_WIDEST_DOORWAY = 1.25
_LARGEST_FURNITURE = 1.5
# More floor than this is a hall with many places in it, and gives only what is near.
_LARGEST_ROOM_M2, _NEAR = 60.0, 2.5
_NARROWEST, _SMALLEST_M2 = 0.4, 1.0


def enclosure(
    floor: Floor, point: tuple[float, float], taken: Sequence[shapely.Polygon]
) -> shapely.Polygon | None:
    """None if too little floor is left there, beside what is `taken`."""
    left = _between_doorways(floor, point).difference(shapely.union_all(taken))
    # Rooms are drawn loosely, and leave strips along their walls.
    opened = left.buffer(-_NARROWEST / 2, join_style="mitre").buffer(
        _NARROWEST / 2, join_style="mitre"
    )
    for part in shapely.get_parts(opened):
        if part.area >= _SMALLEST_M2 and shapely.intersects_xy(part, *point):
            outline = shapely.Polygon(part.exterior)
            shapely.prepare(outline)
            return outline
    return None


@lru_cache(MAX_NAMINGS)
def _between_doorways(floor: Floor, point: tuple[float, float]) -> shapely.Geometry:
    block = floor.grid.window(point, _FARTHEST)[0]
    stride = max(1, round(_CELL / floor.grid.resolution))
    walls = scipy.ndimage.maximum_filter(floor.walls[block], stride)[::stride, ::stride]
    grid = floor.grid.resampled((block[0].start, block[1].start), walls.shape, stride)
    regions = _regions(~_without_furniture(walls, grid.resolution), grid.resolution)
    own = regions[grid.index(point)]
    cells = (regions == own) & (own > 0)
    if cells.sum() * grid.resolution**2 > _LARGEST_ROOM_M2:
        near = np.zeros_like(cells)
        near[grid.window(point, _NEAR)[0]] = True
        cells &= near
    rows, edges = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    runs = shapely.box(rows[::2] - 0.5, edges[::2] - 0.5, rows[::2] + 0.5, edges[1::2] - 0.5)
    return shapely.transform(shapely.union_all(runs).simplify(1.5), grid.centres)


def _without_furniture(walls: Mask, resolution: float) -> Mask:
    """Legs and pillars stand in a room, and do not divide it."""
    labels, _ = scipy.ndimage.label(walls, np.ones((3, 3)))
    spans = [max(a.stop - a.start for a in box) for box in scipy.ndimage.find_objects(labels)]
    return np.asarray((np.array([0, *spans]) * resolution > _LARGEST_FURNITURE)[labels])


def _regions(free: Mask, resolution: float) -> NDArray[np.int32]:
    """Each stretch that is wider than a doorway grows back to its walls. What none of them
    reaches, such as a narrow corridor, is a region too."""
    half_doorway = _WIDEST_DOORWAY / 2 / resolution
    regions, count = scipy.ndimage.label(scipy.ndimage.distance_transform_edt(free) > half_doorway)
    for _ in range(round(half_doorway) + 2):
        regions = np.where(free & (regions == 0), scipy.ndimage.maximum_filter(regions, 3), regions)
    narrow, _ = scipy.ndimage.label(free & (regions == 0))
    return np.asarray(np.where(narrow > 0, narrow + count, regions))
