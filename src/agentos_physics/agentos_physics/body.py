"""The walking robot in a world. The gate's rollouts and the simulated robot both drive this."""

from collections.abc import Callable
from contextlib import closing

from agentos_core.geometry import Pose
from agentos_core.robot import Command, Follow, Grasp, Report
from agentos_core.skill import InfeasibleError
from agentos_physics import arm
from agentos_physics.follower import Follower
from agentos_physics.gait import TICK, Trot
from agentos_physics.world import World

WATCH_PERIOD = 0.1
_TICKS_A_WATCH = round(WATCH_PERIOD / TICK)
_SETTLE_S = 0.3

Watch = Callable[[tuple[Pose, ...]], Report | None]
"""Called every WATCH_PERIOD with the route still ahead; a report ends the command."""


class Body:
    def __init__(self, world: World, watch: Watch) -> None:
        self.world = world
        self._watch = watch
        self._ticks = 0
        self._trail: list[Pose] = []
        self._interruption: Report | None = None
        self._collisions_before = 0

    def execute(self, command: Command) -> Report:
        """Run a command to its end, or to the first contact, fall or interruption."""
        self._trail, self._interruption = [self.world.pose], None
        self._collisions_before = len(self.world.collisions)
        if self.world.fallen:
            return Report("failed", "the robot has fallen")
        try:
            if isinstance(command, Follow):
                self._walk(command)
            elif isinstance(command, Grasp):
                self._stand_through(arm.grasp(self.world, command.item))
            else:
                self._stand_through(arm.release(self.world, command))
        except InfeasibleError as error:
            self._interrupt(Report("failed", str(error)))
        ending = self._interruption or Report("ok")
        return Report(ending.status, ending.message, (*self._trail, self.world.pose))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            self._tick(self.world.standing)

    def _walk(self, command: Follow) -> None:
        if len(command.route) < 2:
            return
        world = self.world
        follower = Follower(command.route, command.speed, world.profile.turn_rate)
        trot = Trot(world.robot, world.weight)
        allowed = follower.time_allowed
        deadline = world.time + allowed
        while not self._interruption and (twist := follower.steer(world.pose)):
            self._tick(trot.step(twist, world.twist), follower)
            if world.time > deadline:
                self._interrupt(Report("failed", f"not there after {allowed:.0f} s of walking"))
        while (twist := follower.brake()) or trot.stepping:
            self._tick(trot.step(twist, world.twist))
        self.wait(_SETTLE_S)

    def _stand_through(self, motion: arm.Ticks) -> None:
        with closing(motion):
            for _ in motion:
                self._tick(self.world.standing)
                if self._interruption:
                    return

    def _tick(self, targets: list[float], follower: Follower | None = None) -> None:
        world = self.world
        world.tick(targets)
        if len(world.collisions) > self._collisions_before:
            self._interrupt(Report("failed", str(world.collisions[self._collisions_before])))
        self._ticks += 1
        if self._ticks % _TICKS_A_WATCH == 0:
            pose = world.pose
            self._trail.append(pose)
            if world.fallen:
                self._interrupt(Report("failed", f"the robot fell at ({pose.x:.2f}, {pose.y:.2f})"))
            self._interrupt(self._watch(follower.remaining(pose) if follower else ()))

    def _interrupt(self, report: Report | None) -> None:
        self._interruption = self._interruption or report
