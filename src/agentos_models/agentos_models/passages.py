"""E5, which was trained to match questions with passages: a vector for each token."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentos_models import store
from agentos_models.embedder import Vectors, load_session, load_tokenizer
from agentos_models.sources import READER

TEXTS_REMEMBERED = 2048
_SENTENCE_ENDS = ".!?"


class Passage(NamedTuple):
    """Its vectors are of unit length."""

    ids: NDArray[np.int64]
    tokens: NDArray[np.float16]
    sentences: Vectors
    whole: Vectors


class PassageReader:
    """Thread-safe. It shares the embedder's vocabulary."""

    def __init__(self) -> None:
        file = store.folder() / f"{READER.name}.int8.onnx"
        store.prepare(store.to_stderr)
        store.provide([store.Recipe(file, READER, ".", _convert)], store.to_stderr)
        self._session, self._tokenizer = load_session(file), load_tokenizer()
        self._ends = list(map(self._tokenizer.token_to_id, _SENTENCE_ENDS))
        self._read = lru_cache(TEXTS_REMEMBERED)(self._compute)

    def question(self, text: str) -> Passage:
        return self._read(f"query: {text}")

    def passage(self, text: str) -> Passage:
        return self._read(f"passage: {text}")

    def _compute(self, text: str) -> Passage:
        ids = np.array(self._tokenizer.encode(text).ids, np.int64)
        inputs = {"ids": ids[None], "positions": np.arange(len(ids), dtype=np.int64)[None]}
        tokens = self._session.run(None, inputs)[0][0]
        starts = np.r_[0, 1 + np.flatnonzero(np.isin(ids[:-2], self._ends))]
        sums = np.add.reduceat(tokens, starts)
        return Passage(ids, _unit(tokens).astype(np.float16), _unit(sums), _unit(sums.sum(axis=0)))


@cache
def shared_reader() -> PassageReader:
    """The one of this process, downloaded if need be."""
    return PassageReader()


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def _convert(original: Path, out: Path) -> None:
    from agentos_models.networks.bert import write_bert

    with store.reading_checkpoint(original, READER):
        write_bert(original, out)
