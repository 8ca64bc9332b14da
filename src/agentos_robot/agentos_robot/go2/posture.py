"""Standing up and lying down, on a person's command."""

import math
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from agentos_robot.go2.vitals import Vitals
from agentos_robot.go2.wire import Posture

_RISE_LIMIT_S, _SETTLE_S = 6.0, 0.5
# After StandUp the robot ignores Move for up to this long, and its state does not show it.
_DEAF_S = 10.0
Steps = Generator[None, float, None]


class Stance:
    """The calls may take seconds to be answered, so the robot's height says how they went."""

    def __init__(self, client: Any, vitals: Vitals) -> None:
        self._client, self._vitals = client, vitals
        self._caller = ThreadPoolExecutor(1, "posture")
        self._steps: Steps | None = None
        self.posture: Posture = "resting"
        self.commands = 0

    def command(self, up: bool) -> None:
        self.abandon()
        self.posture, self._steps = "rising", self._rise() if up else self._lie_down()
        next(self._steps)

    def abandon(self) -> None:
        if self._steps:
            self.posture, self._steps = "resting", None
            self.commands += 1

    def tick(self, now: float) -> None:
        if self.posture == "ready" and not self._vitals.upright:
            self.posture = "resting"
        if self._steps:
            try:
                self._steps.send(now)
            except StopIteration:
                self._steps = None
                self.commands += 1

    def _rise(self) -> Steps:
        yield
        was_lying = not self._vitals.upright
        if was_lying:
            self._caller.submit(self._client.StandUp)
            yield from _wait(_RISE_LIMIT_S, lambda: self._vitals.upright)
            yield from _wait(2 * _SETTLE_S)
        if self._vitals.upright:
            # StandUp leaves the joints locked.
            self._caller.submit(self._client.BalanceStand)
            yield from _wait(_DEAF_S if was_lying else _SETTLE_S)
        self.posture = "ready" if self._vitals.upright else "resting"

    def _lie_down(self) -> Steps:
        yield
        self._caller.submit(self._client.StandDown)
        yield from _wait(_RISE_LIMIT_S, lambda: not self._vitals.upright)
        self.posture = "resting"


def _wait(seconds: float, until: Callable[[], bool] = bool) -> Steps:
    end = math.inf
    while not until() and (now := (yield)) < end:
        end = min(end, now + seconds)
