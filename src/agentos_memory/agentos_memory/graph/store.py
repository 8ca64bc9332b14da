"""The SQLite file: opening it, transactions, and errors that a user can act on."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from agentos_core.errors import InputError, UnavailableError
from agentos_memory.graph.schema import APPLICATION_ID, FORMAT, migrations

WAIT_S = 60.0
# Marks: the time of the newest record, and how often something was forgotten or the assets changed.
NEWEST, FORGETTINGS, CHANGES = "newest", "forgettings", "asset changes"
_TRIES = 20
_CACHE_KIB = 32_768
_LOG_KEPT_BYTES = 4_000_000


class Store:
    """Use it within `reading` or `writing`, from any thread. Other processes may share the file."""

    def __init__(self, path: Path | None, wait_s: float = WAIT_S) -> None:
        self.path, self._wait_s, self._lock = path, wait_s, threading.RLock()
        with self._explaining():
            if path and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(0o600)
            self._connect(path)
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def one(self, query: str, *arguments: Any) -> Any:
        """The first column of the first row, or None."""
        row = self.run(query, arguments).fetchone()
        return row and row[0]

    def column(self, query: str, *arguments: Any) -> list[Any]:
        return [row[0] for row in self.run(query, arguments)]

    def mark(self, name: str) -> int:
        return int(self.one("SELECT value FROM marks WHERE name = ?", name) or 0)

    def set_mark(self, name: str, value: int) -> None:
        self.run("REPLACE INTO marks VALUES (?, ?)", (name, value))

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._lock, self._explaining(), self._transaction("DEFERRED"):
            yield

    @contextmanager
    def writing(self, *, durable: bool = True, wait_s: float | None = None) -> Iterator[None]:
        """All or nothing. A `durable` write survives a power cut; any write survives a kill."""
        with self._lock, self._explaining():
            if not self._connection.in_transaction:
                self.run(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                wait_s = self._wait_s if wait_s is None else wait_s
                self.run(f"PRAGMA busy_timeout = {round(wait_s * 1000)}")
            with self._transaction("IMMEDIATE"):
                yield

    def scrub(self) -> None:
        """Leave no byte of what was deleted, in the file or in its log."""
        with self._lock, self._explaining():
            self.run("VACUUM")
            if self.one("PRAGMA wal_checkpoint(TRUNCATE)"):
                raise sqlite3.OperationalError("another program is reading it; repeat the command")

    def copy(self) -> "Store":
        """In RAM, for trials."""
        copy = Store(None)
        with self._lock, self._explaining():
            self._connection.backup(copy._connection)
        return copy

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _open(self) -> None:
        with self.reading():
            version, ours = self.one("PRAGMA user_version"), self.one("PRAGMA application_id")
            if ours != APPLICATION_ID and self.one("SELECT count(*) FROM sqlite_master"):
                raise InputError(f"{self.path}: an SQLite file, but not an AgentOS memory")
        if version > FORMAT:
            raise InputError(
                f"{self.path}: its format is {version}, and this release reads up to {FORMAT}; "
                "upgrade AgentOS"
            )
        with self._explaining():
            stuck = version < FORMAT and self.path and not _is_writable(self.path)
            if stuck:
                self._move_to_ram()
            self.run(f"PRAGMA cache_size = -{_CACHE_KIB}")
            self.run(f"PRAGMA journal_size_limit = {_LOG_KEPT_BYTES}")
            self.run("PRAGMA secure_delete = ON")
            if version < FORMAT:
                self._start_log()
                with self.writing(wait_s=WAIT_S):
                    migrations.apply(Database(self._connection, execute_plugins=False))
            if stuck:
                self.run("PRAGMA query_only = ON")

    def _move_to_ram(self) -> None:
        """A file of an earlier format that cannot be written is migrated there."""
        with closing(self._connection) as file:
            self._connect(None)
            file.backup(self._connection)

    def _connect(self, path: Path | None) -> None:
        self._connection = sqlite3.connect(
            _address(path), WAIT_S, isolation_level=None, check_same_thread=False, uri=True
        )
        self.run, self.run_many = self._connection.execute, self._connection.executemany

    def _start_log(self) -> None:
        """Unlike a write, this does not wait for another program that is making the same file."""
        for _ in range(_TRIES):
            with suppress(sqlite3.OperationalError):
                self.run("PRAGMA journal_mode = WAL")
                return
            time.sleep(0.05)
        self.run("PRAGMA journal_mode = WAL")

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self.run(f"BEGIN {mode}")
        with self._connection:
            yield

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            advice = "Check its disk's free space and its permissions"
            advice = "Another program is using it" if "locked" in str(error) else advice
            raise UnavailableError(
                f"cannot use the memory {self.path}: {error}. {advice}; what it holds is safe"
            ) from None
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.DatabaseError, json.JSONDecodeError, UnicodeDecodeError) as error:
            raise InputError(
                f"{self.path} is damaged ({error}) and was left as it is. Restore a copy, salvage "
                "it with the .recover command of sqlite3, or move it away to start afresh"
            ) from None


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _address(path: Path | None) -> str:
    """A file that cannot be written is read as it is, and gets no log beside it."""
    if not path:
        return ":memory:"
    frozen = not (_is_writable(path) or Path(f"{path}-wal").exists())
    return f"{path.absolute().as_uri()}{'?immutable=1' * frozen}"
