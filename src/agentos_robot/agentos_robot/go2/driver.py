"""The driver's rules: when a velocity reaches the robot, and when the robot is stopped."""

import math

from agentos_core.stopping import Halt, Latch
from agentos_physics.gait import TICK, Twist
from agentos_robot.go2.posture import Stance
from agentos_robot.go2.sport import Sport
from agentos_robot.go2.vitals import FALLEN, Vitals
from agentos_robot.go2.wire import Health, Setup, Stand, Velocity
from agentos_robot.velocity import HALT_AFTER_S, LATCH_AFTER_S, NOT_A_NUMBER, Lateness, limited


class Driver:
    def __init__(self, setup: Setup, sport: Sport, latch: Latch) -> None:
        self._setup, self._sport, self._latch = setup, sport, latch
        self.vitals = Vitals(setup.least_battery)
        self._stance = Stance(sport.client, self.vitals)
        self.guard_heard_at = -math.inf
        self._wanted: Twist | None = None
        self._wanted_at = self._moved_at = -math.inf
        self._lateness = Lateness()
        self._moving, self._fault, self._halt = False, "", latch.in_force

    def take(self, command: Velocity | Stand) -> None:
        if isinstance(command, Stand):
            self._wanted = None
            self._stance.command(command.up)
        elif command.twist is None:
            self._wanted = None
        else:
            self._wanted = limited(command.twist, self._setup.speed, self._setup.turn_rate)
            self._wanted_at = command.time
            if self._wanted is None:
                self._latch.stop(NOT_A_NUMBER)

    def tick(self, now: float) -> None:
        unguarded = now - self.guard_heard_at > HALT_AFTER_S
        self._fault = (
            self.vitals.fault(now)
            or "the Go2's sport service does not answer" * (not self._sport.reached)
            or "the guard does not answer" * unguarded
        )
        cause = self._cause_to_latch(now)
        halt = self._latch.in_force or cause
        if halt:
            self._stance.abandon()
            # What was wanted before a stop is not taken up after it.
            self._wanted = None
        self._stance.tick(now)
        fit = not self._problem and self._stance.posture == "ready"
        if self._wanted and fit and now - self._wanted_at <= HALT_AFTER_S:
            if now - self._moved_at >= 0.75 * TICK:
                self._moving, self._moved_at = True, now
                self._sport.move(self._wanted)
        elif self._moving or (halt and not self._halt):
            self._moving = False
            self._sport.stop()
        if cause:
            self._latch.stop(cause)
        self._halt = halt

    def end(self, why: str) -> None:
        """A stop is kept for the next start only if the robot was under way."""
        if self._wanted or self._moving:
            self._sport.stop()
            self._latch.stop(Halt(why, by_person=False))
        self._sport.await_stop(LATCH_AFTER_S)

    def health(self, now: float) -> Health:
        vitals, stance = self.vitals, self._stance
        body = (
            vitals.weakness,
            vitals.upright,
            vitals.fallen,
            vitals.battery,
            vitals.volts,
            vitals.joints,
        )
        return Health(now, self._fault, stance.posture, stance.commands, *body)

    @property
    def _problem(self) -> str:
        return self._fault or self.vitals.weakness

    def _cause_to_latch(self, now: float) -> Halt | None:
        if self.vitals.remote_in_use:
            return Halt("the handheld remote was used", by_person=True)
        if self.vitals.fallen:
            return Halt(FALLEN, by_person=False)
        if halt := self._lateness.halt(self._problem if self._wanted else "", now):
            return halt
        if self._wanted and now - self._wanted_at > LATCH_AFTER_S:
            return Halt("the driver's velocity commands stopped coming", by_person=False)
        return None
