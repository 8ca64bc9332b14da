"""Three small networks on one reading of a text by MiniLM.

`name` says whether a word is a person's name, `detail` whether it is part of a private detail, and
`topic` what the whole text is about.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from agentos_core.fleet import Topic
from agentos_models.embedder import Embedder, Vectors
from agentos_models.privacy.lexicon import FOLDER, WORD

SHIPPED_WEIGHTS = FOLDER / "heads.npz"
TOPICS: tuple[Topic, ...] = get_args(Topic)
NOT_PUBLIC = len(TOPICS)


@dataclass(frozen=True)
class Reading:
    """`words` has a row for each match of WORD, unless the text was too long to be read whole."""

    sentence: Vectors
    words: Vectors


def read(embedder: Embedder, text: str) -> Reading:
    vectors, spans = embedder.tokens(text.rstrip(". "))
    starts, ends = np.array(spans).T
    reached = [word.span() for word in WORD.finditer(text) if word.end() <= ends.max()]
    bounds = np.array(reached).reshape(-1, 2)
    inside = ((starts < bounds[:, 1:]) & (ends > bounds[:, :1])).astype(np.float32)
    words = inside @ vectors / np.maximum(inside.sum(axis=1, keepdims=True), 1)
    return Reading(vectors.mean(axis=0), words)


class Head(NamedTuple):
    """One hidden layer. For `name` and `detail`, class 1 means yes."""

    first: Vectors
    first_bias: Vectors
    second: Vectors
    second_bias: Vectors

    def hidden(self, rows: Vectors) -> Vectors:
        return np.maximum(rows @ self.first + self.first_bias, 0)

    def chances(self, rows: Vectors) -> Vectors:
        logits = self.hidden(rows) @ self.second + self.second_bias
        odds: Vectors = np.exp(logits - logits.max(axis=-1, keepdims=True))
        odds /= odds.sum(axis=-1, keepdims=True)
        return odds


class Heads(NamedTuple):
    name: Head
    detail: Head
    topic: Head

    @classmethod
    def load(cls, file: Path) -> "Heads":
        with np.load(file) as arrays:
            parts = ([arrays[f"{h}_{part}"] for part in Head._fields] for h in cls._fields)
            return cls(*(Head(*(array.astype(np.float32) for array in some)) for some in parts))

    def save(self, file: Path) -> None:
        arrays = {
            f"{name}_{part}": array.astype(np.float16)
            for name, head in self._asdict().items()
            for part, array in head._asdict().items()
        }
        np.savez(file, **arrays)
