"""Which contacts are collisions."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agentos_physics.model import FOOT, GROUND, THING, TRUNK, WALL

_THE_ROBOT = "the robot"
# Touching the same thing again within this time is the same collision.
_SAME_COLLISION_S = 0.5


@dataclass(frozen=True)
class Collision:
    time: float
    part: str
    other: str
    position: tuple[float, float]

    def __str__(self) -> str:
        x, y = self.position
        return f"{self.part} hit {self.other} at ({x:.2f}, {y:.2f})"


class Intent(NamedTuple):
    """The item in the arm, what that may touch, and what the body may touch."""

    handled: str
    allowed: str
    pushed: str


class ContactRules:
    def __init__(self, model: Any) -> None:
        names = [model.geom(geom).name for geom in range(model.ngeom)]
        own = (model.body_rootid[model.geom_bodyid] == TRUNK).tolist()
        self._labels = [
            _THE_ROBOT if mine else name.removeprefix(THING) or WALL
            for mine, name in zip(own, names, strict=True)
        ]
        ground = model.geom(GROUND).id
        feet = [geom for geom, name in enumerate(names) if name.startswith(FOOT)]
        self._steps = {pair for foot in feet for pair in ((ground, foot), (foot, ground))}
        self._last_touch: dict[tuple[str, str], float] = {}

    def collisions(
        self, contacts: Iterable[Sequence[int]], intent: Intent, time: float
    ) -> Iterator[tuple[str, str]]:
        """Of pairs of geoms, the new and unintended ones: what hit, and what it hit."""
        for first, second in contacts:
            if (first, second) not in self._steps and (hit := self._hit(first, second, intent)):
                if time - self._last_touch.get(hit, -math.inf) > _SAME_COLLISION_S:
                    yield hit
                self._last_touch[hit] = time

    def _hit(self, first: int, second: int, intent: Intent) -> tuple[str, str] | None:
        one, other = self._labels[first], self._labels[second]
        for label, touched in ((one, other), (other, one)):
            if label == _THE_ROBOT:
                part, intended = label, touched == intent.pushed
            elif label == intent.handled:
                part, intended = f"the carried {label}", touched == intent.allowed
            elif label == intent.pushed:
                # It slides over the ground, and may scrape along a wall.
                part, intended = f"the pushed {label}", touched in (GROUND, WALL, _THE_ROBOT)
            else:
                continue
            if not intended:
                return part, touched
        return None
