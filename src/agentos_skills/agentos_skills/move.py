"""Walking to a room or a thing."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from agentos_core.conditions import STANDING, locate, on_floor
from agentos_core.contracts import SLOWEST
from agentos_core.critic import speed_limit
from agentos_core.geometry import Pose
from agentos_core.goal import ROBOT, ROOM, Condition, at
from agentos_core.robot import Follow, Report
from agentos_core.scene import Scene
from agentos_core.sight import LOOKING_DISTANCE
from agentos_core.skill import Act, BlockedError, Call, InfeasibleError, Motion, Skill, in_turn
from agentos_core.space import OPEN_COST, free_space
from agentos_core.thing import KINDS, Thing
from agentos_skills.navigation.blockers import no_route
from agentos_skills.navigation.routes import find_route
from agentos_skills.navigation.stands import stands_for

ANYWHERE = (ROOM, *KINDS)
_LARGEST_STANDOFF = 1.0


class MoveToPose(Skill):
    """Walk to a room or a thing. At a door, `toward` chooses the side that leads on to a place."""

    name = tool = "move_to_pose"
    parameters = {"target": ANYWHERE, "toward": ANYWHERE}
    optional = ("toward",)
    options = ("standoff", "speed")
    cautious = {"standoff": 0.3, "speed": 0.3}
    needs = (STANDING,)
    effects = (at(ROBOT, "target"),)

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        yield from super().ways(condition, scene)
        if condition.predicate == "facing":
            call = self.call(scene, target=condition.args[1])
            options = {"standoff": LOOKING_DISTANCE}
            yield replace(call, options=options, effects=(*call.effects, condition))

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        if call.options.get("speed", SLOWEST) < SLOWEST:
            return f"speed {call.options['speed']:g} is below the least, {SLOWEST:g}"
        if not 0 <= call.options.get("standoff", 0) <= _LARGEST_STANDOFF:
            return f"standoff {call.options['standoff']:g} is not from 0 to {_LARGEST_STANDOFF:g}"
        return None

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        target, pose = call.args["target"], scene.belief.pose
        require_floor(locate(target, scene)[1], target, call, scene)
        route: tuple[Pose, ...] | None = (pose,)
        if not scene.held or target != scene.held.name:
            side = 0.0
            if "toward" in call.args and scene.kinds[target] == "door":
                side = _onward_side(scene.things[target], call.args["toward"], scene)
            stands = stands_for(target, scene, call.options.get("standoff"), side)
            route = find_route(free_space(scene), pose, stands)
        if route is None:
            raise no_route(target, scene, call.shunned)
        walk = walking(route, target, scene, call.options.get("speed"))
        return Motion((walk,)), scene.with_pose(route[-1])

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return in_turn(act, *motion.walks)


def require_floor(floor: str, target: str, call: Call, scene: Scene) -> None:
    if floor != scene.belief.floor:
        message = f"no route to {target}: it is on the floor '{floor}'"
        if on_floor(floor) in call.shunned:
            raise InfeasibleError(message)
        raise BlockedError(message, on_floor(floor))


def walking(
    route: tuple[Pose, ...], target: str, scene: Scene, speed: float | None = None
) -> Follow:
    chosen = min(speed or scene.site.profile.speed, speed_limit(scene.site))
    return Follow(route, chosen, target, scene.belief.floor)


def _onward_side(door: Thing, toward: str, scene: Scene) -> float:
    """The side by which a route from the doorway to `toward` leaves; 0 if there is none."""
    if locate(toward, scene)[1] != scene.belief.floor:
        lifts = [thing.name for thing in scene.present if thing.kind == "elevator"]
        toward = lifts[0] if lifts else door.name
    clear = scene.without(*scene.shut_doors)
    if toward not in scene.site.rooms and clear.things[toward].position is None:
        clear = clear.with_things(scene.things[toward])
    space = free_space(clear).coarse
    cost = (space.field >= space.passing_room).astype("int16") * OPEN_COST
    for stands in stands_for(toward, clear):
        path = space.cheapest_path(cost, door.centre.xy, stands.points, stands.detours)
        if path is not None and len(path) > 1:
            return door.side(shapely.LineString(path).interpolate(0.6).coords[0])
    return 0.0
