"""Public sentences (ALFRED and HuRIC): which are held out, and sketches for the rest."""

import json
import zlib
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, USER, Goal, parse_goal
from agentos_core.language import Name
from agentos_learning.language.generate import Example
from agentos_models.embedder import Embedder
from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause

LEAST_SIMILARITY = 0.45  # below this, the sentence names something other than its label does

# The sets give goals but not phrases. To find those, sentences are cut at these words.
_BETWEEN_PHRASES = frozenset(
    """
    a an the my your this that some one it them me you i is to from off on onto in into inside at
    by near next beside under underneath behind above over with and then up down out back away
    close towards of . , ? ! ; : please robot can could would put place move take get pick grab
    bring carry set drop throw go walk come enter give find transfer leave relocate release catch
    lay toss store hang return putting placing moving slowly quickly
    """.split()  # noqa: SIM905
)
_PARTS = frozenset(
    ["top", "side", "left", "right", "front", "center", "middle", "edge", "end", "corner"]
)


@dataclass(frozen=True)
class Labelled:
    text: str
    names: tuple[Name, ...]
    goal: Goal | None


@dataclass(frozen=True)
class PublicData:
    alfred_train: list[Labelled]
    huric_train: list[Labelled]
    held_out: dict[str, list[Labelled]]


def load(folder: Path) -> PublicData:
    """A third of HuRIC is held out by a hash of its text, whatever the seed or the order."""
    huric = _rows(folder / "huric.jsonl")
    aside = [row for row in huric if zlib.crc32(row.text.encode()) % 3 == 0]
    return PublicData(
        _rows(folder / "alfred-train.jsonl"),
        [row for row in huric if row not in aside],
        {"alfred_dev": _rows(folder / "alfred-dev.jsonl"), "huric": aside},
    )


def examples(rows: list[Labelled], embedder: Embedder) -> list[Example]:
    """An example for each distinct sentence in which the goal's phrases can be found."""
    found = {sketch.prompt(row.text): _example(row, embedder) for row in rows}
    return [example for example in found.values() if example]


def _rows(file: Path) -> list[Labelled]:
    try:
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line]
        return [
            Labelled(
                row["text"],
                tuple(
                    Name(name, thing["kind"], tuple(thing.get("aliases", ())))
                    for name, thing in row["things"].items()
                ),
                parse_goal(row["goal"]) if row["goal"] else None,
            )
            for row in rows
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{file}: expected JSON Lines with 'text', 'things' and 'goal' ({error})"
        ) from error


def _example(row: Labelled, embedder: Embedder) -> Example | None:
    if row.goal is None:
        return Example(row.text, ())
    words = sketch.pieces(row.text)
    if "or" in words or ("and" in words and "it" not in words):
        return None  # the label covers only the first of several objects
    thing, where = row.goal.conditions[0].args
    verb = "go" if thing == ROBOT else {USER: "give", ROBOT: "take"}.get(where, "put")
    candidates, phrases = _noun_phrases(words), []
    for name in (name for name in (thing, where) if name not in (ROBOT, USER)):
        aliases = next(known.aliases for known in row.names if known.name == name)
        forms = embedder.embed([name.replace("_", " "), *aliases])
        scores = [float((forms @ embedder.embed([each])[0]).max()) for each in candidates]
        if max(scores, default=0.0) < LEAST_SIMILARITY:
            return None
        best = scores.index(max(scores))
        phrases.append(candidates[best])
        candidates = candidates[best + 1 :]
    return Example(row.text, ((Clause(verb, tuple(phrases)),),))


def _noun_phrases(words: list[str]) -> list[str]:
    """The runs of words that may name the object or its destination; sources are left out."""
    inside: list[bool] = []
    for word, after in zip(words, [*words[1:], ""], strict=False):
        continues = bool(inside) and inside[-1]
        joins = continues and (word == "can" or (word == "of" and after not in _BETWEEN_PHRASES))
        inside.append(joins or not (word in _BETWEEN_PHRASES or (word in _PARTS and after == "of")))
    phrases, lead_in = [], []
    for is_phrase, run in groupby(zip(inside, words, strict=True), key=lambda pair: pair[0]):
        run_words = [word for _, word in run]
        if not is_phrase:
            lead_in = run_words
        elif not {"from", "off", "out"}.intersection(lead_in):
            phrases.append(" ".join(run_words))
    return phrases
