"""Things that have gone. Not being detected proves nothing: their place must be seen empty."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from agentos_core.geometry import Floats, lattice, rotate
from agentos_core.scene import Scene
from agentos_core.sight import SPOTTED, labels_of
from agentos_core.thing import Thing
from agentos_perception.spotting.identities import Identities, Recognised
from agentos_perception.spotting.optics import Shot
from agentos_perception.spotting.placing import FARTHEST
from agentos_perception.vision.boxes import Box

FRAMES_IN_A_ROW = 3
# The depth image cannot tell these from what they lie on, and the detector often misses them.
_LIE_FLAT = frozenset(
    ("book", "cell phone", "fork", "frisbee", "keyboard", "knife", "laptop", "mouse", "pizza",
     "remote", "scissors", "skateboard", "spoon", "tennis racket", "tie", "toothbrush", "umbrella")
)  # fmt: skip
_FEWEST_PIXELS, _SPACING, _HIGHEST_PROBE = 16, 0.04, 0.3
_AROUND_MEASURED, _AROUND_BELIEVED = 0.15, 0.4
_LEAST_KNOWN, _IN_THE_SCAN, _FEWEST_BEAMS = 0.8, 0.3, 3


class Absences:
    def __init__(self, labels: tuple[str, ...], identities: Identities) -> None:
        self._labels, self._identities = labels, identities
        self._missed = Counter[str]()

    def gone(
        self, shot: Shot, boxes: Sequence[Box], found: Recognised, scene: Scene, now: float
    ) -> list[Thing]:
        accounted_for = found.disputed | {thing.name for thing in found.things}
        missed = [
            thing
            for thing in scene.solids
            if thing.name not in accounted_for and self._is_missed(thing, shot, boxes, scene, now)
        ]
        self._missed = Counter({thing.name: self._missed[thing.name] + 1 for thing in missed})
        lost = (thing for thing in missed if self._missed[thing.name] >= FRAMES_IN_A_ROW)
        return [replace(thing, position=None, at="", seen_at=now) for thing in lost]

    def _is_missed(
        self, thing: Thing, shot: Shot, boxes: Sequence[Box], scene: Scene, now: float
    ) -> bool:
        """The scene's own furniture and people are never taken away."""
        labels, measured = labels_of(thing, self._labels), self._identities.measured(thing)
        if not labels or labels & _LIE_FLAT or not (thing.kind == "item" or SPOTTED in thing.tags):
            return False
        if self._identities.vouched(thing, now):
            return False
        points = _where_it_could_be(thing, scene, measured=measured)
        pixels, ahead, in_picture = shot.project(points)
        if not (len(points) and in_picture.all()) or ahead.max() > FARTHEST:
            return False
        if min(thing.size) * min(shot.lens.focal) / ahead.max() < _FEWEST_PIXELS:
            return False
        if any(box.label in labels and _covers(box, pixels) for box in boxes):
            return False
        if shot.depth is None:
            return measured and _lidar_passes(thing, shot)
        beyond = shot.depth_at(pixels) - ahead
        known = ~np.isnan(beyond)
        return bool(known.mean() >= _LEAST_KNOWN and (beyond[known] > 0).all())


def _where_it_could_be(thing: Thing, scene: Scene, *, measured: bool) -> Floats:
    """Points that it would fill some of. A scene does not say where on its surface a thing is."""
    holder, floor = scene.things.get(thing.at), scene.floor.unrestricted
    if holder and not measured:
        half = holder.size.x / 2, holder.size.y / 2
        flat = rotate(lattice(*half, _SPACING), holder.yaw) + holder.centre.xy
    else:
        around = _AROUND_MEASURED if measured else _AROUND_BELIEVED
        flat = lattice(around, around, _SPACING) + thing.centre.xy
    if holder:
        flat = flat[shapely.intersects_xy(holder.footprint.buffer(-_SPACING), *flat.T)]
    elif floor.clearance[floor.grid.index(thing.centre.xy)] > 0:
        flat = flat[floor.clearance[floor.grid.index(flat)] > 2 * _SPACING]
    height = thing.bottom + min(0.6 * thing.size.z, _HIGHEST_PROBE)
    return np.column_stack([flat, np.full(len(flat), height)])


def _covers(box: Box, pixels: Floats) -> bool:
    inside = (pixels >= (box.left, box.top)) & (pixels <= (box.right, box.bottom))
    return bool(inside.all(axis=1).any())


def _lidar_passes(thing: Thing, shot: Shot) -> bool:
    """For a thing that stands in the scan's plane: every beam toward it ends behind it."""
    if shot.hits is None or thing.bottom > _SPACING or thing.size.z < _IN_THE_SCAN:
        return False
    way = np.subtract(thing.centre.xy, shot.eye[:2])
    distance, reach = float(np.linalg.norm(way)), thing.radius + _AROUND_MEASURED
    along, aside = rotate(shot.hits - shot.eye[:2], -np.arctan2(way[1], way[0])).T
    toward = np.abs(aside) * distance < reach * along
    return bool(toward.sum() >= _FEWEST_BEAMS and along[toward].min() > distance + reach)
