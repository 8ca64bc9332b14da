"""Names that the model takes for other words: its tokens spell Mei "me-i", and Theo "the-o"."""

import re
from collections.abc import Callable, Iterable, Mapping

from agentos_planner.language import sketch
from agentos_planner.language.sketch import Sketch

_MISLEADING = re.compile(r"(?:me|the|it|her|him|you|us|my)\w+")
_PLAIN_NAMES = ("anna", "john", "maria", "peter", "laura", "david", "susan", "james")


def read_with_plain_names(
    read: Callable[[str], Mapping[Sketch, float]], people: Iterable[str], text: str
) -> Mapping[Sketch, float]:
    said = set(sketch.pieces(text))
    names = {word for person in people for word in sketch.pieces(person)[:1]} - {"user"}
    misleading = sorted(name for name in names & said if _MISLEADING.fullmatch(name))
    plain = dict(zip(misleading, (n for n in _PLAIN_NAMES if n not in said), strict=False))
    if not plain:
        return read(text)
    real = {stand_in: name for name, stand_in in plain.items()}
    return {
        sketch.read(_swapped(sketch.spell(found), real)): probability
        for found, probability in read(_swapped(text, plain)).items()
    }


def _swapped(text: str, words: Mapping[str, str]) -> str:
    return re.sub(r"\w+", lambda word: words.get(word[0].lower(), word[0]), text)
