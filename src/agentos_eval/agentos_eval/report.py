"""What benchmarks share: where their data lies, and what they hand back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import scipy

from agentos_core.paths import DEMO_SCENE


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


def with_interval(outcomes: Sequence[bool]) -> str:
    """The share that are true, with its 95% Wilson interval."""
    if not outcomes:
        return "none"
    low, high = scipy.stats.binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    return f"{share(outcomes):.3f} [{low:.3f}, {high:.3f}]"
