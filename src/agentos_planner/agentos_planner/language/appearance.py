"""Whether a thing, as it is seen, fits a description such as "the old man in a red coat"."""

import re
from collections.abc import Collection, Iterable

from agentos_core.thing import Thing
from agentos_planner.language.words import FAMILIES, SYNONYMS, listed, singular

_BREAK = re.compile(
    r"[,;]|\b(?:in|with|wearing|wears|dressed|carrying|holding|and|who|whos|that|which|has|on)\b"
)
_EMPTY = listed("idle_in_a_description")
_ANY_OF_ITS_KIND = {
    "person": ("person", "someone", "somebody", "anyone", "visitor", "one"),
    "item": ("item", "thing", "object", "something", "one"),
}
_BUILDS = listed("builds")
_PEOPLE, _WORN, _PORTABLE = (
    frozenset(map(singular, listed(key))) for key in ("people", "worn", "portable")
)
_ANY = frozenset(word for words in _ANY_OF_ITS_KIND.values() for word in words)


def fits(description: str, thing: Thing) -> bool:
    """Each part must be true of it. "Red coat" is not true of a red hat and a blue coat."""
    own = (thing.name, *thing.aliases, *thing.looks, *_ANY_OF_ITS_KIND.get(thing.kind, ()))
    phrases = [_words(phrase) for phrase in (*own, thing.kind, thing.status)]
    parts = [part for text in _BREAK.split(description.lower()) if (part := _words(text))]
    return bool(parts) and all(_true_of(part, phrases) for part in parts)


def head(description: str) -> str:
    """The part that says what it is: "the old man"."""
    return _BREAK.split(description)[0].strip()


def is_of_a_person(description: str) -> bool:
    first, *rest = _BREAK.split(description)
    # A bottle may be "with a red cap", but is not in one.
    worn = _WORN if re.search(r"\b(?:in|wearing)\b", description) else _WORN - {"cap", "top", "tie"}
    nouns = (word for part in rest for word in _words(part)[-1:])
    return not (_PEOPLE.isdisjoint(_words(first)[-1:]) and worn.isdisjoint(nouns))


def says_how_they_look(description: str) -> bool:
    """More than "the man" or "the night nurse" does."""
    first, *rest = map(_words, _BREAK.split(description))
    return any(rest) or any(word in FAMILIES or word in _BUILDS for word in first)


def is_of_a_coloured_thing(description: str) -> bool:
    """ "The black folder": an everyday thing, and enough to know it by."""
    *qualities, noun = _words(head(description)) or [""]
    return noun in _PORTABLE and any(FAMILIES.get(word) == "colour" for word in qualities)


def is_worn(words: str) -> bool:
    return any(word in _WORN or FAMILIES.get(word) == "colour" for word in _words(words)[-1:])


def repeats(words: str, description: str) -> bool:
    """Whether the words are the description again, or its noun with some of the rest."""
    said, nouns = _words(words), [_words(head(each))[-1:] for each in (words, description)]
    same_noun = all(nouns) and _among(nouns[0][0], nouns[1])
    return same_noun and all(_among(word, _words(description)) for word in said)


def _true_of(part: list[str], phrases: Iterable[list[str]]) -> bool:
    noun = part[-1]
    bearing = (p for p in phrases if len(p) == 1 or _among(noun, p) or noun in _ANY)
    seen = {word for phrase in bearing for word in phrase}
    return all(_among(word, seen) for word in part)


def _among(word: str, words: Collection[str]) -> bool:
    return word in words or not SYNONYMS.get(word, set()).isdisjoint(words)


def _words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+", text.lower()) if word not in _EMPTY]
