"""What the robot cannot get to in a scene, by the planner's own routes and rules of reach."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy

from agentos_core.geometry import Mask, Pose, bearing
from agentos_core.goal import ROBOT
from agentos_core.reach import out_of_reach, too_heavy, too_high
from agentos_core.scene import Scene
from agentos_core.skill import Call, InfeasibleError
from agentos_core.space import free_space
from agentos_core.thing import Thing
from agentos_skills.elevator import CallElevator
from agentos_skills.navigation.blockers import no_route
from agentos_skills.navigation.routes import Stands, find_route
from agentos_skills.navigation.stands import room_stands, thing_stands
from agentos_skills.push import PushObject

_HANDLED = ("item", "surface", "door", "button")
# Finding what blocks a way searches the whole floor, so only this many get a cause.
_MOST_EXPLAINED = 40
_AROUND = np.ones((3, 3))


class Unreachable(NamedTuple):
    name: str
    kind: str
    floor: str
    reason: str


class _Ground:
    """The part of a floor that the robot gets to from where it starts, or leaves an elevator."""

    def __init__(self, scene: Scene, gone: list[Thing]) -> None:
        self.scene, self.floor = scene, scene.belief.floor
        self._gone, self.space = gone, free_space(scene.without(*gone))
        space, start = self.space, scene.belief.pose.xy
        parts, _ = scipy.ndimage.label(space.field >= space.passing_room, _AROUND)
        block, centres = space.grid.window(start, space.length / 2)
        near = scene.floor.lines_clear(centres, start, scene.floor.walls, scene.floor.keepout)
        self.walkable: Mask = np.isin(parts, parts[block][near & (parts[block] > 0)])
        # With room to turn all the way, one route into such a part proves all of it.
        self._roomy, _ = scipy.ndimage.label(space.field >= space.turning_room, _AROUND)
        self._proven = {int(self._roomy[space.grid.index(start)])}

    def arrivals(self, name: str) -> Iterator[Scene]:
        """The robot at a room or a thing: first a likely pose, then the end of a real route."""
        for stands in self._stands(name):
            cells = self.space.grid.index(stands.points)
            if not self.walkable[cells].any():
                continue
            if (sure := np.isin(self._roomy[cells], list(self._proven - {0}))).any():
                best = np.argmin(np.where(sure, stands.detours, np.inf))
                x, y = stands.points[best]
                yaw = 0.0 if stands.facing is None else bearing((x, y), stands.facing[best])
                yield self.scene.with_pose(Pose(x, y, yaw))
            if route := find_route(self.space, self.scene.belief.pose, [stands]):
                self._proven.add(int(self._roomy[self.space.grid.index(route[-1].xy)]))
                yield self.scene.with_pose(route[-1])
                return

    def rides(self, lift: Thing, floors: list[str]) -> Iterator["_Ground"]:
        for floor in floors:
            call = Call(CallElevator(), {"elevator_id": lift.name, "target_floor": floor})
            with suppress(InfeasibleError):
                arrived = call.skill.rehearse(call, self.scene.without(*self._gone))[1].belief
                yield _Ground(self.scene.with_pose(arrived.pose, floor), self._gone)

    def obstruction(self, name: str) -> str:
        cleared = self.scene.without(*(thing for thing in self._gone if thing.name != name))
        return str(no_route(name, cleared, frozenset()))

    def _stands(self, name: str) -> Iterator[Stands]:
        if room := self.scene.site.rooms.get(name):
            return room_stands(self.space, room)
        return thing_stands(self.space, self.scene, self.scene.things[name], None)


class Survey:
    """Doors count as open, and whatever the robot can lift or push as out of the way."""

    def __init__(self, scene: Scene) -> None:
        things = scene.belief.things
        self._scene = scene = scene.with_things(
            *(replace(thing, state="open") for thing in things if thing.kind == "door"),
            *(replace(thing, at="", position=None) for thing in things if thing.at == ROBOT),
        )
        gone = [thing for thing in scene.belief.things if _movable(thing, scene)]
        self._grounds, self._explained = [_Ground(scene, gone)], 0
        lifts = [thing for thing in things if thing.kind == "elevator" and thing.position]
        landed = set()
        for ground in self._grounds:
            for lift in (lift for lift in lifts if ground.floor in lift.floors):
                floors = [f for f in lift.floors if f != ground.floor and (lift, f) not in landed]
                for other in ground.rides(lift, floors):
                    landed |= {(lift, ground.floor), (lift, other.floor)}
                    self._grounds.append(other)

    def unreachable(self) -> list[Unreachable]:
        """A keepout room, or a thing whose whereabouts are unknown, is not listed."""
        scene, found = self._scene, []
        if not self._grounds[0].walkable.any():
            reason = "the robot starts in a keepout zone, or with no room to move"
            return [Unreachable(ROBOT, ROBOT, scene.belief.floor, reason)]
        places = [(r.name, r.floor, ()) for r in scene.site.rooms.values() if not r.keepout]
        placed = [(t.name, t.floor, t.floors) for t in scene.belief.things if t.position]
        for name, floor, floors in (*places, *placed):
            if why := self._why_not(name, (floor, *floors)):
                found.append(Unreachable(name, scene.kinds[name], floor, why))
        return found

    def cut_off(self, floor: str) -> Mask:
        """The floor's free cells that the robot's body cannot come to."""
        level, profile = self._scene.site.floors[floor], self._scene.site.profile
        walkable = np.zeros_like(level.walls)
        for ground in self._grounds:
            if ground.floor == floor:
                walkable |= ground.walkable
        free = ~(level.walls | level.rim | level.keepout)
        if not walkable.any():
            return free
        # Growing through free cells alone keeps the body's width from passing through a thin wall.
        steps = round((profile.turn_radius + 0.1) / level.grid.resolution)
        covered = scipy.ndimage.binary_dilation(walkable, _AROUND, max(steps, 1), mask=free)
        return np.asarray(free & ~covered)

    def _why_not(self, name: str, floors: tuple[str, ...]) -> str | None:
        scene, thing = self._scene, self._scene.things.get(name)
        grounds = [ground for ground in self._grounds if ground.floor in floors]
        if not grounds:
            return f"no route to {name}: no elevator takes the robot to the floor '{floors[0]}'"
        reason = None
        for there in (there for ground in grounds for there in ground.arrivals(name)):
            if not (thing and thing.kind in _HANDLED):
                return None
            if not (reason := out_of_reach(there, thing)):
                return too_high(scene, name, thing.top) if thing.kind == "surface" else None
        level = scene.site.floors[floors[0]]
        if thing and not thing.at and level.walls[level.grid.index(thing.centre.xy)]:
            advice = "; if that is furniture, put a surface under it" * (thing.kind == "item")
            return f"{name} is where the map has a wall or unknown space{advice}"
        if reason:
            return reason
        self._explained += 1
        brief = self._explained > _MOST_EXPLAINED
        return f"no route to {name}" if brief else grounds[0].obstruction(name)


def _movable(thing: Thing, scene: Scene) -> bool:
    if thing.kind == "item":
        return not thing.at and not too_heavy(scene, thing)
    push = Call(PushObject(), {"object_id": thing.name})
    return thing.kind == "obstacle" and not push.skill.over_limit(push, scene)
