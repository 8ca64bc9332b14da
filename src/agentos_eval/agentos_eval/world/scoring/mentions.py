"""The things and rooms that an English sentence speaks of, by name or by their looks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from agentos_core.scene import Scene
from agentos_planner.language.appearance import fits
from agentos_planner.language.words import SYNONYMS, singular

Mention = frozenset[str]
"""The names of all that some words could mean."""
Unit = str | Mention

COPULAS = frozenset(("is", "are", "was", "were", "am", "be", "been", "remains", "seems", "appears"))
_LONGEST = 14
_SPELLED_OUT = (
    (r"\b(?:cannot|can't)\b", "can not"),
    (r"n't\b", " not"),
    (r"\b(it|he|she|there|that)'s\b", r"\1 is"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"'m\b", " am"),
    (r"'s\b", ""),
    (r"\bof note\b", ""),
    (r"\bno[ -]one\b", "nobody"),
)


def words_of(text: str) -> list[str]:
    """In lower case, with contractions spelled out, and with the marks that part clauses."""
    text = text.lower().replace("\u2019", "'")
    for short, long in _SPELLED_OUT:
        text = re.sub(short, long, text)
    return re.findall(r"\d+|[^\W\d_]+|[,:;]", text)


def stems(text: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in words_of(text) if word.isalnum())


class Mentions:
    def __init__(self, scene: Scene) -> None:
        self._things = {name: replace(thing, status="") for name, thing in scene.things.items()}
        self._exact: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        self._bearers: defaultdict[str, set[str]] = defaultdict(set)
        self._nouns: set[str] = set()
        for each in scene.names:
            for label in (each.name, *each.aliases):
                self._exact[stems(label)].add(each.name)
        for name, thing in self._things.items():
            kind = [thing.kind] * (thing.kind != "item") + ["someone"] * (thing.kind == "person")
            for phrase in (name, *thing.aliases, *thing.looks, *kind):
                words = [word for word in stems(phrase) if word.isalpha()]
                for word in words:
                    alike = {word} | SYNONYMS.get(word, set())
                    self._nouns |= alike if word == words[-1] else set()
                    for other in alike:
                        self._bearers[other].add(name)

    def units(self, sentence: str) -> list[Unit]:
        """Its words, with each longest run that means something as one mention."""
        words, start = words_of(sentence), 0
        found: list[Unit] = []
        while start < len(words):
            # Not the tool, in "I saw" and "I can".
            a_verb = start > 0 and words[start - 1] in ("i", "we")
            length, names = (0, set()) if a_verb else self._longest(words[start : start + _LONGEST])
            found.append(frozenset(names) if length else words[start])
            start += length or 1
        return found

    def _longest(self, words: Sequence[str]) -> tuple[int, set[str]]:
        best: tuple[int, set[str]] = 0, set()
        single = tuple(map(singular, words))
        candidates = self._bearers.get(single[0], set())
        for end, word in enumerate(single, 1):
            if words[end - 1] in COPULAS or not word.isalnum():
                break
            bearers = candidates & self._bearers.get(word, set())
            if exact := self._exact.get(single[:end]):
                best = end, exact
            elif not self._nouns.isdisjoint(single[:end]) and single[0] not in ("a", "the", "in"):
                phrase = " ".join(words[:end])
                if fitting := {name for name in bearers if fits(phrase, self._things[name])}:
                    best = end, fitting
        return best
