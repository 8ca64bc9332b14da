"""The people who walk in a world, and when they stand still for the robot."""

import math
from collections.abc import Collection
from dataclasses import replace

from agentos_core.conditions import ROBOT_NEAR
from agentos_core.geometry import Pose
from agentos_core.robot import Ask, Command, Follow, Grasp, Release
from agentos_core.scene import Scene
from agentos_core.scene_schema import Point
from agentos_core.space import Obstacle
from agentos_core.spots import handed
from agentos_core.thing import Thing
from agentos_physics.model import yaw_quaternion
from agentos_physics.world import World
from agentos_sim.life.presence import Presence
from agentos_sim.life.walker import Walker
from agentos_sim.life.ways import Stop, Ways
from agentos_sim.script import Habits, Place
from agentos_sim.truth import Truth

_LINGER_S, _CLEARING_A_DOORWAY_S = 5.0, 2.0
_BESIDE_THE_SHOULDER = 0.04


class Crowd:
    def __init__(self, world: World, truth: Truth) -> None:
        self._world, self._scene, self._names = world, world.scene(), truth.walkers
        self._ways: dict[tuple[str, float], Ways] = {}
        self._held: dict[str, list[Thing]] = {}
        people = (self._scene.things[name] for name in self._names)
        self.walkers = {
            p.name: Walker(p, truth.habits.get(p.name, Habits()), self._ways_for(p), self._locate)
            for p in people
            if p.position
        }
        self.standing: set[str] = set()
        """Those who stand still for the robot."""
        self.addressed = ""
        self._heeds_from = self._forgotten_at = self._rested_at = math.inf
        self._time = world.time
        self.refresh()

    def begin(self, command: Command) -> None:
        now, walking = self._world.time, isinstance(command, Follow)
        self.refresh()
        self._rested_at = math.inf if walking else min(self._rested_at, now)
        name = _addressee(command, self._scene)
        if name in self.walkers or walking:
            if name != self.addressed or now >= self._forgotten_at:
                self.addressed, self._heeds_from = name, math.inf
            self._forgotten_at = math.inf
        if isinstance(command, Ask) and command.goal and name == self.addressed:
            # Their round must not move them while the favour does.
            self._heeds_from = now

    def end(self) -> None:
        self._forgotten_at = min(self._forgotten_at, self._world.time + _LINGER_S)

    def refresh(self) -> None:
        """Take in whatever the robot or an event has changed."""
        self._scene = scene = self._world.scene()
        for name, walker in self.walkers.items():
            walker.reconsider(self._ways_for(scene.things[name]), scene.things[name].centre.xy)
            self._held[name] = [thing for thing in scene.belief.things if thing.at == name]

    def advance(self, robot: Presence, in_view: Collection[str], working: float | None) -> None:
        """`working` is how much farther than its arm the robot's work reaches, if it is at any."""
        now, everyone = self._world.time, list(self.walkers.values())
        seconds, self._time = now - self._time, now
        self.standing.clear()
        for walker in everyone:
            before, here = walker.xy, robot if walker.floor == robot.floor else None
            if here and self._stands_still(walker, here, walker.name in in_view, working):
                self.standing.add(walker.name)
            elif walker.advance(now, seconds, here, everyone):
                self._show(walker, before)

    def _stands_still(
        self, walker: Walker, robot: Presence, in_view: bool, working: float | None
    ) -> bool:
        now = self._time
        close = robot.within(ROBOT_NEAR + walker.radius + (working or 0.0), walker.xy)
        if walker.name == self.addressed and now < self._forgotten_at:
            if in_view:
                passing = walker.under_way and not close and walker.ways.is_narrow(walker.xy)
                self._heeds_from = min(self._heeds_from, now + _CLEARING_A_DOORWAY_S * passing)
            if now >= self._heeds_from:
                return True
        at_rest = working is not None or (in_view and 0 <= now - self._rested_at < _LINGER_S)
        return close and at_rest and not walker.ways.in_a_doorway(walker.xy)

    def _show(self, walker: Walker, before: Point) -> None:
        world, (x, y), person = self._world, walker.xy, self._scene.things[walker.name]
        position = person.centre._replace(x=x, y=y)
        world.shift(walker.name, position)
        for item in self._held[walker.name]:
            ahead = 2 * x - before[0], 2 * y - before[1]
            there = handed(item, replace(person, position=position), ahead)
            if item.name in world.holders:
                world.steer(item.name, there.centre, yaw_quaternion(item.yaw))
            else:
                world.shift(item.name, there.centre)

    def _locate(self, place: Place, floor: str) -> Stop | None:
        if not isinstance(place, str):
            return place
        if room := self._scene.site.rooms.get(place):
            return room
        thing = self._world.scene().things[place]
        return thing if thing.is_on(floor) else None

    def _ways_for(self, person: Thing) -> Ways:
        scene, key = self._scene, (person.floor, min(person.size.xy) / 2 + _BESIDE_THE_SHOULDER)
        if person.floor != scene.belief.floor:
            scene = scene.with_pose(scene.belief.pose, person.floor)
        fixed = (thing for thing in scene.solids if not thing.at and thing.name not in self._names)
        obstacles = tuple(map(_outline, fixed))
        if key not in self._ways or self._ways[key].obstacles != obstacles:
            self._ways[key] = Ways(scene, obstacles, key[1])
        return self._ways[key]


def _outline(thing: Thing) -> Obstacle:
    """Rounded, so that a thing that settles by a hair changes nobody's way."""
    x, y, _ = thing.centre
    return Pose(round(x, 2), round(y, 2), round(thing.yaw, 2)), *thing.size.xy, 0.0


def _addressee(command: Command, scene: Scene) -> str:
    if isinstance(command, Ask):
        return command.person
    if not isinstance(command, Follow | Grasp | Release):
        return ""
    thing = scene.things.get(command.item if isinstance(command, Grasp) else command.target)
    return scene.anchor(thing).name if thing else ""
