"""Watching the work while it runs: one walk as it goes, and a task from step to step."""

import math
from collections import Counter

import shapely

from agentos_core.profile import Profile
from agentos_core.robot import Follow, Progress, Status
from agentos_core.scene import Scene
from agentos_core.thing import Thing

LARGEST_DRIFT = 0.3
_LEAST_GAIN = 0.05
# A robot that gives way to someone reports nothing meanwhile; one that has stalled goes on.
_SHORTEST_WAIT_S = 1.0
_MOST_COLLISIONS = 2
_MOST_REPEATS = 3


class MotionMonitor:
    """The gate's rollouts and the real walk are held to these same rules."""

    def __init__(self, walk: Follow, profile: Profile) -> None:
        line = shapely.LineString([pose.xy for pose in (walk.route[0], *walk.route)])
        self._lane = line.buffer(LARGEST_DRIFT)
        shapely.prepare(self._lane)
        # Long enough for a half turn at each end of a short leg.
        self._patience = 3 + math.tau / profile.turn_rate
        self._least_left, self._gained_at = math.inf, 0.0
        self._reported_at = math.inf

    def problem(self, progress: Progress) -> str | None:
        x, y, _ = progress.pose
        if not shapely.contains_xy(self._lane, x, y):
            return f"the robot left its route at ({x:.2f}, {y:.2f})"
        silence, self._reported_at = progress.time - self._reported_at, progress.time
        if silence > _SHORTEST_WAIT_S:
            self._gained_at += silence - _SHORTEST_WAIT_S / 2
        if progress.metres_left < self._least_left - _LEAST_GAIN:
            self._least_left, self._gained_at = progress.metres_left, progress.time
        if progress.time - self._gained_at > self._patience:
            return f"the robot made no headway for {self._patience:.0f} s, at ({x:.2f}, {y:.2f})"
        return None


class TaskMonitor:
    def __init__(self) -> None:
        self._collisions = 0
        self._repeats: Counter[object] = Counter()

    def keeps_colliding(self, status: Status) -> bool:
        self._collisions += status == "collided"
        return self._collisions >= _MOST_COLLISIONS

    def goes_in_circles(self, approach: str, scene: Scene, to_do: object) -> bool:
        """Whether a step keeps succeeding and leaving everything as it was the time before."""
        state = tuple((t.at or _roughly(t), t.state) for t in scene.belief.things)
        situation = approach, scene.belief.floor, state, to_do
        self._repeats[situation] += 1
        return self._repeats[situation] > _MOST_REPEATS


def _roughly(thing: Thing) -> object:
    return thing.position and (thing.floor, round(4 * thing.centre.x), round(4 * thing.centre.y))
