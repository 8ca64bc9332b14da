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


def listed(key: str) -> frozenset[str]:
    return frozenset(_BOOK[key].split(", "))


def _groups(words: str) -> list[list[str]]:
    return [[word.replace(" ", "") for word in group.split("=")] for group in words.split(",")]


def _joined(*lists: str) -> dict[str, set[str]]:
    joined: dict[str, set[str]] = {}
    for group in _groups(",".join(lists)):
        for word in group:
            joined.setdefault(word, set()).update(group)
    return joined


SYNONYMS = _joined(_BOOK["things"], *_BOOK["qualities"].values())
RELATED = {word: others - {word} for word, others in _joined(_BOOK["related"]).items()}
FAMILIES: dict[str, str] = {
    word: family
    for family, words in _BOOK["qualities"].items()
    for group in _groups(words)
    for word in group
}
CUES = {cue: words.split(", ") for cue, words in _BOOK["cues"].items()}
ROOM_WRAPPERS = listed("room_wrappers")
FURNITURE_WRAPPERS = listed("furniture_wrappers")
WRAPPERS = listed("wrappers") | ROOM_WRAPPERS | FURNITURE_WRAPPERS
VAGUE = listed("vague")
_FILLERS = listed("fillers")
_ANSWER_FILLERS = listed("answer_fillers")
_CONNECTORS = listed("connectors")
_YES, _NO, _STOP = (listed(key) for key in ("yes_words", "no_words", "stop_words"))
_COURTESIES, _RETRACTIONS = listed("courtesies"), listed("retractions")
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
        tuple(singular(word) for word in plain if not _is_label(word)),
        tuple(filter(_is_label, plain)),
    )


def is_yes(answer: str) -> bool:
    return _only(answer, _YES)


def is_no(answer: str) -> bool:
    return _only(answer, _NO)


def is_stop(text: str) -> bool:
    return _only(text, _STOP | _RETRACTIONS | _NO) and not is_no(text)


def is_retraction(text: str) -> bool:
    return _only(text, _RETRACTIONS | _NO) and not is_no(text)


def number(word: str) -> int:
    """0 unless the word is a number or an ordinal."""
    digits = _DIGITS.get(word, word)
    return int(digits) if digits.isdecimal() else 0


def is_plural(word: str) -> bool:
    return singular(word) != word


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


def _only(text: str, expressions: frozenset[str]) -> bool:
    """Whether the text is one or more of the expressions, with nothing but courtesies beside."""
    words = [word for word in _SPOKEN.findall(text.lower()) if word not in _COURTESIES]
    reached = {0}
    for end in range(1, len(words) + 1):
        if any(" ".join(words[start:end]) in expressions for start in reached):
            reached.add(end)
    return bool(words) and len(words) in reached


def _is_filler(written: list[str], i: int) -> bool:
    word, leads = written[i], i == 0 and len(written) > 1
    if word == "one":  # "one apple" and "the red one", but not "bay one"
        return leads or written[i - 1] in FAMILIES
    return word in _FILLERS or (word == "a" and (leads or written[i - 1] in _CONNECTORS))


def _is_label(word: str) -> bool:
    return word.isdecimal() or len(word) == 1


def singular(word: str) -> str:
    if word in SYNONYMS or len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word[:-1] in SYNONYMS:
        return word[:-1]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses", "oes")) else word[:-1]
