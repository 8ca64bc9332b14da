"""A route of straight legs and turns, each checked for the body's whole rectangle."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from agentos_core.geometry import Floats, Pose, bearing, wrap
from agentos_core.space import COMFORT, MARGIN, OPEN_COST, Space, line

_WAYPOINT_SPACING = 0.1
# How far the body may shuffle, without turning, to get out of a tight spot.
_LONGEST_SHUFFLE = 8.0


@dataclass(frozen=True, eq=False)
class Stands:
    """Places to end a route. `detours` is how far, in metres, it is worth walking to avoid each."""

    points: Floats
    detours: Floats
    facing: Floats | None = None


def find_route(space: Space, start: Pose, choices: Iterable[Stands]) -> tuple[Pose, ...] | None:
    """The cheapest route to the first group of stands that has one."""
    for number, stands in enumerate(choices):
        hopeless = number and not space.fine.may_connect(start.xy, stands.points)
        if not hopeless and (route := _route(space, start, stands)):
            return route
    return None


def _route(space: Space, start: Pose, stands: Stands) -> tuple[Pose, ...] | None:
    """Narrow gaps are used if the body fits through."""
    for cells, least_clearance in (
        (space.coarse, space.passing_room),
        (space.fine, space.passing_room),
        (space.coarse, space.turning_room),
    ):
        path = _search(cells, start, stands, least_clearance)
        if path is not None and (route := _straighten(space, start, path)):
            return _faced(space, route, stands)
        if path is None and not space.fine.may_connect(start.xy, stands.points):
            break
    return None


def _search(space: Space, start: Pose, stands: Stands, least_clearance: float) -> Floats | None:
    grid, clearance = space.grid, space.field
    squeeze = np.clip((COMFORT - clearance) / (COMFORT - space.width / 2), 0, None)
    cost = (OPEN_COST * (1 + 6 * squeeze * squeeze * squeeze)).astype(np.int16) * (
        clearance >= least_clearance
    )
    # The body may stand somewhere tighter than it would choose to go.
    block, _ = grid.window(start.xy, space.length)
    escape = min(least_clearance, float(space.clearance(start.xy)) - grid.resolution)
    leaving = (cost[block] == 0) & (clearance[block] >= max(escape, space.width / 2))
    cost[block][leaving] = 10 * OPEN_COST

    path = space.cheapest_path(cost, start.xy, stands.points, stands.detours)
    if path is None:
        return None
    every = max(1, round(_WAYPOINT_SPACING / grid.resolution))
    waypoints = np.vstack([start.xy, path[:0:-every][::-1]])
    if len(stands.points) == 1 and len(waypoints) > 1:
        waypoints[-1] = stands.points[0]
    return waypoints


def _straighten(space: Space, start: Pose, path: Floats) -> tuple[Pose, ...] | None:
    """Join the path's points by legs as long as fit, without giving up the room that it kept."""
    kept = np.minimum(space.clearance(path), space.turning_room + 0.15)
    route, index, last = [start], 0, len(path) - 1
    while index < last:
        leg = _longest_leg(space, route[-1], path, kept, index)
        leg = leg or _shuffle(space, route[-1], path, index)
        if leg is None:
            return None
        index, pose = leg
        route.append(pose)
    return tuple(route)


def _longest_leg(
    space: Space, here: Pose, path: Floats, kept: Floats, index: int
) -> tuple[int, Pose] | None:
    needed = _gap_needed(space, here)

    def leg(end: int) -> tuple[int, Pose] | None:
        x, y = path[end].tolist()
        pose = Pose(x, y, bearing(here.xy, (x, y)))
        room = space.clearance(line(here.xy, pose.xy))
        wanted = kept[
            (index + 0.5 + np.arange(len(room)) * ((end - index) / (len(room) - 1))).astype(int)
        ]
        if (room < wanted - 0.06).any() or space.gap_along(here, pose) < needed:
            return None
        return end, pose

    best, span, last = None, len(path) - 1 - index, len(path) - 1
    failed = last + 1
    while span >= 1 and not (best := leg(index + span)):
        failed, span = index + span, span * 2 // 3
    while best and failed - best[0] > 1:
        middle = (best[0] + failed) // 2
        if longer := leg(middle):
            best = longer
        else:
            failed = middle
    return best


def _shuffle(space: Space, here: Pose, path: Floats, index: int) -> tuple[int, Pose] | None:
    """Where there is no room to turn: back out or step aside, no farther than to where there is."""
    ahead = path[index + 1 : index + 1 + round(_LONGEST_SHUFFLE / _WAYPOINT_SPACING)]
    roomy = np.flatnonzero(space.clearance(ahead) >= space.turning_room)
    needed = _gap_needed(space, here)
    for offset in range(int(roomy[0]) if len(roomy) else len(ahead) - 1, -1, -1):
        x, y = ahead[offset].tolist()
        forwards = bearing(here.xy, (x, y))
        for yaw in (here.yaw if space.sidesteps else forwards, wrap(forwards + math.pi)):
            if space.gap_along(here, Pose(x, y, yaw)) >= needed:
                return index + 1 + offset, Pose(x, y, yaw)
    return None


def _gap_needed(space: Space, here: Pose) -> float:
    """The usual margin, less a little for interpolation; from a tighter spot, no tighter."""
    return max(min(MARGIN, space.gap_at(here)) - 0.015, 0.0)


def _faced(space: Space, route: tuple[Pose, ...], stands: Stands) -> tuple[Pose, ...]:
    if stands.facing is None:
        return route
    end = route[-1]
    x, y = stands.facing[np.argmin(np.linalg.norm(stands.points - end.xy, axis=1))]
    turned = end._replace(yaw=bearing(end.xy, (x, y)))
    needless = abs(wrap(turned.yaw - end.yaw)) < 0.1
    if needless or space.gap_along(end, turned) < _gap_needed(space, end):
        return route
    return (*route, turned)
