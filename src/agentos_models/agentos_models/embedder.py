"""Sentence embeddings from MiniLM, on ONNX Runtime."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from agentos_models import store

TEXTS_REMEMBERED = 16384
MAX_TOKENS = 128

Vectors = NDArray[np.float32]


def load_session(file: Path, threads: int = 1) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    try:
        return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    except Exception as error:  # the library has no narrower common class
        raise store.damaged(file) from error


def load_tokenizer() -> Tokenizer:
    file = store.embedder_tokenizer_file()
    try:
        tokenizer = Tokenizer.from_file(str(file))
    except Exception as error:  # nor has this one
        raise store.damaged(file) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


class Embedder:
    """Thread-safe. Call `store.prepare` first."""

    def __init__(self) -> None:
        self._session, self._tokenizer = load_session(store.embedder_file()), load_tokenizer()
        self._vector = lru_cache(TEXTS_REMEMBERED)(self._compute)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, as rows."""
        return np.stack([self._vector(text) for text in texts])

    def knows(self, word: str) -> bool:
        """Whether a lower-case word is common enough to have a token of its own."""
        return self._tokenizer.token_to_id(word) is not None

    def _compute(self, text: str) -> Vectors:
        # One text a run: the 8-bit model scales by the batch, so company would change the result.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        total: Vectors = self._session.run(None, inputs)[0][0].sum(axis=0)
        return total / np.linalg.norm(total)


@cache
def shared_embedder() -> Embedder:
    """The one of this process, downloaded if need be."""
    store.prepare(store.to_stderr)
    return Embedder()
