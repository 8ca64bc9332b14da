"""The cards and the vocabulary, held in RAM and kept in step with the file."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

import numkong
import numpy as np
from numpy.typing import NDArray

from agentos_memory.graph import cards
from agentos_memory.graph.cards import DIMENSIONS, SCALE, TRAITS, Codes
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.store import FORGETTINGS

_CHUNK = 20_000

Rows = NDArray[np.intp]
Floats = NDArray[np.float32]


class _Growing:
    """An array that takes more rows in amortised constant time."""

    def __init__(self, dtype: Any, *shape: int) -> None:
        self._room = np.empty((0, *shape), dtype)
        self.rows = self._room

    def reserve(self, more: int) -> None:
        size = len(self.rows)
        if size + more > len(self._room):
            room = np.empty(((size + more) * 5 // 4, *self._room.shape[1:]), self._room.dtype)
            room[:size] = self.rows
            self._room, self.rows = room, room[:size]

    def extend(self, rows: NDArray[Any]) -> None:
        self.reserve(len(rows))
        size = len(self.rows)
        self.rows = self._room[: size + len(rows)]
        self.rows[size:] = rows


class Index:
    """A row stands for a piece of evidence. Call `refresh` within the transaction that uses it."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._store = graph, graph.store
        self._clear(-1)

    def _clear(self, forgettings: int) -> None:
        self._forgettings = forgettings
        self._last_term = 0
        self._vectors = _Growing(np.int8, DIMENSIONS)
        self._traits = {n: _Growing(TRAITS[n]) for n in TRAITS.names or ()}
        self._replies = _Growing(np.int32)
        self._meanings = _Growing(np.int8, DIMENSIONS)
        self._term_rows: dict[str, int] = {}
        self.stems: list[str] = []
        self.speakers: set[int] = set()

    def __len__(self) -> int:
        return len(self._vectors.rows)

    def __getitem__(self, trait: str) -> NDArray[Any]:
        return self._traits[trait].rows

    def refresh(self) -> None:
        store = self._store
        if (forgettings := store.mark(FORGETTINGS)) != self._forgettings:
            self._clear(forgettings)
        last = int(self["node"][-1]) if len(self) else 0
        # Room that is never written to takes no RAM, so a generous guess is free.
        self._vectors.reserve((store.one("SELECT max(node) FROM cards") or last) - last)
        cursor = store.run("SELECT node, traits, vector FROM cards WHERE node > ?", (last,))
        while rows := cursor.fetchmany(_CHUNK):
            nodes, traits, vectors = zip(*rows, strict=True)
            waiting = self._graph.get([node for node, _, vector in rows if vector is None])
            texts = (cards.text_of(waiting[node]) for node in nodes if node in waiting)
            codes, packed = _codes(vectors, texts), _unpacked(traits, TRAITS, len(rows))
            self._vectors.extend(codes)
            for name, column in self._traits.items():
                column.extend(packed[name])
            self._link_replies(packed["previous"])
            self.speakers.update(np.unique(packed["speaker"]).tolist())
        query = "SELECT id, stem, word, vector FROM terms WHERE id > ?"
        if rows := store.run(query, (self._last_term,)).fetchall():
            words = (word for _, _, word, vector in rows if vector is None)
            self._meanings.extend(_codes([row[3] for row in rows], words))
            for _, stem, _, _ in rows:
                self._term_rows[stem] = len(self.stems)
                self.stems.append(stem)
            self._last_term = rows[-1][0]

    def similarity(self, query: Codes) -> Floats:
        """The cosine of each row with one vector."""
        cosines: Floats = _cosines(query[None], self._vectors.rows)[0]
        return cosines

    def vectors(self, rows: Rows) -> Floats:
        return self._vectors.rows[rows].astype(np.float32) / np.float32(SCALE)

    def meanings(self, found: dict[str, str]) -> Codes:
        """A vector for each stem, from the vocabulary or else from its word."""
        known = [self._term_rows.get(stem) for stem in found]
        vectors = [None if row is None else bytes(self._meanings.rows[row]) for row in known]
        new = (word for word, row in zip(found.values(), known, strict=True) if row is None)
        return _codes(vectors, new)

    def kinship(self, meanings: Codes) -> Floats:
        """The cosine of each of these with each stem of the vocabulary."""
        return _cosines(meanings, self._meanings.rows)

    def holding(self, stems: Sequence[str], limit: int) -> Rows:
        """The latest rows that hold all the stems."""
        query = " ".join(f'"{stem}"' for stem in stems)  # a stem has only letters and digits
        listed = self._store.one(
            "SELECT group_concat(rowid) FROM "
            "(SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?)",
            query,
            limit,
        )
        return self.rows_of(np.fromstring(listed or "", np.int32, sep=","))

    def rows_of(self, nodes: NDArray[np.int32]) -> Rows:
        """-1 for a node that has none."""
        rows = np.minimum(self["node"].searchsorted(nodes), len(self) - 1)
        return np.where(self["node"][rows] == nodes, rows, -1)

    def replies(self, rows: Rows) -> Rows:
        """The turn after each; -1 where there is none."""
        return self._replies.rows[rows].astype(np.intp)

    def _link_replies(self, previous: NDArray[np.int32]) -> None:
        self._replies.extend(np.full(len(previous), -1))
        before, rows = self.rows_of(previous), np.arange(len(self) - len(previous), len(self))
        self._replies.rows[before[before >= 0]] = rows[before >= 0]


def _cosines(some: Codes, others: Codes) -> Floats:
    if not (len(some) and len(others)):
        return np.zeros((len(some), len(others)), np.float32)
    products = np.asarray(numkong.cdist(some, others, metric="dot"), np.float32)
    products /= SCALE**2
    return products


def _codes(stored: Sequence[bytes | None], texts_of_missing: Iterable[str]) -> Codes:
    computed = map(bytes, cards.encode(list(texts_of_missing)))
    whole = [next(computed, b"") if vector is None else vector for vector in stored]
    return _unpacked(whole, np.dtype((np.int8, DIMENSIONS)), len(stored))


def _unpacked(blobs: Sequence[bytes], dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    try:
        return np.frombuffer(b"".join(blobs), dtype, count)
    except (TypeError, ValueError):
        raise sqlite3.DatabaseError("an entry of the search index is cut short") from None
