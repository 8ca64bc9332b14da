"""Noun phrases and names reduced to comparable words, and what the thesaurus says of them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile
from pathlib import Path

import yaml

_BOOK = yaml.safe_load((Path(__file__).parent / "thesaurus.yaml").read_text(encoding="utf-8"))
_WORD = re.compile(r"\d+|[^\W\d_]+")
_SPOKEN = re.compile(r"[\w']+")
_POSSESSIVE = re.compile(r"['\u2019]s\b")


def _listed(key: str) -> frozenset[str]:
    return frozenset(_BOOK[key].split(", "))


def _groups(listed: str) -> list[list[str]]:
    return [[word.replace(" ", "") for word in group.split("=")] for group in listed.split(",")]


def _synonyms() -> dict[str, set[str]]:
    synonyms: dict[str, set[str]] = {}
    for group in _groups(",".join([_BOOK["things"], *_BOOK["qualities"].values()])):
        for word in group:
            synonyms.setdefault(word, set()).update(group)
    return synonyms


SYNONYMS = _synonyms()
FAMILIES: dict[str, str] = {
    word: family
    for family, listed in _BOOK["qualities"].items()
    for group in _groups(listed)
    for word in group
}
ROOM_WRAPPERS = _listed("room_wrappers")
WRAPPERS = _listed("wrappers") | ROOM_WRAPPERS
VAGUE = _listed("vague")
_FILLERS = _listed("fillers")
_ANSWER_FILLERS = _listed("answer_fillers")
_CONNECTORS = _listed("connectors")
_YES = _listed("yes_words")
_DIGITS = {
    word: str(value)
    for key in ("numbers", "ordinals")
    for value, word in enumerate(_BOOK[key].split(", "))
}


@dataclass(frozen=True)
class Term:
    """`words` end with the noun. `labels` tell like things apart, as in shelf_b and bay_3."""

    spelling: str
    words: tuple[str, ...]
    labels: tuple[str, ...]


@lru_cache(16384)
def term(text: str) -> Term:
    written = _WORD.findall(_POSSESSIVE.sub("", text.lower()))
    kept = [word for i, word in enumerate(written) if not _is_filler(written, i)] or written
    plain = [_DIGITS.get(word, word) for word in kept]
    plain = [str(int(word)) if word.isdecimal() else word for word in plain]
    if turn := next((i for i, word in enumerate(plain) if word in _CONNECTORS), 0):
        plain.append(plain.pop(turn - 1))
    plain = [word for word in plain if word not in _CONNECTORS]
    return Term(
        "".join(kept),
        tuple(_singular(word) for word in plain if not _is_label(word)),
        tuple(filter(_is_label, plain)),
    )


def is_yes(answer: str) -> bool:
    return " ".join(_SPOKEN.findall(answer.lower())) in _YES


def gist(answer: str) -> str:
    """An answer without a lead-in such as "sorry, I meant"."""
    return " ".join(dropwhile(_ANSWER_FILLERS.__contains__, _SPOKEN.findall(answer.lower())))


def one_slip_apart(typed: str, meant: str) -> bool:
    """Whether one letter was added, dropped or replaced, or two neighbours were swapped."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    same = 0
    while typed[same : same + 1] == meant[same : same + 1]:
        same += 1
    a, b = typed[same:], meant[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


def _is_filler(written: list[str], i: int) -> bool:
    word, leads = written[i], i == 0 and len(written) > 1
    if word == "one":  # "one apple" and "the red one", but not "bay one"
        return leads or written[i - 1] in FAMILIES
    return word in _FILLERS or (word == "a" and (leads or written[i - 1] in _CONNECTORS))


def _is_label(word: str) -> bool:
    return word.isdecimal() or len(word) == 1


def _singular(word: str) -> str:
    if word in SYNONYMS or len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word[:-1] in SYNONYMS:
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses", "oes")) else word[:-1]
