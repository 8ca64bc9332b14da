"""The ledger's SQLite file: its format, and errors that a user can act on."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import ValidationError
from sqlite_utils import Database

from agentos_core.errors import InputError, UnavailableError
from agentos_core.sqlite_file import WAIT_S, SqliteFile

APPLICATION_ID = int.from_bytes(b"AOSL", "big")
FORMAT = 1
_TABLES: dict[str, dict[str, Any]] = {
    # Without `knowledge` it is a withdrawal. It is sent from the time `due`, which is null once the
    # hub has confirmed it. `exposed` says that some version of it may have reached the hub.
    "items": {
        "id": str,
        "version": int,
        "topic": str,
        "knowledge": str,
        "due": float,
        "exposed": int,
    },
    "events": {
        "number": int,
        "time": float,
        "event": str,
        "hub": str,
        "count": int,
        "cause": str,
        "id": str,
        "version": int,
        "topic": str,
    },
    "marks": {"name": str, "value": str},
}


class LedgerFile(SqliteFile):
    """Every write survives a power cut."""

    def __init__(self, path: Path | None) -> None:
        self._turn = threading.Lock()
        super().__init__(path)

    def mark(self, name: str) -> str:
        return self.one("SELECT value FROM marks WHERE name = ?", name) or ""

    def set_marks(self, **values: object) -> None:
        self.run_many("REPLACE INTO marks VALUES (?, ?)", ((n, str(v)) for n, v in values.items()))

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Held by one thread of one process at a time. It keeps nobody from reading or writing."""
        lock = self.path and FileLock(f"{self.path.resolve()}.lock", WAIT_S, mode=0o600)
        with self._turn:
            with self._explaining():
                held = lock.acquire() if lock else nullcontext()
            with held:
                yield

    def _open(self) -> None:
        self._db = Database(self._connection, recursive_triggers=False, execute_plugins=False)
        self.query = self._db.query
        # The default journal is deleted at each commit, whereas a write-ahead log keeps old text.
        with self._explaining():
            for setting in ("secure_delete = ON", "synchronous = EXTRA", "temp_store = MEMORY"):
                self.run(f"PRAGMA {setting}")
        with self.writing():
            if not self._format("ledger", APPLICATION_ID, FORMAT):
                self._create()

    def _create(self) -> None:
        for name, columns in _TABLES.items():
            self._db.table(name).create(columns, pk=next(iter(columns)))
        self.set_marks(secret=secrets.token_hex(32), version=0, position="{}")
        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        self.run(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise UnavailableError(
                f"cannot use the ledger {self.path}: {error}. Check its disk's free space and its "
                "permissions; what was queued before is safe"
            ) from None
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.DatabaseError, ValidationError) as error:
            cause = "an entry cannot be read" if isinstance(error, ValidationError) else error
            raise InputError(
                f"{self.path} is damaged ({cause}) and was left as it is. Delete it: the next sync "
                "withdraws what it had shared, and shares afresh"
            ) from None
