"""What somebody usually has: "my usual drink is green tea", "I prefer the red mug"."""

from agentos_memory.english.claims import Claim
from agentos_memory.english.phrases import Phrase
from agentos_memory.english.reader import ROBOT, Reader
from agentos_memory.english.vocabulary import FUNCTION_WORDS, PREPOSITIONS
from agentos_memory.english.words import listed

_USUAL, _HABITUAL, _CONSUMING = listed("usual"), listed("habitual"), listed("consuming")
_MARKERS = _USUAL | _HABITUAL | {"prefer", "prefers"}
_SETTING = ("make", "set", "change", "switch", "update", "changed", "switched")
_MEALS = ("breakfast", "lunch", "dinner")
_LONGEST_KIND = 3


def speaks_of_habit(words: list[str]) -> bool:
    return not _MARKERS.isdisjoint(words)


def read_habit(reader: Reader) -> list[Claim] | None:
    start = reader.at
    for form in (_usual_first, _usual_last, _custom):
        if claim := form(reader):
            return [claim]
        reader.at = start
    return None


def _usual_first(reader: Reader) -> Claim | None:
    reader.take(("please", "i"))
    reader.take(["have"])
    is_set = reader.take(_SETTING)
    if not (usual := _usual(reader)):
        return None
    reader.skip_adverbs()
    if reader.peek() == "has" and reader.peek(1) == "changed":
        reader.at, is_set = reader.at + 2, "changed"
    if not (reader.take(("to", "as") if is_set else ("is", "are", ":")) or is_set):
        return None
    reader.skip_adverbs()
    return _claim(*usual, _choice(reader, usual[1]))


def _usual_last(reader: Reader) -> Claim | None:
    reader.take(["please"])
    is_set = reader.take(_SETTING)
    choice = _choice(reader, "")
    if not (reader.take(["as"] if is_set else ("is", "are")) or is_set):
        return None
    reader.skip_adverbs()
    usual = _usual(reader)
    return _claim(*usual, choice) if usual else None


def _custom(reader: Reader) -> Claim | None:
    who = reader.phrase()
    is_habitual = not _HABITUAL.isdisjoint(reader.skip_adverbs())
    verb = {"has": "have"}.get(reader.peek(), reader.peek().removesuffix("s"))
    if not who or not who.may_be_person or verb not in _CONSUMING:
        return None
    if not is_habitual and verb != "prefer":
        return None
    reader.at += 1
    choice = _choice(reader, "")
    if verb == "prefer" and reader.take(("to", "over")) and reader.peek() in ("be", "stay"):
        return None
    is_vague = verb not in ("prefer", "drink", "eat", "order")
    if (
        choice
        and is_vague
        and not choice.is_handy
        and (choice.is_place or choice.determiner == "the")
    ):
        return None
    start = reader.at
    if (
        reader.take(PREPOSITIONS) in ("on", "in")
        and (place := reader.phrase())
        and place.is_concrete
    ):
        return None  # "I always have my keys in my pocket" is about a place
    reader.at = start
    if verb == "prefer":
        reader.phrase()
    return _claim(who.name, "", choice)


def _usual(reader: Reader) -> tuple[str, str] | None:
    """The owner and the kind of thing in "Anna's favourite mug"."""
    mentions, start = reader.mentions, reader.at
    if reader.take(["my"]):
        owner = mentions.speaker or ROBOT
    elif reader.take(("his", "her")):
        owner = mentions.person.name if mentions.person else ""
    else:
        reader.at += reader.peek() not in FUNCTION_WORDS and reader.peek(1).endswith("'s")
        if not reader.peek().endswith(("'s", "s'")):
            return None
        reader.at += 1
        owner = " ".join(reader.sentence.written[start : reader.at])
        owner = owner[:-1] if owner.endswith("'") else owner[:-2]
    reader.take(["new"])
    if not reader.take(_USUAL):
        return None
    kind: list[str] = []
    while reader.peek() and reader.peek() not in FUNCTION_WORDS and len(kind) < _LONGEST_KIND:
        kind.append(reader.peek())
        reader.at += 1
    return owner, " ".join(word for word in kind if word not in ("one", "order"))


def _choice(reader: Reader, kind: str) -> Phrase | None:
    """In "the blue one", the kind of thing takes the place of "one"."""
    mentioned = reader.mentions.things
    if kind:
        reader.mentions.things = [Phrase(kind, tuple(kind.split()))]
    choice = None if reader.peek() in ("it", "they", "them", "i", "you") else reader.phrase()
    reader.mentions.things = mentioned
    return choice


def _claim(owner: str, kind: str, choice: Phrase | None) -> Claim | None:
    if not owner or not choice or choice.is_abstract or choice.name in ("", owner):
        return None
    if kind and kind not in _MEALS and Phrase(kind, tuple(kind.split())).is_abstract:
        return None
    return Claim(owner, f"usual {kind}".strip(), choice.name)
