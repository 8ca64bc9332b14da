"""What a scan is evidence of: doors open or shut, and obstacles that come and go."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np
import shapely
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from agentos_core.fleet import NEVER_SHARE
from agentos_core.geometry import Floats, Pose, Vector, bearing
from agentos_core.scene import Scene
from agentos_core.sight import BLOB, is_a_blob
from agentos_core.thing import DoorState, Thing
from agentos_robot.sweep import SLACK, Sweep, strange

PADDING = 0.15
"""Kept around whatever is not recognised, since it may be a person."""
_MOST_OBSTACLES = 64
_RANGE, _FEWEST_BEAMS = 3.0, 4
_SAME_THING, _HEIGHT, _DEEPEST_GUESS = 0.25, 0.6, 0.5
_DOOR_POST, _AGREEMENT, _LEAST_SEEN, _AJAR = 0.12, 0.9, 0.5, 0.07


def door_state(door: Thing, sweep: Sweep) -> DoorState | None:
    """None unless much of the doorway is in sight, and it is all panel or all clear."""
    if "glass" in door.tags or math.dist(door.centre.xy, sweep.origin) > _RANGE:
        return None
    local = sweep.seen_from(Pose(*door.centre.xy, bearing((0, 0), door.normal)).inverse)
    before, along = abs(local.origin[0]), local.origin[1]
    beyond = -math.copysign(1, local.origin[0]) * local.ends[:, 0]
    reach, half = SLACK + min(door.size.xy) / 2, max(door.size.xy) / 2 - _DOOR_POST
    crossing = along + (local.ends[:, 1] - along) * before / np.maximum(before + beyond, 1e-9)
    arrives = (np.abs(crossing) < half) & (beyond > -reach) & (local.hit | (beyond > reach))
    if before < reach or arrives.sum() < _FEWEST_BEAMS:
        return None
    if np.ptp(crossing[arrives]) < _LEAST_SEEN * 2 * half:
        return None
    through = (beyond[arrives] > reach).mean()
    if through > 1 - _AGREEMENT:
        return "open" if through >= _AGREEMENT else None
    panel = arrives & (beyond <= reach)
    slant = np.polyfit(local.ends[panel, 1], beyond[panel], 1)[0]
    return "closed" if abs(slant) < _AJAR else None


def doors(sweep: Sweep, scene: Scene) -> Iterator[Thing]:
    for door in scene.present:
        if door.kind == "door" and (state := door_state(door, sweep)):
            # A locked door looks like any shut one.
            yield door if state == "closed" and door.solid else replace(door, state=state)


def departed(sweep: Sweep, scene: Scene) -> Iterator[Thing]:
    """Only what the lidar found: it may well miss a low or thin thing that the scene has."""
    found = [thing for thing in scene.present if is_a_blob(thing)]
    if not found or not len(sweep.ends):
        return
    beams = shapely.linestrings(np.stack(np.broadcast_arrays(sweep.origin, sweep.ends), axis=1))
    for thing in found:
        core = shapely.Point(thing.centre.xy).buffer(min(thing.size.xy) / 3)
        met = shapely.intersects_xy(thing.footprint, *sweep.hits.T).sum()
        if met < 2 and shapely.intersects(core, beams).sum() >= _FEWEST_BEAMS:
            yield replace(thing, position=None)


def arrived(sweep: Sweep, scene: Scene) -> Iterator[Thing]:
    hits = sweep.hits[np.linalg.norm(sweep.hits - sweep.origin, axis=1) < _RANGE]
    hits = hits[strange(hits, scene)]
    near = cdist(hits, hits) < _SAME_THING
    groups, labels = connected_components(near)
    for group in range(groups):
        points = hits[labels == group]
        if len(points) >= _FEWEST_BEAMS and (thing := obstacle_at(points, scene)):
            scene = scene.with_things(thing)
            yield thing


def obstacle_at(points: Floats, scene: Scene) -> Thing | None:
    """A box around the points and what they may hide. It never overlaps the robot."""
    taken = {thing.name for thing in scene.belief.things if thing.position}
    number = next(number for number in count(1) if f"{BLOB}{number}" not in taken)
    if number > _MOST_OBSTACLES:
        return None
    x, y = points.mean(axis=0).tolist()
    face = Pose(x, y, _away(points, scene.belief.pose))
    local = face.inverse.place(points)
    low, high = local.min(axis=0), local.max(axis=0)
    high[0] = max(high[0], low[0] + min(high[1] - low[1], _DEEPEST_GUESS))
    (x, y), (depth, width) = face.place((low + high) / 2).tolist(), (high - low).tolist()
    centre = Vector(x, y, _HEIGHT / 2)
    for padding in (PADDING, PADDING / 3, 0.01):
        size = Vector(depth + 2 * padding, width + 2 * padding, _HEIGHT)
        name, floor = f"{BLOB}{number}", scene.belief.floor
        thing = Thing(name, "obstacle", size, centre, face.yaw, floor, tags=(NEVER_SHARE,))
        if thing.footprint.distance(scene.body) > 0.03:
            return thing
    return None


def _away(points: Floats, robot: Pose) -> float:
    """Across the face that the points lie on, away from the robot."""
    middle = points.mean(axis=0)
    sight = middle - robot.xy
    if np.ptp(points, axis=0).max() < _DEEPEST_GUESS:
        return bearing((0, 0), tuple(sight))
    across = np.linalg.eigh(np.cov(points.T))[1][:, 0]
    return bearing((0, 0), tuple(across * math.copysign(1, across @ sight)))
