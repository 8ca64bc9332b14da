"""Sentences that lean on the order before: "no, the green one", "forget the mug", "stop"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from agentos_core.goal import ROBOT, ROOM, Condition, Goal, at
from agentos_core.language import Joining, Name, Reading, Situation
from agentos_planner.language import wording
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
    return [c for c in (goal.conditions if goal else ()) if wanted.intersection(c.args)]


def same_again(
    names: Sequence[Name], earlier: Goal, known: Mapping[str, Name], lead_in: str
) -> Change | None:
    """The earlier order with these names in it: as its things if the kind fits, else its place."""
    if not names:
        return None
    subjects = [c for c in earlier.conditions if c.args[0] in known]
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
        about = [c for c in under_way.conditions if c.args[0] in goal.things]
        if joining == "also":
            about = [c for c in about if any(_clash(c, new) for new in goal.conditions)]
        withdrawn = [*withdrawn, *(about if joining in ("instead", "also") else ())]
        joining = "swap" if joining == "instead" and withdrawn else joining
        reading = replace(reading, joining=joining, withdrawn=tuple(dict.fromkeys(withdrawn)))
    return replace(reading, message=wording.read_back(reading, situation))


def _clash(old: Condition, new: Condition) -> bool:
    predicates = {old.predicate, new.predicate}
    return old.args[0] == new.args[0] and predicates in ({"at"}, {"open", "closed"})
