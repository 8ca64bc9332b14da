"""The gate's layers before physics. Each raises Rejection at the first step that fails it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from agentos_core.conditions import assume, first_unmet, pending
from agentos_core.goal import Goal
from agentos_core.plan import Plan
from agentos_core.scene import Scene
from agentos_core.skill import Call, InfeasibleError, Motion, bind
from agentos_simgate.kinematics import joint_limit_exceeded
from agentos_skills.catalogue import SKILLS


class Rejection(Exception):
    def __init__(self, step: int, reason: str) -> None:
        super().__init__(reason)
        self.step = step


@contextmanager
def at_step(step: int) -> Iterator[None]:
    try:
        yield
    except InfeasibleError as error:
        raise Rejection(step, str(error)) from None


def require(problem: str | None) -> None:
    if problem:
        raise InfeasibleError(problem)


def check_limits(plan: Plan, scene: Scene) -> None:
    """What the body cannot do anywhere: the profile's limits, and the URDF's for each joint."""
    profile = scene.site.profile
    for number, step in enumerate(plan.steps, 1):
        try:
            call = bind(step, SKILLS, scene)
        except InfeasibleError:
            return  # The next layer reports a step that makes no sense.
        with at_step(number):
            require(call.over_limit(scene))
            load = (scene.held.mass or 0.0) if scene.held else 0.0
            require(joint_limit_exceeded(profile, call.options.get("speed", profile.speed), load))
        scene = assume(call.effects, scene)


def check_preconditions(plan: Plan, scene: Scene) -> tuple[list[Call], list[Scene]]:
    """Returns the bound steps, and the scene before the first and after each."""
    calls, scenes = [], [scene]
    for number, step in enumerate(plan.steps, 1):
        with at_step(number):
            call = bind(step, SKILLS, scenes[-1])
            require(first_unmet(call.needs, scenes[-1]))
        calls.append(call)
        scenes.append(assume(call.effects, scenes[-1]))
    return calls, scenes


def check_goal(goal: Goal, scenes: Sequence[Scene]) -> None:
    """The stages come true in order along the scenes, and the last one holds at the end."""
    stages = goal.stages
    for scene in scenes:
        stages = pending(stages, scene)
    if problem := first_unmet(stages[0].conditions, scenes[-1]):
        order = " at its turn" if len(stages) > 1 else ""
        raise Rejection(len(scenes) - 1, f"the plan does not reach the goal{order}: {problem}")


def check_route(calls: Sequence[Call], scene: Scene) -> list[Motion]:
    """Works out each step's motion from where the one before it really ends."""
    motions = []
    for number, call in enumerate(calls, 1):
        with at_step(number):
            require(first_unmet(call.needs, scene))
            motion, scene = call.skill.rehearse(call, scene)
            require(first_unmet(call.effects, scene))
        motions.append(motion)
    return motions
