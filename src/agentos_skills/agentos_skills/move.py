"""Walking to a room or a thing."""

from dataclasses import replace

import numpy as np
import shapely

from agentos_core.conditions import locate
from agentos_core.geometry import Pose
from agentos_core.goal import ROBOT, ROOM, at
from agentos_core.robot import Follow, Report
from agentos_core.scene import Scene
from agentos_core.skill import Act, Call, InfeasibleError, Motion, Skill
from agentos_core.thing import KINDS
from agentos_skills.navigation.routes import find_route
from agentos_skills.navigation.space import free_space
from agentos_skills.navigation.stands import room_stands, thing_stands

_SLOWEST = 0.05
_STANDOFFS = (0.0, 1.0)


class MoveToPose(Skill):
    name = tool = "move_to_pose"
    parameters = {"target": (ROOM, *KINDS)}
    options = ("standoff", "speed")
    cautious = {"standoff": 0.3, "speed": 0.3}
    effects = (at(ROBOT, "target"),)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        profile = scene.site.profile
        for option, (least, most) in (
            ("speed", (_SLOWEST, profile.max_speed)),
            ("standoff", _STANDOFFS),
        ):
            value = call.options.get(option, least)
            if not least <= value <= most:
                return (
                    f"{option} {value:g} is outside {profile.name}'s range, {least:g} to {most:g}"
                )
        return None

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        target = call.names["target"]
        route = _route_to(target, call.options.get("standoff"), scene)
        if route is None:
            raise InfeasibleError(_why_no_route(target, scene))
        speed = call.options.get("speed", scene.site.profile.speed)
        return Motion(follow=Follow(route, speed, target)), scene.with_pose(route[-1])

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        assert motion.follow
        return act(motion.follow)


def _route_to(target: str, standoff: float | None, scene: Scene) -> tuple[Pose, ...] | None:
    if locate(target, scene)[1] != scene.belief.floor:
        return None
    if scene.held and target == scene.held.name:
        return (scene.belief.pose,)
    space = free_space(scene)
    if room := scene.site.rooms.get(target):
        choices = room_stands(space, room)
    else:
        choices = thing_stands(space, scene, scene.things[target], standoff)
    routes = (find_route(space, scene.belief.pose, stands) for stands in choices)
    return next(filter(None, routes), None)


def _why_no_route(target: str, scene: Scene) -> str:
    """Find what is in the way by taking each kind of blocker out of the scene in turn."""
    floor = locate(target, scene)[1]
    if floor != scene.belief.floor:
        return f"no route to {target}: it is on the floor '{floor}'"
    for kinds in (("door",), ("obstacle",), ("person", "item"), ("door", "obstacle")):
        blockers = [t for t in scene.solids if t.kind in kinds and t.name != target and not t.at]
        without = scene.with_things(*(replace(thing, position=None) for thing in blockers))
        if blockers and (route := _route_to(target, None, without)):
            walked = shapely.LineString([pose.xy for pose in (*route, route[-1])])
            worst = min(blockers, key=lambda thing: thing.footprint.distance(walked))
            state = f", which is {worst.state}" if worst.state else ""
            return f"no route to {target}: the way is blocked by {worst.name}{state}"
    if scene.floor.keepout.any():
        allowed = replace(scene.floor, keepout=np.zeros_like(scene.floor.keepout))
        site = replace(scene.site, floors={floor: allowed})
        if _route_to(target, None, Scene(site, scene.belief)):
            return f"no route to {target} that stays out of the keepout zones"
    profile = scene.site.profile
    return (
        f"no route to {target}: it is unreachable, as walls or unknown space leave no way "
        f"for a {profile.length:g} by {profile.width:g} m body"
    )
