"""Sentences that lean on the order before: "no, the green one", "forget the mug", "stop"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from agentos_core.goal import ROBOT, ROOM, USER, Condition, Goal, at
from agentos_core.language import Joining, Name, Reading, Situation
from agentos_planner.language import wording
from agentos_planner.language.staging import Step
from agentos_planner.language.words import term

_TO_A_PLACE = ("in", "into", "on", "onto", "to", "by", "beside", "near", "at")


@dataclass(frozen=True)
class Change:
    conditions: list[Condition]
    replaced: list[Condition]
    certain: bool


def stop(situation: Situation) -> Reading:
    if situation.under_way:
        return Reading("act", None, wording.STOPPING, withdrawn=situation.under_way.conditions)
    return Reading("unsupported", None, wording.LEFT_ALONE)


def concerning(names: Sequence[Name], goal: Goal | None) -> list[Condition]:
    wanted = {name.name for name in names}
    return [
        condition
        for stage in (goal.stages if goal else ())
        for condition in stage.conditions
        if wanted.intersection((*condition.args, *(stage.test.args[:1] if stage.test else ())))
    ]


def touches(text: str, goal: Goal) -> bool:
    """Whether the text has a word of any name in the goal."""
    names = {name for stage in goal.stages for name in stage.names} - {ROBOT, USER}
    return not set(term(text).words).isdisjoint(word for n in names for word in term(n).words)


def the_message(text: str, goal: Goal | None) -> list[Condition]:
    """The task's only message, or the one for the person whom the text names."""
    told = [c for c in (goal.conditions if goal else ()) if c.predicate == "told"]
    said = set(term(text).words)
    meant = [c for c in told if said.intersection(term(c.args[0]).words)] or told
    return meant if len(meant) == 1 else []


def redirected(goal: Goal, under_way: Goal) -> list[Condition]:
    """The message or report that "tell Ana instead" sends to someone else."""
    new = {(c.predicate, c.args[1]) for c in goal.conditions if c.predicate in ("told", "reported")}
    return [c for c in under_way.conditions if (c.predicate, c.args[-1]) in new]


def put_in_doubt(steps: Sequence[Step], under_way: Goal | None) -> list[Step]:
    """The part of the task that a lone "if you can't find it, ..." is a fallback for."""
    guard = steps[0].guard if steps else None
    if not (under_way and guard) or guard.wanted or guard.test.predicate not in ("found", "at"):
        return []
    certain = [c for stage in under_way.stages if not stage.test for c in stage.conditions]
    doubted = [c for c in certain if guard.test.args[0] in c.names and c.predicate != "found"]
    return [Step("same", c, number - len(doubted)) for number, c in enumerate(doubted)]


def same_again(
    names: Sequence[Name], earlier: Goal, known: Mapping[str, Name], lead_in: str
) -> Change | None:
    """The earlier order with these names in it: as its things if the kind fits, else its place."""
    if not names:
        return None
    reports = [c for c in earlier.conditions if c.predicate == "reported"]
    if len(reports) == len(earlier.conditions) == 1 and reports[0].args[1] in known:
        person, about = reports[0].args
        to_another = names[0].kind == "person" and known[about].kind != "person"
        pairs = [(name.name, about) if to_another else (person, name.name) for name in names]
        return Change([replace(reports[0], args=pair) for pair in pairs], reports, True)
    subjects = [c for c in earlier.conditions if c.args[0] in known and c not in reports]
    alike = [
        c
        for c in subjects
        if known[c.args[0]].kind == names[0].kind
        or (c.predicate == "inspected" and names[0].kind != ROOM)
    ]
    noun = term(names[0].name).words[-1:]
    thing_nouns, place_nouns = ({term(c.args[i]).words[-1:] for c in alike} for i in (0, -1))
    if alike and lead_in not in _TO_A_PLACE and (noun in thing_nouns or noun not in place_nouns):
        others = [c for c in alike if known[c.args[0]] not in names] or alike
        siblings = [c for c in others if term(c.args[0]).words[-1:] == noun] or others
        replaced = [c for c in alike if c.args[0] == siblings[-1].args[0]]
        model = replaced[-1]
        new = [
            replace(model, args=(name.name, *model.args[1:]))
            for name in names
            if name.name not in model.args[1:]
        ]
        return Change(new, replaced, len({c.args[0] for c in siblings}) == 1 and len(replaced) == 1)
    moves = [c for c in earlier.conditions if c.predicate == "at"]
    moves = [c for c in moves if c.args[0] != ROBOT] or moves
    if len(names) > 1 or not moves or names[0].name in (c.args[0] for c in moves):
        return None
    replaced = [c for c in moves if c.args[1] == moves[-1].args[1]]
    odd = moves[-1].args[0] == ROBOT and names[0].kind == "item" and lead_in not in _TO_A_PLACE
    new = [at(c.args[0], names[0].name) for c in replaced]
    return Change(new, replaced, replaced == moves and not odd)


def whole(
    goal: Goal, joining: Joining, situation: Situation, withdrawn: Sequence[Condition] = ()
) -> Reading:
    """The reading that asks for a goal, and says how that bears on the task under way."""
    items = {name.name for name in situation.names if name.kind == "item"}
    things = goal.things or tuple(c.args[-1] for c in goal.conditions if c.args[-1] in items)
    reading = Reading("act", goal if goal.stages else None, "", things=things, joining=joining)
    if under_way := situation.under_way:
        # A new order about a thing of the task changes that part, and leaves the rest.
        subjects = {_subject(c) for c in goal.conditions} - {ROBOT}
        lead_ups = {"asked", "reported"} - {c.predicate for c in goal.conditions}
        about = [
            c
            for c in under_way.conditions
            if _subject(c) in subjects and c.predicate not in lead_ups
        ]
        if joining == "also":
            about = [c for c in about if any(_clash(c, new) for new in goal.conditions)]
        withdrawn = [*withdrawn, *(about if joining in ("instead", "also") else ())]
        joining = "swap" if joining == "instead" and withdrawn else joining
        reading = replace(reading, joining=joining, withdrawn=tuple(dict.fromkeys(withdrawn)))
    return replace(reading, message=wording.read_back(reading, situation))


def _subject(condition: Condition) -> str:
    return condition.args[condition.predicate in ("asked", "reported")]


def _clash(old: Condition, new: Condition) -> bool:
    predicates = {old.predicate, new.predicate}
    return old.args[0] == new.args[0] and predicates in ({"at"}, {"open", "closed"})
