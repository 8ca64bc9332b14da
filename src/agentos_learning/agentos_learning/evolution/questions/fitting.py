"""Weights for the signals, by which the evidence that users wanted would have come earlier."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from agentos_core.assets.of_memory import Reweigh, Signal
from agentos_memory.recall.shortlist import REWEIGHED, Shortlist

LEAST_EXAMPLES = 40
SIGNALS: tuple[Signal, ...] = get_args(Signal)
_SHRINKAGE = 5.0  # toward the shipped ranking
_GOOD_RANK = 3.0
_SHARPNESS = 2.0
_STEPS = 40
_ABSENT = -1e3

Array = NDArray[np.float64]


class Example(NamedTuple):
    """Each has a row for each place on a shortlist."""

    signals: Array
    scores: Array
    wanted: Array


def example(shortlist: Shortlist, evidence: Collection[str]) -> Example:
    hits = shortlist.hits[:REWEIGHED]
    signals, wanted = np.zeros((REWEIGHED, len(SIGNALS))), np.zeros(REWEIGHED)
    scores = np.full(REWEIGHED, _ABSENT)
    if hits:
        measured = np.column_stack([shortlist.signals[name] for name in SIGNALS])
        signals[: len(hits)] = measured - measured.mean(axis=0)
        scores[: len(hits)] = [hit.score for hit in hits]
        wanted[: len(hits)] = [shortlist.nodes[hit.node].info["id"] in evidence for hit in hits]
    return Example(signals, scores, wanted / len(evidence))


def fit(examples: Sequence[Example]) -> Reweigh | None:
    """The loss grows with the logarithm of a smooth rank, so hopeless evidence has little say."""
    signals, scores, wanted = map(np.array, zip(*examples, strict=True))
    queries, places = np.nonzero(wanted)
    if len(set(queries)) < LEAST_EXAMPLES:
        return None
    spread = np.maximum(signals.std(axis=(0, 1)), 1e-3)
    ahead = (signals[queries] - signals[queries, places][:, None]) / spread
    lead, shares = scores[queries] - scores[queries, places][:, None], wanted[queries, places]

    def loss(weights: Array) -> tuple[float, Array]:
        above = expit(_SHARPNESS * (lead + ahead @ weights))
        rank = (above.sum(axis=1) - 0.5) / _GOOD_RANK
        slope = shares * 2 * rank / (1 + rank**2) * _SHARPNESS / _GOOD_RANK
        gradient = np.tensordot(slope[:, None] * above * (1 - above), ahead)
        total = shares @ np.log1p(rank**2) + _SHRINKAGE * weights @ weights / 2
        return float(total), gradient + _SHRINKAGE * weights

    start = np.zeros(len(SIGNALS))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    return Reweigh(weights=dict(zip(SIGNALS, (best / spread).round(3).tolist(), strict=True)))
