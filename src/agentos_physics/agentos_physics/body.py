"""The robot in a world. The gate's rollouts and the simulated robot both drive this."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import closing

from agentos_core.geometry import Pose, rotate, route_length
from agentos_core.robot import Ask, Command, Follow, Grasp, Operate, Release, Report
from agentos_core.skill import InfeasibleError, require
from agentos_core.thing import Thing
from agentos_physics import arm
from agentos_physics.chassis import Gait
from agentos_physics.follower import Follower
from agentos_physics.gait import TICK, Twist
from agentos_physics.operations import operate
from agentos_physics.people import ask
from agentos_physics.pushing import Push
from agentos_physics.ticks import Ticks
from agentos_physics.world import World

WATCH_PERIOD = 0.1
_TICKS_A_WATCH = round(WATCH_PERIOD / TICK)
_SETTLE_S = 0.3
_FARTHEST_START = 0.25
_SLOWING_S = 0.6

Watch = Callable[[tuple[Pose, ...]], Report | None]
"""Called every WATCH_PERIOD with the route still ahead; a report ends the command."""


class Body:
    """`helpers` are the people who do what they are asked; by default, everyone."""

    def __init__(self, world: World, watch: Watch, helpers: Container[str] | None = None) -> None:
        self.world = world
        self.misbehaviour: Callable[[Twist], Twist] | None = None
        """What a faulty drive makes of each velocity that it is given."""
        self.giving_way = False
        """While this is set, a walk halts. It then goes on along the same route."""
        self.passers: Mapping[str, tuple[tuple[float, float], float]] = {}
        """The people who do not keep to one place: where each is now, and their pace."""
        self._watch, self._helpers = watch, helpers
        self._ticks = 0
        self._trail: list[Pose] = []
        self._interruption: Report | None = None
        self._collisions_before = 0

    def execute(self, command: Command) -> Report:
        """Run a command to its end, or to the first contact, fall or interruption."""
        world = self.world
        self._trail, self._interruption = [world.pose], None
        self._collisions_before = len(world.collisions)
        if world.fallen:
            return Report("failed", "the robot has fallen")
        try:
            if isinstance(command, Follow):
                self._follow(command)
            else:
                self._stand_through(self._motion(command))
        except InfeasibleError as error:
            self._interrupt(Report("failed", str(error)))
        while world.behind:
            self._tick(world.resting)
        if world.pushed:
            scene = world.scene()
            if scene.body.distance(scene.things[world.pushed].footprint) > 0.05:
                world.pushed = ""
        ending = self._interruption or Report("ok")
        return Report(ending.status, ending.message, (*self._trail, world.pose))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            self._tick(self.world.resting)

    def _motion(self, command: Grasp | Release | Operate | Ask) -> Ticks:
        if isinstance(command, Grasp):
            return arm.grasp(self.world, command.item)
        if isinstance(command, Release):
            return arm.release(self.world, command)
        if isinstance(command, Operate):
            return operate(self.world, command)
        return ask(self.world, command, self._helpers)

    def _follow(self, command: Follow) -> None:
        world, route = self.world, command.route
        if len(route) < 2:
            return
        if command.floor != world.floor or math.dist(route[0].xy, world.pose.xy) > _FARTHEST_START:
            raise InfeasibleError("the route does not start where the robot is")
        require("the robot is sitting" if world.crouched else None)
        self._stand_through(arm.stow(world))
        if self._interruption:
            return
        if command.pushing:
            self._push(command)
        else:
            self._walk(route, command.speed)

    def _push(self, command: Follow) -> None:
        """Unless it was told to stop, the robot backs away, however the push went."""
        world, route = self.world, command.route
        if all(thing.name != command.target for thing in world.scene().present):
            raise InfeasibleError(f"there is no {command.target} here")
        world.pushed = command.target
        push = Push(world, route[0])
        self._walk(route[:2], command.speed, push)
        ending = self._interruption
        if ending and ending.status != "collided":
            return
        world.felt.add(command.target)
        self._interruption, self._collisions_before = None, len(world.collisions)
        here = world.pose._replace(yaw=route[1].yaw)
        x, y = rotate((-route_length(route[1:]), 0), here.yaw) + here.xy
        self._walk((here, Pose(float(x), float(y), here.yaw)), command.speed)
        self._interruption = ending or self._interruption
        require(push.problem)

    def _walk(self, route: tuple[Pose, ...], speed: float, push: Push | None = None) -> None:
        world, contracts = self.world, self.world.site.contracts
        follower, gait = Follower(route, speed, world.profile), world.gait()
        slow = min(speed, contracts.slow_speed)
        wary = contracts.slow_within + world.profile.turn_radius + follower.braking_distance(slow)
        people = [thing for thing in world.scene().present if thing.kind == "person"]
        zones = self._slow_zones(people, wary)
        follower.speed = slow
        allowed, began = follower.time_allowed, world.time
        while not self._interruption and not (push and push.problem):
            if self.giving_way:
                halted_at = world.time
                self._give_way(follower, gait)
                began += world.time - halted_at
                continue
            if self.passers and self._ticks % _TICKS_A_WATCH == 0:
                zones = self._slow_zones(people, wary)
            pose = world.pose
            here = pose.xy
            near = any(math.dist(here, place) < radius for place, radius in zones)
            follower.speed = slow if near else speed
            if not (twist := follower.steer(pose)):
                break
            twist = self.misbehaviour(twist) if self.misbehaviour else twist
            self._tick(gait.step(twist, world.twist), follower)
            if push and self._ticks % _TICKS_A_WATCH == 0:
                push.update()
                follower.shift = push.shift
            if world.time > began + allowed:
                self._interrupt(Report("failed", f"not there after {allowed:.0f} s of walking"))
        while (twist := follower.brake()) or gait.stepping:
            self._tick(gait.step(twist, world.twist))
        self.wait(_SETTLE_S)

    def _slow_zones(
        self, people: list[Thing], wary: float
    ) -> list[tuple[tuple[float, float], float]]:
        """Someone who walks comes nearer while the robot is still slowing down."""
        paces = (self.passers.get(person.name) or (person.centre.xy, 0.0) for person in people)
        return [
            (place, person.radius + wary + pace * _SLOWING_S)
            for person, (place, pace) in zip(people, paces, strict=True)
        ]

    def _give_way(self, follower: Follower, gait: Gait) -> None:
        world = self.world
        while self.giving_way and not self._interruption:
            stepping = (twist := follower.brake()) or gait.stepping
            self._tick(gait.step(twist, world.twist) if stepping else world.resting, follower)

    def _stand_through(self, motion: Ticks) -> None:
        with closing(motion):
            for _ in motion:
                self._tick(self.world.resting)
                if self._interruption:
                    return

    def _tick(self, targets: Sequence[float], follower: Follower | None = None) -> None:
        world = self.world
        world.tick(targets)
        if len(world.collisions) > self._collisions_before:
            self._interrupt(Report("collided", str(world.collisions[self._collisions_before])))
        self._ticks += 1
        if self._ticks % _TICKS_A_WATCH == 0:
            pose = world.pose
            self._trail.append(pose)
            if world.fallen:
                self._interrupt(Report("failed", f"the robot fell at ({pose.x:.2f}, {pose.y:.2f})"))
            self._interrupt(self._watch(follower.remaining(pose) if follower else ()))

    def _interrupt(self, report: Report | None) -> None:
        self._interruption = self._interruption or report
