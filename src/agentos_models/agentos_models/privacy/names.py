"""Which words may be names. The stranger a word, the surer the reader must be that it is not."""

import re
from functools import lru_cache

import numpy as np

from agentos_models.privacy.lexicon import WORD, Lexicon, among, stands_out
from agentos_models.privacy.reader import Reader, Reading

# The highest chance of being a name, in its sentence, with which a word of each sort passes.
_LISTED, _COMMON, _SUSPECT, _LIKELY = 0.98, 0.5, 0.1, 0.03
_ALONE = 0.4
_ARTICLE = re.compile(r"\b(?:an?|the) $", re.IGNORECASE)
_ACRONYM = re.compile(r"[A-Z]{3,4}\d?")
_PRONOUNCEABLE = re.compile(r"(?=.*[aeiouy])[a-z]{4,16}")
_STREET = re.compile(
    r"(?:^|(?<=[,;:] )|(?i:\b(?:on|at|of|in|to|along|near|via|and|the|from|onto|off|past|with) ))"
    r"(?P<name>[A-Za-z]+(?:'s)?(?= (?i:street|avenue|road|boulevard|square|bridge|plaza)\b)"
    r"|[A-Z][a-z]+(?= (?:Station|Library|Tower|Museum|Building|Hospital|Center|Centre|Wing)\b))"
)


class NameFinder:
    def __init__(self, lexicon: Lexicon, reader: Reader) -> None:
        self._lexicon, self._reader = lexicon, reader
        self._name_alone = lru_cache(4096)(self._read_alone)

    def without_street_names(self, text: str) -> str:
        """Nobody is given away by Baker Street, so it is read as Main Street."""

        def plain(match: re.Match[str]) -> str:
            name = match["name"].lower()
            if self._lexicon.listed(name) and not among(name, "name_words"):
                return match[0]
            ordinary = self._lexicon.common(name) and match["name"].islower()
            return match[0] if ordinary else match[0].removesuffix(match["name"]) + "Main"

        return _STREET.sub(plain, text)

    def has_identifier(self, text: str) -> bool:
        """Whether a word that is not common is a known name, has a capital, or could be no word."""
        for match in WORD.finditer(text):
            word = match[0].lower()
            if self._lexicon.common(word) or _ACRONYM.fullmatch(match[0]):
                continue
            is_code = len(word) > 4 and not _PRONOUNCEABLE.fullmatch(word)
            if is_code or among(word, "names") or stands_out(match):
                return True
        return False

    def find(self, text: str, reading: Reading) -> set[str]:
        matches = list(WORD.finditer(text))
        chances = np.ones(len(matches))
        chances[: len(reading.names)] = reading.names
        return {
            match[0].lower()
            for match, chance in zip(matches, chances, strict=True)
            if not chance < self._limit(match, chance)
        }

    def _limit(self, match: re.Match[str], chance: float) -> float:
        word, lexicon = match[0].lower(), self._lexicon
        capital = stands_out(match)
        article = _ARTICLE.search(match.string, 0, match.start())
        if among(word, "names") and not lexicon.common(word):
            return 0
        if among(word, "name_words"):
            if (capital or _recipient(match)) and not among(word, "months"):
                return 0
            return _COMMON if article else _SUSPECT
        if lexicon.listed(word) or (lexicon.common(word) and not word.isalpha()):
            return _COMMON if capital and _outside_title(match) else _LISTED
        if capital and not article and len(word) < 7 and _outside_title(match):
            return 0
        if article and not capital and lexicon.common(word):
            return _LISTED
        if lexicon.common(word) or lexicon.derived(word):
            # The word is read by itself only where that can change the answer.
            sure = chance < _LIKELY or not self._name_alone(word)
            return (_SUSPECT if capital else _COMMON) if sure else _LIKELY
        if _ACRONYM.fullmatch(match[0]) and not lexicon.proper(word):
            return _LIKELY
        if capital or not _PRONOUNCEABLE.fullmatch(word) or self._name_alone(word):
            return 0
        return _SUSPECT

    def _read_alone(self, word: str) -> bool:
        return bool(self._reader.read(word).names.max(initial=0) >= _ALONE)


def _outside_title(match: re.Match[str]) -> bool:
    """Whether it is no part of a title, such as Great Hall or Zone 3."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    return not (re.search(r"\w [A-Z]\w* $|: $", before) or re.match(r"[ -][A-Z\d]", after))


def _recipient(match: re.Match[str]) -> bool:
    """Whether it stands as mark does in "take it to mark", where no verb or thing would."""
    before, after = match.string[: match.start()].lower(), match.string[match.end() :]
    closes = re.match(r"$|[.,;!?]| (?:in|at|and|please)\b", after)
    return bool(closes and re.search(r"\b(?:to|for|from|with) $", before))
