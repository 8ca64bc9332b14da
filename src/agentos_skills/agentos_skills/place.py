"""Putting the held item down, or handing it to a person."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from agentos_core.conditions import EMPTY_HANDED, locate
from agentos_core.geometry import rotate
from agentos_core.goal import ROBOT, ROOM, Condition, at
from agentos_core.reach import out_of_reach, too_high
from agentos_core.robot import Release, Report
from agentos_core.scene import Scene
from agentos_core.skill import HELD, Act, Call, InfeasibleError, Motion, Skill
from agentos_core.space import MARGIN
from agentos_core.spots import handed
from agentos_core.thing import Thing
from agentos_skills.destinations import forbidden_zone, spots_at
from agentos_skills.move import ANYWHERE
from agentos_skills.navigation.blockers import no_access

_SPOTS_TRIED = 40
_EASY_REACH = 0.45
_ELBOW_ROOM = 0.08
_PLACES_TRIED = 6
_NO_SPOT = "there is no free spot that the contracts allow"
# To free the gripper, it is worth walking this many metres farther to avoid each of these.
_DETOURS = {"surface": 0.0, ROOM: 4.0, "item": 1000.0, "obstacle": 1000.0}
_ANOTHER_ROOM, _ANOTHER_FLOOR = 3.0, 100.0


class Place(Skill):
    """Put the held item on a surface, in a room or beside a thing, or hand it to a person."""

    name = "place"
    capability = "arm"
    parameters = {HELD: ("item",), "target": ANYWHERE}
    needs = (at(HELD, ROBOT), at(ROBOT, "target"))
    effects = (at(HELD, "target"), EMPTY_HANDED)

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        if condition != EMPTY_HANDED:
            yield from super().ways(condition, scene)
        elif scene.held:
            for where in _resting_places(scene)[:_PLACES_TRIED]:
                yield self.call(scene, held=scene.held.name, target=where)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        if call.args["target"] == call.args[HELD]:
            return "place's target is where the held item goes, not the item itself"
        target = scene.things.get(call.args["target"])
        if target and target.kind == "surface":
            return too_high(scene, f"the top of {target.name}", target.top)
        return None

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        item, where = scene.things[call.args[HELD]], call.args["target"]
        if scene.kinds[where] == "person":
            given = handed(item, scene.things[where], scene.belief.pose.xy)
            unsafe = shapely.intersects_xy(
                forbidden_zone(scene, item, given.floor), *given.centre.xy
            )
            choices = [] if unsafe else [given]
        else:
            choices = _nearest_spots(scene, item, where)
        for placed in choices:
            if not out_of_reach(scene, placed):
                release = Release(placed.centre, placed.yaw, where)
                return Motion(release=release), scene.with_things(placed)
        reason = out_of_reach(scene, choices[0]) if choices else _NO_SPOT
        problem = f"cannot put {item.name} at {where}: {reason}"
        raise no_access(problem, where, call, scene) if choices else InfeasibleError(problem)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        assert motion.release
        return act(motion.release)


def _resting_places(scene: Scene) -> list[str]:
    """Where to leave an item that is wanted nowhere, best first."""
    here, floor = scene.belief.pose.xy, scene.belief.floor
    room = scene.site.room_at(here, floor)

    def cost(name: str) -> float:
        point, level = locate(name, scene)
        if room and name == room.name:
            return _DETOURS[ROOM]
        elsewhere = _ANOTHER_ROOM * bool(room and not room.contains(point, level))
        away = math.dist(point, here) + elsewhere + _ANOTHER_FLOOR * (level != floor)
        return _DETOURS[scene.kinds[name]] + away

    things = (t for t in scene.belief.things if t.position and not scene.in_hand(t))
    return sorted((*scene.site.rooms, *(t.name for t in things if t.kind in _DETOURS)), key=cost)


def _nearest_spots(scene: Scene, item: Thing, where: str) -> list[Thing]:
    """In front of the nose is best: the body tips least there."""
    pose, profile = scene.belief.pose, scene.site.profile
    spots = spots_at(scene, item, scene.site.rooms.get(where) or scene.things[where])
    nose = rotate((profile.length / 2, 0), pose.yaw) + pose.xy
    stretch = np.linalg.norm(spots.points - nose, axis=1)
    if spots.support:
        # Within an easy reach, farther from the edge is safer.
        edge = shapely.distance(
            scene.things[spots.support].footprint.exterior, shapely.points(spots.points)
        )
        stretch -= 2 * np.minimum(edge, item.radius + 0.06) * (stretch < _EASY_REACH)
        others = [t.footprint for t in scene.present if t.at == spots.support]
        if others:
            # Room to spare lets either be lifted again without touching the other.
            apart = shapely.distance(shapely.union_all(others), shapely.points(spots.points))
            stretch += 3 * np.maximum(item.radius + _ELBOW_ROOM - apart, 0)
    order = np.argsort(stretch, kind="stable")
    if not spots.support:
        distance = np.linalg.norm(spots.points[order] - pose.xy, axis=1)
        order = order[distance > profile.turn_radius + MARGIN + item.radius]
    return [spots.put(item, int(index)) for index in order[:_SPOTS_TRIED]]
