"""Motions that are made while the robot stands still."""

from collections.abc import Generator

from agentos_physics.gait import TICK

Ticks = Generator[None, None, None]
"""A motion that yields once for each tick that should pass."""


def pause(seconds: float) -> Ticks:
    for _ in range(round(seconds / TICK)):
        yield


def shares(seconds: float) -> list[float]:
    """For each tick of a motion that takes this long, the share of it that is then done."""
    count = max(1, round(seconds / TICK))
    return [(tick + 1) / count for tick in range(count)]
