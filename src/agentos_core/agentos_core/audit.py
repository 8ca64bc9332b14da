"""A run's audit trail: three append-only streams, and a Merkle checkpoint after every record."""

import hashlib
import json
import threading
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, Literal, get_args

from agentos_core.errors import UnavailableError

AUDIT_VERSION = 1
FOLDER = "audit"
CHECKPOINTS = "checkpoints.jsonl"
SEAL = "outcome"
"""The kind of a finished run's last record."""

Stream = Literal["decisions", "gate", "execution"]
STREAMS: tuple[Stream, ...] = get_args(Stream)


class MerkleTree:
    """The tree hash of RFC 6962, kept as the roots of its complete subtrees."""

    def __init__(self) -> None:
        self.size = 0
        self._peaks: list[bytes] = []

    def append(self, leaf: bytes) -> None:
        digest, carry = hashlib.sha256(b"\0" + leaf).digest(), self.size
        while carry % 2:
            digest, carry = _parent(self._peaks.pop(), digest), carry // 2
        self._peaks.append(digest)
        self.size += 1

    @property
    def root(self) -> str:
        digest = self._peaks[-1] if self._peaks else hashlib.sha256().digest()
        for peak in reversed(self._peaks[:-1]):
            digest = _parent(peak, digest)
        return digest.hex()


def _parent(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\1" + left + right).digest()


def json_line(content: dict[str, Any]) -> bytes:
    return json.dumps(content).encode() + b"\n"


def checkpoint(tree: MerkleTree, stream: str) -> bytes:
    """The line that follows a record of `stream`, once the record is in the tree."""
    return json_line(
        {"version": AUDIT_VERSION, "n": tree.size, "stream": stream, "root": tree.root}
    )


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


class AuditLog:
    """The streams share one tree, so the order of records across them is fixed too."""

    def __init__(self, run_dir: Path) -> None:
        self._folder, self._tree = run_dir / FOLDER, MerkleTree()
        self._lock = threading.Lock()
        for name in (*(f"{stream}.jsonl" for stream in STREAMS), CHECKPOINTS):
            self._append(name, b"")

    @property
    def root(self) -> str:
        return self._tree.root

    def write(self, stream: Stream, kind: str, **content: Any) -> None:
        now = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        with self._lock:
            record = json_line({"n": self._tree.size + 1, "time": now, "kind": kind, **content})
            self._append(f"{stream}.jsonl", record)
            self._tree.append(record)
            self._append(CHECKPOINTS, checkpoint(self._tree, stream))

    def vouch_for(self, path: Path) -> None:
        """Fix the content of another file in the run's folder."""
        self.write("decisions", "file", name=path.name, sha256=digest(path))

    def _append(self, name: str, line: bytes) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            with (self._folder / name).open("ab") as file:
                file.write(line)
        except OSError as error:
            raise UnavailableError(
                f"cannot write the audit trail in {self._folder}: {error.strerror}"
            ) from None
