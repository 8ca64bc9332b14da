"""The facts that a text states. A false fact is worse than a missed one, so doubt yields none."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from agentos_memory.english import framing
from agentos_memory.english import vocabulary as known
from agentos_memory.english.claims import Claim
from agentos_memory.english.clauses import read_clause
from agentos_memory.english.habits import read_habit, read_withdrawal, speaks_of_habit
from agentos_memory.english.heads import Head
from agentos_memory.english.logs import spelled_out
from agentos_memory.english.periods import Period
from agentos_memory.english.reader import Mentions, Reader
from agentos_memory.english.spans import DAY
from agentos_memory.english.tokens import Sentence, sentences
from agentos_memory.english.words import key, listed

__all__ = ["Claim", "read_claims"]

_TAILS = listed("tails")


def read_claims(text: str, speaker: str, said: datetime) -> list[Claim]:
    """In the order of the text. With no speaker, the text is the robot's own."""
    if withdrawn := read_withdrawal(text, speaker.strip()):
        return withdrawn
    mentions = Mentions(speaker.strip())
    claims = [
        claim
        for sentence in sentences(spelled_out(text), said)
        for claim in _in_sentence(sentence, mentions, said)
    ]
    return _merged(list(dict.fromkeys(claims)))


def _merged(claims: list[Claim]) -> list[Claim]:
    """One claim for "Tom brought it and left it here", and for "it is here, I put it here"."""
    placed = [each for each in claims if each.slot == "location" and each.value]
    things = {key(each.subject) for each in placed}
    done = {(key(each.subject), each.value, each.gone) for each in placed if each.actor}
    kept, brought = [], {}
    for claim in claims:
        thing = key(claim.subject)
        if not (claim.value or claim.gone) and thing in things:
            if claim.verb in ("bring", "deliver"):
                brought[thing, claim.actor] = claim.verb
        elif claim.actor or (thing, claim.value, claim.gone) not in done:
            kept.append(replace(claim, verb=brought.pop((thing, claim.actor), claim.verb)))
    return kept


def _in_sentence(sentence: Sentence, mentions: Mentions, said: datetime) -> Iterator[Claim]:
    framing.free_main_clauses(sentence)
    reader, words = Reader(sentence, mentions), sentence.words
    stated, has_habit = framing.stated(sentence), speaks_of_habit(words)
    previous: Head | None = None
    awaited: frozenset[str] | None = None
    may_be_terse, period = True, None
    while reader.peek():
        first = reader.at
        framing.skip_openers(reader)
        start, claims, head = reader.at, None, None
        if awaited and not awaited.isdisjoint(words[first:start]):
            awaited = None
        if reader.peek() and stated[start] and awaited is None:
            claims = read_habit(reader) if has_habit else None
            if not claims and (reading := read_clause(reader, previous, may_be_terse=may_be_terse)):
                head, claims = reading
        if claims and stated[min(reader.at, len(words)) - 1] and _finish_clause(reader):
            previous = head
        else:
            reader.at, claims = start, None
            previous = framing.pass_clause(reader, is_first=not first)
            passed = words[start : reader.at]
            if awaited is None:
                awaited = framing.resumed_by(passed, reader.peek())
            is_label = len(passed) < 3 and known.VERBS.keys().isdisjoint(passed)
            may_be_terse &= is_label and awaited is None
        own = _period(sentence, first, reader.at)
        period = own or period
        for claim in claims or []:
            if dated := _dated(claim, head, own, period, said):
                yield dated


def _finish_clause(reader: Reader) -> bool:
    """Moves to the next clause, unless the words left over may change what was read."""
    reader.skip_adverbs()
    reader.at -= reader.peek(-1) == "there" and reader.peek() in ("is", "are")
    if reader.peek() not in _TAILS:
        return reader.at_joint or framing.starts_clause(reader)
    while not reader.at_joint:
        reader.at += 1
    return True


def _period(sentence: Sentence, first: int, last: int) -> Period | None:
    """The narrowest in a clause."""
    if not sentence.periods:
        return None
    positions = range(first + bool(first), last + 1)
    found = [sentence.periods[at] for at in positions if at in sentence.periods]
    return min(found, key=lambda period: period.end - period.start, default=None)


def _dated(
    claim: Claim, head: Head | None, own: Period | None, period: Period | None, said: datetime
) -> Claim | None:
    if not period:
        return claim
    is_past = head is not None and head.is_past
    if period.start > said and not (is_past and period.start.date() == said.date()):
        return None
    if head and head.verb and not is_past and period.end < said:
        if not own:
            return claim
        # "Anna is in the lab on Friday" is a timetable, but a log may stamp a line with its date.
        if period.end - period.start >= DAY and not period.words[0].isdecimal():
            return None
    return replace(claim, period=period)
