"""The picture: for each set, static and evolving at each position in the order."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from agentos_core.errors import InputError
from agentos_learning.evolution.bench.comparison import Comparison


def plot(sets: Mapping[str, Comparison], out: Path) -> None:
    picture = Figure(figsize=(5 * len(sets), 3.6), layout="constrained")
    panels = picture.subplots(1, len(sets), squeeze=False)[0]
    for panel, (title, comparison) in zip(panels, sets.items(), strict=True):
        figures = comparison.by("position")
        positions, (_, static, evolving, low, high) = list(figures), np.array([*figures.values()]).T
        panel.plot(positions, static, "s--", color="0.4", label="static")
        panel.plot(positions, evolving, "o-", label="evolving")
        panel.fill_between(positions, static + low, static + high, alpha=0.2, label="95% interval")
        panel.set(title=title, xlabel="split", ylabel="points", xticks=positions)
        panel.legend(loc="upper left", frameon=False)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        picture.savefig(out, dpi=110)
    except (OSError, ValueError) as error:
        raise InputError(f"--plot: cannot write {out}: {error}") from None
