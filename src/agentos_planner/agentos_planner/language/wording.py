"""What the robot says about a sentence: the read-back, and its questions."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from agentos_core.goal import MAX_CONDITIONS, ROBOT, ROOM, USER, Condition, Goal, description_in
from agentos_core.language import Name, Reading, Situation
from agentos_core.robot import VERBS
from agentos_planner.language.appearance import is_of_a_person
from agentos_planner.language.linker import Link
from agentos_planner.language.words import is_plural, term

MOST_CHOICES_NAMED = 8

_ABILITIES = (
    "Ask me to fetch, carry or pick up a thing, go somewhere, open, close or unlock a door, "
    "press a button, find or check on a thing, ask where it is, or pass on a message."
)
NO_ORDER = {
    "none": f"That is not something I can do. {_ABILITIES}",
    "remark": "I heard no instruction in that, so I have started nothing.",
    "question": "I can say where a thing is or was, who moved it and when, what is in a place, "
    "whether a door is open, what has changed, and what I have done.",
    "same": f"I do not know what to do with that. {_ABILITIES}",
}
SAY_AGAIN = "Then please give the instruction in other words."
LEFT_ALONE = "All right, I will not."
UNCHANGED = "That is no part of my task, so I have changed nothing. Say stop to end it."
STOPPING = "I will stop."
UNCLEAR = "I am not sure that I understood. Please give the instruction again, short and plain."
NO_USER = f"I do not know where you are: this scene has no '{USER}'. Which place or person instead?"
WHAT_ABOUT = "What should I report on?"
ONE_TEST = "I can make a step hang on one condition, but not on two."
NO_IF = "I heard an 'otherwise', and no condition before it."
NOTHING_HANGS_ON_IT = "I heard a condition, and nothing to do if it holds."
UNREAD_CONDITION = "I may have missed a condition."

_VERBS = {**VERBS, "inspected": "inspect", "found": "find"}
_POSTURES = {"sitting": "sit", "standing": "stand up"}
_PREPOSITIONS = {"surface": "on", ROOM: "in", "elevator": "in", "person": "with"}
_DETERMINERS = ("the ", "a ", "an ", "some", "any", "whoever ")
_JOININGS = {"instead": "{} instead", "also": "also {}", "after": "then {}", "before": "first {}"}


def read_back(reading: Reading, situation: Situation) -> str:
    return f"I will {_intent(reading, situation)}."


def confirmation(reading: Reading, situation: Situation) -> str:
    intent = _intent(reading, situation)
    return f"Should I {intent}? Say yes, or give the instruction in other words."


def cannot_avoid(name: Name) -> str:
    return f"I cannot promise to keep away from {spoken(name.name, {})} on my way."


def refusal(reason: str) -> str:
    return f"I will not do that. {reason}"


def no_test(words: str) -> str:
    return (
        f"I cannot test '{words}'. I can look whether one thing is somewhere, can be found, or is "
        "open, closed, on, off, empty or the like."
    )


def too_many(count: int) -> str:
    return f"That is {count} things to do, and one task holds {MAX_CONDITIONS} at most."


def where_to(things: Sequence[str], names: Sequence[Name]) -> str:
    return f"Where should I put {spoken(things[0], _kinds(names)) if len(things) == 1 else 'them'}?"


def no_origin(thing: str, names: Sequence[Name]) -> str:
    if thing == ROBOT:
        return "I do not know where I was before. Where should I go?"
    return f"I do not know where {spoken(thing, _kinds(names))} was before. Where should I put it?"


def what_is_meant(phrase: str, choices: Sequence[Name]) -> str:
    return f"What do you mean by '{phrase}'{f': {_listed(choices)}' if choices else ''}?"


def another_count(phrase: str, choices: Sequence[Name]) -> str:
    return f"You said '{phrase}', and I know of {len(choices)}. Do you mean {_listed(choices)}?"


def not_there(phrase: str, place: str, choices: Sequence[Name]) -> str:
    if not choices:
        return f"I know of no such thing at '{place}'. What do you mean?"
    return f"I know of no '{phrase}' at '{place}'. Do you mean {_listed(choices)}?"


def preposition(kind: str) -> str:
    return _PREPOSITIONS.get(kind, "next to")


def question(phrase: str, link: Link) -> str:
    if link.ambiguous:
        return f"Which '{phrase}' do you mean: {_listed(link.choices)}?"
    if not link.choices:
        return f"I know of nothing here that '{phrase}' could be. What do you mean?"
    offer = "Do you mean" if link.resembling else "Is it one of these:"
    return f"I do not know '{phrase}'. {offer} {_listed(link.choices)}?"


def wrong_kind(verb: str, name: Name, kind: str) -> str:
    action = "carry" if verb in ("put", "give", "back", "lay", "bin") else verb
    return f"I can only {action} a {kind}, and {name.name} is not one."


def _listed(choices: Sequence[Name]) -> str:
    named = [choice.called or choice.name for choice in choices[:MOST_CHOICES_NAMED]]
    if more := len(choices) - len(named):
        named.append(f"one of {more} more")
    return " or ".join(filter(None, [", ".join(named[:-1]), named[-1]]))


def _kinds(names: Sequence[Name]) -> dict[str, str]:
    return {name.name: name.kind for name in names}


def _intent(reading: Reading, situation: Situation) -> str:
    called = situation.called
    kinds = _kinds(situation.names) | dict.fromkeys(called.values(), ROOM)
    new = _steps(reading.goal.renamed(called), kinds) if reading.goal else ""
    if new and situation.under_way:
        new = _JOININGS.get(reading.joining, "{}").format(new)
    kept = reading.goal.conditions if reading.goal else ()
    gone = (each.renamed(called) for each in reading.withdrawn if each not in kept)
    dropped = " or ".join(_step(each, kinds) for each in gone)
    return ", and ".join(filter(None, [new, dropped and f"not {dropped}"]))


def _steps(goal: Goal, kinds: Mapping[str, str]) -> str:
    said, earlier = "", None
    for (test, wanted), stages in groupby(goal.stages, lambda stage: (stage.test, stage.wanted)):
        steps = (" and then " if test else ", then ").join(
            " and ".join(_step(each, kinds) for each in stage.conditions) for stage in stages
        )
        if test and test == earlier:
            said += f", and otherwise {steps}"
        else:
            guard = f" {'if' if wanted else 'unless'} {_test(test, kinds)}" if test else ""
            said += f"{', then ' * bool(said)}{steps}{guard}"
        earlier = test
    return said


def _test(test: Condition, kinds: Mapping[str, str]) -> str:
    subject, last = spoken(test.args[0], kinds), test.args[-1]
    if test.predicate == "found":
        return f"I find {subject}"
    state = last if test.predicate == "is" else test.predicate
    if test.predicate == "at":
        state = f"{preposition(_kind(last, kinds))} {spoken(last, kinds)}"
    return f"{subject} {_is(test.args[0], kinds)} {state}"


def _is(name: str, kinds: Mapping[str, str]) -> str:
    several = _kind(name, kinds) == "item" and is_plural(name.rpartition("_")[2])
    return "are" if several or name == USER else "is"


def _kind(name: str, kinds: Mapping[str, str]) -> str:
    return kinds.get(name) or ("person" if is_of_a_person(description_in(name)) else "item")


def _step(condition: Condition, kinds: Mapping[str, str]) -> str:
    subject, last = spoken(condition.args[0], kinds), condition.args[-1]
    if condition.predicate == "told":
        return f'tell {subject} "{last}"'
    if condition.predicate == "asked":
        return f"ask {subject} where {spoken(last, kinds)} {_is(last, kinds)}"
    if condition.predicate == "reported":
        look = {"person": "find", ROOM: "look around"}.get(_kind(last, kinds), "look at")
        return f"{look} {spoken(last, kinds)} and report to {subject}"
    if condition.predicate in _POSTURES:
        return _POSTURES[condition.predicate]
    if condition.predicate != "at":
        return f"{_VERBS[condition.predicate]} {subject}"
    if last == ROBOT:
        return f"pick up {subject}"
    where = spoken(last, kinds)
    if condition.args[0] == ROBOT:
        return "come to you" if last == USER else f"go to {where}"
    if _kind(last, kinds) == "person":
        return f"bring {subject} to {where}"
    return f"put {subject} {preposition(_kind(last, kinds))} {where}"


def spoken(name: str, kinds: Mapping[str, str]) -> str:
    if description := description_in(name):
        return description if description.startswith(_DETERMINERS) else f"the {description}"
    words = name.replace("_", " ")
    if kinds.get(name) == "person":
        return "you" if name == USER else words.title()
    return words if term(name).labels or "'s " in words else f"the {words}"
