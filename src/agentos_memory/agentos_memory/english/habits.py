"""What somebody usually has: "my usual drink is green tea", "I prefer the red mug"."""

import re
from dataclasses import replace

from agentos_memory.english.claims import Claim
from agentos_memory.english.phrases import Phrase
from agentos_memory.english.reader import ROBOT, Reader
from agentos_memory.english.vocabulary import FUNCTION_WORDS, PREPOSITIONS
from agentos_memory.english.words import listed

_USUAL, _HABITUAL, _CONSUMING = listed("usual"), listed("habitual"), listed("consuming")
_STANDING = {"from now on", "in future", "going forward", "always"}
_MARKERS = _USUAL | _HABITUAL | {"prefer", "prefers"} | _STANDING
_SETTING = ("make", "set", "change", "switch", "update", "changed", "switched")
_SERVING = ("bring", "get", "make", "serve", "give", "fetch")
_MEALS = ("breakfast", "lunch", "dinner")
_LONGEST_KIND, _LONGEST_WITHDRAWAL = 3, 200
_WITHDRAWAL = re.compile(
    r"(?:(?:^|please |robot,? )(?:forget|cancel|clear) my usual(?: (?!please)(?P<a>\w+))?\W*$"
    r"|\bmy usual(?: (?P<b>\w+))? (?:is no longer|is not|isn.t)\b)"
    r"(?:.*\b(?:it.s|it is|but) (?:the |an? |my )?(?P<instead>\w+(?: \w+){0,3}?)(?: now)?\W*$)?",
    re.IGNORECASE,
)


def speaks_of_habit(words: list[str]) -> bool:
    return not _MARKERS.isdisjoint(words)


def read_habit(reader: Reader) -> list[Claim] | None:
    start = reader.at
    for form in (_usual_first, _usual_last, _custom, _standing_order):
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
    if reader.peek() in ("that", "it", "this") and reader.peek(1) in ("my", "as", "is"):
        reader.at += 1
        choice = next(iter(reader.mentions.things), None)
    else:
        choice = _choice(reader, "")
    if not (reader.take(["as"] if is_set else ("is", "are")) or is_set):
        return None
    reader.skip_adverbs()
    usual = _usual(reader)
    return _claim(*usual, choice) if usual else None


def _custom(reader: Reader) -> Claim | None:
    who = reader.phrase()
    is_habitual = not _HABITUAL.isdisjoint(reader.skip_adverbs())
    reader.take(["much"])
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


def _standing_order(reader: Reader) -> Claim | None:
    lead = reader.sentence.words[max(0, reader.at - 3) : reader.at]
    reader.take(["please"])
    lead += reader.skip_adverbs()
    if reader.take(["i"]):
        reader.take(("will", "would"))
        if not reader.take(_CONSUMING):
            return None
    elif not (reader.take(_SERVING) and reader.take(["me"])):
        return None
    choice = _choice(reader, "")
    if _STANDING.isdisjoint([*lead, *reader.skip_adverbs()]) or not reader.at_joint:
        return None
    return _claim(reader.mentions.speaker, "", choice)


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
    mentioned, count = reader.mentions.things, reader.peek()
    if kind:
        reader.mentions.things = [Phrase(kind, tuple(kind.split()))]
    choice = None if reader.peek() in ("it", "they", "them", "i", "you") else reader.phrase()
    reader.mentions.things = mentioned
    if choice and count.isdecimal() and count not in choice.words:
        choice = replace(choice, name=f"{count} {choice.name}")
    start = reader.at
    if choice and reader.take(("with", "without")):
        extras = reader.phrases()
        if extras and all(each.is_thing and each.determiner != "the" for each in extras):
            rest = reader.sentence.written[start : reader.at]
            return replace(choice, name=" ".join([choice.name, *rest]).replace(" ,", ","))
        reader.at = start
    return choice


def _claim(owner: str, kind: str, choice: Phrase | None) -> Claim | None:
    if not owner or not choice or choice.is_abstract or choice.name in ("", owner):
        return None
    if kind and kind not in _MEALS and Phrase(kind, tuple(kind.split())).is_abstract:
        return None
    return Claim(owner, f"usual {kind}".strip(), choice.name)


def read_withdrawal(text: str, speaker: str) -> list[Claim]:
    """ "Forget my usual", or "my usual is not the book, it's the mug"."""
    found = _WITHDRAWAL.search(text) if speaker and len(text) < _LONGEST_WITHDRAWAL else None
    if not found:
        return []
    slot, instead = f"usual {found['a'] or found['b'] or ''}".strip().lower(), found["instead"]
    return [Claim(speaker, slot, instead or "", gone=not instead)]
