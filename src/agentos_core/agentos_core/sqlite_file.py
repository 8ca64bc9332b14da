"""A private SQLite file with a versioned format, and its transactions."""

import os
import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from agentos_core.errors import InputError

WAIT_S = 60.0


class SqliteFile(ABC):
    """Use it within `reading` or `writing`, from any thread. Other processes may share the file."""

    def __init__(self, path: Path | None) -> None:
        """With no path it is in RAM."""
        self.path, self._lock = path, threading.RLock()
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

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._lock, self._explaining(), self._transaction("DEFERRED"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing."""
        with self._lock, self._explaining(), self._transaction("IMMEDIATE"):
            yield

    def scrub(self) -> None:
        """Leave no byte of what was deleted. secure_delete misses rows that moved between pages."""
        with self._lock, self._explaining():
            self.run("VACUUM")
            if self.one("PRAGMA wal_checkpoint(TRUNCATE)"):
                raise sqlite3.OperationalError("another program is reading it; repeat the command")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @abstractmethod
    def _open(self) -> None:
        """Bring the file to the present format."""

    @abstractmethod
    def _explaining(self) -> AbstractContextManager[None]:
        """Turn SQLite's errors into ones that a user can act on."""

    def _format(self, kind: str, application_id: int, newest: int) -> int:
        """0 for an empty file. Another program's, or a later release's, is refused."""
        with self.reading():
            version, owner = self.one("PRAGMA user_version"), self.one("PRAGMA application_id")
            if owner != application_id and self.one("SELECT count(*) FROM sqlite_master"):
                raise InputError(f"{self.path}: an SQLite file, but not an AgentOS {kind}")
        if version > newest:
            raise InputError(
                f"{self.path}: its format is {version}, and this release reads up to {newest}; "
                "upgrade AgentOS"
            )
        return int(version)

    def _connect(self, path: Path | None) -> None:
        self._connection = sqlite3.connect(
            _address(path), WAIT_S, isolation_level=None, check_same_thread=False, uri=True
        )
        self.run, self.run_many = self._connection.execute, self._connection.executemany

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self.run(f"BEGIN {mode}")
        with self._connection:
            yield


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _address(path: Path | None) -> str:
    """A file that cannot be written is read as it is, and gets no log beside it."""
    if not path:
        return ":memory:"
    frozen = not (is_writable(path) or Path(f"{path}-wal").exists())
    return f"{path.absolute().as_uri()}{'?immutable=1' * frozen}"
