"""Fits the gate's three heads with NumPy, on one core."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agentos_learning.privacy.generate import Generator
from agentos_models.embedder import Vectors, shared_embedder
from agentos_models.privacy.heads import NOT_PUBLIC, SHIPPED_WEIGHTS, Head, Heads, Reading, read

_HIDDEN, _BATCH, _STEPS = 128, 128, 2500
_RATE, _DROPOUT = 3e-3, 0.25
# The detail head sees the fewest kinds of example for its task, and overfits soonest.
_DECAYS = {"name": 0.2, "detail": 2.0, "topic": 0.2}

# Rows that have one label between them. It is learnt from the row that most looks like class 1.
Bag = tuple[Vectors, int]


def train_privacy(out: Path, *, seed: int, progress: Callable[[str], None]) -> dict[str, float]:
    """Write heads.npz in the folder `out`. Seed 0 gives the shipped weights.

    Returns each head's accuracy on its own training data.
    """
    examples = list(Generator(seed).examples())
    progress(f"Reading {len(examples)} examples")

    @cache
    def reading(text: str) -> Reading:
        return read(shared_embedder(), text)

    bags: dict[str, list[Bag]] = {name: [] for name in Heads._fields}
    for example in examples:
        seen = reading(example.text)
        if example.names and len(example.names) == len(seen.words):
            bags["name"] += zip(seen.words[:, None], map(int, example.names), strict=True)
        if example.topic is not None:
            bags["detail"].append((seen.words, int(example.topic == NOT_PUBLIC)))
        if example.topic is not None and not example.mixed:
            bags["topic"].append((seen.sentence[None], example.topic))
    heads, figures = {}, {"examples": float(len(examples))}
    for name, some in bags.items():
        progress(f"Fitting the {name} head")
        heads[name] = _fit(some, _DECAYS[name], np.random.default_rng(seed))
        rows, labels = _witnesses(heads[name], some[::7])
        right = heads[name].chances(rows).argmax(axis=1) == labels
        figures[f"{name}_training_accuracy"] = float(right.mean())
    out.mkdir(parents=True, exist_ok=True)
    Heads(**heads).save(out / SHIPPED_WEIGHTS.name)
    return figures


def _fit(bags: Sequence[Bag], decay: float, random: np.random.Generator) -> Head:
    """AdamW, with dropout on the input. Rare classes are drawn more often than they occur."""
    labels = np.array([label for _, label in bags])
    counts = np.bincount(labels)
    weights = counts[labels] ** -0.5
    batches = random.choice(len(bags), (_STEPS, _BATCH), p=weights / weights.sum())
    shapes = [(bags[0][0].shape[1], _HIDDEN), (_HIDDEN,), (_HIDDEN, len(counts)), (len(counts),)]
    head = Head(*(random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(part) for part in head] for _ in range(2))
    for step, batch in enumerate(batches):
        rows, wanted = _witnesses(head, [bags[index] for index in batch])
        rows *= (random.random(rows.shape, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
        rate = _RATE * min((step + 1) / 100, 1 - step / _STEPS)
        gradients = _gradients(head, rows, wanted)
        for part, gradient, mean, square in zip(head, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 + 1e-16 - square)
            part -= rate * (mean / np.sqrt(square) + decay * part)
    return head


def _witnesses(head: Head, bags: Sequence[Bag]) -> tuple[Vectors, NDArray[np.int64]]:
    rows = [v[head.chances(v)[:, 1].argmax() if len(v) > 1 else 0] for v, _ in bags]
    return np.stack(rows), np.array([label for _, label in bags])


def _gradients(head: Head, rows: Vectors, labels: NDArray[np.int64]) -> Head:
    """Of the mean cross-entropy."""
    hidden, error = head.hidden(rows), head.chances(rows)
    error[np.arange(len(labels)), labels] -= 1
    error /= len(labels)
    inner = error @ head.second.T * (hidden > 0)
    return Head(rows.T @ inner, inner.sum(axis=0), hidden.T @ error, error.sum(axis=0))
