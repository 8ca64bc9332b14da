"""A noun phrase, and the evidence that it names a person, a thing or a place."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from agentos_memory.english.vocabulary import CONCRETE, PEOPLE, PLACES, ROOMS, TITLES, VERBS
from agentos_memory.english.words import listed, singular

_ABSTRACTIONS, _JUDGEMENTS = listed("abstractions"), listed("judgements")
_MOVABLE = listed("movable")
_ABSTRACT_ENDINGS = tuple(listed("abstract_endings"))

Determiner = Literal["", "the", "a"]


@dataclass(frozen=True)
class Phrase:
    """`words` are in lower case and lack the owner. An owner counts as "the"."""

    name: str
    words: tuple[str, ...]
    determiner: Determiner = ""

    @cached_property
    def _parts(self) -> list[str]:
        """The words up to "of", as they are in red_box or shelf-3."""
        words = self.words[: self.words.index("of")] if "of" in self.words else self.words
        return " ".join(words).replace("_", " ").replace("-", " ").split() or [""]

    @cached_property
    def head(self) -> str:
        nouns = [word for word in self._parts if not is_label(word)]
        return singular((nouns or self._parts)[-1])

    @property
    def is_plural(self) -> bool:
        return singular(self._parts[-1]) != self._parts[-1]

    @property
    def is_labelled(self) -> bool:
        """As in shelf_b, room 101 or A3."""
        last = self._parts[-1]
        is_code = not last.isdecimal() and last[:1].isalpha() and len(last) > 1
        if "." in last or ":" in last:  # a measurement or a time
            return False
        return "_" in self.name or (is_label(last) and (len(self._parts) > 1 or is_code))

    @cached_property
    def is_abstract(self) -> bool:
        if not _JUDGEMENTS.isdisjoint(self.words):
            return True
        if "of" in self.words:
            rest = self.words[self.words.index("of") + 1 :]
            if Phrase("", rest).is_abstract:
                return True
        if self.head in CONCRETE or self.head in PEOPLE or self._is_name:
            return False
        if self.is_labelled:
            return self.head in ("page", "chapter", "level", "step", "day", "week", "version")
        is_activity = self.head.endswith("ing") and len(self.head) > 5
        is_noun = any(map(str.isalpha, self.head)) and len(self.head) > 1
        return (
            self.head in _ABSTRACTIONS
            or self.head[1:].endswith(_ABSTRACT_ENDINGS)  # a hood and a ship are things
            or is_activity
            or not is_noun
        )

    @property
    def _is_name(self) -> bool:
        words = self.name.split()
        if self.determiner or not words:
            return False
        is_capitalised = all(word[0].isupper() and not word.isupper() for word in words)
        is_word = self._is_verb or self.head in _ABSTRACTIONS or self.head.endswith("ness")
        return is_capitalised and not is_word

    @property
    def _is_verb(self) -> bool:
        return self.head.endswith("ing") or self.words[0] in VERBS

    @property
    def is_person(self) -> bool:
        if self.head in PEOPLE or self.words[0] in TITLES:
            return self.head not in CONCRETE
        return self._is_name and self.head not in CONCRETE and not self.is_labelled

    @property
    def may_be_person(self) -> bool:
        """Also a name typed without its capital."""
        is_bare_word = not self.determiner and self.name.isalpha()
        is_unknown = not (self.head in CONCRETE or self.is_abstract or self._is_verb)
        return self.is_person or (is_bare_word and is_unknown)

    @property
    def is_concrete(self) -> bool:
        return (self.head in CONCRETE or self.is_labelled) and not self.is_abstract

    @property
    def is_handy(self) -> bool:
        """Something to take along, unlike in "took a shower" or "took the stairs"."""
        return self.is_concrete and (self.head not in PLACES or self.head in _MOVABLE)

    @property
    def is_place(self) -> bool:
        return (self.head in PLACES or self.is_labelled) and not self.is_abstract

    @property
    def is_room(self) -> bool:
        return self.head in ROOMS

    @property
    def is_thing(self) -> bool:
        """Not known to be anything else."""
        return not (self.is_abstract or self.is_person)


def is_label(word: str) -> bool:
    return len(word) == 1 or any(map(str.isdecimal, word))


def person(name: str) -> Phrase:
    """With no name, somebody unknown."""
    return Phrase(name, ("person",), "the")
