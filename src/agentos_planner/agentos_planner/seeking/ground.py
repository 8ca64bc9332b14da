"""A floor as a search sees it: spots where a thing could be, and places to look at them from."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import scipy
import shapely
import tcod

from agentos_core.conditions import viewing
from agentos_core.geometry import Floats, Mask
from agentos_core.goal import Condition
from agentos_core.reach import TRUSTED_SHARE_OF_RANGE, unobstructed
from agentos_core.scene import Scene, Site
from agentos_core.sight import by_camera
from agentos_core.space import free_space
from agentos_core.viewpoints import areas, spread

_SPOT_SPACING = 0.6
_WALKING_CELL = 0.15
_CAMERA_RANGE = 2.5  # from farther, a cup is too few pixels
# In metres of walking: what a new plan and a halt cost, and opening a door.
_OVERHEAD, _DOOR = 3.0, 6.0
_FIXED_POINT = 10


class Ground:
    def __init__(self, site: Site, floor: str) -> None:
        self.floor, self._site = floor, site
        self._range = site.profile.sensor_range * TRUSTED_SHARE_OF_RANGE
        if by_camera(site):
            self._range = min(self._range, _CAMERA_RANGE)
        self.spots = spread(site.floors[floor].unrestricted, _SPOT_SPACING, 0.05)
        own = {name: area.viewpoints for name, area in areas(site).items() if area.floor == floor}
        self.views = [viewing(name, n + 1) for name, own in own.items() for n in range(len(own))]
        self._points = np.concatenate([np.empty((0, 2)), *own.values()])
        self._tree = scipy.spatial.KDTree(self.spots)
        pairs = scipy.spatial.KDTree(self._points).sparse_distance_matrix(
            self._tree, self._range, output_type="ndarray"
        )
        self._in_range = scipy.sparse.csr_array(
            (np.ones(len(pairs)), (pairs["i"], pairs["j"])), (len(self._points), len(self.spots))
        )

    def within(self, shape: shapely.Geometry) -> Mask:
        return np.asarray(shapely.intersects_xy(shape, *self.spots.T))

    def visible(self, point: tuple[float, float], among: Floats, *scenes: Scene) -> Mask:
        """Those spots with a weight that can be seen from a point, in each of the scenes."""
        near = np.array(self._tree.query_ball_point(point, self._range), dtype=np.intp)
        near = near[among[near] > 0]
        for scene in scenes:
            near = near[unobstructed(scene, point, self.spots[near])] if len(near) else near
        seen = np.zeros(len(self.spots), dtype=bool)
        seen[near] = True
        return seen

    def best_view(
        self, weights: Floats, scene: Scene, head_start: float
    ) -> tuple[float, float, Condition, Mask] | None:
        """The view that shows most weight for a metre walked: that rate, the walk, and its spots.

        `scene` has the robot on this floor, after a walk of `head_start`.
        """
        walks = self.walks(self._points, scene) + head_start
        # Walls only take away, so most viewpoints need no closer look.
        at_most = (self._in_range @ weights) / (walks + _OVERHEAD)
        best = None
        for index in np.argsort(-at_most, kind="stable").tolist():
            if at_most[index] <= (best[0] if best else 0):
                break
            seen = self.visible(tuple(self._points[index]), weights, scene)
            rate = float(weights[seen].sum() / (walks[index] + _OVERHEAD))
            if rate > (best[0] if best else 0):
                best = rate, float(walks[index]), self.views[index], seen
        return best

    def walks(self, points: Floats, scene: Scene) -> Floats:
        """Roughly how far each is on foot; infinite if walls or furniture cut it off."""
        fixed = (t for t in scene.solids if t.kind == "surface")
        space = free_space(scene.without(*set(scene.solids).difference(fixed)))
        stride = max(1, int(_WALKING_CELL / space.grid.resolution + 1e-6))
        open_floor = space.field[::stride, ::stride] >= space.width / 2
        grid = space.grid.resampled((0, 0), open_floor.shape, stride)
        cost = open_floor.astype(np.int32)
        for door in scene.shut_doors:
            block, centres = grid.window(shapely.get_coordinates(door.footprint), grid.resolution)
            across = shapely.dwithin(door.footprint, shapely.points(centres), grid.resolution)
            cost[block][across] *= round(_DOOR / grid.resolution / 3)
        steps = tcod.path.maxarray(grid.shape)
        steps[grid.window(scene.belief.pose.xy, 0)[0]] = 0
        tcod.path.dijkstra2d(steps, cost, _FIXED_POINT, round(_FIXED_POINT * 2**0.5), out=steps)
        # A point may itself be taken, as by a table, when there is room to stand beside it.
        reached = scipy.ndimage.minimum_filter(steps, 5)[grid.index(points)]
        metres = reached * grid.resolution / _FIXED_POINT
        return np.where(reached == np.iinfo(steps.dtype).max, np.inf, metres)


@lru_cache(maxsize=2)
def grounds(site: Site) -> dict[str, Ground]:
    return {floor: Ground(site, floor) for floor in site.floors}


def arrivals(scene: Scene) -> Iterator[tuple[Ground, Scene, float]]:
    """Each floor that the robot can get to, with the robot on it, and how far it is to there."""
    here, each = scene.belief.floor, grounds(scene.site)
    yield each[here], scene, 0.0
    lifts = [thing for thing in scene.present if thing.kind == "elevator"]
    for floor, ground in each.items():
        if floor != here and (lift := next((t for t in lifts if floor in t.floors), None)):
            walk = each[here].walks(np.array([lift.centre.xy]), scene).item()
            yield ground, scene.with_pose(lift.pose, floor), walk + 2 * _DOOR
