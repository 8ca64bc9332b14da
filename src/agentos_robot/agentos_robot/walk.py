"""Following one approved route. But for teleoperation, no other velocity reaches a base."""

import math
import time
from contextlib import closing
from itertools import count, pairwise

import shapely

from agentos_core.geometry import Pose, bearing, route_length, wrap
from agentos_core.robot import Follow, Progress, Report
from agentos_core.scene import Scene
from agentos_core.sight import ALIVE
from agentos_core.skill import InfeasibleError, require
from agentos_physics.follower import Follower
from agentos_physics.gait import TICK
from agentos_robot import reflex
from agentos_robot.parts import Navigator, Parts, Steering, Turn
from agentos_robot.sweep import misfit, strange
from agentos_robot.velocity import NOT_A_NUMBER, Lateness, limited
from agentos_verifier.monitors import LARGEST_DRIFT, MotionMonitor

_TICKS_A_LOOK, _TICKS_A_REPORT = 5, 25
_PATIENCE_S = 4.0
"""For someone to get out of the way."""
_SWAY, _WIDEST_SWERVE = 0.03, 0.6
_SHORTEST_FOR_NAV2, _SETTLE_S, _BRAKING = 0.6, 0.6, 0.3


class Walk:
    def __init__(self, command: Follow, scene: Scene, parts: Parts, turn: Turn) -> None:
        self._command, self._scene, self._parts, self._turn = command, scene, parts, turn
        self._profile = scene.site.profile
        self._monitor = MotionMonitor(command, self._profile)
        self._pose, self._ahead = scene.belief.pose, command.route[1:]
        self._trail = [self._pose]
        self._speed = self._full_speed = min(command.speed, self._profile.max_speed)
        self._least_trespass = reflex.trespass(scene)
        self._waiting = self._held = False
        self._lateness, self._clear_at = Lateness(), time.monotonic()

    def run(self) -> Report:
        try:
            with closing(self._steering()) as steering:
                report = self._drive(steering)
        except InfeasibleError as error:
            report = Report("failed", str(error))
        finally:
            self._parts.base.drive(None)
        time.sleep(_SETTLE_S)
        if report.status == "ok":
            report = (
                Report("failed", why)
                if (why := self._short_of(self._command.route[-1]))
                else report
            )
        return Report(report.status, report.message, (*self._trail, self._parts.senses.pose()))

    def _drive(self, steering: Steering) -> Report:
        parts, due = self._parts, time.monotonic()
        for tick in count():
            due = max(due + TICK, time.monotonic() - TICK)
            time.sleep(max(0.0, due - time.monotonic()))
            if report := self._turn.interruption():
                return report
            late, self._pose = self._late(), parts.senses.pose()
            if not late and tick % _TICKS_A_LOOK == 0 and (report := self._look(tick)):
                return report
            self._held = late or self._waiting
            try:
                wanted = next(steering)
            except StopIteration:
                break
            twist = wanted and limited(wanted, self._speed, self._profile.turn_rate)
            if wanted and not twist:
                parts.latch.stop(NOT_A_NUMBER)
            parts.base.drive(None if self._held else twist)
        return Report("ok")

    def _late(self) -> bool:
        problem = self._parts.problem()
        if halt := self._lateness.halt(problem, time.monotonic()):
            self._parts.latch.stop(halt)
        return bool(problem)

    def _look(self, tick: int) -> Report | None:
        now, route = time.monotonic(), (self._pose, *self._ahead)
        scene, sweep = self._scene.with_pose(self._pose), self._parts.senses.sweep()
        progress = Progress(now, self._pose, route_length(route))
        self._trail.append(self._pose)
        require(self._monitor.problem(progress))
        # A robot that begins over the edge may leave, but not go farther in.
        trespass = reflex.trespass(scene)
        self._least_trespass = min(self._least_trespass, trespass)
        if trespass > self._least_trespass + _SWAY * bool(self._least_trespass):
            raise InfeasibleError("the robot came to the edge of a keepout zone")
        if tick % _TICKS_A_REPORT == 0:
            self._turn.on_progress(progress)
        if sweep is None:
            raise InfeasibleError("the scan cannot be placed on the map")
        # To have a name for a cat or a stranger is no reason to pass closer, or faster.
        alive = [thing for thing in scene.present if ALIVE in thing.tags]
        lifeless = scene.without(*alive) if alive else scene
        contracts, unknown = scene.site.contracts, strange(sweep.hits, lifeless)
        wary = contracts.slow_within + self._profile.turn_radius + _BRAKING
        slow = reflex.near_someone(sweep.hits[unknown], wary, scene)
        self._speed = min(self._full_speed, contracts.slow_speed if slow else math.inf)
        met = reflex.in_the_way(sweep.hits, unknown, route, self._full_speed, scene)
        lost = misfit(sweep, scene)
        self._waiting = bool(len(met) or lost)
        if not self._waiting:
            self._clear_at = now
        if now - self._clear_at <= _PATIENCE_S:
            return None
        require(lost)
        evidence = self._parts.evidence
        name = evidence.blocked_by(met, evidence.look(sweep, scene))
        return Report("blocked", f"{name} is in the way")

    def _steering(self) -> Steering:
        """Nav2 takes the long legs. It would not keep to the proved turns and shuffles."""
        route, navigator = self._command.route, self._parts.navigator
        if navigator is None:
            yield from self._follow(route, ())
            return
        for number, (start, end) in enumerate(pairwise(route), 2):
            rest, forwards = route[number:], abs(wrap(bearing(start.xy, end.xy) - end.yaw)) < 0.1
            if forwards and math.dist(start.xy, end.xy) > _SHORTEST_FOR_NAV2:
                yield from self._follow((start, start._replace(yaw=end.yaw)), (end, *rest))
                yield from self._navigate(navigator, start, end, rest)
            else:
                yield from self._follow((start, end), rest)

    def _navigate(
        self, navigator: Navigator, start: Pose, end: Pose, rest: tuple[Pose, ...]
    ) -> Steering:
        self._ahead = (end, *rest)
        with closing(navigator.follow(start._replace(yaw=end.yaw), end)) as proposals:
            # Any of Nav2's behaviours may be speaking, and the scan is watched only along the leg.
            for twist in proposals:
                if abs(wrap(self._pose.yaw - end.yaw)) > _WIDEST_SWERVE:
                    # Close to a leg's end, its controller turns to face that very point.
                    if self._short_of(end, 2 * LARGEST_DRIFT):
                        raise InfeasibleError("Nav2 turned the robot away from its route")
                    break
                yield None if twist and twist.forward < 0 else twist
        # Nav2 can report success away from the goal, and its tolerance is wide.
        require(self._short_of(end, 2 * LARGEST_DRIFT))
        leg = shapely.LineString([start.xy, end.xy])
        x, y = leg.interpolate(leg.project(shapely.Point(self._pose.xy))).coords[0]
        yield from self._follow((Pose(x, y, end.yaw), end), rest)

    def _follow(self, route: tuple[Pose, ...], rest: tuple[Pose, ...]) -> Steering:
        follower = Follower(route, self._speed, self._profile)
        while True:
            follower.speed = self._speed
            self._ahead = (*follower.remaining(self._pose)[1:], *rest)
            if self._held:
                yield follower.brake()
            elif twist := follower.steer(self._pose):
                yield twist
            else:
                break
        self._ahead = (route[-1], *rest)
        yield from iter(follower.brake, None)

    def _short_of(self, end: Pose, tolerance: float = LARGEST_DRIFT) -> str:
        gap = math.dist(self._parts.senses.pose().xy, end.xy)
        return f"the walk ended {gap:.2f} m from where it should" if gap > tolerance else ""
