"""What a record is and what it claims, from its detections, its text or its caption."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from string import digits
from typing import NamedTuple

from agentos_core.goal import ROBOT
from agentos_core.recall import Detection, Record, RecordKind
from agentos_memory.english.statements import Claim, read_claims
from agentos_memory.english.words import in_order, key, listed, singular
from agentos_memory.graph.facts import LOCATION, STATE
from agentos_memory.graph.frames import KINDS, LEAST_CONFIDENCE
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.stems import terms

_COUNTER = re.compile(r"(?:frame|observation|step|#) ?\d+|\d+:\d\d(?::\d\d)?", re.IGNORECASE)
_PREPOSITIONS = {"person": "with", "room": "in", "surface": "on"}
_ROOMS, _SEEING = listed("rooms"), terms(" ".join(listed("seeing", "pictures")))
_ORDINALS = in_order("ordinals")
_ROUTINE = terms("robot camera patrol frame keyframe observation still now next top sitting lying")
_ROUTINE |= _SEEING | terms("visible present remains currently located shows standing resting")
_NO_DEED = _SEEING.keys() - terms("scan photograph").keys()
_PAST = (
    r"\w+ed|took|brought|went|gave|swept|made|put|left|did|shut|told|fed|got|sent|set|ran|led|hung"
    r"|read|drove|threw"
)
_OWN_DEED = re.compile(
    rf"(?:I|(?:the )?robot)(?: have| has|'ve)?(?: just| then| also)? ({_PAST})\b"
    rf"|({_PAST}) (?:the|a|an|to|some|all|\d+|(?-i:[A-Z]\w+))\b|(task|mission|errand|job)\b",
    re.IGNORECASE,
)


class Finding(NamedTuple):
    claim: Claim
    kind: str = ""
    """Of its subject, if that is known."""
    confidence: float = 1.0


@dataclass(frozen=True)
class Content:
    findings: list[Finding]
    label: str
    """Its text, or its detections in words."""
    only_shows: bool
    """It is a sighting and says nothing else, so if all is as it was, it need not be kept."""


def voice_of(record: Record) -> str:
    """Empty for the robot's own word."""
    return "" if key(record.speaker) == ROBOT else record.speaker


def kind_of(record: Record) -> RecordKind:
    if record.kind:
        return record.kind
    deed = None if voice_of(record) else _OWN_DEED.match(record.text)
    if deed and _NO_DEED.isdisjoint(terms(deed[deed.lastindex or 0])):
        return "task"
    if record.speaker:
        return "dialogue"
    return "keyframe" if record.video else "image" if record.image else "observation"


def is_chosen_picture(record: Record) -> bool:
    """One that is declared a photograph or a keyframe is kept, though it shows nothing new."""
    return bool(record.image) and record.kind in KINDS


def read_content(record: Record, said: datetime, graph: Graph) -> Content:
    found = [
        Finding(claim, detection.kind, detection.confidence * record.confidence)
        for detection in _told_apart(record.detections)
        for claim in _detected(detection, graph)
    ]
    # The trace of a task quotes its order, which may never have been carried out.
    if record.kind not in ("task", "experience"):
        told = read_claims(record.text, voice_of(record), said)
        told += read_claims(record.caption, "", said)
        # Of "took it and put it down", only the end lasts.
        ends = {(key(each.subject), each.slot, each.period, each.gone): each for each in told}
        read = [Finding(claim, "", record.confidence) for claim in ends.values()]
        # Of one thing, a detector is surer than a caption, and someone's words than their gist.
        surer, rest = (read, found) if record.speaker else (found, read)
        covered = {_head(each.claim.subject) for each in surer}
        if not record.speaker:  # its cat_1 is the caption's cat
            covered |= {_head(each.claim.subject.rstrip(digits)) for each in surer}
        found = surer + [each for each in rest if _head(each.claim.subject) not in covered]
    found = [each._replace(claim=_placed(each.claim, record)) for each in found]
    in_words = "; ".join(_in_words(each.claim) for each in found if each.confidence)
    found = [f for f in found if _says_something(f.claim) and f.confidence >= LEAST_CONFIDENCE]
    more = terms(_COUNTER.sub("", f"{record.text} {record.caption}")).keys() - _ROUTINE.keys()
    more -= terms(f"{in_words} {record.place}").keys()
    is_photo = is_chosen_picture(record) or (
        record.image and not (record.video or record.detections)
    )
    is_told = record.speaker or any(each.claim.actor or each.claim.period for each in found)
    says_more = is_photo or is_told or more
    label = record.text or ("" if record.caption else in_words)
    return Content(found, label, bool(found) and not says_more)


def _told_apart(detections: Iterable[Detection]) -> Iterator[Detection]:
    """Two chairs in one frame are "chair" and "second chair", in the order of their places."""
    places: dict[str, list[tuple[str, str]]] = {}
    for seen in sorted(detections, key=lambda seen: (seen.kind == "item", seen.room, seen.at)):
        taken = places.setdefault(key(seen.name), [])
        if (seen.at or seen.room) and not seen.gone and (seen.room, seen.at) not in taken:
            taken.append((seen.room, seen.at))
            if len(taken) > 1:
                seen = seen.model_copy(update={"name": f"{_nth(len(taken))} {seen.name}"})
        yield seen


def _nth(number: int) -> str:
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"number {number}"


def _detected(seen: Detection, graph: Graph) -> list[Claim]:
    state = [Claim(seen.name, STATE, seen.state, actor=seen.by)] if seen.state else []
    if state and not (seen.at or seen.room or seen.gone):
        return state
    holder = graph.named(seen.at) if seen.at else None
    kind = graph.store.one("SELECT kind FROM nodes WHERE id = ?", holder)
    preposition = _PREPOSITIONS.get(kind, "at") if seen.at and not _is_room(seen.at) else "in"
    place, room = (seen.at, seen.room) if seen.at else (seen.room, "")
    actor = "" if state else seen.by
    return [Claim(seen.name, LOCATION, place, preposition, room, actor, gone=seen.gone), *state]


def _placed(claim: Claim, record: Record) -> Claim:
    """An observation is of the place where it was made. Talk can be about anywhere."""
    place = record.place
    if claim.slot != LOCATION or not place or claim.period:
        return claim
    if not claim.value:
        return replace(claim, value=place, preposition="in" if _is_room(place) else "at")
    elsewhere = voice_of(record) or claim.room or _is_room(claim.value)
    named = set(key(place).split()) & set(key(claim.value).split())
    return claim if elsewhere or named else replace(claim, room=place)


def _head(name: str) -> str:
    return key(name).rpartition(" ")[2]


def _is_room(name: str) -> bool:
    nouns = [word for word in key(name).split() if word.isalpha() and len(word) > 1]
    return bool(nouns) and singular(nouns[-1]) in _ROOMS


def _says_something(claim: Claim) -> bool:
    return bool(key(claim.subject) and (claim.value or claim.gone or claim.actor))


def _in_words(claim: Claim) -> str:
    parts = (claim.subject, "not" * claim.gone, claim.preposition * bool(claim.value), claim.value)
    return " ".join(filter(None, [*parts, claim.room and f"in {claim.room}"]))
