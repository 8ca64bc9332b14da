"""The failure analyst: a likely cause, and one of the fixes that the local analyst still allows."""

from dataclasses import replace
from typing import Literal, get_args

from typing_extensions import TypeAliasType

from agentos_core.goal import Goal
from agentos_core.plan import Plan
from agentos_core.scene import Scene
from agentos_core.task import FailureReport, Fix
from agentos_planner.analyst import Setback
from agentos_planner.cloud.briefing import Briefing
from agentos_planner.cloud.endpoint import NonsenseError, Question, Reply

_LADDER: tuple[Fix, ...] = get_args(Fix)
_STEPS_SHOWN = 3

_INSTRUCTIONS = """\
A mobile robot's plan has stopped. Reply in JSON with the likeliest cause, and one of the allowed \
fixes: "repair" tries the rest of the plan again, "replan" plans afresh, "ask_for_help" ends the \
task and calls a person. Ask for help only if trying again would be useless or unsafe. Words such \
as name1 and message1 stand for hidden text."""

_CAUSES = {
    "chance": "a passing fault",
    "position": "that the robot stood badly",
    "scene": "that the scene is not as believed",
    "hardware": "a fault in the robot",
    "person": "that a person is absent or busy",
    "unknown": "no particular cause",
}

Allowed = TypeAliasType("Allowed", Fix)


class Diagnosis(Reply):
    cause: Literal["chance", "position", "scene", "hardware", "person", "unknown"]
    fix: Allowed


def diagnosis_question(
    report: FailureReport, setback: Setback, goal: Goal, scene: Scene
) -> Question[Diagnosis, FailureReport] | None:
    # Advice only climbs the ladder, so it cannot bring back a step that was given up.
    allowed = _LADDER[_LADDER.index(report.fix) :]
    done, rest = setback.steps[: setback.done][-_STEPS_SHOWN:], setback.rest[:_STEPS_SHOWN]
    briefing = Briefing(goal, scene, [Plan(setback.steps)], [report.detail])
    context = briefing.context(
        f"Just done: {briefing.plan(done)}",
        f"Stopped at: {briefing.plan(rest)}",
        f"Failure: {report.root_cause}, after {setback.attempts} attempts",
        f"Allowed fixes: {', '.join(allowed)}",
    )

    def interpret(diagnosis: Diagnosis) -> FailureReport:
        if diagnosis.fix not in allowed:
            raise NonsenseError(f"the fix {diagnosis.fix} is not allowed any more")
        suspicion = f"the cloud analyst suspects {_CAUSES[diagnosis.cause]}"
        kept = f"{report.suggestion}; " if diagnosis.fix == report.fix else ""
        return replace(report, fix=diagnosis.fix, suggestion=kept + suspicion)

    if context is None:
        return None
    definitions = {"Allowed": {"type": "string", "enum": list(allowed)}}
    leave = briefing.mask.clear(context)
    return Question(
        "analyst", _INSTRUCTIONS, context, Diagnosis, interpret, definitions, leave=leave
    )
