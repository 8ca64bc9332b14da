"""The scores of one set over several orders, with their intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentos_core.assets.asset import Asset
from agentos_eval.report import resampled_interval
from agentos_learning.evolution.bench.splits import Split

_ASKING = np.dtype("i4,i4,i4,O,f8,f8")
_ASKING.names = ("question", "order", "position", "category", "static", "evolving")


class Figure(NamedTuple):
    """In points, of a hundred. The interval is the gain's: 95%, by resampling the questions."""

    questions: int
    static: float
    evolving: float
    low: float
    high: float

    @property
    def gain(self) -> float:
        return self.evolving - self.static

    def cells(self) -> list[str]:
        gain = f"{self.gain:+.2f} [{self.low:+.2f}, {self.high:+.2f}]"
        return [str(self.questions), f"{self.static:.2f}", f"{self.evolving:.2f}", gain]


class Comparison:
    def __init__(self, splits: Sequence[Split], seed: int) -> None:
        sizes = np.cumsum([0, *(len(split.categories) for split in splits)])
        self._first, self._seed = dict(zip(splits, sizes.tolist(), strict=False)), seed
        self._askings = np.empty(0, _ASKING)

    def add(self, order: int, position: int, split: Split, assets: Sequence[Asset]) -> None:
        scored = zip(split.categories, split.scores(()), split.scores(assets), strict=True)
        rows = [(n, order, position, *row) for n, row in enumerate(scored, self._first[split])]
        self._askings = np.append(self._askings, np.array(rows, _ASKING))

    def later(self) -> Figure:
        """On every split but the first, before which nothing can have been learned."""
        return self._figure(self._askings[self._askings["position"] > 1])

    def by(self, field: str) -> dict[int | str, Figure]:
        """By "position"; or, on the later splits, by "order" or "category"."""
        rows = self._askings[self._askings["position"] > (field != "position")]
        return {n: self._figure(rows[rows[field] == n]) for n in np.unique(rows[field]).tolist()}

    def _figure(self, rows: NDArray[np.void]) -> Figure:
        static, evolving = (100 * rows[name].astype(float) for name in ("static", "evolving"))
        # A question is one draw, in however many orders it was asked.
        _, question = np.unique(rows["question"], return_inverse=True)
        gains, times = np.bincount(question, evolving - static), np.bincount(question)
        units = np.column_stack([gains, times])
        low, high = resampled_interval(units, lambda sums: sums[:, 0] / sums[:, 1], self._seed)
        return Figure(len(times), *map(float, (static.mean(), evolving.mean(), low, high)))
