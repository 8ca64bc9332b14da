"""The robot's reflex toward people who walk: halt short of them, wait, and go on."""

import math
from collections.abc import Iterable

from agentos_core.geometry import Pose, rectangle
from agentos_core.thing import Thing
from agentos_sim.life.presence import Presence
from agentos_sim.life.walker import Walker

PATIENCE_S = 15.0
_CLEAR_FOR_S, _FORESIGHT_S = 1.0, 1.0
_SHORT_OF_THEM = 0.3
_SWAY = 0.02


class Yielding:
    """For one walk."""

    def __init__(self) -> None:
        self.waits_for = ""
        self._since = self._until = -math.inf

    def out_of_patience(self, name: str, now: float) -> bool:
        """`name` is whoever is in the way now, if anyone is."""
        if name:
            self._since = self._since if self.waits_for else now
            self.waits_for, self._until = name, now + _CLEAR_FOR_S
        elif now >= self._until:
            self.waits_for = ""
        return bool(name) and now - self._since >= PATIENCE_S


def in_the_way(
    robot: Presence, people: Iterable[tuple[Walker, Thing, bool]], bulk: float = 0.0
) -> str:
    """Who is in or entering the stretch just ahead. Each comes with whether they stand for it.

    `bulk` is how much a pushed box adds to the body.
    """
    stretch, kept = robot.stopping_distance + _SHORT_OF_THEM, robot.site.contracts.person_distance
    for walker, person, standing in people:
        least = bulk + kept + _SWAY * (not standing)
        for x, y in (walker.xy,) if standing else (walker.xy, walker.heading_for(_FORESIGHT_S)):
            if not robot.within(stretch + least + walker.radius, (x, y)):
                continue
            gap = robot.gap((x, y), stretch)
            # Someone who is beside the robot or behind it comes no nearer for its walking on.
            if gap >= min(least + walker.radius, robot.gap((x, y)) - _SWAY):
                continue
            if gap < least + min(person.size.xy) / 2:
                return walker.name
            footprint = rectangle(Pose(x, y, person.yaw), *person.size.xy)
            lane = (
                rectangle(pose, length, width) for pose, length, width, _ in robot.lane(stretch)
            )
            if any(box.distance(footprint) < least for box in lane):
                return walker.name
    return ""
