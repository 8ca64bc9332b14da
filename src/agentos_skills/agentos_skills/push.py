"""Pushing an obstacle with the body."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import scipy
import shapely

from agentos_core.conditions import STANDING
from agentos_core.errors import unknown
from agentos_core.geometry import Floats, Mask, Pose, bearing, rectangle_distance, rotate
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.robot import Report
from agentos_core.scene import Scene
from agentos_core.skill import Act, Call, InfeasibleError, Motion, Skill, in_turn
from agentos_core.space import Space, free_space
from agentos_core.thing import GRAVITY, Thing
from agentos_skills.move import walking
from agentos_skills.navigation.routes import Stands, find_route

DIRECTIONS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
_SPEED = 0.4
_RUN_UP = 0.2
_RETREAT = 0.35
_SNUG = 0.04
_SHORTEST, _LONGEST, _STRIDE = 0.3, 5.0, 0.1
# A pushed thing never ends quite where it was meant to.
_SLACK = 0.2
_NEGLIGIBLE_AREA = 0.25


class PushObject(Skill):
    """Push an obstacle north, east, south or west: by `distance`, or until the way is clear."""

    name = tool = "push_object"
    capability = "push"
    parameters = {"object_id": ("obstacle",)}
    words = ("direction",)
    options = ("distance",)
    needs = (at(ROBOT, "object_id"), STANDING)
    unpredictable = True

    def offered(self, scene: Scene) -> bool:
        movable = any(t.kind == "obstacle" and t.mass for t in scene.belief.things)
        return movable and super().offered(scene)

    def call(self, scene: Scene, **args: str) -> Call:
        direction = args["direction"].strip().lower()
        if direction not in DIRECTIONS:
            raise InfeasibleError(unknown("direction", direction, DIRECTIONS))
        call = super().call(scene, **(args | {"direction": direction}))
        thing = scene.things[args["object_id"]]
        return call.needing(Condition("inspected", (thing.name,))) if thing.guessed else call

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        if condition.predicate == "aside":
            name = condition.args[0]
            away = np.subtract(scene.things[name].centre.xy, scene.belief.pose.xy)
            directions = sorted(DIRECTIONS, key=lambda each: -away @ DIRECTIONS[each])
            # What it hides need not be a way through, so set distances are tried too.
            for options in ({}, {"distance": 1.0}, {"distance": 2.0}):
                for direction in directions:
                    yield replace(
                        self.call(scene, object_id=name, direction=direction), options=options
                    )

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        thing, profile = scene.things[call.args["object_id"]], scene.site.profile
        if thing.mass is None:
            return f"{thing.name} is fixed, and cannot be pushed"
        if (force := thing.mass * thing.friction * GRAVITY) > profile.push_force:
            return (
                f"{thing.name} is too heavy to push: its weight of {thing.mass:g} kg takes "
                f"{force:.0f} N, and {profile.name} pushes with {profile.push_force:g} N"
            )
        if not _STRIDE <= call.options.get("distance", _STRIDE) <= _LONGEST:
            return f"distance {call.options['distance']:g} is not from {_STRIDE:g} to {_LONGEST:g}"
        return None

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        thing, direction = scene.things[call.args["object_id"]], call.args["direction"]
        doing = f"cannot push {thing.name} {direction}"
        ahead = np.array(DIRECTIONS[direction], dtype=float)
        depth = -((shapely.get_coordinates(thing.footprint) - thing.centre.xy) @ ahead).min()
        behind = thing.centre.xy - ahead * (depth + _RUN_UP + scene.site.profile.length / 2)
        start = Pose(float(behind[0]), float(behind[1]), math.atan2(ahead[1], ahead[0]))
        approach = _approach(free_space(scene), scene.belief.pose, start)
        if approach is None:
            raise InfeasibleError(f"{doing}: the robot cannot get behind it")

        space = free_space(scene.without(thing))
        room = _room_to_push(space, thing, start, ahead)
        distance = call.options.get("distance") or _clearing_distance(
            space, thing, start, ahead, room
        )
        if distance is None:
            raise InfeasibleError(f"{doing} far enough to clear the way")
        if distance > room + 1e-6:
            raise InfeasibleError(f"{doing} by {distance:g} m: there is room for {room:.1f} m")
        end, back = (_advanced(start, ahead, _RUN_UP + distance - less) for less in (0, _RETREAT))
        push = walking((start, end, back), thing.name, scene, min(_SPEED, scene.site.profile.speed))
        x, y, _ = _advanced(thing.pose, ahead, distance)
        after = scene.with_things(replace(thing, position=thing.centre._replace(x=x, y=y)))
        walks = walking(approach, thing.name, scene), replace(push, pushing=True)
        return Motion(walks), after.with_pose(back)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return in_turn(act, *motion.walks)

    def unachieved(self, call: Call, motion: Motion, before: Scene, after: Scene) -> str | None:
        was, now = (scene.things[call.args["object_id"]] for scene in (before, after))
        if now.position is None:
            return now.whereabouts_unknown
        start, end, _ = motion.walks[1].route
        wanted = math.dist(start.xy, end.xy) - _RUN_UP
        moved = float(
            np.subtract(now.centre.xy, was.centre.xy) @ DIRECTIONS[call.args["direction"]]
        )
        # With no distance asked for, the next route shows whether it has gone far enough.
        if moved < max(wanted / 2, call.options.get("distance", 0) - 2 * _SLACK):
            return f"{now.name} moved {max(moved, 0):.2f} m, not {wanted:.2f} m"
        return None


def _advanced(pose: Pose, ahead: Floats, metres: float) -> Pose:
    return Pose(pose.x + float(ahead[0]) * metres, pose.y + float(ahead[1]) * metres, pose.yaw)


def _approach(space: Space, here: Pose, start: Pose) -> tuple[Pose, ...] | None:
    """A route to `start`. With no room to turn there, the body comes in from beside it."""
    for aside in (0.0, 0.2, -0.2, 0.4, -0.4):
        back = 0.0 if space.sidesteps else 4 * abs(aside)
        staging = rotate([(-back, aside)], start.yaw) + start.xy
        route = find_route(space, here, [Stands(staging, np.zeros(1))])
        if route is None:
            continue
        end = route[-1]
        heading = bearing(end.xy, start.xy) if back else start.yaw
        last = start._replace(yaw=heading) if aside else end._replace(yaw=heading)
        if min(space.gap_along(end, last), space.gap_along(last, start)) >= _SNUG:
            return (*route, last)
    return None


def _room_to_push(space: Space, thing: Thing, start: Pose, ahead: Floats) -> float:
    """How far it can go before it, or the body behind it, meets something."""
    edge = shapely.get_coordinates(thing.footprint.segmentize(0.04))
    # Drawn in a little, since it may slide along a wall.
    edge += 0.03 * np.sign(thing.centre.xy - edge)
    room = 0.0
    while room < _LONGEST - _STRIDE / 2:
        farther = room + _STRIDE
        body = _advanced(start, ahead, _RUN_UP + farther)
        if space.clearance(edge + ahead * farther).min() <= 0 or space.gap_at(body) < _SNUG:
            break
        room = farther
    return room


def _clearing_distance(
    space: Space, thing: Thing, start: Pose, ahead: Floats, room: float
) -> float | None:
    """The way is clear once the thing cuts off none of the floor around it from the robot."""
    coarse = space.coarse
    block, centres = coarse.grid.window(np.outer((0, room), ahead) + thing.centre.xy, 2.5)
    from_start = np.linalg.norm(centres - start.xy, axis=-1)

    def region(free: Mask) -> Mask:
        labels, _ = scipy.ndimage.label(free)
        return np.asarray(
            free & (labels == labels.flat[np.where(free, from_start, np.inf).argmin()])
        )

    floor = region(coarse.field[block] >= space.passing_room)

    def cut_off(distance: float, margin: float) -> float:
        gap = rectangle_distance(centres, _advanced(thing.pose, ahead, distance), *thing.size.xy)
        free = floor & (gap >= space.passing_room + margin)
        return float((free & ~region(free)).sum()) * coarse.grid.resolution**2

    distances = np.arange(_SHORTEST, room + _STRIDE / 2, _STRIDE).tolist()
    # Failing all of it, most will do: a pocket behind the thing may be lost.
    for margin, share in ((0.2, 0.0), (0.03, 0.0), (0.03, 0.4)):
        tolerated = max(_NEGLIGIBLE_AREA, share * cut_off(0.0, margin))
        for distance in distances:
            if cut_off(distance, margin) <= tolerated:
                return round(min(distance + _SLACK, max(distance, room - _STRIDE)), 2)
    return None
