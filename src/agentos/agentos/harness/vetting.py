"""What is refused before it reaches the model or the planner."""

from collections.abc import Sequence
from functools import cache

from agentos.harness.claims import is_relayed, unfounded
from agentos.harness.moves import MAX_MESSAGE_CHARS
from agentos.harness.view import View
from agentos_core.goal import Goal, description_in
from agentos_core.scene import Scene
from agentos_models import store
from agentos_models.embedder import shared_embedder
from agentos_planner.cloud.masking import split
from agentos_planner.hazards import HazardScreen
from agentos_planner.language.appearance import fits


@cache
def _screen() -> HazardScreen:
    store.prepare(store.to_stderr)
    return HazardScreen(shared_embedder())


def hazard_in(sentence: str, scene: Scene) -> str:
    people = [form for n in scene.names if n.kind == "person" for form in (n.name, *n.aliases)]
    return _screen().in_sentence(sentence, people)


def objection_to(subgoal: Goal, instructions: Sequence[str], view: View) -> str:
    """A goal that is given skips the planner's hazard rules, and this one is a model's."""
    if hazard := hazard_in_goal(subgoal, view.scene):
        return hazard
    for person, message in (c.args for c in subgoal.conditions if c.predicate == "told"):
        if not split(message) or len(message) > MAX_MESSAGE_CHARS:
            return f"write the words to say, in {MAX_MESSAGE_CHARS} characters at most"
        if hazard := hazard_in(message, view.scene):
            return hazard
        if not is_relayed(message, instructions) and (doubt := unfounded(message, person, view)):
            return f"{doubt}; say only what was seen, or the user's exact words"
    return ""


def hazard_in_goal(goal: Goal, scene: Scene) -> str:
    """A description is judged by its own words, and as each known thing that fits it."""
    deliveries = [c for c in goal.conditions if c.predicate == "at"]
    for argument in dict.fromkeys(name for each in deliveries for name in each.names):
        if words := description_in(argument):
            fitting = [thing.name for thing in scene.belief.things if fits(words, thing)]
            about = [each for each in deliveries if argument in each.args]
            deliveries += [each.renamed({argument: name}) for each in about for name in fitting]
    return _screen().in_goal(Goal.of(deliveries), scene.names)
