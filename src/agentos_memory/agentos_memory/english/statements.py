"""The facts that a text states. A false fact is worse than a missed one, so doubt yields none."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from agentos_memory.english import vocabulary as known
from agentos_memory.english.claims import Claim
from agentos_memory.english.clauses import read_clause
from agentos_memory.english.habits import read_habit, speaks_of_habit
from agentos_memory.english.heads import Head
from agentos_memory.english.periods import Period
from agentos_memory.english.reader import AUXILIARIES, Mentions, Reader
from agentos_memory.english.spans import DAY
from agentos_memory.english.tokens import Sentence, sentences
from agentos_memory.english.words import key, listed

__all__ = ["Claim", "read_claims"]

_DOUBTS, _EMBEDDERS, _TAILS = listed("doubts"), listed("embedders"), listed("tails")
_LEAD_INS = listed("lead_ins")
_OPENERS = _LEAD_INS | known.JOINTS | known.ADVERBS
_ASKING = AUXILIARIES | {"where", "what", "who", "why", "how", "which"}
_DETERMINERS = ("the", "a", "an", "my", "your", "his", "her", "our", "some", "this", "that")


def read_claims(text: str, speaker: str, said: datetime) -> list[Claim]:
    """In the order of the text. With no speaker, the text is the robot's own."""
    mentions = Mentions(speaker.strip())
    claims = [
        claim
        for sentence in sentences(text, said)
        for claim in _in_sentence(Reader(sentence, mentions), said)
    ]
    # In "I found the keys. They are on the desk" the first sentence adds no second place.
    placed = {key(each.subject) for each in claims if each.slot == "location" and each.value}
    return [
        each
        for each in dict.fromkeys(claims)
        if each.value or each.gone or key(each.subject) not in placed
    ]


def _in_sentence(reader: Reader, said: datetime) -> Iterator[Claim]:
    sentence = reader.sentence
    end, has_habit = _stated_length(sentence), speaks_of_habit(sentence.words)
    previous: Head | None = None
    may_be_terse, period = True, None
    while reader.peek():
        first = reader.at
        _skip_openers(reader)
        start, claims, head = reader.at, None, None
        if start < end:
            claims = read_habit(reader) if has_habit else None
            if not claims and (reading := read_clause(reader, previous, may_be_terse=may_be_terse)):
                head, claims = reading
            reader.skip_adverbs()
        if claims and (reader.at_joint or reader.peek() in _TAILS):
            while not reader.at_joint:
                reader.at += 1
            previous = head
        else:
            reader.at, claims = start, None
            previous = _pass_clause(reader)
            passed = sentence.words[start : reader.at]
            if not _EMBEDDERS.isdisjoint(passed) or (passed and passed[0] in _ASKING):
                end = 0
            may_be_terse &= len(passed) < 3 and known.VERBS.keys().isdisjoint(passed)
        own = _period(sentence, first, reader.at)
        period = own or period
        for claim in claims or []:
            if dated := _dated(claim, head, own, period, said):
                yield dated


def _stated_length(sentence: Sentence) -> int:
    """How many words are stated: in "it is here, can you come?", those before the comma."""
    words = sentence.words
    if not _DOUBTS.isdisjoint(words):
        return 0
    if not sentence.is_question:
        return len(words)
    for i, word in enumerate(words[:-2]):
        if word in known.JOINTS and words[i + 1] in ("can", "could", "would", "will", "please"):
            return i
    return 0


def _skip_openers(reader: Reader) -> None:
    while reader.peek() in _OPENERS or (reader.peek() == "no" and reader.peek(1) == ","):
        if reader.peek() in known.ADVERBS and reader.peek(1) in known.CONCRETE:
            return  # "Back door locked"
        if reader.take(_LEAD_INS):
            reader.take(["that"])
        else:
            reader.at += 1


def _pass_clause(reader: Reader) -> Head | None:
    """Moves past a clause that states nothing, noting what later pronouns and verbs refer to."""
    start = reader.at
    subject = reader.phrase()
    verb = known.VERBS.get(reader.peek())
    is_past = reader.peek().endswith("ed") or (verb is not None and verb.form == "past")
    if subject and (subject.is_person or subject.determiner):
        reader.mentions.note([subject])
    has_thing = subject is not None and not subject.is_person
    reader.at = max(reader.at, start + (not reader.at_joint))
    while not reader.at_joint:
        at = reader.at
        is_name = reader.sentence.written[at].istitle()
        is_object = reader.peek() in _DETERMINERS and reader.peek(-1) not in known.PREPOSITIONS
        if (is_name or (is_object and not has_thing)) and (phrase := reader.phrase()):
            reader.mentions.note([phrase])
            has_thing |= not phrase.is_person
        reader.at = max(reader.at, at + 1)
    return (
        Head([subject], "do", is_past=True) if subject and subject.is_person and is_past else None
    )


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
