"""The memories that ours is compared with."""

import logging
import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol
from unittest.mock import patch

from agentos_core.recall import Record
from agentos_memory.english.words import STOP_WORDS
from agentos_memory.graph.cards import DIMENSIONS
from agentos_models.embedder import shared_embedder

_USER = "benchmark"


class Peer(Protocol):
    def add(self, records: Sequence[Record]) -> None: ...

    def search(self, text: str, k: int) -> list[str]:
        """The ids of records, best first."""

    def close(self) -> None: ...


@contextmanager
def empty_peers() -> Iterator[dict[str, Peer]]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        yield {
            "bm25": stack.enter_context(closing(Bm25())),
            "mem0": stack.enter_context(closing(Mem0(Path(folder)))),
        }


def flattened(record: Record) -> str:
    """All that our memory is told, for one that takes only text."""
    time = datetime.fromisoformat(record.time)
    caption = record.caption and f"[picture: {record.caption}]"
    seen = (f"{each.name} at {each.at}" for each in record.detections)
    parts = (record.text, caption, *seen, record.place, f"({time.day} {time:%B %Y})")
    return " ".join(filter(None, (record.speaker and f"{record.speaker}:", *parts)))


class Bm25:
    """SQLite's FTS5 in RAM, with Porter stems and without the query's stop words."""

    def __init__(self) -> None:
        self._db = sqlite3.connect(":memory:")
        self._db.execute(
            "CREATE VIRTUAL TABLE said USING fts5(id UNINDEXED, text, tokenize=porter)"
        )

    def add(self, records: Sequence[Record]) -> None:
        with self._db:
            rows = ((record.id, flattened(record)) for record in records)
            self._db.executemany("INSERT INTO said VALUES (?, ?)", rows)

    def search(self, text: str, k: int) -> list[str]:
        words = (word for word in re.findall(r"\w+", text.lower()) if word not in STOP_WORDS)
        if not (wanted := " OR ".join(f'"{word}"' for word in words)):
            return []
        query = "SELECT id FROM said WHERE said MATCH ? ORDER BY rank LIMIT ?"
        return [row[0] for row in self._db.execute(query, (wanted, k))]

    def close(self) -> None:
        self._db.close()


class _MiniLM:
    def embed(self, text: str, memory_action: str = "") -> list[float]:
        vector: list[float] = shared_embedder().embed([text])[0].tolist()
        return vector


class Mem0:
    """Its hybrid of vectors and BM25 on local Qdrant, with our embedder and no LLM."""

    def __init__(self, folder: Path) -> None:
        shared_embedder()  # turns off ONNX Runtime's telemetry before fastembed imports it
        logging.getLogger("mem0").setLevel(logging.ERROR)
        # Both are read on import.
        with patch.dict(os.environ, MEM0_TELEMETRY="False", MEM0_DIR=str(folder)):
            from fastembed.sparse.bm25 import Bm25 as SparseEncoder
            from mem0 import Memory

        # It insists on making these two clients. Both are dropped before any call.
        dropped = {"provider": "openai", "config": {"api_key": "unused"}}
        qdrant = {"path": str(folder / "qdrant"), "embedding_model_dims": DIMENSIONS}
        self._memory = Memory.from_config(
            {
                "llm": dropped,
                "embedder": dropped,
                "vector_store": {"provider": "qdrant", "config": qdrant},
                "history_db_path": str(folder / "history.sqlite"),
            }
        )
        self._memory.llm, self._memory.embedding_model = None, _MiniLM()
        # The "model" that it would download is a list of stop words.
        (folder / "english.txt").write_text("\n".join(sorted(STOP_WORDS)), "utf-8")
        self._memory.vector_store._bm25_encoder = SparseEncoder(
            "Qdrant/bm25", cache_dir=str(folder), specific_model_path=str(folder)
        )

    def add(self, records: Sequence[Record]) -> None:
        for record in records:
            about = {"record": record.id}
            self._memory.add(flattened(record), user_id=_USER, metadata=about, infer=False)

    def search(self, text: str, k: int) -> list[str]:
        found = self._memory.search(text, top_k=k, filters={"user_id": _USER}, threshold=0.0)
        return [each["metadata"]["record"] for each in found["results"]]

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()
