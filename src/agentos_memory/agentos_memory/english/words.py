"""The word lists, and names reduced to a comparable form."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import yaml

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BOOK: dict[str, str] = {
    name: words
    for file in ("words.yaml", "nouns.yaml", "grammar.yaml")
    for name, words in yaml.load((Path(__file__).parent / file).read_bytes(), _LOADER).items()
}
_GAP = re.compile(r"[\s_\-\u2010-\u2014]+")


def in_order(name: str) -> list[str]:
    return _BOOK[name].split(", ")


def listed(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in in_order(name))


def read_as(name: str) -> dict[str, str]:
    """Each word of a list of groups, with the first word of its group."""
    groups = [group.split(" = ") for group in in_order(name)]
    return {word: group[0] for group in groups for word in group}


STOP_WORDS = listed("stop_words")
ARTICLES = listed("articles")
_SINGULARS = read_as("irregular_plurals")


def lowered(text: str) -> str:
    """In lower case with straight apostrophes, and every character where it was."""
    return text.replace("\u0130", "I").replace("\u2019", "'").lower()


@lru_cache(16384)
def key(name: str) -> str:
    """The comparable form of a name: "The Red_Boxes" gives "red box"."""
    folded = unicodedata.normalize("NFC", name.casefold()).replace("\u2019", "'")
    words = _GAP.sub(" ", folded).split()
    if not words:
        return ""
    start = next((i for i, word in enumerate(words) if word not in ARTICLES), len(words) - 1)
    return " ".join([*words[start:-1], singular(words[-1])])


def singular(word: str) -> str:
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "'s")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses")) else word[:-1]
