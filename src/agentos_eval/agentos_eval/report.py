"""What benchmarks share: where their data lies, and what they hand back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy
from numpy.typing import ArrayLike

from agentos_core.geometry import Floats
from agentos_core.paths import DEMO_SCENE

_RESAMPLES = 2000


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Findings:
    metrics: Mapping[str, float]
    tables: Sequence[Table] = ()


def beside_checkout(path: Path) -> Path | None:
    """A relative path, if it exists beside the working folder or beside the checkout."""
    beside = (Path.cwd().parent, DEMO_SCENE.resolve().parents[2])
    return next((folder / path for folder in beside if (folder / path).exists()), None)


def share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes) if outcomes else 0.0


def resampled_interval(
    units: ArrayLike, of_sums: Callable[[Floats], Floats], seed: int
) -> tuple[float, float]:
    """The 95% bootstrap interval of a figure. `of_sums` gets it from a stack of summed units."""
    counts = np.asarray(units, dtype=np.float64)
    again = np.random.default_rng(seed).integers(len(counts), size=(_RESAMPLES, len(counts)))
    low, high = np.percentile(of_sums(counts[again].sum(axis=1)), (2.5, 97.5))
    return float(low), float(high)


def with_interval(outcomes: Sequence[bool]) -> str:
    """The share that are true, with its 95% Wilson interval."""
    if not outcomes:
        return "none"
    low, high = scipy.stats.binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    return f"{share(outcomes):.3f} [{low:.3f}, {high:.3f}]"
