"""A large memory in seconds: what the real writer wrote is copied, each time to a later time."""

import math
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agentos_memory.graph.cards import TRAITS

# People, things and places are shared by all copies. So is each thing's bounded evidence.
_ORIGINALS = """
CREATE TEMP TABLE own (id INTEGER PRIMARY KEY);
INSERT INTO own SELECT id FROM nodes WHERE type IN ('evidence', 'event', 'session')
    AND source = (SELECT id FROM nodes WHERE type = 'source' AND label = '{source}')
    AND id <= {last};
CREATE TEMP TABLE own_nodes AS SELECT * FROM nodes WHERE id IN own;
CREATE TEMP TABLE own_edges AS SELECT *, tail IN own AS own_tail, head IN own AS own_head
    FROM edges WHERE (tail IN own OR head IN own) AND type != 'observed_in';
CREATE TEMP TABLE own_facts AS SELECT * FROM facts WHERE node IN own;
CREATE TEMP TABLE own_showings AS SELECT * FROM showings WHERE fact IN own;
CREATE TEMP TABLE own_words AS SELECT rowid AS node, stems FROM words WHERE rowid IN own;
"""
_COPIES = (
    """INSERT INTO nodes SELECT id + :ids, type, kind,
        CASE type WHEN 'evidence' THEN 'record ' || lower(hex(randomblob(10))) ELSE key || :ids END,
        label, time + :seconds, confidence, source, version,
        json_replace(info, '$.time',
            strftime('%Y-%m-%dT%H:%M:%S+00:00', time + :seconds, 'unixepoch'))
    FROM own_nodes""",
    """INSERT INTO edges SELECT tail + :ids * own_tail, type, head + :ids * own_head,
        time + :seconds, confidence, source, version FROM own_edges""",
    """INSERT INTO facts SELECT node + :ids, subject, slot, since + :seconds, until + :seconds,
        rebuilt FROM own_facts""",
    """INSERT INTO showings SELECT fact + :ids, time + :seconds, record, evidence + :ids,
        confidence FROM own_showings""",
    "INSERT INTO words (rowid, stems) SELECT node + :ids, stems FROM own_words",
)
_CACHE_KIB = 400_000


class Copier:
    """Copies what a closed file holds from one source when this is made."""

    def __init__(self, path: Path, source: str) -> None:
        self._path = path
        with closing(sqlite3.connect(path)) as db:
            (last,) = db.execute("SELECT max(id) FROM nodes").fetchone()
        self._originals = _ORIGINALS.format(source=source, last=last)

    def grow(self, size: int, now: datetime) -> datetime:
        """To at least `size` pieces of evidence, from `now` on. Returns the time of the last."""
        with closing(sqlite3.connect(self._path)) as db:
            db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -{_CACHE_KIB}")
            db.executescript(self._originals)
            cards = db.execute("SELECT traits, vector FROM cards WHERE node IN own").fetchall()
            traits = np.frombuffer(b"".join(packed for packed, _ in cards), TRAITS)
            vectors = [vector for _, vector in cards]
            first, last = db.execute("SELECT min(id), max(id) FROM own").fetchone()
            (newest,) = db.execute("SELECT max(id) FROM nodes").fetchone()
            (held,) = db.execute("SELECT count(*) FROM cards").fetchone()
            start, span = float(traits["time"].min()), float(np.ptp(traits["time"])) + 1
            for number in range(math.ceil((size - held) / len(cards))):
                ids = newest + 1 - first + number * (last + 1 - first)
                seconds = now.timestamp() + 1 - start
                for statement in _COPIES:
                    db.execute(statement, {"ids": ids, "seconds": seconds})
                moved = _shifted(traits, ids, seconds)
                packed = moved.view(f"V{TRAITS.itemsize}").tolist()
                rows = zip(moved["node"].tolist(), packed, vectors, strict=True)
                db.executemany("INSERT INTO cards VALUES (?, ?, ?)", rows)
                now += timedelta(seconds=span)
            db.commit()
            db.execute("PRAGMA journal_mode = WAL")
        return now


def _shifted(traits: NDArray[np.void], ids: int, seconds: float) -> NDArray[np.void]:
    """Zero stands for none, and stays."""
    moved = traits.copy()
    for names, shift in (
        (("node", "previous", "session"), ids),
        (("time", "start", "end"), seconds),
    ):
        for name in names:
            moved[name][moved[name] != 0] += shift
    return moved
