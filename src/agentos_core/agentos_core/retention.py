"""Keeping run records within a size. Only runs that were entered in the ledger are ever removed."""

import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from agentos_core.errors import InputError

LIMIT_VARIABLE, USUAL_LIMIT_MB = "AGENTOS_RUNS_MB", 2000
KEEP = "keep"
"""A run with a file of this name stays, and is no longer counted."""
NEWEST_KEPT = 20
_LEDGER = "runs.sqlite3"
_LONGEST_TASK_S = 24 * 3600
_SCHEMA = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version = 1;
    CREATE TABLE IF NOT EXISTS runs (name TEXT NOT NULL, bytes INTEGER NOT NULL DEFAULT 0);
"""


def limit_bytes() -> int:
    """0 is no limit."""
    given = os.environ.get(LIMIT_VARIABLE, "").strip() or str(USUAL_LIMIT_MB)
    if not (given.isascii() and given.isdigit()):
        raise InputError(
            f"{LIMIT_VARIABLE}: give whole megabytes, or 0 for no limit; not {given!r}"
        )
    return int(given) * 1_000_000


def make_room_for(run: Path, limit: int, last_file: str) -> None:
    """Enters a new run, and removes the oldest. A run without its `last_file` may be under way."""
    runs = run.parent
    try:
        with closing(sqlite3.connect(runs.with_name(_LEDGER))) as ledger, ledger:
            ledger.executescript(_SCHEMA)
            ledger.execute("INSERT INTO runs (name) VALUES (?)", [run.name])
            newest = ledger.execute(
                "SELECT rowid, name FROM runs ORDER BY rowid DESC LIMIT ?", [NEWEST_KEPT]
            ).fetchall()
            sizes = [(_size(runs / name), row) for row, name in newest]
            ledger.executemany("UPDATE runs SET bytes = ? WHERE rowid = ?", sizes)
            (total,) = ledger.execute("SELECT sum(bytes) FROM runs").fetchone()
            older = "SELECT rowid, name, bytes FROM runs WHERE rowid < ? ORDER BY rowid"
            gone = []
            for row, name, size in ledger.execute(older, [newest[-1][0]]):
                if not limit or total <= limit:
                    break
                if _leaves_the_count(runs / name, last_file):
                    total -= size
                    gone.append([row])
            ledger.executemany("DELETE FROM runs WHERE rowid = ?", gone)
    except (sqlite3.Error, OSError) as error:
        logging.getLogger(__name__).warning("old runs are not removed: %s: %s", _LEDGER, error)


def _size(run: Path) -> int:
    files = (Path(folder, name) for folder, _, names in os.walk(run) for name in names)
    return sum(file.lstat().st_size for file in files if file.suffix != ".partial")


def _leaves_the_count(run: Path, last_file: str) -> bool:
    if not run.is_dir() or (run / KEEP).exists():
        return True
    if not (run / last_file).exists() and time.time() < run.stat().st_mtime + _LONGEST_TASK_S:
        return False
    shutil.rmtree(run, ignore_errors=True)
    return True
