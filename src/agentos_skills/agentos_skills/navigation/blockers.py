"""When there is no route: what is in the way, and what would clear it."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from agentos_core.conditions import aside
from agentos_core.geometry import Floats
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.scene import Scene
from agentos_core.skill import BlockedError, Call, InfeasibleError
from agentos_core.space import OPEN_COST, free_space, outline, stamp
from agentos_core.thing import Thing
from agentos_skills.navigation.routes import Stands
from agentos_skills.navigation.stands import stands_for

# How many times dearer than open floor it is to go through each.
_UNLOCKED, _MOVABLE, _LOCKED, _UNLIKELY, _HOPELESS = 8, 40, 60, 300, 5000
StandsIn = Callable[[Scene], Iterable[Stands]]


def no_route(
    target: str, scene: Scene, shunned: Container[Condition], stands: StandsIn | None = None
) -> InfeasibleError:
    """Takes the cheapest way as if things could be walked through, and sees which it meets."""
    stands = stands or partial(stands_for, target)
    things = [t for t in scene.solids if not t.at and t.kind != "surface" and t.name != target]
    path = _cheapest_way(stands, scene, things, shunned)
    if path is not None and (met := _met_along(path, things, scene)):
        blocker = next((thing for thing in met if not _remedy(thing, shunned)), met[0])
        state = f", which is {blocker.state}" if blocker.state else ""
        message = f"no route to {target}: the way is blocked by {blocker.name}{state}"
        remedy = _remedy(blocker, shunned)
        return BlockedError(message, remedy) if remedy else InfeasibleError(message)
    if path is None and scene.floor.unrestricted is not scene.floor:
        site = replace(scene.site, floors={scene.belief.floor: scene.floor.unrestricted})
        if _cheapest_way(stands, Scene(site, scene.belief), things, shunned) is not None:
            return InfeasibleError(f"no route to {target} that stays out of the keepout zones")
    profile = scene.site.profile
    return InfeasibleError(
        f"no route to {target}: it is unreachable, as walls or unknown space leave no way "
        f"for a {profile.length:g} by {profile.width:g} m body"
    )


def _remedy(thing: Thing, shunned: Container[Condition]) -> Condition | None:
    remedy = {
        "door": Condition("open", (thing.name,)),
        "obstacle": aside(thing.name),
        "item": at(thing.name, ROBOT),
    }.get(thing.kind)
    return None if remedy in shunned else remedy


def _toll(thing: Thing, shunned: Container[Condition]) -> int:
    if not _remedy(thing, shunned):
        return _HOPELESS
    if thing.kind != "door":
        return _MOVABLE if thing.mass else _UNLIKELY
    return _UNLOCKED if thing.state == "closed" else _LOCKED if thing.key else _UNLIKELY


def _cheapest_way(
    choices: StandsIn, scene: Scene, things: list[Thing], shunned: Container[Condition]
) -> Floats | None:
    bare = scene.without(*things)
    space = free_space(bare).coarse
    cost = np.where(space.field >= space.passing_room, OPEN_COST, 0).astype(np.int32)
    for thing in things:
        block, distance = stamp(space.grid, outline(thing, scene))
        toll = np.select(
            [distance < space.passing_room, distance < space.turning_room],
            [_toll(thing, shunned), 2],
        )
        cost[block] = np.maximum(cost[block], toll * OPEN_COST * (cost[block] > 0))
    block, _ = space.grid.window(scene.belief.pose.xy, 0.2)
    cost[block][(cost[block] == 0) & (space.field[block] > 0.1)] = OPEN_COST
    for stands in choices(bare):
        path = space.cheapest_path(cost, scene.belief.pose.xy, stands.points, stands.detours)
        if path is not None:
            return path
    return None


def _met_along(path: Floats, things: list[Thing], scene: Scene) -> list[Thing]:
    """In the order met. If the path only squeezes past things, the one that it comes nearest."""
    space, line = free_space(scene), shapely.LineString([scene.belief.pose.xy, *path])
    gaps = {t: t.footprint.distance(line) - outline(t, scene)[-1] for t in things}
    met = [thing for thing, gap in gaps.items() if gap < space.passing_room - 0.01]
    if met:
        return sorted(met, key=lambda thing: line.project(shapely.Point(thing.centre.xy)))
    near = [thing for thing, gap in gaps.items() if gap < space.length + space.width]
    return sorted(near, key=gaps.__getitem__)[:1]


def no_access(problem: str, target: str, call: Call, scene: Scene) -> InfeasibleError:
    """A problem of reach, with a remedy if something keeps the robot from a better stand."""
    error = no_route(target, scene, call.shunned)
    if isinstance(error, BlockedError):
        return BlockedError(f"{problem}; {error.remedy.args[0]} is in the way", error.remedy)
    return InfeasibleError(problem)
