"""Whether a thing, as it is seen, fits a description such as "the old man in a red coat"."""

import re
from collections.abc import Collection, Iterable

from agentos_core.thing import Thing
from agentos_planner.language.words import SYNONYMS, listed, singular

_BREAK = re.compile(
    r"[,;]|\b(?:in|with|wearing|wears|dressed|carrying|holding|and|who|whos|that|which|has|on)\b"
)
_EMPTY = listed("idle_in_a_description")
_ANY_OF_ITS_KIND = {
    "person": ("person", "someone", "somebody", "anyone", "visitor", "one"),
    "item": ("item", "thing", "object", "something", "one"),
}
_ANY = frozenset(word for words in _ANY_OF_ITS_KIND.values() for word in words)


def fits(description: str, thing: Thing) -> bool:
    """Each part must be true of it. "Red coat" is not true of a red hat and a blue coat."""
    own = (thing.name, *thing.aliases, *thing.looks, *_ANY_OF_ITS_KIND.get(thing.kind, ()))
    phrases = [_words(phrase) for phrase in (*own, thing.kind, thing.status)]
    parts = [part for text in _BREAK.split(description.lower()) if (part := _words(text))]
    return bool(parts) and all(_true_of(part, phrases) for part in parts)


def _true_of(part: list[str], phrases: Iterable[list[str]]) -> bool:
    noun = part[-1]
    bearing = (p for p in phrases if len(p) == 1 or _among(noun, p) or noun in _ANY)
    seen = {word for phrase in bearing for word in phrase}
    return all(_among(word, seen) for word in part)


def _among(word: str, words: Collection[str]) -> bool:
    return word in words or not SYNONYMS.get(word, set()).isdisjoint(words)


def _words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+", text.lower()) if word not in _EMPTY]
