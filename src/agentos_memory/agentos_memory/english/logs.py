"""The notations of logs: "object=mug location=desk", "mug -> shelf", "Desk: mug, pen"."""

import re

from agentos_memory.english.claims import Claim
from agentos_memory.english.framing import EMBEDDERS
from agentos_memory.english.phrases import Phrase
from agentos_memory.english.places import Place, read_route
from agentos_memory.english.reader import Reader
from agentos_memory.english.vocabulary import PLACES, PREPOSITIONS, VERBS
from agentos_memory.english.words import read_as

_FIELDS = read_as("fields")
_FIELD = re.compile(r'\b(\w{1,24})"?(?: ?=|:) ?"?')
_VALUE = re.compile(r"[\w' -]{0,64}")
_ARROW = re.compile(r"(?:: ([\w ]{1,40}?))? ?(?:--?>|=>|\u2192) ?")
_LONGEST_LABEL = 12


def spelled_out(text: str) -> str:
    """With each line of fields, and each arrow, as words."""
    if ":" in text or "=" in text:
        text = "\n".join(map(_from_fields, text.split("\n")))
    return _ARROW.sub(_as_move, text)


def _as_move(arrow: re.Match[str]) -> str:
    """The old place follows the colon in "mug: desk -> shelf", unlike in "log: mug -> shelf"."""
    if not (name := arrow[1]):
        return " moved to "
    is_origin = Phrase(name, (*name.lower().split(),)).head in PLACES
    return f" moved from {name} to " if is_origin else f": {name} moved to "


def _from_fields(line: str) -> str:
    lead, *rest = _FIELD.split(line)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    given = {name.lower(): _VALUE.findall(value)[0].strip() for name, value in pairs}
    fields = {_FIELDS[name]: value for name, value in given.items() if name in _FIELDS}
    if not fields.get("object") or len(fields) < 2:
        return line
    thing, room = f"the {fields['object']}", fields.get("room")
    places = f" at {fields['location']}" if "location" in fields else ""
    places += f" in {room}" if room else ""
    facts = [f"{thing} is{places}"] if places else []
    facts += [f"{thing} is {fields['state']}"] if "state" in fields else []
    # The other fields come first, where one such as "goal" or "action=put" can suspend the facts.
    labels = [f"{name} {value}:" for name, value in given.items() if name not in _FIELDS]
    return " ".join([f"{lead}:", *labels, "; ".join(facts)])


def read_listing(reader: Reader) -> list[Claim] | None:
    """Reads "on the desk: mug, pen", "desk: mug and pen" and "keys: hall table"."""
    if ":" not in reader.sentence.words[reader.at : reader.at + _LONGEST_LABEL]:
        return None
    if not reader.take(("objects", "items", "things")) and reader.peek(1) == "of":
        reader.at += 2 * (_FIELDS.get(reader.peek()) == "location")
    if reader.peek() in PREPOSITIONS:
        place, label = read_route(reader).place, None
    else:
        is_order = reader.peek() in EMBEDDERS or (reader.peek() in VERBS and reader.peek(1) == ":")
        place, label = None, None if is_order else reader.phrase()
    if not (place or label) or not reader.take([":"]):
        return None
    things = reader.phrases(is_list=True)
    if not things or not reader.at_joint or reader.peek() == ":":
        return None
    if label and label.is_place and not (len(things) == 1 and things[0].is_place):
        if not any(each.is_concrete for each in things):
            return None
        place = Place(label, "at", is_goal=True)
    elif label and label.is_thing and not label.is_room and things[0].is_place:
        place, things = Place(things[0], "at", is_goal=True), [label]
    if not place:
        return None
    return [place.claim(each) for each in things if place.can_hold(each, is_terse=True)] or None
