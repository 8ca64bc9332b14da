"""The physics layer: the whole plan, run by the real skills in a simulated copy of the belief."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from agentos_core.binding import bind
from agentos_core.conditions import first_unmet
from agentos_core.geometry import Pose, Vector, route_length
from agentos_core.goal import Goal
from agentos_core.plan import Plan
from agentos_core.robot import Command, Follow, Progress, Report
from agentos_core.scene import Belief, Scene, Site
from agentos_core.skill import Motion, require, walked_lines
from agentos_core.space import free_space
from agentos_core.thing import Thing
from agentos_core.verdict import Moment
from agentos_physics.body import Body
from agentos_physics.model import Variation
from agentos_physics.world import Extent, World
from agentos_simgate.layers import Rejection, at_step, check_goal, check_route
from agentos_simgate.worlds import Trial
from agentos_skills.catalogue import skills
from agentos_verifier.monitors import MotionMonitor

# Only this much of the world on either side of the routes is built; the body stays well inside.
_CORRIDOR = 2.0
_ROOM_FOR_AN_OFFSET = 0.06
_WATCHES_A_CHECK = 5
_MOST_MOMENTS = 120


@dataclass(frozen=True)
class Job:
    """`moved` names the things that the plan acts on. `deadline` is on time.monotonic."""

    belief: Belief
    plan: Plan
    goal: Goal
    motions: tuple[Motion, ...]
    moved: frozenset[str]
    trial: Trial
    deadline: float


@dataclass(frozen=True)
class Outcome:
    """`problem` is empty if the plan survived."""

    problem: str = ""
    step: int = 0
    robot_s: float = 0.0
    moments: tuple[Moment, ...] = ()


MakeWorld = Callable[[Scene, Variation, Extent], World]


def roll_out(
    job: Job,
    site: Site,
    cancelled: Callable[[], bool] = lambda: False,
    make_world: MakeWorld = World,
) -> Outcome:
    rollout = _Rollout(job, cancelled, make_world)
    try:
        rollout.run(_displaced(Scene(site, job.belief), job.trial.offset))
    except Rejection as rejection:
        return Outcome(str(rejection), rejection.step, rollout.robot_s, rollout.moments)
    return Outcome(robot_s=rollout.robot_s, moments=rollout.moments)


class _Rollout:
    def __init__(self, job: Job, cancelled: Callable[[], bool], make_world: MakeWorld) -> None:
        self._job, self._cancelled, self._make_world = job, cancelled, make_world
        self._monitor: MotionMonitor | None = None
        self._watches = 0
        self.robot_s = 0.0
        self._moments: list[Moment] = []
        self._step, self._clock_ahead = 0, 0.0

    @property
    def moments(self) -> tuple[Moment, ...]:
        stride = len(self._moments) // _MOST_MOMENTS + 1
        ends = {moment.step: index for index, moment in enumerate(self._moments)}.values()
        kept = sorted({*range(0, len(self._moments), stride), *ends})
        return tuple(self._moments[index] for index in kept)

    def run(self, scene: Scene) -> None:
        steps, motions, scenes = self._job.plan.steps, list(self._job.motions), [scene]
        self._build(scene, motions)
        for number, step in enumerate(steps, 1):
            self._step = number
            with at_step(number):
                call, motion = bind(step, skills(), scenes[-1]), motions[number - 1]
                report = call.skill.run(call, motion, self._act)
                require(report.message or report.status if report.status != "ok" else None)
                scenes.append(self._body.world.scene())
                self._keep(*(t for t in scenes[-1].belief.things if t.name in call.names))
                require(first_unmet(call.effects, scenes[-1]))
                require(call.skill.unachieved(call, motion, *scenes[-2:]))
            if call.skill.unpredictable and number < len(steps):
                motions[number:] = check_route(steps[number:], scenes[-1], number + 1)
                self._build(scenes[-1], motions[number:])
        check_goal(self._job.goal, scenes)

    def _build(self, scene: Scene, motions: Sequence[Motion]) -> None:
        moved = [scene.things[name] for name in self._job.moved if name in scene.things]
        bulk = max((t.radius for t in moved if t.kind in ("item", "obstacle")), default=0.0)
        routes = walked_lines(motions, scene)
        areas = {}
        for floor in {floor for floor, _ in routes}:
            lines = [line for on, line in routes if on == floor]
            areas[floor] = shapely.MultiLineString(lines).buffer(_CORRIDOR + 2 * bulk, quad_segs=2)
            shapely.prepare(areas[floor])
        world = self._make_world(scene, self._job.trial.variation, Extent(areas, self._job.moved))
        self._body, self._clock_ahead = Body(world, self._watch), world.time - self.robot_s

    def _act(self, command: Command) -> Report:
        world = self._body.world
        self._monitor = (
            MotionMonitor(command, world.profile) if isinstance(command, Follow) else None
        )
        began, report = world.time, self._body.execute(command)
        self.robot_s += world.time - began
        self._keep()
        return report

    def _keep(self, *moved: Thing) -> None:
        world = self._body.world
        elapsed = world.time - self._clock_ahead
        self._moments.append(Moment(elapsed, self._step, world.pose, world.floor, moved))

    def _watch(self, ahead: tuple[Pose, ...]) -> Report | None:
        self._watches += 1
        if self._watches % _WATCHES_A_CHECK != 1:
            return None
        self._keep()
        if time.monotonic() > self._job.deadline:
            return Report("failed", "the rollout passed its deadline")
        if self._cancelled():
            return Report("stopped")
        if ahead and self._monitor:
            progress = Progress(self._body.world.time, ahead[0], route_length(ahead))
            if problem := self._monitor.problem(progress):
                return Report("failed", problem)
        return None


def _displaced(scene: Scene, offset: Pose) -> Scene:
    """A robot that stands against something is known not to be inside it."""
    if not any(offset) or free_space(scene).gap_at(scene.belief.pose) < _ROOM_FOR_AN_OFFSET:
        return scene
    moved = scene.with_pose(Pose(*np.add(scene.belief.pose, offset).tolist()))
    if not (held := scene.held):
        return moved
    # After a halt the arm may still hold the item out, so it keeps its place beside the body.
    x, y, z = held.centre
    return moved.with_things(replace(held, position=Vector(x + offset.x, y + offset.y, z)))
