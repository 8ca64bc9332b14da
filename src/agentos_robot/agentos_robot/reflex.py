"""What the scan says about the next stretch of a route."""

import math
from itertools import pairwise

import numpy as np
import shapely

from agentos_core.geometry import Floats, Mask, Pose, lattice, swept_area
from agentos_core.scene import Scene
from agentos_core.sight import is_a_blob
from agentos_robot.lookout import PADDING

_GRAZE, _FEWEST_HITS = 0.02, 2
_LEAST_LOOK, _LOOK_S = 0.4, 0.8


def in_the_way(
    hits: Floats, unknown: Mask, ahead: tuple[Pose, ...], speed: float, scene: Scene
) -> Floats:
    """The hits that the body would come to, soon. It may always move away from what is near."""
    profile, reach = scene.site.profile, _LEAST_LOOK + _LOOK_S * speed
    near = np.linalg.norm(hits - ahead[0].xy, axis=1) < reach + profile.turn_radius + PADDING
    if not near.any():
        return hits[:0]
    points = shapely.points(hits[near])
    swept = swept_area(_first(ahead, reach), profile.length, profile.width)
    margins = np.where(unknown[near], PADDING, _GRAZE)
    margins = np.minimum(margins, shapely.distance(scene.body, points) / 2)
    met: Floats = hits[near][shapely.distance(swept, points) < margins]
    return met if len(met) >= _FEWEST_HITS else met[:0]


def near_someone(strangers: Floats, within: float, scene: Scene) -> bool:
    """Whatever is not recognised may be a person."""
    here = scene.belief.pose.xy
    people = (thing for thing in scene.present if thing.kind == "person" or is_a_blob(thing))
    if any(math.dist(here, person.centre.xy) < person.radius + within for person in people):
        return True
    return bool((np.linalg.norm(strangers - here, axis=1) < within).sum() >= _FEWEST_HITS)


def trespass(scene: Scene) -> float:
    """The share of the body that is in a keepout zone."""
    profile, floor = scene.site.profile, scene.floor
    body = lattice(profile.length / 2, profile.width / 2, floor.grid.resolution / 2)
    return float(floor.keepout[floor.grid.index(scene.belief.pose.place(body))].mean())


def _first(route: tuple[Pose, ...], metres: float) -> tuple[Pose, ...]:
    kept = [route[0]]
    for start, end in pairwise(route):
        length = math.dist(start.xy, end.xy)
        if length > metres:
            x, y = np.add(start.xy, np.subtract(end.xy, start.xy) * metres / length).tolist()
            return (*kept, Pose(x, y, end.yaw))
        kept.append(end)
        metres -= length
    return tuple(kept)
