"""One file is grown from size to size, and searched and added to at each."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from agentos_core.recall import Record
from agentos_eval.memory.peers import empty_peers
from agentos_eval.memory.speed.bulk import Copier
from agentos_eval.memory.speed.chatter import PLANTED, Chatter
from agentos_eval.memory.speed.fresh import search_afresh
from agentos_eval.memory.speed.timing import milliseconds
from agentos_eval.report import Findings, Table, share
from agentos_memory.lifelong import LifelongMemory

_COPIED, _NOT_COPIED = "chatter", "extras"
_PLANTED_AT_A_TIME = 3
_K = 10
_COLUMNS = (
    "search_ms_p50",
    "search_ms_p95",
    "add_ms_p50",
    "add_ms_p95",
    "first_result_s",
    "rss_mb",
    "file_bytes_per_record",
    "planted_found",
)

_Figures = dict[str, float]


@dataclass(frozen=True)
class Effort:
    sizes: Sequence[int]
    """The peers are measured at the first."""
    written: int
    """So many records go through the real writer and embedder. The rest are copies of them."""
    queries: int
    adds: int


FULL = Effort((1_000, 100_000, 1_000_000), written=5_000, queries=160, adds=60)
QUICK = replace(FULL, written=1_000, queries=24, adds=12)


def bench_speed(effort: Effort, *, seed: int, progress: Callable[[str], None]) -> Findings:
    smallest, *larger = effort.sizes
    with TemporaryDirectory() as folder:
        run = _Run(Path(folder, "memory.sqlite"), effort, seed)
        progress(f"{smallest:,} records, beside mem0 and BM25")
        figures = {(name, smallest): found for name, found in run.side_by_side(smallest).items()}
        run.add(run.chatter.records(effort.written - smallest), _COPIED)
        copier = Copier(run.path, _COPIED)
        for size in larger:
            progress(f"{size:,} records")
            run.chatter.now = copier.grow(size, run.chatter.now)
            run.plant()
            figures["graph", size] = run.alone(run.chatter.queries(effort.queries))
    return _findings(figures)


class _Run:
    def __init__(self, path: Path, effort: Effort, seed: int) -> None:
        self.path, self.chatter, self._effort = path, Chatter(seed), effort
        self._planted: dict[str, str] = {}

    def add(self, records: list[Record], source: str) -> list[Record]:
        with LifelongMemory(self.path) as memory:
            memory.add(records, source)
        return records

    def plant(self) -> list[Record]:
        fresh = dict(PLANTED[len(self._planted) :][:_PLANTED_AT_A_TIME])
        self._planted |= fresh
        return self.add([self.chatter.planted(text) for text in fresh], _NOT_COPIED)

    def side_by_side(self, size: int) -> dict[str, _Figures]:
        """Each query goes to each memory in turn, so a busy machine slows them alike."""
        chatter, records = self.chatter, self.plant()
        records += self.add(chatter.records(size - 2 * _PLANTED_AT_A_TIME), _COPIED)
        records += self.plant()
        with empty_peers() as peers:
            for peer in peers.values():
                peer.add(records)
            with LifelongMemory(self.path) as memory:
                searches: dict[str, Callable[[str, int], object]] = {
                    "graph": lambda text, k: memory.search(text, k, chatter.now),
                    **{name: peer.search for name, peer in peers.items()},
                }
                _warm_up, *timed = (
                    {name: milliseconds(search, query, _K) for name, search in searches.items()}
                    for query in chatter.queries(1 + self._effort.queries)
                )
            figures = {name: _spread("search", [each[name] for each in timed]) for name in searches}
            more = chatter.records(self._effort.adds)
            figures["mem0"] |= _spread("add", [milliseconds(peers["mem0"].add, [r]) for r in more])
        figures["graph"] |= self.alone([])
        return figures

    def alone(self, queries: Sequence[str]) -> _Figures:
        searched = search_afresh(self.path, self.chatter.now, queries, self._planted)
        size = self.path.stat().st_size
        with LifelongMemory(self.path) as memory:
            held = memory.graph.store.one("SELECT count(*) FROM cards")
            more = self.chatter.records(self._effort.adds)
            add_ms = [milliseconds(memory.add, [record], _NOT_COPIED) for record in more]
        return {
            **(_spread("search", searched.search_ms) if queries else {}),
            **_spread("add", add_ms),
            "first_result_s": searched.first_result_s,
            "rss_mb": searched.rss_mb,
            "file_bytes_per_record": size / held,
            "planted_found": share(searched.planted_found),
        }


def _spread(action: str, times: Sequence[float]) -> _Figures:
    return {f"{action}_ms_p{rank}": float(np.percentile(times, rank)) for rank in (50, 95)}


def _findings(figures: Mapping[tuple[str, int], _Figures]) -> Findings:
    metrics: _Figures = {}
    rows = []
    for (memory, size), found in figures.items():
        prefix = "" if memory == "graph" else f"{memory}_"
        metrics |= {f"{prefix}{name}_{_short(size)}": value for name, value in found.items()}
        cells = (f"{round(found[name], 2):g}" if name in found else "" for name in _COLUMNS)
        rows.append([memory, f"{size:,}", *cells])
    return Findings(metrics, [Table("Speed and size", ["memory", "records", *_COLUMNS], rows)])


def _short(size: int) -> str:
    return re.sub("000$", "k", re.sub("000000$", "m", str(size)))
