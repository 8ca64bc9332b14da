"""Dividing a floor at its doorways and other narrows."""

import numpy as np
import scipy
from numpy.typing import NDArray

from agentos_core.geometry import Floats, Mask

Labels = NDArray[np.intp]

# In metres: what counts as furniture, as the end of a wall, and as an opening.
_SMALL, _BULKY, _SLIM = 2.0, 3.5, 0.25
_THICKEST_WALL, _SHORTEST_STUB, _OUT_OF_LINE = 0.35, 0.4, 0.25
_WIDEST_CORRIDOR, _SHORTEST_CORRIDOR = 2.0, 2.5
_WIDEST_DOOR, _WIDEST_ARCH, _WIDEST_NARROWS = 1.6, 7.0, 4.5
# A narrows divides two places if it is this much tighter than both: as a share, and in metres.
_TIGHTER, _TIGHTER_BY = 0.75, 0.25
SMALLEST_ROOM = 2.0
_AROUND = np.ones((3, 3), dtype=bool)
_CROSS = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], dtype=bool)


def divide(free: Mask, cell: float) -> Labels:
    """A number for each cell's region, and 0 for walls. Walls should run along the cells."""
    floor = _unfurnished(free, cell)
    openings = _openings(floor, cell) | _openings(floor.T, cell).T
    depth = scipy.ndimage.distance_transform_edt(floor & ~openings) * cell
    regions = _corridors_apart(_merged(_basins(depth), depth, cell), depth > 0, cell)
    regions = np.unique(regions, return_inverse=True)[1].reshape(floor.shape)
    # A scrap that the openings cut off goes to its neighbour, as do the openings themselves.
    regions[(np.bincount(regions.ravel()) * cell**2 < SMALLEST_ROOM)[regions]] = 0
    for _ in range(round(0.5 / cell) + 1):
        beside = scipy.ndimage.grey_dilation(regions, footprint=_CROSS)
        regions = np.where(floor & (regions == 0), beside, regions)
    return regions


def _unfurnished(free: Mask, cell: float) -> Mask:
    """The floor, with whatever stands free on it and is too small or too fat to be a wall."""
    islands, count = scipy.ndimage.label(~free, _AROUND)
    furniture = np.zeros(count + 1, dtype=bool)
    for number, box in enumerate(scipy.ndimage.find_objects(islands), 1):
        extent = max(side.stop - side.start for side in box) * cell
        if _SMALL < extent <= _BULKY:
            inward = scipy.ndimage.distance_transform_edt(np.pad(islands[box] == number, 1))
            furniture[number] = (inward.max() - 1) * cell > _SLIM
        else:
            furniture[number] = extent <= _SMALL
    furniture[islands[0, 0]] = False
    return np.asarray(free | furniture[islands])


def _openings(floor: Mask, cell: float) -> Mask:
    """The gaps in walls that run along the rows: from a wall's free end to what faces it."""
    thick = np.ones((round(_THICKEST_WALL / cell) + 2, 1), dtype=bool)
    thin = ~floor & ~scipy.ndimage.binary_opening(~floor, thick, border_value=1)
    length = max(2, round(_SHORTEST_STUB / cell))
    stubs = scipy.ndimage.binary_opening(thin, np.ones((1, length), dtype=bool))
    # Only a wall's very end counts, and not each step of its ragged side.
    tips = scipy.ndimage.binary_erosion(floor, np.ones((2 * round(0.15 / cell) + 1, 1), dtype=bool))
    rows, columns = np.nonzero(floor[:, 1:] != floor[:, :-1])
    runs = np.stack([rows[::2], columns[::2], columns[1::2] + 1], axis=1)
    row, first, last = runs.T
    inset = np.minimum(2, (last - first) // 2)
    ends = scipy.ndimage.binary_dilation(stubs, _AROUND) & ~floor
    left = ends[row, first] & tips[row, first + inset]
    right = ends[row, last] & tips[row, last - inset]
    openings = np.zeros_like(floor)
    for at, start, stop in runs[(left | right) & ((last - first - 1) * cell <= _WIDEST_DOOR)]:
        openings[at, start:stop] = True
    # Two ends that face each other make an arch, even if they are a little out of line.
    others = runs[right]
    for at, start, stop in runs[left]:
        facing = (np.abs(others[:, 0] - at) * cell <= _OUT_OF_LINE) & (others[:, 2] > start)
        facing &= (others[:, 1] <= start + 2) & (others[:, 2] <= stop + 2)
        for other, _, end in others[facing & ((others[:, 2] - start) * cell <= _WIDEST_ARCH)][:1]:
            openings[at, start:end] = True
            openings[min(at, other) : max(at, other) + 1, end - 1] = True
    return openings


def _corridors_apart(regions: Labels, floor: Mask, cell: float) -> Labels:
    """A corridor that runs into a hall with no doorway gets a number of its own."""
    side = 2 * round(_WIDEST_CORRIDOR / cell / 2) + 1
    wide = scipy.ndimage.maximum_filter(scipy.ndimage.minimum_filter(floor, side), side)
    narrow, count = scipy.ndimage.label(floor & ~wide)
    areas = np.bincount(narrow.ravel()) * cell**2
    mouths = np.bincount(narrow[scipy.ndimage.binary_dilation(wide)], minlength=count + 1) * cell
    long = (mouths > 0) & (areas > np.maximum(2 * SMALLEST_ROOM, mouths * _SHORTEST_CORRIDOR))
    long[0] = False
    return np.where(long[narrow], regions + narrow * (regions.max() + 1), regions)


def _basins(depth: Floats) -> Labels:
    """Cells from which walking away from the walls leads to the same spot share a number."""
    cells = np.arange(depth.size).reshape(depth.shape)
    # The slight tilt gives a level ridge one summit.
    height = depth + cells * (1e-6 / depth.size)
    steepest, uphill = np.zeros_like(depth), cells.copy()
    for step in np.argwhere(_AROUND) - 1:
        if step.any():
            slope = (np.roll(height, -step, (0, 1)) - height) / np.hypot(*step)
            better = slope > steepest
            steepest[better] = slope[better]
            uphill[better] = cells[better] + step[0] * depth.shape[1] + step[1]
    summit = np.where(depth > 0, uphill, 0).ravel()
    while ((further := summit[summit]) != summit).any():
        summit = further
    return np.unique(summit, return_inverse=True)[1].reshape(depth.shape)


def _merged(basins: Labels, depth: Floats, cell: float) -> Labels:
    """Joins basins, across the widest passes first, unless the pass is a narrows between rooms."""
    count = int(basins.max()) + 1
    peaks = np.zeros(count)
    np.maximum.at(peaks, basins, depth)
    areas = np.bincount(basins.ravel()) * cell**2
    joined = scipy.cluster.hierarchy.DisjointSet(range(count))
    passes = _passes(basins, depth)
    for scraps in (False, True):
        for one, other, height in passes:
            pair = [joined[one], joined[other]]
            if pair[0] == pair[1]:
                continue
            lower = peaks[pair].min()
            narrows = height < min(_TIGHTER * lower, lower - _TIGHTER_BY, _WIDEST_NARROWS / 2)
            if not narrows or (scraps and areas[pair].min() < SMALLEST_ROOM):
                joined.merge(*pair)
                peaks[pair], areas[pair] = peaks[pair].max(), areas[pair].sum()
    return np.array([joined[basin] for basin in range(count)], dtype=np.intp)[basins]


def _passes(basins: Labels, depth: Floats) -> list[tuple[int, int, float]]:
    """For each two basins that touch, the greatest depth at which they do; deepest first."""
    pairs, heights = [], []
    for here, there in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        height = np.minimum(depth[here], depth[there])
        border = (basins[here] != basins[there]) & (height > 0)
        pairs.append(np.sort(np.stack([basins[here][border], basins[there][border]], axis=1)))
        heights.append(height[border])
    pair, height = np.concatenate(pairs), np.concatenate(heights)
    order = np.argsort(-height, kind="stable")
    best = order[np.sort(np.unique(pair[order], axis=0, return_index=True)[1])]
    return list(zip(*pair[best].T.tolist(), height[best].tolist(), strict=True))
