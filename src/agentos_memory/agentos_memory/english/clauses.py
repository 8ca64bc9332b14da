"""One clause: its subject, its verb, and what it takes over from the clause before."""

from dataclasses import replace

from agentos_memory.english import vocabulary as known
from agentos_memory.english.claims import Claim
from agentos_memory.english.framing import EMBEDDERS
from agentos_memory.english.heads import BE, Head, read_head
from agentos_memory.english.logs import read_listing
from agentos_memory.english.phrases import Phrase, person
from agentos_memory.english.places import read_route
from agentos_memory.english.predicates import read_predicate
from agentos_memory.english.reader import AUXILIARIES, ROBOT, Reader
from agentos_memory.english.words import listed, singular

Reading = tuple[Head, list[Claim]]
_PICTURES, _FIXTURES = listed("pictures"), listed("fixtures")
_CHORES, _VESSELS = listed("chores"), listed("vessels")
_RELATIVES = ("that", "which", "i", "you", "we")
_MODIFYING = {"from", *known.PREPOSITIONS}
_LONGEST_RELATIVE = 9


def read_clause(reader: Reader, previous: Head | None, *, may_be_terse: bool) -> Reading | None:
    start = reader.at
    if reading := _existential(reader):
        return reading
    reader.at = start
    if (may_be_terse or previous) and (listing := read_listing(reader)):
        return Head([], ""), listing
    reader.at = start
    is_caption = _skip_picture(reader)
    is_denied = bool(reader.take(["no"]))
    doer = _named_doer(reader)
    subjects = [doer] if doer else _without_modifier(reader, reader.phrases(as_subject=True))
    after_subjects = reader.at
    if doer and (verb := known.VERBS.get(reader.peek())) and verb.form in ("base", "ing"):
        reader.at += 1
        head: Head | None = Head(subjects, verb.base, is_past=True)
    else:
        head = read_head(reader, subjects)
    if head and not subjects:
        head = _with_implied_subject(reader, head, previous, may_be_terse=may_be_terse)
    elif not head:
        reader.at = after_subjects
        if reader.peek() in AUXILIARIES:
            return None
        if previous and subjects and previous.verb not in ("be", "") and not previous.is_passive:
            reader.at, head = start, previous  # "... and the book on the shelf"
        elif previous and not subjects:
            is_negated = bool(reader.take(known.NEGATIONS))
            if previous.verb in ("be", ""):
                head = replace(previous, is_negated=is_negated)
        elif subjects and may_be_terse and not _may_be_order(reader, subjects[0]):
            is_named = is_caption or all(map(_is_headline, subjects))
            head = _terse(reader, subjects) if is_named else None
    if not head or not head.subjects:
        return None
    if is_denied:
        if (
            not subjects
            or head.subjects[0].is_person
            or reader.peek() in known.STATES.keys() - {"on"}
        ):
            return None
        head = replace(head, is_negated=True)
    claims = read_predicate(reader, head)
    if not head.verb and reader.peek() in EMBEDDERS:  # "Knives on the rack when you finish"
        return None
    if head.verb in ("be", "") or head.is_passive:
        reader.mentions.note(head.subjects)
    return (head, claims) if claims else None


def _existential(reader: Reader) -> Reading | None:
    """Reads "there is a mug on the desk", and "on the desk (there) is a mug"."""
    place = read_route(reader).place if reader.peek() in known.PREPOSITIONS else None
    if place:
        reader.take([","])
        reader.take(["there"])
    elif reader.peek(-1) != "there":
        return None
    if not (verb := reader.take(BE)):
        return None
    reader.skip_adverbs()
    is_negated = bool(reader.take(("no", "not", "no longer")))
    reader.take(["any"])
    things = reader.phrases()
    if not things:
        return None
    reader.mentions.note(things)
    head = Head(things, "be", verb in ("was", "were"), is_negated)
    if place:
        claims = [place.claim(each, gone=is_negated) for each in things if place.can_hold(each)]
        return (head, claims) if claims else None
    if (resting := known.VERBS.get(reader.peek())) and resting.base in (*known.RESTING, "leave"):
        reader.at += 1
    found = read_predicate(reader, head)
    return (head, found) if found else None


def _named_doer(reader: Reader) -> Phrase | None:
    """Oskar in "it was Oskar who left it" and in "I saw Oskar leave it"."""
    start = reader.at
    is_cleft = reader.peek() == "it" and reader.peek(1) in ("is", "was")
    if is_cleft:
        reader.at += 2
    elif reader.take(("i", "we")):
        reader.skip_adverbs()
    is_framed = is_cleft or reader.take(("saw", "watched"))
    if is_framed and (doer := reader.phrase()) and doer.may_be_person:
        verb = known.VERBS.get(reader.peek())
        if reader.take(("who", "that")) if is_cleft else verb and verb.base in known.PLACING:
            return doer
    reader.at = start
    return None


def _skip_picture(reader: Reader) -> bool:
    """Passes "a blurry photo of" and "the image shows"."""
    for length in range(1, 7):
        word = reader.peek(length - 1)
        is_picture = word in _PICTURES or (word == "up" and reader.peek(length - 2) == "close")
        if is_picture and reader.peek(length) in ("of", "shows", "showing"):
            is_an_object = reader.peek(length) == "of" and reader.peek() in ("the", "my", "our")
            reader.at += 0 if is_an_object else length + 1
            return not is_an_object
        if word in known.FUNCTION_WORDS and word not in ("a", "an", "the", "this", "and", "is"):
            break
    return False


def _without_modifier(reader: Reader, subjects: list[Phrase]) -> list[Phrase]:
    """Passes "on the desk" or "that I bought" after a subject. A fixture is named for its room."""
    start = reader.at
    if len(subjects) == 1 and reader.take(_MODIFYING) and (place := reader.phrase()):
        thing = subjects[0]
        if thing.is_person and reader.peek() in (*known.VERBS, *known.ADVERBS, "is"):
            return subjects
        is_state = reader.peek() in known.STATES and reader.peek(1) in ("", *known.JOINTS)
        if place.is_concrete and (reader.peek() in AUXILIARIES or is_state):
            if thing.head in _FIXTURES:
                return [replace(thing, name=f"{place.name} {thing.name}")]
            return subjects
    reader.at = start
    if subjects and reader.peek() == "," and reader.peek(1) in ("which", "who", *known.QUALITIES):
        aside = reader.sentence.words[start + 1 : start + _LONGEST_RELATIVE]
        if "," in aside and (aside[0] not in known.QUALITIES or aside[1] == ","):
            reader.at += aside.index(",") + 2
    elif subjects and subjects[0].determiner == "the" and reader.peek() in _RELATIVES:
        for length in range(2, _LONGEST_RELATIVE):
            if reader.peek(length) in known.JOINTS or reader.peek(length) in EMBEDDERS:
                break
            if reader.peek(length) in ("is", "are"):
                if reader.peek(length - 1) in ("it", "they"):
                    break
                reader.at += length
                break
    return subjects


def _with_implied_subject(
    reader: Reader, head: Head, previous: Head | None, *, may_be_terse: bool
) -> Head | None:
    if previous:
        if not (head.is_past or head.verb == "be" or reader.peek(-1).endswith("s")):
            return None
        is_order = reader.peek(-1) in known.UNCHANGING and (
            not previous.is_past or previous.verb in ("be", "")
        )
        is_passive = head.is_passive or previous.is_passive
        return (
            None if is_order else replace(head, subjects=previous.subjects, is_passive=is_passive)
        )
    is_deed = head.is_past and head.verb != "be" and not head.is_passive
    if not (may_be_terse and is_deed) or reader.peek(-1) in known.UNCHANGING:
        return None
    if reader.peek(-2) in AUXILIARIES:  # "Has put ..." begins a question
        return None
    return replace(head, subjects=[person(reader.mentions.speaker or ROBOT)])


def _may_be_order(reader: Reader, subject: Phrase) -> bool:
    """As "water plants in the hall" and "swing by the dock" may, whose verbs look like nouns."""
    first, *rest = subject.words
    if subject.determiner:
        return False
    if rest:
        return first in EMBEDDERS or (first in _CHORES and subject.head not in _VESSELS)
    has_article = reader.peek(1) in ("the", "my", "your")
    is_spoken = bool(reader.mentions.speaker) or reader.peek() in ("by", "with")
    is_unsure = is_spoken and (first in _CHORES or not subject.is_concrete)
    return has_article and (first in known.VERBS or is_unsure)


def _is_headline(subject: Phrase) -> bool:
    """Whether words with no verb among them are surely one name."""
    *modifiers, last = subject.words
    if subject.is_person:
        return True
    if any(singular(word) != word for word in modifiers) and "of" not in modifiers:
        return False
    if modifiers and not subject.determiner and modifiers[0] in known.VERBS:
        return False
    is_simple = all(word in known.QUALITIES for word in modifiers) or subject.determiner == "a"
    return subject.is_concrete or (is_simple and last not in known.VERBS)


def _terse(reader: Reader, subjects: list[Phrase]) -> Head:
    if reader.peek() == ":" and not subjects[0].is_person:
        reader.at += 1
    reader.take(("visible", "present"))
    reader.skip_adverbs()
    is_negated = bool(reader.take(("not", "no longer")))
    return Head(subjects, "", is_negated=is_negated)
