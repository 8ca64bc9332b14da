"""Poses and footprints in the plane of the map."""

import itertools
import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_UNIT_CORNERS = np.array([[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]])


class Vector(NamedTuple):
    x: float
    y: float
    z: float

    @property
    def xy(self) -> tuple[float, float]:
        return self.x, self.y


class Pose(NamedTuple):
    x: float
    y: float
    yaw: float

    @property
    def xy(self) -> tuple[float, float]:
        return self.x, self.y

    def then(self, local: "Pose") -> "Pose":
        """Where a pose lies that is given in this one's frame."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        x, y = cos * local.x - sin * local.y, sin * local.x + cos * local.y
        return Pose(self.x + x, self.y + y, wrap(self.yaw + local.yaw))

    @property
    def inverse(self) -> "Pose":
        return Pose(0.0, 0.0, -self.yaw).then(Pose(-self.x, -self.y, 0.0))

    def place(self, points: ArrayLike) -> Floats:
        """Where points lie that are given in this pose's frame."""
        return rotate(points, self.yaw) + self.xy


def wrap(angle: float) -> float:
    """The same angle in [-pi, pi)."""
    return (angle + math.pi) % math.tau - math.pi


def yaw_of(w: float, x: float, y: float, z: float) -> float:
    return math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def bearing(start: tuple[float, float], end: tuple[float, float]) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def rotate(points: ArrayLike, yaw: float) -> Floats:
    cos, sin = math.cos(yaw), math.sin(yaw)
    turned: Floats = np.asarray(points, dtype=np.float64) @ np.array([[cos, sin], [-sin, cos]])
    return turned


def corners(centres: ArrayLike, length: float, width: float, yaw: float) -> Floats:
    """The four corners of a rectangle at each centre."""
    offsets = rotate(_UNIT_CORNERS * (length, width), yaw)
    return np.asarray(np.asarray(centres)[..., None, :] + offsets, dtype=np.float64)


def rectangle(pose: Pose, length: float, width: float) -> shapely.Polygon:
    return shapely.polygons(corners(pose.xy, length, width, pose.yaw))


def rectangle_distance(points: Floats, pose: Pose, length: float, width: float) -> Floats:
    """How far each point is from a rectangle; zero inside it."""
    local = np.abs(rotate(points - pose.xy, -pose.yaw))
    outside = np.maximum(local - (length / 2, width / 2), 0.0)
    distance: Floats = np.hypot(outside[..., 0], outside[..., 1])
    return distance


def lattice(half_x: float, half_y: float, spacing: float, most_a_side: int = 60) -> Floats:
    """Points that cover a rectangle about the origin, its centre and edges included."""
    axes = [
        np.linspace(-half, half, 2 * min(math.ceil(half / spacing), most_a_side) + 1)
        for half in (max(half_x, 0.0), max(half_y, 0.0))
    ]
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)


def route_length(route: tuple[Pose, ...]) -> float:
    return sum(math.dist(a.xy, b.xy) for a, b in itertools.pairwise(route))


def turn_yaws(start: float, end: float) -> Floats:
    """Headings at most 0.1 rad apart along the shorter turn."""
    turn = wrap(end - start)
    return np.linspace(start, start + turn, math.ceil(abs(turn) / 0.1) + 1)


def swept_area(route: tuple[Pose, ...], length: float, width: float) -> shapely.Geometry:
    """The floor that a rectangle covers while it follows a route."""
    pieces = []
    for start, end in itertools.pairwise(route):
        pieces += [
            rectangle(start._replace(yaw=yaw), length, width)
            for yaw in turn_yaws(start.yaw, end.yaw)
        ]
        ends = corners([start.xy, end.xy], length, width, end.yaw).reshape(-1, 2)
        pieces.append(shapely.convex_hull(shapely.multipoints(ends)))
    return shapely.GeometryCollection(pieces)
