"""The robot, as the people around it see it for one moment."""

import itertools
import math
from dataclasses import dataclass, field

from agentos_core.geometry import Pose, wrap
from agentos_core.scene import Site
from agentos_core.scene_schema import Point
from agentos_core.space import Obstacle

_TURN_A_BOX = 0.2


@dataclass
class Presence:
    """Its distances are plain arithmetic: they are asked for many times a simulated second."""

    site: Site
    floor: str
    pose: Pose
    ahead: tuple[Pose, ...] = ()
    """The rest of its route, from where it is; empty unless it is walking or waiting to."""
    speed: float = 0.0
    """The most that it makes near people."""
    waits_for: str = ""
    _boxes: dict[float, list[tuple[Pose, float]]] = field(default_factory=dict)

    @property
    def stopping_distance(self) -> float:
        """Generous: it takes a moment to notice, and another for the body to follow."""
        return 0.2 + self.speed

    def within(self, metres: float, point: Point) -> bool:
        """False if the point is certainly farther than that from the body."""
        return math.dist(point, self.pose.xy) < metres + self.site.profile.turn_radius

    def gap(self, point: Point, metres: float = 0.0) -> float:
        """From a point to the floor that the body covers over this much more of its route."""
        half_width, least = self.site.profile.width / 2, math.inf
        for (x, y, yaw), length in self._cover(metres):
            east, north, cos, sin = point[0] - x, point[1] - y, math.cos(yaw), math.sin(yaw)
            along, across = abs(cos * east + sin * north), abs(cos * north - sin * east)
            least = min(least, math.hypot(max(along - length / 2, 0), max(across - half_width, 0)))
        return least

    def lane(self, metres: float, margin: float = 0.0) -> list[Obstacle]:
        """That floor itself, with a margin."""
        return [(pose, size, self.site.profile.width, margin) for pose, size in self._cover(metres)]

    def rough_lane(self, metres: float, margin: float) -> list[Obstacle]:
        """The same in fewer pieces: each turn takes up its whole circle."""
        pieces: list[Obstacle] = []
        for _, group in itertools.groupby(self.lane(metres, margin), lambda box: box[0].xy):
            first, *turned = group
            circle = first[0], 0.0, 0.0, margin + self.site.profile.turn_radius
            pieces.append(circle if turned else first)
        return pieces

    def _cover(self, metres: float) -> list[tuple[Pose, float]]:
        """The middle and the length of boxes as wide as the body."""
        if metres in self._boxes:
            return self._boxes[metres]
        length, left = self.site.profile.length, metres
        boxes = self._boxes[metres] = [(self.pose, length)]
        for start, end in itertools.pairwise(self.ahead):
            if left <= 0:
                break
            turn = wrap(end.yaw - start.yaw)
            for count in range(1, int(abs(turn) / _TURN_A_BOX) + 1):
                yaw = start.yaw + math.copysign(count * _TURN_A_BOX, turn)
                boxes.append((Pose(start.x, start.y, yaw), length))
            course = math.atan2(end.y - start.y, end.x - start.x)
            walked = min(math.dist(start.xy, end.xy), left)
            leg = Pose(start.x, start.y, course)
            if abs(math.sin(course - end.yaw)) < _TURN_A_BOX:
                boxes.append((leg.then(Pose(walked / 2, 0, 0)), length + walked))
            else:  # a step sideways
                steps = (leg.then(Pose(walked * share / 4, 0, 0)) for share in range(5))
                boxes += [(step._replace(yaw=end.yaw), length) for step in steps]
            left -= walked
        return boxes
