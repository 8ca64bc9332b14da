"""Sentences that name the place where the robot stands, or take such a name back."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from agentos_core.namings import is_place_name
from agentos_memory.english import words as english
from agentos_planner.language.words import listed, term

_MOST_WORDS = 4
_PLACES = (english.listed("rooms") | listed("place_nouns")) - listed("no_place_nouns")
_NO_NAME = (english.STOP_WORDS | listed("no_name_words")) - listed("name_words")
_TOO_PLAIN = listed("plain_places")

_LEAD_IN = re.compile(
    r"(?:(?:hey|hi|ok|okay|oh|um|uh|so|and|now|well|right|alright|please|just|robot|look|fyi"
    r"|by the way|from now on|for your information|(?:remember|note)(?!.* as )(?: that)?"
    r"|(?:can|could|would) you(?= (?:please )?(?:call|name|rename|remember|mark|label|save|forget))"
    r"|(?P<correction>no|nope|sorry|actually|oops|i mean|i meant|correction)),? )*"
)
_TAIL = re.compile(
    r"(?:,? (?:now|here|please|thanks|thank you|robot|ok|okay|by the way|from now on|any ?more"
    r"|after all|(?:and )?remember (?:it|that)|(?P<correction>instead)))*$"
)
_SPOT = r"(?:room|place|area|spot|space|location|zone)"
_THIS_PLACE = (
    rf"(?:this {_SPOT}(?: here)?|(?:the|your) current {_SPOT}"
    rf"|(?:the {_SPOT} )?(?:where )?(?:you|we) are(?: in| standing)?(?: now)?)"
)
_THIS = r"(?:(?:this|right|in) here|this|here)"
_NAME = r"(?P<article>(?:the|my|our|your) )?(?P<name>[\w' -]+)"
_CALL = (
    r"(?:(?:we|i|you)(?: will| shall| can)? |let us )?"
    r"(?:call|name|label|mark|(?P<again>rename)|(?:remember|save)(?=.* as ))"
)
_CALLED = r"(?:called|named|known as)"
_NOT = r"(?:not|no longer)"

# The more that a sentence says by its form, the less its noun has to.
_ANY_NAME = [
    re.compile(rf"{_CALL} {_THIS_PLACE},? (?:as |to )?{_NAME}"),
    re.compile(rf"{_CALL} {_THIS} (?:as |to |(?=the )){_NAME}"),
    re.compile(rf"{_THIS_PLACE} (?:is|will be) (?:now |also )?(?:{_CALLED} |(?=the )){_NAME}"),
    re.compile(rf"the name of {_THIS_PLACE} is {_NAME}"),
]
_A_PLACE_NAME = [
    re.compile(rf"{_CALL} {_THIS} {_NAME}"),
    re.compile(rf"(?:{_THIS}|{_THIS_PLACE}) (?:is|will be) (?:now |also )?(?:{_CALLED} )?{_NAME}"),
    re.compile(rf"(?P<who>you|we) are (?:now |currently )?(?:standing )?(?:in|inside|at) {_NAME}"),
    re.compile(rf"welcome to {_NAME}"),
]
_DENIALS = [
    re.compile(rf"(?:{_THIS}|{_THIS_PLACE}|that) is {_NOT} (?:{_CALLED} )?{_NAME}"),
    re.compile(rf"(?:you|we) are {_NOT} (?:in|at) {_NAME}"),
    re.compile(rf"(?:do not call|stop calling) (?:{_THIS_PLACE}|this) {_NAME}"),
]
_FORGET = r"(?:forget|remove|delete|drop|undo|take back)"
_WITHDRAWALS = [
    re.compile(rf"{_FORGET} (?:that|this|the|its|this {_SPOT}'s) name(?: of {_THIS_PLACE})?"),
    re.compile(rf"{_FORGET} the (?:{_SPOT} )?name,? (?:of )?{_NAME}"),
]
_WHERE_IT_IS = [
    re.compile(r"(?:do you know |tell me )?where (?:are (?:you|we)|(?:you|we) are)(?: right)?"),
    re.compile(rf"(?:in )?(?:what|which) {_SPOT} (?:are (?:you|we)(?: in)?|is this)(?: right)?"),
    re.compile(rf"what is (?:{_THIS_PLACE}(?: called)?|the name of {_THIS_PLACE})"),
    re.compile(rf"(?:is (?:{_THIS_PLACE}|this)|are (?:you|we) (?:in|at)) {_NAME}"),
]
_SECOND_HALF = re.compile(r"(?<=\w)[,;.]? (?:but )?(?:it|this) is (?=\w)")
_FIRST_CLAUSE_END = re.compile(r"[,;.!] ")
_SHORT_FORMS = {"n't": " not", "'re": " are", "'ll": " will", "let's": "let us"}


@dataclass(frozen=True)
class Christening:
    """`given` is a name for this place. `withdrawn` is a name to take back; "" is this room's."""

    given: str | None = None
    withdrawn: str | None = None
    only_here: bool = True
    """Whether `withdrawn` is denied of this place, and not wherever it is."""
    corrects: bool = False
    """Whether `given` takes the place of the name that this room was given last."""
    goes_on: bool = False
    """Whether the sentence says more."""


def read_christening(text: str, is_a_room: Callable[[str], bool]) -> Christening | None:
    """None for any other sentence. `is_a_room` says whether a name is known as a room's."""
    if whole := _read(text, is_a_room):
        return whole
    # "You are in the kitchen, so go to the hall" is an order, if the kitchen is known.
    for end in _FIRST_CLAUSE_END.finditer(text):
        first = _read(text[: end.start()], is_a_room)
        if first and first.given and not (is_a_room(first.given) or text.rstrip().endswith("?")):
            return replace(first, goes_on=True)
    return None


def asks_where_it_is(text: str) -> bool:
    """As in "where are you?" and "is this the kitchen?"."""
    found = _first(_WHERE_IT_IS, _parts(text)[1])
    if found and found.groupdict():
        return _is_name(found) and _sounds_like_a_place(found["name"])
    return bool(found)


def _parts(text: str) -> tuple[re.Match[str], str, re.Match[str]]:
    """The lead-in, what the sentence says, and the tail. The first and last may be empty."""
    said = _plain(text)
    lead_in = _LEAD_IN.match(said)
    tail = lead_in and _TAIL.search(said, lead_in.end())
    assert lead_in and tail
    return lead_in, said[lead_in.end() : tail.start()], tail


def _read(text: str, is_a_room: Callable[[str], bool]) -> Christening | None:
    lead_in, said, tail = _parts(text)
    if "?" in text and " you " not in lead_in[0]:
        return None

    def is_place(name: str) -> bool:
        return is_a_room(name) or _sounds_like_a_place(name)

    if found := _first(_WITHDRAWALS, said):
        name = found.groupdict().get("name") or ""
        return Christening(withdrawn=name, only_here=not name)
    denial, *instead = _SECOND_HALF.split(said, 1)
    if (found := _first(_DENIALS, denial)) and _is_name(found) and is_place(found["name"]):
        other = _first(_A_PLACE_NAME, f"this is {instead[0]}") if instead else None
        if not instead or (other and _is_name(other)):
            return Christening(other["name"] if other else None, found["name"])
    plainly = _first(_ANY_NAME, said)
    if not ((found := plainly or _first(_A_PLACE_NAME, said)) and _is_name(found)):
        return None
    name, parts = found["name"], found.groupdict()
    # Of a room that is known, "we are in the kitchen" tells where the speakers are.
    if not (plainly or is_place(name)) or (parts.get("who") == "we" and is_a_room(name)):
        return None
    corrects = lead_in["correction"] or tail["correction"] or parts.get("again")
    return Christening(name, corrects=bool(corrects))


def _plain(text: str) -> str:
    said = english.lowered(text)
    for short, full in _SHORT_FORMS.items():
        said = said.replace(short, full)
    said = re.sub(r"\b(that|it|here|what)'s\b", r"\1 is", said).replace("_", " ")
    said = re.sub(r"[\"\u201c\u201d\u2018]|(?<!\w)'|'(?!\w)", "", said)
    return " ".join(re.sub(r"[.!:;]+(?= )", ",", said).split()).strip(" .,!?")


def _first(patterns: list[re.Pattern[str]], said: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(said) for pattern in patterns)), None)


def _is_name(found: re.Match[str]) -> bool:
    name, said = found["name"], found["name"].split()
    # The "a" of "bay a" is a label.
    telling = said[:-1] if len(said) > 1 and len(said[-1]) == 1 else said
    return (
        is_place_name(name)
        and len(said) <= _MOST_WORDS
        and name not in _TOO_PLAIN
        and _NO_NAME.isdisjoint(telling)
        and not (found["article"] and any(map(_is_superlative, said)))
    )


def _is_superlative(word: str) -> bool:
    return word.endswith("est") and word not in listed("name_words")


def _sounds_like_a_place(name: str) -> bool:
    noun = "".join(term(name).words[-1:])
    return noun in _PLACES or (noun.endswith("room") and noun not in ("broom", "groom", "mushroom"))
