"""The best records for a query, in the shipped order or in a learned one."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from agentos_core.recall import Score
from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.learned.signals import Signals, signals_of
from agentos_memory.recall.cues import Cues
from agentos_memory.recall.index import Index
from agentos_memory.recall.retrieval import Hit, Ranking

REWEIGHED = 60
"""How many of the best a learned ranking reads."""


@dataclass(frozen=True)
class Shortlist:
    cues: Cues
    hits: list[Hit]
    nodes: dict[int, Node]
    signals: Signals
    """Of the first hits, if they were asked for."""

    @classmethod
    def of(cls, ranking: Ranking, graph: Graph, index: Index, *, signals: bool) -> "Shortlist":
        found, now = graph.get([hit.node for hit in ranking.hits]), time.time()
        nodes = {id: node for id, node in found.items() if node.info.get("expires", math.inf) > now}
        hits = [hit for hit in ranking.hits if hit.node in nodes]
        read = hits[: REWEIGHED * signals]
        measured = read and signals_of(read, [nodes[hit.node] for hit in read], ranking, index)
        return cls(ranking.cues, hits, nodes, measured or {})

    def ordered(self, weights: Iterable[tuple[str, float]]) -> list[Hit]:
        if not self.signals:
            return self.hits
        gains = np.sum([weight * self.signals[name] for name, weight in weights], axis=0)
        gains -= gains.min()  # so none falls below those that were not read
        again = [
            Hit(hit.node, hit.score + gain, (*hit.parts, Score(hit.node, "learned", gain)))
            for hit, gain in zip(self.hits, gains.round(3).tolist(), strict=False)
        ]
        return sorted(again, key=lambda hit: -hit.score) + self.hits[len(again) :]
