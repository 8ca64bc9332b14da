"""The robot's floor, and what it believes is there."""

from collections.abc import Iterator

import numpy as np

from agentos.markers.shapes import Colour, Labels, Shape, line
from agentos_core.floor import Floor
from agentos_core.geometry import Mask, Vector
from agentos_core.occupancy import Grid
from agentos_core.scene import Scene
from agentos_physics.walls import rectangles

MOST_RECTANGLES = 4000
"""The whole picture is sent at each change, so a map with more is drawn coarser."""

_WALL, _KEEPOUT = (0.55, 0.55, 0.58, 1.0), (0.9, 0.3, 0.7, 0.35)
_ROOM, _NAME, _ROBOT = (0.5, 0.7, 0.9, 1.0), (1.0, 1.0, 1.0, 1.0), (0.2, 0.9, 0.9, 1.0)
_KINDS: dict[str, Colour] = {
    "item": (1.0, 0.6, 0.1, 1.0),
    "surface": (0.55, 0.4, 0.25, 1.0),
    "obstacle": (0.45, 0.45, 0.2, 1.0),
    "button": (1.0, 0.4, 1.0, 1.0),
    "elevator": (0.6, 0.45, 0.9, 0.25),
    "person": (0.25, 0.45, 1.0, 1.0),
}
DOORS: dict[str, Colour] = {
    "open": (0.3, 0.8, 0.4, 0.3),
    "closed": (0.95, 0.7, 0.2, 0.9),
    "locked": (0.8, 0.15, 0.15, 0.9),
}


def ground(floor: Floor) -> Iterator[Shape]:
    """Flat, so that no wall hides a route, and just above rviz's own map."""
    layers = ("walls", _WALL, floor.walls | floor.rim), ("keepout", _KEEPOUT, floor.keepout)
    for group, colour, cells in layers:
        if cells.any():
            points = _triangles(floor.grid, cells)
            yield Shape(group, "triangles", colour, Vector(1.0, 1.0, 1.0), z=0.01, points=points)


def things(scene: Scene, label: Labels) -> Iterator[Shape]:
    for thing in scene.present:
        colour = DOORS[thing.state or "closed"] if thing.kind == "door" else _KINDS[thing.kind]
        group, placed = f"things/{thing.kind}", (colour, thing.size, thing.pose, thing.centre.z)
        yield Shape(group, "cylinder" if thing.kind == "person" else "box", *placed)
        # Beside it, since a name would cover a small thing.
        beside = thing.centre.x, thing.centre.y + 0.2
        yield label("names", _NAME, thing.name, beside, thing.top + 0.1)


def rooms(scene: Scene, label: Labels) -> Iterator[Shape]:
    for room in scene.site.rooms.values():
        if room.floor == scene.belief.floor:
            yield line("rooms", _ROOM, room.polygon.exterior.coords, 0.02, 0.02)
            yield label("rooms", _ROOM, room.name, room.middle, 0.2, height=0.28)


def robot(scene: Scene) -> Iterator[Shape]:
    yield line("robot", _ROBOT, scene.body.exterior.coords, 0.04, 0.1)
    heading = Vector(scene.site.profile.length / 2, 0.05, 0.05)
    yield Shape("robot", "arrow", _ROBOT, heading, scene.belief.pose, 0.1)


def _triangles(grid: Grid, cells: Mask) -> list[list[float]]:
    shape, stride = cells.shape, 1
    while len(found := rectangles(cells)) > MOST_RECTANGLES:
        even = np.pad(cells, [(0, length % 2) for length in cells.shape])
        cells = even[::2, ::2] | even[1::2, ::2] | even[::2, 1::2] | even[1::2, 1::2]
        stride *= 2
    corners = np.array(found)[:, [(0, 1), (0, 3), (2, 3), (0, 1), (2, 3), (2, 1)]]
    edges = np.minimum(corners.reshape(-1, 2) * stride, shape) - 0.5
    points: list[list[float]] = grid.centres(edges).tolist()
    return points
