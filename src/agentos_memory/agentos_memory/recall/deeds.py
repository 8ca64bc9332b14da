"""Who moved or changed a thing, and when."""

from dataclasses import replace

from agentos_memory.graph.facts import LOCATION, STATE, Fact, moment
from agentos_memory.graph.nodes import Node
from agentos_memory.graph.stems import stem
from agentos_memory.recall.enquiry import Answer, Enquiry
from agentos_memory.recall.telling import be, began, holds, name, sentence, subject_of

_ARRIVING = frozenset(map(stem, ("bring", "deliver", "arrive", "come", "fetch", "drop")))
_ANY_MOVE = frozenset(map(stem, ("move", "put", "place", "leave", "touch", "set")))


def who(enquiry: Enquiry, subject: Node) -> Answer | None:
    """Whoever moved it earlier did not make the latest move."""
    deed = _deed(enquiry, subject)
    if not (deed and deed.actor) or enquiry.question.verb == "from":  # a sender is no courier
        return None
    as_asked = deed.slot == STATE or _fits_verb(deed, enquiry) or not deed.verb
    text = f"{name(deed.actor, person=True, subject=True)} {'did' if as_asked else 'moved it last'}"
    text += f", {began(deed)}" * (not deed.undated or bool(deed.period)) + _outcome(subject, deed)
    return Answer(
        sentence(text), deed.actor, (deed,), from_the_start=True, is_near_miss=not as_asked
    )


def when(enquiry: Enquiry, subject: Node) -> Answer | None:
    deed = _deed(enquiry, subject)
    if not deed or (deed.undated and not deed.period):
        return None
    if deed.actor:
        text = f"{began(deed)}, by {name(deed.actor, person=True)}{_outcome(subject, deed)}"
    elif enquiry.question.verb and not (deed.verb or enquiry.timelines.before(deed)):
        return None  # it has only ever been seen in one place
    else:
        was = f"{be(subject_of(subject), past=True)} {holds(deed)}"
        text = f"{was} {'' if deed.period or deed.verb else 'when first noted so '}{began(deed)}"
    value = deed.period or moment(deed.since, deed.zone).isoformat()
    is_other = stem(enquiry.question.verb) in _ARRIVING and not _fits_verb(deed, enquiry)
    return Answer(sentence(text), value, (deed,), from_the_start=True, is_near_miss=is_other)


def whether(enquiry: Enquiry, subject: Node) -> Answer | None:
    """That nothing was seen to happen is no proof that it did not, so this never says no."""
    found = when(enquiry, subject)
    return found and replace(found, text=f"Yes. {found.text}")


def _deed(enquiry: Enquiry, subject: Node) -> Fact | None:
    """The latest change that fits the question's verb, place, actor and period."""
    question = enquiry.question
    changes = _changes(enquiry.history(subject, STATE if question.state else LOCATION))
    fitting = [
        fact
        for fact in changes
        if (fact.value == question.state if question.state else enquiry.lies_there(fact))
        and (not question.actor or enquiry.is_actor(fact.actor))
        and fact.since >= enquiry.start
    ]
    # "Who brought it" does not ask who has moved it since.
    return next(iter([fact for fact in fitting if _fits_verb(fact, enquiry)] or fitting), None)


def _fits_verb(fact: Fact, enquiry: Enquiry) -> bool:
    verb = stem(enquiry.question.verb.partition(" ")[0])
    return verb in _ANY_MOVE or stem(fact.verb) in (_ARRIVING if verb in _ARRIVING else {verb})


def _changes(history: list[Fact]) -> list[Fact]:
    """Latest first. Finding a thing where it was said to be is no change."""
    changes: list[Fact] = []
    before: Fact | None = None
    for fact in reversed(history):
        if before and fact.actor and not (changes[-1].actor or fact.differs_from(before)):
            changes.pop()  # it was seen there, and then someone owned up
        if fact.actor or not before or fact.differs_from(before):
            was_held = before and before.preposition == "with" and not before.gone
            changes.append(
                replace(fact, actor=before.value)
                if before and was_held and not fact.actor
                else fact
            )
        before = fact
    # That it has gone from the desk is part of the move that follows.
    return [fact for i, fact in enumerate(reversed(changes)) if fact.actor or not (i and fact.gone)]


def _outcome(subject: Node, deed: Fact) -> str:
    return f"; after that {be(subject_of(subject), past=True)} {holds(deed)}" * bool(deed.value)
