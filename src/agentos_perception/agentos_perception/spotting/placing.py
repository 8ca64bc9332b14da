"""Where on the map the thing in a box is: by the depth image, or else by the lidar."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from agentos_core.geometry import Floats, Mask, Vector, rectangle_distance
from agentos_core.reach import unobstructed
from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_perception.spotting.optics import Shot
from agentos_perception.vision.boxes import Box

FARTHEST = 5.0
_EDGE = 2
_SAMPLES, _FEWEST = 40, 12
# Shares of a box: how far around it depths are read, and how loosely it may fit.
_RING, _LOOSENESS, _GOES_ON = 0.3, 0.1, 1.5
_COMES_IN, _BEHIND_IT, _SHOWING = 0.4, 0.08, 0.15
# Another layer, this many metres off and with this share of the best one's score, leaves doubt.
_APART, _RIVAL = 0.2, 0.6
_RESTING, _OVERHANG = 0.15, 0.1
# What is seen is the near side. The middle lies behind it, by this share of the width.
_TO_THE_MIDDLE, _THICKEST = 0.4, 0.45
_STEEP_ENOUGH, _LONGEST_GUESS, _BEHIND = 0.12, 0.5, 0.8


@dataclass(frozen=True)
class Place:
    """`on` is the surface that it rests on, if the scene has that."""

    centre: Vector
    width: float
    height: float
    on: str
    distance: float
    cut_off: bool = False
    """The picture's edge may hide most of it, so its middle is only roughly known."""


def locate(box: Box, shot: Shot, scene: Scene, *, furniture: bool = False) -> Place | None:
    """None if nothing gives its range. Unless it is `furniture`, it is no part of a surface."""
    surfaces = [] if furniture else [t for t in scene.present if t.kind == "surface"]
    near = [t for t in surfaces if math.dist(t.centre.xy, shot.eye[:2]) < FARTHEST + t.radius]
    if shot.depth is not None:
        ahead = _by_depth(box, shot, near)
    else:
        ahead = _by_lidar(box, shot, near) or _by_its_foot(box, shot, near, scene)
    if not ahead or ahead > FARTHEST:
        return None
    width, height = (_extent(box, shot) * ahead).tolist()
    ray = shot.rays([((box.left + box.right) / 2, (box.top + box.bottom) / 2)])[0]
    thickness = min(width, _THICKEST)
    x, y, z = (shot.eye + ray * (ahead + _TO_THE_MIDDLE * thickness / np.linalg.norm(ray))).tolist()
    if not scene.floor.grid.contains((x, y)):
        return None
    under = _support((x, y), z - height / 2, z, near)
    if under:
        x, y = shapely.shortest_line(under.footprint, shapely.Point(x, y)).coords[0]
    if under or z - height / 2 < _RESTING:
        z = (under.top if under else 0.0) + height / 2
    margin = min(box.left, box.top, *np.subtract(shot.lens.size, (box.right, box.bottom)))
    support = under.name if under else ""
    return Place(Vector(x, y, z), width, height, support, ahead, bool(margin < _EDGE))


def _extent(box: Box, shot: Shot) -> Floats:
    """Its width and its height, if it were 1 m ahead."""
    first, last = shot.lens.rays([(box.left, box.top), (box.right, box.bottom)])[:, :2]
    return np.asarray(np.maximum(last - first, 1e-3))


def _support(
    point: tuple[float, float], bottom: float, middle: float, surfaces: list[Thing]
) -> Thing | None:
    gaps = {
        surface.footprint.distance(shapely.Point(point)): surface
        for surface in surfaces
        # From below, a surface's edge hides the lower part of what is on it.
        if -_RESTING < bottom - surface.top < 2 * _RESTING and middle > surface.top
    }
    return gaps[min(gaps)] if gaps and min(gaps) <= _OVERHANG else None


def _by_depth(box: Box, shot: Shot, surfaces: list[Thing]) -> float | None:
    """The depth that fills the box and ends at its edge. A wall, or what hides it, goes on."""
    shares = np.stack(np.meshgrid(*[np.linspace(-_RING, 1 + _RING, _SAMPLES)] * 2), -1)
    shares = shares.reshape(-1, 2)
    pixels = (box.left, box.top) + shares * (box.right - box.left, box.bottom - box.top)
    depths = shot.depth_at(pixels)
    shares, pixels, depths = (each[depths > 0] for each in (shares, pixels, depths))
    off = np.abs(shares - 0.5)
    inside, beyond = off.max(axis=1) < 0.5, off.max(axis=1) > 0.5 + _LOOSENESS
    points = shot.eye + shot.rays(pixels) * depths[:, None]
    free = ~_part_of_the_scene(points, depths, surfaces)
    if (free & inside).sum() < _FEWEST:
        # It may lie flat, and then the floor's or the surface's depth is its own.
        return float(np.median(depths[inside])) if inside.sum() >= 8 * _FEWEST else None
    tried = np.quantile(depths[free & inside], np.linspace(0.02, 0.98, 25), method="nearest")
    noise, behind = (0.02 + 0.02 * tried)[:, None], depths - tried[:, None]
    spans = noise + np.minimum(_extent(box, shot)[0] * tried, _THICKEST)[:, None] / 2
    # A wall close behind a thing is not the thing going on.
    layers = free & (np.abs(behind) < spans) & (inside | (behind < noise))
    scores = layers @ (inside * (1.2 - off.sum(axis=1) / 2) - _GOES_ON * beyond)
    filled = layers[:, inside].sum(axis=1)
    # What comes into the box from above, in front of something else in it, only hides the thing.
    above = beyond & (shares[:, 1] < 0) & (off[:, 0] < 0.5)
    comes_in = layers[:, above].sum(axis=1) * inside.sum() > _COMES_IN * filled * above.sum()
    hiding = comes_in & ((behind > spans)[:, inside].mean(axis=1) > _BEHIND_IT)
    ranges = np.array([np.median(depths[layer & inside]) for layer in layers])
    large = filled >= max(_FEWEST, (free & inside).sum() / 10)
    return _clear_choice(ranges[large], scores[large], hiding[large], filled[large] / inside.sum())


def _clear_choice(ranges: Floats, scores: Floats, hiding: Mask, filling: Floats) -> float | None:
    """The range of the best layer of depths. A wrong place is worse than none."""
    apart = np.abs(ranges - ranges[:, None])
    # Along an edge, a few depths lie anywhere between its two sides.
    possible = (apart[hiding] > _APART / 2).all(axis=0) & (filling > _SHOWING * hiding.any())
    if not possible.any():
        return None
    best = np.where(possible, scores, -np.inf).argmax()
    rivals = scores[possible & (apart[best] > _APART)]
    if scores[best] <= 0 and (hiding.any() or len(rivals)):
        return None
    return None if (rivals > _RIVAL * scores[best]).any() else float(ranges[best])


def _part_of_the_scene(points: Floats, depths: Floats, surfaces: list[Thing]) -> Mask:
    slack = 0.01 + 0.005 * depths
    found = points[:, 2] < slack
    for surface in surfaces:
        beside = rectangle_distance(points[:, :2], surface.pose, *surface.size.xy)
        # The floor under a table is free for a cat.
        found |= (beside < 3 * slack) & (np.abs(points[:, 2] - surface.top + 2 * slack) < 3 * slack)
    return found


def _by_lidar(box: Box, shot: Shot, surfaces: list[Thing]) -> float | None:
    """The lidar sees one height, so a hit counts only if the thing would stand on the floor."""
    if shot.hits is None or not len(shot.hits):
        return None
    level = np.column_stack([shot.hits, np.full(len(shot.hits), shot.eye[2])])
    pixels, ahead, _ = shot.project(level)
    inset = (box.right - box.left) / 5
    within = (pixels[:, 0] > box.left + inset) & (pixels[:, 0] < box.right - inset)
    foot = shot.rays([((box.left + box.right) / 2, box.bottom)])[0]
    heights = shot.eye[2] + foot[2] * ahead
    cut_off = box.bottom > shot.lens.size[1] - _EDGE
    standing = within & (heights > -_RESTING / 2) & (cut_off | (heights < _RESTING / 2))
    for surface in surfaces:
        standing &= rectangle_distance(shot.hits, surface.pose, *surface.size.xy) > _OVERHANG
    return float(ahead[standing].min()) if standing.any() else None


def _by_its_foot(box: Box, shot: Shot, surfaces: list[Thing], scene: Scene) -> float | None:
    """Where the ray under it meets the top of a surface, or the floor."""
    if box.bottom > shot.lens.size[1] - _EDGE:
        return None
    foot = shot.rays([((box.left + box.right) / 2, box.bottom)])[0]
    ahead = np.arange(0.1, FARTHEST, 0.02)
    points = shot.eye + foot * ahead[:, None]
    flat = points[:, :2]
    from_above = foot[2] < -_STEEP_ENOUGH
    met = [np.abs(points[:, 2]) < 0.02] if from_above else []
    for surface in surfaces:
        over = shapely.intersects_xy(surface.footprint, *flat.T)
        met.append(over & (np.abs(points[:, 2] - surface.top) < 0.03))
    for chosen in sorted((each for each in met if each.any()), key=np.argmax)[:1]:
        first = flat[chosen][0]
        clear, open_behind = unobstructed(scene, shot.eye[:2], [first, first + _BEHIND * foot[:2]])
        # From below, a surface's edge may hide the foot of something far behind it.
        if clear and (from_above or not open_behind) and np.ptp(ahead[chosen]) <= _LONGEST_GUESS:
            return float(ahead[chosen].mean())
    return None
