"""What the robot says about a sentence: the read-back, and its questions."""

from collections.abc import Mapping, Sequence

from agentos_core.goal import ROBOT, ROOM, USER, Condition, Goal
from agentos_core.language import Name
from agentos_planner.language.linker import Link
from agentos_planner.language.words import term

MOST_CHOICES_NAMED = 8

UNSUPPORTED = (
    "That is not something I can do. Ask me to fetch, carry or pick up a thing, go somewhere, "
    "open or close a door, press a button, inspect a thing or pass on a message."
)
UNCLEAR = "I am not sure that I understood. Please give the instruction again, short and plain."
NO_USER = f"I do not know where you are: this scene has no '{USER}'. Which place or person instead?"

_VERBS = {"open": "open", "closed": "close", "pressed": "press", "inspected": "inspect"}
_PREPOSITIONS = {"surface": "on", ROOM: "in", "elevator": "in"}


def read_back(goal: Goal, names: Sequence[Name]) -> str:
    return f"I will {_steps(goal, names)}."


def confirmation(goal: Goal, names: Sequence[Name]) -> str:
    return f"Should I {_steps(goal, names)}? Say yes, or give the instruction in other words."


def question(phrase: str, link: Link) -> str:
    if link.ambiguous:
        return f"Which '{phrase}' do you mean: {_listed(link.choices)}?"
    if not link.choices:
        return f"I know of nothing here that '{phrase}' could be. What do you mean?"
    offer = "Do you mean" if link.resembling else "Is it one of these:"
    return f"I do not know '{phrase}'. {offer} {_listed(link.choices)}?"


def wrong_kind(verb: str, name: Name, kind: str) -> str:
    action = "carry" if verb in ("put", "give") else verb
    return f"I can only {action} a {kind}, and {name.name} is not one."


def _listed(choices: tuple[Name, ...]) -> str:
    named = [choice.name for choice in choices[:MOST_CHOICES_NAMED]]
    if more := len(choices) - len(named):
        named.append(f"one of {more} more")
    return " or ".join(filter(None, [", ".join(named[:-1]), named[-1]]))


def _steps(goal: Goal, names: Sequence[Name]) -> str:
    kinds = {name.name: name.kind for name in names}
    return ", then ".join(
        " and ".join(_step(condition, kinds) for condition in stage.conditions)
        for stage in goal.stages
    )


def _step(condition: Condition, kinds: Mapping[str, str]) -> str:
    subject, last = _spoken(condition.args[0], kinds), condition.args[-1]
    if condition.predicate == "told":
        return f'tell {subject} "{last}"'
    if condition.predicate != "at":
        return f"{_VERBS[condition.predicate]} {subject}"
    if last == ROBOT:
        return f"pick up {subject}"
    where = _spoken(last, kinds)
    if condition.args[0] == ROBOT:
        return "come to you" if last == USER else f"go to {where}"
    if kinds[last] == "person":
        return f"bring {subject} to {where}"
    return f"put {subject} {_PREPOSITIONS.get(kinds[last], 'next to')} {where}"


def _spoken(name: str, kinds: Mapping[str, str]) -> str:
    words = name.replace("_", " ")
    if kinds.get(name) == "person":
        return "you" if name == USER else words.title()
    return words if term(name).labels else f"the {words}"
