"""Words, their classes, and whether one is an ordinary word of English."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from agentos_models import store

FOLDER = Path(__file__).parent
WORD = re.compile(r"[^\W_]+")

_ENDINGS = ("s", "es", "ed", "ing", "ly", "er", "able", "ness", "less", "ment", "age", "y", "ation")
_BEGINNINGS = (
    "un",
    "re",
    "de",
    "non",
    "mis",
    "pre",
    "over",
    "under",
    "anti",
    "semi",
    "sub",
    "auto",
)
_SPELLINGS = (("our", "or"), ("tre", "ter"), ("is", "iz"), ("ll", "l"))
_LABEL = re.compile(r"[a-z]{0,2}\d{1,3}[a-z]?|\d+x\d+(?:[cm]?m)?|\d{4}")
# Tokens are numbered by frequency. A name's capitalised token comes this much earlier.
_NAME_RANK_RATIO = 2.5


@cache
def word_classes() -> dict[str, frozenset[str]]:
    groups = yaml.load((FOLDER / "words.yaml").read_text("utf-8"), yaml.CSafeLoader)
    return {name: frozenset(text.split()) for name, text in groups.items()}


def among(word: str, group: str) -> bool:
    """Whether it is in that class, as it stands or with an s."""
    return not word_classes()[group].isdisjoint((word, word.removesuffix("s")))


def tidy(text: str) -> str:
    """With plain punctuation, and single spaces between the words of a name such as lab_door."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub("[\u2018\u2019\u02bc`]", "'", re.sub("[\u2010-\u2015]", "-", text))
    text = re.sub("(?i)(?<=caf)é", "e", re.sub("(?i)(?<=fa)ç(?=ade)", "c", text))
    return " ".join(text.replace("_", " ").split())


def stands_out(match: re.Match[str]) -> bool:
    """Whether it has a capital that opening a sentence does not explain."""
    before = match.string[: match.start()].rstrip()
    return match[0].istitle() and match[0][1:].isalpha() and before[-1:] not in ("", ".", "!", "?")


class Lexicon:
    """In a cased tokenizer, ordinary words occur in lower case, and names mostly capitalised."""

    def __init__(self) -> None:
        file = store.language_tokenizer_file()
        try:
            tokens = json.loads(file.read_text("utf-8"))["model"]["vocab"]
        except (OSError, ValueError, KeyError) as error:
            raise store.damaged(file) from error
        ranks = {t[1:]: n for t, n in tokens.items() if re.fullmatch("Ġ[A-Za-z]+", t)}
        classes = word_classes()
        common = {
            word
            for word, rank in ranks.items()
            if word.islower()
            and len(word) > 3
            and rank < _NAME_RANK_RATIO * ranks.get(word.title(), rank)
        }
        listed = set().union(*classes.values())
        capitalised = {word.lower() for word in ranks if word.istitle()}
        self._names = classes["names"] | (capitalised - common - listed)
        self._listed = listed - self._names
        self._common = (common | listed) - self._names
        self.stems = {w for w in self._common if len(w) > 2} - classes["name_words"]

    def listed(self, word: str) -> bool:
        """Whether the word lists vouch for it, which is surer than being common."""
        return word in self._listed or (len(word) > 3 and word.removesuffix("s") in self._listed)

    def common(self, word: str) -> bool:
        """Whether it is an ordinary word as it stands, a short label or a measure."""
        if word in self._common or self.listed(word) or _LABEL.fullmatch(word):
            return word.isascii()
        measure = re.fullmatch(r"[0-9]{1,4}([a-z]+)", word)
        return bool(measure and among(measure[1], "units"))

    def proper(self, word: str) -> bool:
        """Whether it is known mostly as a proper noun."""
        return not self.common(word) and not self._names.isdisjoint((word, word.removesuffix("s")))

    def derived(self, word: str) -> bool:
        """Whether it is an inflection, a spelling or a compound of ordinary words."""
        if self.proper(word):
            return False
        forms = {word, *_stems_of(word)}
        forms |= {stem for form in forms for stem in _stems_of(form)}
        return any(form in self.stems or self._compound(form) for form in forms)

    def _compound(self, word: str) -> bool:
        cuts = range(3, len(word) - 2)
        return any(word[:cut] in self.stems and word[cut:] in self.stems for cut in cuts)


def _stems_of(word: str) -> Iterator[str]:
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 2:
            yield stem
            if ending != "s":
                yield stem + "e"
                yield re.sub(r"(.)\1$", r"\1", re.sub("i$", "y", stem))
    yield from (word.removeprefix(start) for start in _BEGINNINGS if len(word) > len(start) + 3)
    yield from (
        word.replace(british, american) for british, american in _SPELLINGS if len(word) > 5
    )
