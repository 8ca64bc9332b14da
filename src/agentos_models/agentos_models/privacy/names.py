"""Which words may be names. The stranger a word, the surer the name head must be that it is not."""

import re

import numpy as np

from agentos_models.embedder import Embedder
from agentos_models.privacy.heads import Head, Reading, read
from agentos_models.privacy.lexicon import WORD, Lexicon, among

# The highest chance of being a name, in its sentence, with which a word of each sort passes.
_LISTED, _COMMON, _SUSPECT, _UNKNOWN = 0.95, 0.5, 0.1, 0.03
_UNKNOWN_ALONE = 0.3
_PRONOUNCEABLE = re.compile(r"(?=.*[aeiouy])[a-z]{4,16}")
_STREET = re.compile(
    r"(?:^|(?<=[,;:] )|(?i:\b(?:on|at|of|in|to|along|near|via|and|the|from|onto|off|past|with) ))"
    r"(?P<name>[A-Za-z]+(?= (?i:street|avenue|road|boulevard|square|bridge|plaza)\b)"
    r"|[A-Z][a-z]+(?= (?:Station|Library|Tower|Museum|Building|Hospital|Cent(?:er|re)|Ave|Rd)\b))"
)


class NameFinder:
    def __init__(self, embedder: Embedder, head: Head) -> None:
        self._embedder = embedder
        self._head = head
        self._lexicon = Lexicon()

    def without_street_names(self, text: str) -> str:
        """Nobody is given away by Baker Street, so it is read as Main Street."""

        def plain(match: re.Match[str]) -> str:
            name = match["name"].lower()
            if self._lexicon.listed(name) and not among(name, "name_words"):
                return match[0]
            ordinary = self._lexicon.common(name) and match["name"].islower()
            return match[0] if ordinary else match[0].removesuffix(match["name"]) + "main"

        return _STREET.sub(plain, text)

    def find(self, text: str, reading: Reading) -> set[str]:
        matches = list(WORD.finditer(text))
        chances = np.ones(len(matches))
        chances[: len(reading.words)] = self._head.chances(reading.words)[:, 1]
        return {
            match[0].lower()
            for match, chance in zip(matches, chances, strict=True)
            if not self._passes(match, chance)
        }

    def _passes(self, match: re.Match[str], chance: float) -> bool:
        word, lexicon = match[0].lower(), self._lexicon
        if among(word, "names") and not lexicon.common(word):
            return False
        capital = _stands_out(match)
        if among(word, "name_words"):
            return chance < _SUSPECT and not (capital and not among(word, "months"))
        if lexicon.listed(word):
            return chance < _LISTED or among(word, "grammar")
        if lexicon.common(word):
            return chance < (_SUSPECT if capital else _COMMON) or word.isdigit()
        if lexicon.derived(word):
            return chance < (_UNKNOWN if capital else _SUSPECT)
        if capital or chance >= _UNKNOWN or not _PRONOUNCEABLE.fullmatch(word):
            return False
        return bool(self._head.chances(read(self._embedder, word).words)[0, 1] < _UNKNOWN_ALONE)


def _stands_out(match: re.Match[str]) -> bool:
    """Whether it has a capital that opening a sentence does not explain."""
    before = match.string[: match.start()].rstrip()
    return match[0].istitle() and before[-1:] not in ("", ".", "!", "?")
