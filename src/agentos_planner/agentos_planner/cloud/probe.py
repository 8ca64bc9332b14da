"""Whether a word, by itself and in lower case, looks like a person's name."""

from functools import cache
from pathlib import Path

import numpy as np
import yaml

from agentos_models.embedder import Embedder

_RIDGE = 0.5


@cache
def words(group: str) -> frozenset[str]:
    groups = yaml.load(Path(__file__).with_name("words.yaml").read_text(), yaml.CSafeLoader)
    return frozenset(groups[group].split())


class NameProbe:
    """Ridge regression on word embeddings: near 1 for a name, and near -1 for any other word."""

    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self._labels = dict.fromkeys(sorted(words("ordinary")), -1.0)
        self._labels |= dict.fromkeys(sorted(words("names")), 1.0)
        vectors = embedder.embed(list(self._labels))
        gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1])
        self._weights = np.linalg.solve(gram, vectors.T @ np.array(list(self._labels.values())))

    def score(self, word: str) -> float:
        return self._labels.get(word) or float(self.embedder.embed([word])[0] @ self._weights)

    def common(self, word: str) -> bool:
        """Whether it is in the vocabulary, as it stands or as a plural."""
        known = self.embedder.knows
        return word.isascii() and (
            word in self._labels or known(word) or known(word.removesuffix("s"))
        )
