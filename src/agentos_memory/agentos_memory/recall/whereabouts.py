"""Where a thing is or was, and in what state."""

from collections.abc import Callable
from dataclasses import replace

from agentos_core.goal import ROBOT
from agentos_memory.english.words import key
from agentos_memory.graph.facts import LOCATION, STATE, Fact, moment
from agentos_memory.graph.nodes import Node
from agentos_memory.recall.enquiry import Answer, Enquiry
from agentos_memory.recall.questions import state_of
from agentos_memory.recall.telling import basis, be, began, holds, listed, sentence, subject_of

CONFLICT_S = 600.0
_RECENT = 4
_IMPLIED_BY = {"closed": "locked", "unlocked": "open"}
# What each state rules out. A shut door may be locked or not.
_EXCLUDES = {"open": "closed locked", "locked": "open unlocked", "closed": "open"} | {
    one: other
    for pair in (
        "on off",
        "empty full",
        "wet dry",
        "dirty clean",
        "broken working",
        "blocked clear",
    )
    for one, other in (pair.split(), pair.split()[::-1])
}


def where(enquiry: Enquiry, subject: Node, slot: str = LOCATION) -> Answer | None:
    if enquiry.question.actor and (own := _as_left_by_actor(enquiry, subject)):
        history = own
    elif enquiry.period:
        history = enquiry.history(subject, slot)
    else:
        history = enquiry.history(subject, slot, _RECENT)
    if not history or not any(fact.value or fact.gone for fact in history):
        return None
    if enquiry.period:
        return _then(enquiry, subject_of(subject), history)
    latest, who = history[0], subject_of(subject)
    if other := rival(history):
        both = " or ".join(f"{holds(fact)} ({basis(fact)})" for fact in (latest, other))
        text = f"the evidence conflicts: {be(who)} {both}"
        return Answer(sentence(text), facts=(latest, other), conflict=True)
    placed = next((fact for fact in history if fact.value and not fact.gone), None)
    if latest.gone and placed and latest.agrees_with(placed):
        latest = placed  # "it is not on the desk" leaves it on the shelf
    is_past = enquiry.timelines.latest(subject.id, slot)[0].node != history[0].node
    text = f"{be(who, past=is_past)} {holds(latest)} ({basis(latest)})"
    if not latest.value and placed:
        return Answer(sentence(f"{text}; before that it was {holds(placed)}"), "", (latest, placed))
    return Answer(sentence(text), _gist(latest), (latest,))


def where_before(enquiry: Enquiry, subject: Node) -> Answer | None:
    """Before its latest move, or before the latest by the question's actor."""
    stays = _stays(enquiry, subject)
    if enquiry.question.actor:
        moves = [i for i, fact in enumerate(stays) if enquiry.is_actor(fact.actor)]
        stays = stays[moves[0] :] if moves else []
    earlier = (fact for fact in stays[1:] if not fact.agrees_with(stays[0]))
    return _once("before that", subject, next(earlier, None))


def where_found(enquiry: Enquiry, subject: Node) -> Answer | None:
    """Where the robot picked it up, if it made the latest move."""
    carried = any(key(fact.value) == ROBOT for fact in enquiry.history(subject, LOCATION, 2))
    return (carried and where_before(enquiry, subject)) or where(enquiry, subject)


def where_first(enquiry: Enquiry, subject: Node) -> Answer | None:
    placed = (f for f in enquiry.timelines.earliest(subject.id, LOCATION, _RECENT) if _gist(f))
    return _once("at first", subject, next(placed, None))


def is_at(enquiry: Enquiry, subject: Node) -> Answer | None:
    found = where(enquiry, subject)
    if not found or any(map(enquiry.lies_there, found.facts)):
        return _yes_or_no(enquiry, found, enquiry.lies_there)
    # A mug on some table may well be in the kitchen, and one in the kitchen on its table.
    fact, asked = found.facts[0], enquiry.named(enquiry.question.place)
    known = bool(asked) and (
        bool(fact.room) or (fact.preposition == "in") == _is_in(enquiry, asked[0])
    )
    return _yes_or_no(enquiry, found, enquiry.lies_there) if known else found


def state(enquiry: Enquiry, subject: Node) -> Answer | None:
    wanted, found = state_of(enquiry.question.place), where(enquiry, subject, STATE)
    if not found or not wanted:
        return found
    implied = (wanted, _IMPLIED_BY.get(wanted))
    if any(fact.value in deciding(wanted) for fact in found.facts):
        return _yes_or_no(enquiry, found, lambda fact: fact.value in implied)
    return found if "locked" in f"{wanted} {found.value}" else None


def deciding(wanted: str) -> set[str]:
    """The states that tell whether a thing is in the wanted one."""
    return {wanted, _IMPLIED_BY.get(wanted, wanted), *_EXCLUDES.get(wanted, "locked").split()}


def who_has(enquiry: Enquiry, subject: Node) -> Answer | None:
    found = where(enquiry, subject)
    if found and not any(fact.preposition == "with" for fact in found.facts):
        return replace(found, text=f"Nobody that I know of. {found.text}", value="")
    return found


def when_seen(enquiry: Enquiry, subject: Node) -> Answer | None:
    facts = enquiry.during(enquiry.history(subject, LOCATION) + enquiry.history(subject, STATE))
    facts = [f for f in facts if f.value and not f.gone and enquiry.lies_there(f)]
    last = max(facts, key=lambda fact: (not fact.speaker, fact.until), default=None)
    if not last or (last.undated and not last.period):
        return None
    text = f"{be(subject_of(subject), past=True)} {holds(last)}, {basis(last)}"
    return Answer(sentence(text), moment(last.until, last.zone).isoformat(), (last,))


def _as_left_by_actor(enquiry: Enquiry, subject: Node) -> list[Fact]:
    """Where Anna left it, or where the robot saw it, may not be where it is now."""
    own = [
        fact
        for fact in enquiry.history(subject, LOCATION)
        if enquiry.is_actor(fact.actor) or (enquiry.is_actor(ROBOT) and not fact.speaker)
    ]
    return [fact for fact in own if fact.value and not fact.gone][: None if enquiry.period else 1]


def _stays(enquiry: Enquiry, subject: Node) -> list[Fact]:
    """Latest first, and without the time that it spent being carried."""
    facts = [f for f in enquiry.history(subject, LOCATION) if f.value and not f.gone]
    return facts[:1] + [fact for fact in facts[1:] if key(fact.value) != ROBOT]


def _once(when: str, subject: Node, fact: Fact | None) -> Answer | None:
    if not fact:
        return None
    text = f"{when}, {be(subject_of(subject), past=True)} {holds(fact)} ({basis(fact)})"
    return Answer(sentence(text), fact.value, (fact,))


def _then(enquiry: Enquiry, who: str, history: list[Fact]) -> Answer:
    during, was = enquiry.during(history)[::-1], be(who, past=True)
    if not during:
        last = history[0]
        text = f"I have nothing from {enquiry.period}. Before that, {was} {holds(last)}"
        return Answer(sentence(f"{text} ({basis(last)})"), _gist(last), (last,))
    stays = [fact for fact in during[:-1] if key(fact.value) != ROBOT] + during[-1:]
    stays = [f for i, f in enumerate(stays) if not i or f.differs_from(stays[i - 1])]
    steps = [holds(stays[0]), *(f"then {holds(fact)} {began(fact)}" for fact in stays[1:])]
    conflict = rival(history) in during
    text = f"{enquiry.period}: {was} {listed(steps, ', ')}" + "; the last two conflict" * conflict
    return Answer(sentence(text), _gist(stays[-1]), tuple(stays[::-1]), conflict=conflict)


def _yes_or_no(
    enquiry: Enquiry, found: Answer | None, test: Callable[[Fact], bool]
) -> Answer | None:
    if not found or found.conflict or not enquiry.during(list(found.facts)):
        return found
    is_so = any(map(test, found.facts if enquiry.period else found.facts[:1]))
    return replace(found, text=f"{'Yes' if is_so else 'No'}. {found.text}")


def _is_in(enquiry: Enquiry, place: Node) -> bool:
    """Whether things are in it, and not on or near it."""
    there = enquiry.graph.get(enquiry.graph.tails("located_at", place.id)[:1]).values()
    return place.kind == "room" or any(n.info.get("preposition", "in") == "in" for n in there)


def _gist(fact: Fact) -> str:
    return "" if fact.gone else fact.value


def rival(history: list[Fact]) -> Fact | None:
    """Another's account of nearly the same moment. The robot's own later look settles it."""
    latest = history[0]
    for earlier in history[1:]:
        gap = latest.since - earlier.until
        if latest.is_news or gap > CONFLICT_S or latest.until > latest.since + CONFLICT_S:
            return None
        if not latest.agrees_with(earlier):
            apart = (
                latest.speaker.lower() != earlier.speaker.lower() if latest.speaker else gap == 0
            )
            return earlier if apart else None
        if earlier.is_news or not earlier.speaker:
            return None
    return None
