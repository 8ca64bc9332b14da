"""One laser scan as beams in the plane, and how well it fits a scene."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from agentos_core.geometry import Floats, Mask, Pose
from agentos_core.scene import Scene

CLEAR_RANGE = 1.5
"""A beam that met nothing is trusted this far."""
SLACK = 0.2
"""A hit this near to something is taken to be that."""
_FARTHEST = 8.0
_AHEAD = np.radians(np.arange(-30, 31, 10))
_FEWEST_HITS, _MOST_THROUGH_WALLS, _LEAST_EXPLAINED = 20, 0.25, 0.3


@dataclass(frozen=True, eq=False)
class Sweep:
    """Each beam runs from `origin` to one of `ends`, and has a hit there or is merely clear."""

    stamp: float
    origin: Floats
    ends: Floats
    hit: Mask

    @classmethod
    def of(cls, stamp: float, origin: Floats, directions: Floats, ranges: Floats) -> "Sweep":
        """As in a LaserScan, NaN is unknown and infinity is clear."""
        known = ranges > 0
        lengths = np.where(np.isinf(ranges), CLEAR_RANGE, np.minimum(ranges, _FARTHEST))[known]
        ends = origin + directions[known] * lengths[:, None]
        return cls(stamp, origin, ends, ranges[known] < _FARTHEST)

    @property
    def hits(self) -> Floats:
        return self.ends[self.hit]

    @cached_property
    def blind(self) -> bool:
        """For one in the body's frame: whether most of the way ahead is unknown."""
        x, y = (self.ends - self.origin).T
        sectors = np.histogram(np.arctan2(y, x), _AHEAD)[0]
        return bool(np.count_nonzero(sectors) <= len(sectors) / 2)

    def seen_from(self, pose: Pose) -> "Sweep":
        return replace(self, origin=pose.place(self.origin), ends=pose.place(self.ends))


def on_things(points: Floats, scene: Scene) -> Mask:
    """Which points are at a believed thing. A door counts whether open or shut."""
    things = [t for t in scene.present if not t.at and (t.solid or t.kind == "door")]
    tree = shapely.STRtree([thing.footprint for thing in things])
    found = np.zeros(len(points), dtype=bool)
    found[tree.query(shapely.points(points), "dwithin", SLACK)[0]] = True
    return found


def strange(points: Floats, scene: Scene) -> Mask:
    """Which points neither the map nor a believed thing explains."""
    floor = scene.floor.unrestricted
    return (floor.clearance[floor.grid.index(points)] > SLACK) & ~on_things(points, scene)


def misfit(sweep: Sweep, scene: Scene) -> str:
    """Clutter only shortens beams, so those that pass through walls show a wrong pose."""
    hits, floor = sweep.hits, scene.floor
    if len(hits) < _FEWEST_HITS:
        return ""
    spans = hits - sweep.origin
    lengths = np.maximum(np.linalg.norm(spans, axis=1, keepdims=True), 2 * SLACK)
    short = hits - spans * (2 * SLACK / lengths)
    through = 1 - floor.lines_clear(sweep.origin, short, floor.walls).mean()
    if through <= _MOST_THROUGH_WALLS and 1 - strange(hits, scene).mean() >= _LEAST_EXPLAINED:
        return ""
    x, y, _ = scene.belief.pose
    return (
        f"the lidar does not fit the map at ({x:.1f}, {y:.1f}); "
        "set the robot's pose with rviz's 2D Pose Estimate"
    )
