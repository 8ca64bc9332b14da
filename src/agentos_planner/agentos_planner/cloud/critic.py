"""The critic: it can put plans in another order, or veto them, and nothing else."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from agentos_core.goal import Goal
from agentos_core.plan import Plan
from agentos_core.scene import Scene
from agentos_planner.cloud.briefing import Briefing
from agentos_planner.cloud.endpoint import NonsenseError, Question, Reply

Ranking = list[tuple[Plan, str]]
"""Best first, each with the cause of its veto, or with an empty string."""

_INSTRUCTIONS = """\
You review a mobile robot's plans. A simulator checks routes, reach and collisions, so judge only \
what it cannot. Reply in JSON with one review of each plan, the best plan first. The objection is \
"none" unless you are sure: "unsafe" if a plan could harm someone or something, "side_effects" if \
it changes things that the goal gives no reason to change, "misses_goal" if it leaves the goal \
undone. Words such as name1 and message1 stand for hidden text."""

_VETOES = {
    "none": "",
    "unsafe": "the cloud critic vetoed the plan as unsafe",
    "side_effects": "the cloud critic vetoed the plan for its side effects",
    "misses_goal": "the cloud critic vetoed the plan as missing the goal",
}


class Review(Reply):
    plan: int
    objection: Literal["none", "unsafe", "side_effects", "misses_goal"]


class Reviews(Reply):
    reviews: Annotated[list[Review], Field(min_length=1, max_length=32)]


def review_question(
    plans: Sequence[Plan], goal: Goal, scene: Scene
) -> Question[Reviews, Ranking] | None:
    briefing = Briefing(goal, scene, plans)
    numbered = dict(enumerate(plans, 1))
    context = briefing.context(
        *(f"Plan {n}: {briefing.plan(p.steps)}" for n, p in numbered.items())
    )

    def interpret(reply: Reviews) -> Ranking:
        if sorted(review.plan for review in reply.reviews) != list(numbered):
            raise NonsenseError("the reviews are not one for each plan")
        return [(numbered[review.plan], _VETOES[review.objection]) for review in reply.reviews]

    if context is None:
        return None
    leave = briefing.mask.clear(context)
    return Question("critic", _INSTRUCTIONS, context, Reviews, interpret, leave=leave)
