"""One person who walks: from stop to stop, round the robot, and out of its way."""

import math
from collections import deque
from collections.abc import Callable, Sequence

from agentos_core.geometry import Pose
from agentos_core.scene_schema import Point
from agentos_core.space import Obstacle
from agentos_core.thing import Thing
from agentos_sim.life.presence import Presence
from agentos_sim.life.ways import Path, Stop, Traffic, Ways
from agentos_sim.script import Habits, Place

_BEYOND_THE_CONTRACT, _GRID_SLACK = 0.08, 0.03
_A_STRIDE, _LANE_SHUNNED, _LANE_LEFT = 0.3, 4.0, 10.0
_RETRY_S, _PASSING_S, _GIVE_UP_S = 1.0, 3.0, 20.0
_SEARCH_AGAIN_S = 4.0
_CELLS_A_METRE = 9


class Walker:
    """`locate` gives a stop as it now is, or None if it is nowhere on this person's floor."""

    def __init__(
        self, person: Thing, habits: Habits, ways: Ways, locate: Callable[[Place, str], Stop | None]
    ) -> None:
        self.name, self.floor, self.radius = person.name, person.floor, person.radius
        self.xy, self.pace, self.ways, self._locate = person.centre.xy, habits.pace, ways, locate
        self._stops: deque[Place] = deque(habits.walks or (self.xy,))
        self._pause = habits.pause
        self._path: deque[Point] = deque()
        self._arriving = False
        """Whether the path leads to the stop, and not only out of the way."""
        self._leave_at = 0.0 if habits.walks else math.inf
        self._retry_at, self._give_up_at, self._sheltered = 0.0, math.inf, False
        self._closest = math.inf
        """How near the robot was when the path was chosen."""
        self._failed: object = None
        self._letting_by: tuple[str, float] = "", 0.0

    @property
    def under_way(self) -> bool:
        return bool(self._path)

    def heading_for(self, seconds: float) -> Point:
        cells = round(seconds * self.pace * _CELLS_A_METRE)
        return self._path[min(cells, len(self._path) - 1)] if self._path else self.xy

    def send(self, place: Place) -> None:
        """Leave the round, walk there, and stay."""
        self._stops, self._leave_at = deque([place]), 0.0
        self._path.clear()

    def reconsider(self, ways: Ways, xy: Point) -> None:
        """After a door, a thing or this person has been moved by something else."""
        displaced = math.dist(xy, self.xy) > 1e-6
        if displaced or (ways is not self.ways and not ways.passable(self._path)):
            self._path.clear()
        self.ways, self.xy = ways, xy

    def advance(
        self, now: float, seconds: float, robot: Presence | None, others: Sequence["Walker"]
    ) -> bool:
        """Returns whether they moved. `robot` is None on another floor."""
        if now < self._letting_by[1]:
            return False
        if not self._path:
            asked_to_move = robot and robot.waits_for == self.name and self.ways.is_cramped(self.xy)
            if now >= self._retry_at and (now >= self._leave_at or asked_to_move):
                self._set_out(now, robot, [])
            return False
        step, passed = self._step(self.pace * seconds)
        if robot and self._gives_way(step, robot):
            return False
        if met := [other for other in others if self._would_bump(other, step, now)]:
            for other in met:
                other._letting_by = self.name, now + _PASSING_S
            self._set_out(now, robot, met)
            return False
        self.xy = step
        for _ in range(passed):
            self._path.popleft()
        if not self._path and self._arriving:
            self._arrive(now)
        return True

    def _step(self, metres: float) -> tuple[Point, int]:
        """Where that much more of the path ends, and how many of its points are passed."""
        here = self.xy
        for passed, point in enumerate(self._path):
            length = math.dist(here, point)
            if length > metres:
                (x, y), share = here, metres / length
                return (x + (point[0] - x) * share, y + (point[1] - y) * share), passed
            here, metres = point, metres - length
        return here, len(self._path)

    def _berth(self, robot: Presence) -> float:
        """Kept between this person's middle and the robot's body."""
        return self.radius + robot.site.contracts.person_distance + _BEYOND_THE_CONTRACT

    def _is_near(self, robot: Presence) -> bool:
        return robot.gap(self.xy) < self._berth(robot) + _A_STRIDE

    def _gives_way(self, step: Point, robot: Presence) -> bool:
        berth, stretch = self._berth(robot), robot.stopping_distance
        if not robot.within(berth + stretch, step):
            return False
        if robot.gap(step) < min(robot.gap(self.xy), min(berth, self._closest) - _GRID_SLACK):
            self._path.clear()
            return True
        if robot.waits_for or not robot.ahead:
            return False
        return robot.gap(step, stretch) < min(robot.gap(self.xy, stretch), berth)

    def _would_bump(self, other: "Walker", step: Point, now: float) -> bool:
        apart = math.dist(step, other.xy)
        if other is self or apart >= self.radius + other.radius or other.floor != self.floor:
            return False
        name, until = other._letting_by
        return apart < math.dist(self.xy, other.xy) and not (name == self.name and now < until)

    def _set_out(self, now: float, robot: Presence | None, met: Sequence["Walker"]) -> None:
        self._retry_at, self._leave_at, self._closest = now + _RETRY_S, 0.0, math.inf
        stop = self._locate(self._stops[0], self.floor)
        near = robot if robot and robot.within(_LANE_LEFT, self.xy) else None
        heeded = near and (self._sheltered or near.waits_for == self.name or self._is_near(near))
        if stop is None:
            path = None
        elif met or heeded:
            path = self._round(stop, now, near, met)
        else:
            path = self.ways.to(stop, self.xy)
        self._arriving = path is not None
        self._path = deque(self._make_room(now, near, met) if path is None else path)
        if self._arriving:
            self._give_up_at, self._sheltered = math.inf, False
            if not self._path:
                self._arrive(now)

    def _round(
        self, stop: Stop, now: float, robot: Presence | None, met: Sequence["Walker"]
    ) -> Path | None:
        """The search is dear, so one that has failed waits a while, or for the robot to move."""
        situation = robot and (round(robot.pose.x), round(robot.pose.y), len(robot.ahead))
        attempt = stop, self.xy, self.ways, situation, now // _SEARCH_AGAIN_S
        if not met and attempt == self._failed:
            return None
        path = self.ways.through(self._traffic(robot, met, _LANE_SHUNNED), stop, self.xy)
        self._failed = attempt if path is None and not met else None
        return path

    def _make_room(self, now: float, robot: Presence | None, met: Sequence["Walker"]) -> Path:
        """With no way on, wait where that hinders nobody, and in the end try the next stop."""
        if now >= self._give_up_at:
            self._stops.rotate(-1)
            self._give_up_at = math.inf
        self._give_up_at = min(self._give_up_at, now + _GIVE_UP_S)
        hinders = robot and robot.gap(self.xy, _LANE_LEFT) < self._berth(robot) - _GRID_SLACK
        sheltered, self._sheltered = self._sheltered, True
        if hinders or (not sheltered and self.ways.is_cramped(self.xy)):
            return self.ways.aside(self._traffic(robot, met, _LANE_LEFT), self.xy) or ()
        return ()

    def _traffic(self, robot: Presence | None, met: Sequence["Walker"], metres: float) -> Traffic:
        # Where two people cannot keep apart they squeeze by, as far to one side as they can.
        rings: list[list[Obstacle]] = [
            [(Pose(*each.xy, 0), 0, 0, share * (self.radius + each.radius)) for each in met]
            for share in (1, 0.6)
        ]
        if robot is None:
            return Traffic([], rings)
        berth, self._closest = self._berth(robot), robot.gap(self.xy)
        barred = robot.lane(0, min(berth, self._closest))
        return Traffic(barred, [*rings, robot.rough_lane(metres, berth)])

    def _arrive(self, now: float) -> None:
        self._leave_at = now + self._pause if len(self._stops) > 1 else math.inf
        self._stops.rotate(-1)
