"""The sketch: a goal as the model writes it, with phrases from the sentence in place of names.

"Put the red box on the shelf, then come back" is sketched ` put red box > shelf | come`. Every
token costs time, so this spelling is shorter than the goal language's.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

FORMAT = "1"  # raise it when the prompt or the spelling changes
FORMAT_KEY = "agentos.format"  # where an adapter records the format that it learned

PHRASE_COUNTS = {
    "put": 2,
    "give": 1,
    "take": 1,
    "go": 1,
    "come": 0,
    "open": 1,
    "close": 1,
    "press": 1,
    "inspect": 1,
    "tell": 2,
}
_NOTHING, _NEXT_PHRASE, _AND, _THEN, _END = " none", " >", " &", " |", "\n"
_PIECE = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*|[.,?!;:&]")


@dataclass(frozen=True)
class Clause:
    verb: str
    phrases: tuple[str, ...]


Sketch = tuple[tuple[Clause, ...], ...]
"""Stages of clauses; empty when the sentence asks for nothing that a goal can say."""


def pieces(text: str) -> list[str]:
    """Lower-case words and punctuation. The sketch's own marks are never among them."""
    found = _PIECE.findall(text)
    return ["and" if piece == "&" else piece.lower().replace("\u2019", "'") for piece in found]


def prompt(text: str) -> str:
    return "".join(f" {piece}" for piece in pieces(text)).rstrip(" .!") + _END


def as_written(phrase: str, text: str) -> str:
    """The stretch of `text` that a phrase was copied from, with its case and punctuation."""
    wanted, found, places = phrase.split(), pieces(text), list(_PIECE.finditer(text))
    first = max(i for i in range(len(found)) if found[i : i + len(wanted)] == wanted)
    return text[places[first].start() : places[first + len(wanted) - 1].end()]


def grammar(text: str) -> str:
    """A Lark grammar of the sketches whose phrases are unbroken runs of the sentence's pieces."""
    quoted = [json.dumps(f" {piece}", ensure_ascii=False) for piece in pieces(text)]
    last = len(quoted) - 1
    runs = [
        f"r{i}: {piece}" + (f" r{i + 1}?" if i < last else "") for i, piece in enumerate(quoted)
    ]
    clauses = (
        f'" {verb}" ' + f' "{_NEXT_PHRASE}" '.join(["phrase"] * count)
        for verb, count in PHRASE_COUNTS.items()
    )
    return "\n".join(
        [
            f'start: ("{_NOTHING}" | clause (("{_AND}" | "{_THEN}") clause)*) {json.dumps(_END)}',
            f"clause: {' | '.join(clauses)}",
            f"phrase: {' | '.join(f'r{i}' for i in range(len(quoted)))}",
            *runs,
        ]
    )


def spell(sketch: Sequence[Sequence[Clause]]) -> str:
    stages = (_AND.join(map(_spell_clause, stage)) for stage in sketch)
    return (_THEN.join(stages) or _NOTHING) + _END


def read(spelling: str) -> Sketch:
    """The inverse of `spell`."""
    if spelling == _NOTHING + _END:
        return ()
    return tuple(tuple(map(_read_clause, stage.split(_AND))) for stage in spelling.split(_THEN))


def _spell_clause(clause: Clause) -> str:
    phrases = (" " + " ".join(pieces(phrase)) for phrase in clause.phrases)
    return f" {clause.verb}{_NEXT_PHRASE.join(phrases)}"


def _read_clause(spelling: str) -> Clause:
    verb, _, rest = spelling.strip().partition(" ")
    return Clause(verb, tuple(part.strip() for part in rest.split(_NEXT_PHRASE) if part))
