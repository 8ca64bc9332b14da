"""The memory's SQLite file: its log, migration, and errors that a user can act on."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from agentos_core.errors import InputError, UnavailableError
from agentos_core.sqlite_file import WAIT_S, SqliteFile, is_writable
from agentos_memory.graph.schema import APPLICATION_ID, FORMAT, migrations

# Marks: the time of the newest record, and how often something was forgotten or the assets changed.
NEWEST, FORGETTINGS, CHANGES = "newest", "forgettings", "asset changes"
_TRIES = 20
_CACHE_KIB = 32_768
_LOG_KEPT_BYTES = 4_000_000


class Store(SqliteFile):
    def __init__(self, path: Path | None, wait_s: float = WAIT_S) -> None:
        self._wait_s = wait_s
        super().__init__(path)

    def mark(self, name: str) -> int:
        return int(self.one("SELECT value FROM marks WHERE name = ?", name) or 0)

    def set_mark(self, name: str, value: int) -> None:
        self.run("REPLACE INTO marks VALUES (?, ?)", (name, value))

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

    def copy(self) -> "Store":
        """In RAM, for trials."""
        copy = Store(None)
        with self._lock, self._explaining():
            self._connection.backup(copy._connection)
        return copy

    def _open(self) -> None:
        version = self._format("memory", APPLICATION_ID, FORMAT)
        with self._explaining():
            stuck = version < FORMAT and self.path and not is_writable(self.path)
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

    def _start_log(self) -> None:
        """Unlike a write, this does not wait for another program that is making the same file."""
        for _ in range(_TRIES):
            with suppress(sqlite3.OperationalError):
                self.run("PRAGMA journal_mode = WAL")
                return
            time.sleep(0.05)
        self.run("PRAGMA journal_mode = WAL")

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
