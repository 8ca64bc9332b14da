"""The stand-in's body: MuJoCo's Go2, which obeys the sport service as the real one is said to."""

import math
from typing import Literal

from agentos_core.geometry import clamp
from agentos_physics.gait import TICK, Twist
from agentos_physics.world import World

Mode = Literal["lying", "locked", "balancing", "limp"]
MOVE_HOLDS_S, DEAF_S = 1.0, 4.0
_LYING_CROUCH, _RISING_SPEED = 0.13, 0.15
_FASTEST = Twist(2.5, 1.0, 4.0)
_ACCELERATION = Twist(2.0, 2.0, 6.0)


class SportBody:
    """Its times are the world's."""

    def __init__(self, world: World, *, standing: bool) -> None:
        self.world = world
        self.mode: Mode = "balancing" if standing else "lying"
        self._gait = world.gait()
        self._wanted, self._twist = Twist(), Twist()
        self._wanted_until = self._deaf_until = -math.inf
        while not standing and world.crouched < _LYING_CROUCH - 1e-6:
            self.tick()

    @property
    def stepping(self) -> bool:
        return self._gait.stepping

    def move(self, twist: Twist) -> None:
        """Nothing is checked, as on the robot. A zero velocity marks time."""
        if self.mode != "balancing" or self.world.time < self._deaf_until:
            return
        if not all(map(math.isfinite, twist)):
            self.damp()
            return
        self._wanted = Twist(*map(clamp, twist, _FASTEST))
        self._wanted_until = self.world.time + MOVE_HOLDS_S

    def stop_move(self) -> None:
        self._wanted_until = -math.inf

    def stand_up(self) -> None:
        self._rest("locked")
        self._deaf_until = self.world.time + DEAF_S

    def balance_stand(self) -> None:
        if self.mode == "locked":
            self.mode = "balancing"

    def stand_down(self) -> None:
        self._rest("lying")

    def damp(self) -> None:
        self._rest("limp")

    def tick(self) -> None:
        world = self.world
        moving = world.time < self._wanted_until
        changes = zip(self._twist, self._wanted if moving else Twist(), _ACCELERATION, strict=True)
        self._twist = Twist(*(now + clamp(aim - now, rate * TICK) for now, aim, rate in changes))
        if moving and not self.stepping:
            self._gait = world.gait()
        if moving or any(self._twist) or self.stepping:
            walking = moving or any(self._twist)
            world.tick(self._gait.step(self._twist if walking else None, world.twist))
            return
        depth = _LYING_CROUCH if self.mode in ("lying", "limp") else 0.0
        step = math.inf if self.mode == "limp" else _RISING_SPEED * TICK
        if depth != world.crouched:
            world.crouch(world.crouched + clamp(depth - world.crouched, step))
        world.tick(world.resting)

    def _rest(self, mode: Mode) -> None:
        self.mode = mode
        self.stop_move()
