"""A candidate plan from the student. Each of its steps is rehearsed; nothing moves."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from agentos_core.conditions import unmet, unseen
from agentos_core.goal import Condition, Goal
from agentos_core.plan import Plan, Step
from agentos_core.scene import Scene
from agentos_core.skill import Call, InfeasibleError, require
from agentos_planner.chains import Bans
from agentos_planner.student.actions import Action
from agentos_planner.student.survey import Survey, is_playable
from agentos_planner.student.view import View

_MOST_STEPS = 40


def plan_by(
    choose: Callable[[View], Action], goal: Goal, scene: Scene, bans: Bans, since: float = 0.0
) -> Plan | None:
    """None as soon as it chooses a step that cannot be done, or comes back to where it has been.

    Nor does it know to go and see that a stage holds, which must be done before the next.
    """
    if not all(is_playable(stage, scene.kinds) for stage in goal.stages):
        return None
    survey, steps = Survey(scene), list[Step]()
    for stage in goal.stages:
        survey, seen = Survey(survey.scene.with_facts(), survey.near), set()
        believed = (each for each in stage.conditions if not unmet(each, survey.scene))
        if stage is not goal.stages[-1] and any(unseen(c, survey.scene, since) for c in believed):
            return None
        while left := [each for each in stage.conditions if unmet(each, survey.scene)]:
            if (view := survey.view(left)) in seen or len(steps) == _MOST_STEPS:
                return None
            seen.add(view)
            if not (done := _rehearsed(action := choose(view), left, survey, bans)):
                return None
            steps.append(done[0].step)
            survey = survey.after(action, done[1])
    return Plan(tuple(steps)) if steps else None


def _rehearsed(
    action: Action, left: Sequence[Condition], survey: Survey, bans: Bans
) -> tuple[Call, Scene] | None:
    scene = survey.scene
    with suppress(InfeasibleError):
        for call in survey.calls(action, left):
            with suppress(InfeasibleError):
                require(call.over_limit(scene) or bans.get(call.skill.approach(call, scene)))
                return call, call.rehearse(scene)[1]
    return None
