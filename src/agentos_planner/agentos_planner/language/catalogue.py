"""A scene's names, indexed so that a phrase costs no more among 500 things than among 10."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from agentos_core.language import Name
from agentos_models.embedder import Embedder, Vectors
from agentos_planner.language.words import SYNONYMS, WRAPPERS, Term, one_slip_apart, term

_LONGEST_NAME = 4  # words


class Catalogue:
    def __init__(self, names: Sequence[Name], embedder: Embedder) -> None:
        self.names, self._embedder = names, embedder
        self.is_word = embedder.knows
        self.by_name = {name.name: name for name in names}
        self._rank = {name.name: rank for rank, name in enumerate(names)}
        self._by_key: defaultdict[str, set[str]] = defaultdict(set)
        self._by_spelling: defaultdict[str, set[str]] = defaultdict(set)
        for name in names:
            for form in terms(name):
                for key in _keys(form):
                    self._by_key[key].add(name.name)
                for spelling in filter(None, (form.spelling, *form.words[-1:])):
                    self._by_spelling[spelling].add(name.name)

    def sharing_a_word(self, said: Term) -> list[Name]:
        """Every name that the words could fit, by synonyms and slips too; and some others."""
        keys = set(_keys(said))
        for key in list(keys):
            keys |= SYNONYMS.get(key, set())
            if key not in SYNONYMS and not self.is_word(key):
                keys |= {other for other in self._by_key if one_slip_apart(key, other)}
        found = set().union(*(self._by_key.get(key, ()) for key in keys))
        return [self.by_name[name] for name in sorted(found, key=self._rank.__getitem__)]

    def similarities(self, phrase: str) -> dict[str, float]:
        """The cosine between the phrase and the nearest form of each name."""
        if not self.names:
            return {}
        vectors, starts = self._vectors
        best = np.maximum.reduceat(vectors @ self._embedder.embed([phrase])[0], starts)
        return dict(zip(self.by_name, best.tolist(), strict=True))

    def mentions(self, words: Sequence[str]) -> Iterator[set[str]]:
        """For each stretch of the words that spells a name or its noun, the names it could be."""
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + _LONGEST_NAME), start, -1):
                said = term(" ".join(words[start:end]))
                found = self._by_spelling.get(said.spelling) or (
                    not said.labels and self._by_spelling.get("".join(said.words))
                )
                if found:
                    yield found
                    start = end - 1
                    break
            start += 1

    @cached_property
    def _vectors(self) -> tuple[Vectors, list[int]]:
        # Labels mean nothing to an embedding, and without them 500 totes are one text.
        forms = [
            [" ".join(form.words) or form.spelling for form in terms(name)] for name in self.names
        ]
        starts = np.cumsum([0, *map(len, forms[:-1])]).tolist()
        return self._embedder.embed([form for each in forms for form in each]), starts


def terms(name: Name) -> list[Term]:
    return [term(form) for form in (name.name, *name.aliases)]


def _keys(said: Term) -> Iterator[str]:
    yield said.spelling
    words = said.words
    yield from words
    while words:
        yield from ("".join(words[start:]) for start in range(len(words)))
        words = words[:-1] if words[-1] in WRAPPERS else ()
