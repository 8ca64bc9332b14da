"""Answers to questions about the scene, from what the robot believes."""

from collections.abc import Sequence

from agentos_core.goal import ROBOT, USER
from agentos_core.language import Reading, Situation, Spot
from agentos_planner.language.wording import MOST_CHOICES_NAMED, preposition, spoken


def reply(verb: str, words: str, found: Sequence[str], situation: Situation) -> Reading:
    found = [ROBOT] if words == "you" and verb == "where" else found
    if not found:
        return Reading("answer", None, f"I know of nothing here called '{words}'.", form="question")
    if not situation.spots:
        return Reading("answer", None, "I know only the names here, and not where anything is.")
    kinds = {name.name: name.kind for name in situation.names}
    if verb == "state" and any(kinds[name] != "door" for name in found):
        message = f"I would have to look. Ask me to check {spoken(found[0], kinds)}."
        return Reading("answer", None, message, things=tuple(found), form="question")
    tell = {"where": _where, "what": _what, "state": _state}[verb]
    facts = [tell(name, situation, kinds) for name in found[:MOST_CHOICES_NAMED]]
    facts += [f"and there are {more} more" for more in [len(found) - len(facts)] if more]
    about = _contents(found[0], situation, kinds) if verb == "what" else found
    lost = verb == "where" and situation.spots.get(found[0], Spot()).point is None
    message = f"As far as I know, {'; '.join(facts)}."
    return Reading("answer", None, message, things=tuple(about), form="question" if lost else "")


def _contents(place: str, situation: Situation, kinds: dict[str, str]) -> list[str]:
    """What a place holds; of a thing that holds nothing, what shares its place."""
    spots = situation.spots
    holder = place if kinds[place] != "item" else next(iter(spots[place].within), place)
    return [
        name
        for name, spot in spots.items()
        if holder in spot.within
        and name != place
        and kinds.get(name) in ("item", "person", "obstacle")
    ]


def _where(name: str, situation: Situation, kinds: dict[str, str]) -> str:
    spot = situation.spots.get(name, Spot())
    verb = "are" if kinds.get(name) == "item" and name.endswith("s") and name[-2:] != "ss" else "is"
    subject = {ROBOT: "I am", USER: "you are"}.get(
        name, f"{_called(name, situation, kinds)} {verb}"
    )
    if spot.point is None:
        return f"{subject} somewhere that I have not found"
    places = [
        "with me" if each == ROBOT else _at(each, situation, kinds) for each in spot.within[:2]
    ]
    return f"{subject} {', '.join(places) or f'at ({spot.point[0]:.1f}, {spot.point[1]:.1f})'}"


def _what(place: str, situation: Situation, kinds: dict[str, str]) -> str:
    there = [spoken(name, kinds) for name in _contents(place, situation, kinds)]
    if more := len(there[MOST_CHOICES_NAMED:]):
        there[MOST_CHOICES_NAMED:] = [f"{more} more"]
    where = _at(place, situation, kinds)
    return f"{where}: {', '.join(there)}" if there else f"there is nothing {where}"


def _at(place: str, situation: Situation, kinds: dict[str, str]) -> str:
    return f"{preposition(kinds[place])} {_called(place, situation, kinds)}"


def _called(name: str, situation: Situation, kinds: dict[str, str]) -> str:
    return spoken(situation.called.get(name, name), kinds)


def _state(name: str, situation: Situation, kinds: dict[str, str]) -> str:
    state = situation.spots.get(name, Spot()).state
    return f"{spoken(name, kinds)} is {state or 'unseen'}"
