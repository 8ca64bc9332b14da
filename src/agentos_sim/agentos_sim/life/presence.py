"""The robot, as the people around it see it for one moment."""

import itertools
import math
from dataclasses import dataclass, field
from functools import cached_property

import shapely

from agentos_core.geometry import Pose, rectangle, swept_area
from agentos_core.scene import Site


@dataclass
class Presence:
    site: Site
    floor: str
    pose: Pose
    ahead: tuple[Pose, ...] = ()
    """The rest of its route, from where it is; empty unless it is walking or waiting to."""
    speed: float = 0.0
    """The most that it makes near people."""
    waits_for: str = ""
    _lanes: dict[float, shapely.Geometry] = field(default_factory=dict)

    @cached_property
    def body(self) -> shapely.Polygon:
        return rectangle(self.pose, self.site.profile.length, self.site.profile.width)

    @property
    def stopping_distance(self) -> float:
        """Generous: it takes a moment to notice, and another for the body to follow."""
        return 0.2 + self.speed

    def within(self, metres: float, point: tuple[float, float]) -> bool:
        """False if the point is certainly farther from the body. It costs next to nothing."""
        return math.dist(point, self.pose.xy) < metres + self.site.profile.turn_radius

    def lane(self, metres: float) -> shapely.Geometry:
        """The floor that the body covers over this much more of its route."""
        if len(self.ahead) < 2:
            return self.body
        if metres not in self._lanes:
            profile = self.site.profile
            self._lanes[metres] = swept_area(
                _cut(self.ahead, metres), profile.length, profile.width
            )
        return self._lanes[metres]


def _cut(route: tuple[Pose, ...], metres: float) -> tuple[Pose, ...]:
    for count, (start, end) in enumerate(itertools.pairwise(route), 1):
        length = math.dist(start.xy, end.xy)
        if length > metres:
            x, y = (a + (b - a) * metres / length for a, b in zip(start.xy, end.xy, strict=True))
            return (*route[:count], Pose(x, y, end.yaw))
        metres -= length
    return route
