"""Numbered places to look from, so that a plan can search a large room and name no coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agentos_core.floor import Floor
from agentos_core.geometry import Floats
from agentos_core.scene import Site

VIEWPOINT_SPACING = 1.2
NEAR_A_VIEWPOINT = 0.8


@dataclass(frozen=True, eq=False)
class Area:
    """A room, or what lies outside the rooms of a floor. Viewpoints count from 1."""

    floor: str
    viewpoints: Floats


@lru_cache(maxsize=4)
def areas(site: Site) -> Mapping[str, Area]:
    found: dict[str, Area] = {}
    for name, floor in site.floors.items():
        points = spread(floor, VIEWPOINT_SPACING, site.profile.width / 2 + 0.1)
        if len(points):
            around = site.rooms_around(points.tolist(), [name] * len(points))
            owners = np.array([rooms[0] if rooms else f"{name}_floor" for rooms in around])
            found |= {str(area): Area(name, points[owners == area]) for area in np.unique(owners)}
    return found


def viewpoint(site: Site, area: str, number: str) -> tuple[tuple[float, float], str] | None:
    """Its place and its floor, if there is such a one."""
    found = areas(site).get(area)
    if not (found and number.isdecimal() and 1 <= int(number[:9]) <= len(found.viewpoints)):
        return None
    x, y = found.viewpoints[int(number[:9]) - 1].tolist()
    return (x, y), found.floor


def spread(floor: Floor, spacing: float, least_clearance: float) -> Floats:
    """A point in each square of a lattice: its middle, or as near to that as there is room."""
    side = max(1, round(spacing / floor.grid.resolution))
    clearance = np.pad(floor.clearance, [(0, -extent % side) for extent in floor.grid.shape])
    rows, columns = (extent // side for extent in clearance.shape)
    squares = clearance.reshape(rows, side, columns, side).swapaxes(1, 2).reshape(rows, columns, -1)
    offsets = np.indices((side, side)).reshape(2, -1).T
    off_middle = np.linalg.norm(offsets - (side - 1) / 2, axis=1) / side
    best = (np.minimum(squares, 2 * least_clearance) - 1e-3 * off_middle).argmax(axis=-1)
    usable = squares.max(axis=-1) >= least_clearance
    return floor.grid.centres(np.argwhere(usable) * side + offsets[best[usable]])
