"""The sketch: what a sentence asks for, with phrases from the sentence in place of names.

"Put the box from the desk on the shelf, then come back" is sketched
` put box @ desk > shelf | come`. Every token costs time, so this spelling is shorter than the goal
language's. docs/language.md lists the verbs.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

FORMAT = "3"  # raise it when the prompt or the spelling changes
FORMATS_READ = (
    "1",
    "2",
    FORMAT,
)  # the earlier ones have fewer verbs and marks, spelled the same way
FORMAT_KEY = "agentos.format"  # where an adapter records the format that it learned

ORDERS = {
    "put": 2,
    "give": 1,
    "take": 1,
    "back": 1,
    "lay": 1,
    "bin": 1,
    "go": 1,
    "come": 0,
    "return": 0,
    "open": 1,
    "close": 1,
    "unlock": 1,
    "press": 1,
    "inspect": 1,
    "tell": 2,
    "sit": 0,
    "stand": 0,
    "same": 1,
    "skip": 1,
    "find": 1,
    "ask": 2,
    "check": 1,
    "report": 1,
    "inform": 2,
    "if": 2,
    "unless": 2,
    "else": 0,
}
"""The verbs that can be joined, each with its number of phrases."""
REPORTS = ("report", "inform")
"""These may leave out their last phrase, and are then about the thing last mentioned."""
LEANING = ("same", "skip")
"""These mean nothing without an earlier order."""
GUARDS = ("if", "unless", "else")
"""The other clauses of their stage hang on these."""
ALONE = {"where": 1, "what": 1, "state": 1, "question": 0, "remark": 0, "stop": 0, "none": 0}
"""The verbs that stand for a whole sentence. None of them starts a motion."""

_NEXT_PHRASE, _PLACE, _EXCEPT, _AND, _THEN, _END = " >", " @", " -", " &", " |", "\n"
_PIECE = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*|[.,?!;:&]|(?<= )\+(?= )")


@dataclass(frozen=True)
class Phrase:
    """`words` name something that is at or near `place`, and is not `excepted`."""

    words: str
    place: str = ""
    excepted: str = ""


@dataclass(frozen=True)
class Clause:
    verb: str
    phrases: tuple[Phrase, ...] = ()


Sketch = tuple[tuple[Clause, ...], ...]
"""Stages of clauses."""


def alone(verb: str, *phrases: str) -> Sketch:
    return ((Clause(verb, tuple(map(Phrase, phrases))),),)


def clauses(sketch: Sketch) -> list[Clause]:
    return [clause for stage in sketch for clause in stage]


def copied(sketch: Sketch) -> list[str]:
    """Every run of words that the sketch takes from its sentence."""
    phrases = (phrase for clause in clauses(sketch) for phrase in clause.phrases)
    return [run for each in phrases for run in (each.words, each.place, each.excepted) if run]


def pieces(text: str) -> list[str]:
    """Lower-case words and punctuation. The sketch's own marks are never among them."""
    found = _PIECE.findall(text)
    return ["and" if piece in "&+" else piece.lower().replace("\u2019", "'") for piece in found]


def prompt(text: str) -> str:
    return _run(text).rstrip(" .!") + _END


def is_copied_from(sketch: Sketch, text: str) -> bool:
    return all(f"{_run(run)} " in f"{_run(text)} " for run in copied(sketch))


def uncopied(text: str, sketch: Sketch) -> str:
    """The sentence's words, with _ for each run that the sketch copies."""
    words = f"{_run(text)} "
    for run in sorted(copied(sketch), key=len, reverse=True):
        words = words.replace(f" {run} ", " _ ")
    return " ".join(word for word in words.split() if word == "_" or word[0].isalnum())


def word_before(words: str, text: str) -> str:
    """The word that leads in some copied words, an article aside."""
    before = f"{_run(text)} ".rpartition(f"{_run(words)} ")[0].split()
    return next((word for word in reversed(before) if word not in ("the", "my", "a", "an")), "")


def in_words(phrase: Phrase) -> str:
    parts = (("", phrase.words), ("at ", phrase.place), ("not ", phrase.excepted))
    return " ".join(lead + words for lead, words in parts if words)


def as_written(words: str, text: str) -> str:
    """The stretch of `text` that some words were copied from, with its case and punctuation."""
    wanted, found, places = words.split(), pieces(text), list(_PIECE.finditer(text))
    first = max(i for i in range(len(found)) if found[i : i + len(wanted)] == wanted)
    return text[places[first].start() : places[first + len(wanted) - 1].end()]


def grammar(text: str) -> str:
    """A Lark grammar of the sketches whose words are unbroken runs of the sentence's pieces."""
    quoted = [json.dumps(f" {piece}", ensure_ascii=False) for piece in pieces(text)]
    last = len(quoted) - 1
    runs = [
        f"r{i}: {piece}" + (f" r{i + 1}?" if i < last else "") for i, piece in enumerate(quoted)
    ]
    return "\n".join(
        [
            f'start: (alone | order (("{_AND}" | "{_THEN}") order)*) {json.dumps(_END)}',
            f"alone: {_alternatives(ALONE)}",
            f"order: {_alternatives(ORDERS)}",
            f'phrase: run ("{_PLACE}" run)? ("{_EXCEPT}" run)?',
            f"run: {' | '.join(f'r{i}' for i in range(len(quoted)))}",
            *runs,
        ]
    )


def spell(sketch: Sequence[Sequence[Clause]]) -> str:
    return _THEN.join(_AND.join(map(_spell_clause, stage)) for stage in sketch) + _END


def read(spelling: str) -> Sketch:
    """The inverse of `spell`."""
    return tuple(tuple(map(_read_clause, stage.split(_AND))) for stage in spelling.split(_THEN))


def _run(words: str) -> str:
    return "".join(f" {piece}" for piece in pieces(words))


def _alternatives(verbs: dict[str, int]) -> str:
    shorter = [(verb, verbs[verb] - 1) for verb in REPORTS if verb in verbs]
    return " | ".join(
        f'" {verb}" ' + f' "{_NEXT_PHRASE}" '.join(["phrase"] * count)
        for verb, count in [*verbs.items(), *shorter]
    )


def _spell_clause(clause: Clause) -> str:
    return f" {clause.verb}{_NEXT_PHRASE.join(map(_spell_phrase, clause.phrases))}"


def _spell_phrase(phrase: Phrase) -> str:
    parts = (("", phrase.words), (_PLACE, phrase.place), (_EXCEPT, phrase.excepted))
    return "".join(mark + _run(words) for mark, words in parts if words)


def _read_clause(spelling: str) -> Clause:
    verb, _, rest = spelling.strip().partition(" ")
    return Clause(verb, tuple(_read_phrase(part) for part in rest.split(_NEXT_PHRASE) if part))


def _read_phrase(spelling: str) -> Phrase:
    rest, _, excepted = spelling.partition(_EXCEPT)
    words, _, place = rest.partition(_PLACE)
    return Phrase(words.strip(), place.strip(), excepted.strip())
