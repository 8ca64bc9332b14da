"""A phrase taken apart: what it names, how many, and which."""

from dataclasses import dataclass, replace
from typing import Literal

from agentos_planner.language.sketch import Phrase, pieces, word_before
from agentos_planner.language.words import FAMILIES, is_plural, listed, number

Relation = Literal["at", "near", "far"]

_EVERY, _ANY, _OTHER, _NOUNLESS = map(listed, ("every", "any", "other", "nounless"))
_AT, _NEAR, _FAR, _EXCEPT = map(listed, ("at_words", "near_words", "far_words", "except_words"))
_LINKS = frozenset(["the", "a", "an", "my", "your", "of", "to", "that", "that's", "which", "is"])
_RELATION_SPAN = 5  # words before a place: "farthest away from the"


@dataclass(frozen=True)
class Description:
    words: str
    """The noun and its qualities; only qualities, or nothing, if `nounless`."""
    nounless: bool = False
    stands_in: bool = False
    """Its noun is left to the context, as in "the green one" and "the other"."""
    every: bool = False
    count: int = 0
    """How many there must be; 0 if it does not say."""
    any: bool = False
    other: bool = False
    place: str = ""
    relation: Relation = "at"
    excepted: str = ""

    @property
    def narrows(self) -> bool:
        return self.every or self.any or self.other or bool(self.place or self.excepted)


def plain(phrase: Phrase, sentence: str) -> Description:
    """For words that are a name as they stand."""
    relation = _relation(pieces(sentence), phrase.place)
    return Description(
        phrase.words, place=phrase.place, relation=relation, excepted=phrase.excepted
    )


def describe(phrase: Phrase, sentence: str) -> Description:
    words, excepted = _cut(pieces(phrase.words), _EXCEPT)
    words, place = _cut(words, _AT | _FAR | (_NEAR - FAMILIES.keys()))
    phrase = Phrase(phrase.words, phrase.place or place, phrase.excepted or excepted)
    every = any_ = other = False
    count = 0
    while words:
        first, several = words[0], len(words) > 1 and is_plural(words[-1])
        if first in _EVERY:
            every, count = True, 2 if first == "both" else count
        elif first in _ANY or words[:2] == ["one", "of"]:
            any_ = True
        elif first in _OTHER:
            other, every = True, every or first in ("others", "rest")
        elif several and number(first) > 1:
            every, count = True, number(first)
        elif first not in _LINKS:
            break
        words = words[1:]
    if counted := [w for w in words[1:-1] if is_plural(words[-1]) and number(w) > 1]:
        every, count = True, number(counted[0])  # "the last two totes"
        words.remove(counted[0])
    kept = [word for word in words if word not in _NOUNLESS]
    nounless = (
        not words
        or words[-1] in _NOUNLESS
        or all(w in FAMILIES or number(w) or len(w) == 1 for w in words)
    )
    whole = {"everything", "anything", "something", "whatever"} & set(pieces(phrase.words))
    found = plain(phrase, sentence)
    nearest_to = any_ and phrase.place and word_before(phrase.place, sentence) == "to"
    return replace(
        found,
        relation="near" if nearest_to else found.relation,
        words=" ".join(kept if nounless else words),
        nounless=nounless,
        stands_in=nounless and not whole and set(words) - set(kept) <= {"one", "ones"},
        every=every or (nounless and words[-1:] in (["things"], ["items"], ["ones"], ["stuff"])),
        count=count,
        any=any_,
        other=other,
    )


def _cut(words: list[str], marks: frozenset[str]) -> tuple[list[str], str]:
    """The words before the first mark, and those after it less the links that lead them."""
    at = next((i for i in range(len(words) - 1) if words[i] in marks), None)
    if at is None or (at == 0 and words[0] in _NEAR | _FAR and words[1] not in _LINKS | _AT):
        return words, ""
    before, after = words[:at], words[at + 1 :]
    while before and before[-1] in _LINKS:
        before.pop()
    while len(after) > 1 and after[0] in _LINKS | _AT | {"for", "away"}:
        after.pop(0)
    return before, " ".join(after)


def _relation(sentence: list[str], place: str) -> Relation:
    wanted = place.split()
    starts = (i for i in range(len(sentence)) if sentence[i : i + len(wanted)] == wanted)
    start = next(starts, 0)
    for word in reversed(sentence[max(0, start - _RELATION_SPAN) : start]):
        if word in _FAR or word in _NEAR:
            return "far" if word in _FAR else "near"
        if word not in _LINKS | _AT | {"away", "side"}:
            break
    return "at"
