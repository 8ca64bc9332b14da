"""Checking a run's audit trail, and telling a crash from tampering as far as that can be known."""

import json
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from agentos_core.audit import (
    AUDIT_VERSION,
    CHECKPOINTS,
    FOLDER,
    SEAL,
    STREAMS,
    MerkleTree,
    checkpoint,
    digest,
)
from agentos_core.errors import InputError
from agentos_core.files import MAX_BATCH_BYTES, read_bytes
from agentos_core.handoff import HANDOFF
from agentos_core.records import RESULT


@dataclass(frozen=True)
class AuditReport:
    state: Literal["intact", "interrupted", "tampered"]
    message: str
    records: int
    """How many records, from the first, are as they were written."""
    root: str

    @property
    def intact(self) -> bool:
        return self.state == "intact"


class _TamperedError(Exception):
    pass


def verify_audit(run_dir: str | Path, root: str = "") -> AuditReport:
    """`root` is the run's `audit_root`, from a copy that was kept somewhere else."""
    run_dir = Path(run_dir).expanduser()
    if not (run_dir / FOLDER).is_dir() and not (run_dir / RESULT).is_file():
        raise InputError(f"{run_dir}: not a run's folder; it has neither {FOLDER}/ nor {RESULT}")
    trail = _Trail(run_dir)
    try:
        sealed = trail.check()
        if root and root.strip().lower() != trail.root:
            raise _TamperedError("the records do not lead to the given root")
    except _TamperedError as error:
        return AuditReport("tampered", str(error), len(trail.records), trail.root)
    count = len(trail.records)
    if sealed:
        return AuditReport("intact", f"all {count} records are as written", count, trail.root)
    message = (
        f"{count} records are as written, but there is no {RESULT}: the run crashed or is still "
        "going. Cutting the same end off every file would look the same"
    )
    return AuditReport("interrupted", message, count, trail.root)


class _Trail:
    def __init__(self, run_dir: Path) -> None:
        self._run_dir = run_dir
        self._tree = MerkleTree()
        self.root = self._tree.root
        self.records: list[dict[str, Any]] = []

    def check(self) -> bool:
        """Returns whether the run came to its end."""
        streams = {stream: self._lines(f"{stream}.jsonl") for stream in STREAMS}
        checkpoints = self._lines(CHECKPOINTS)
        torn = bool(checkpoints) and not checkpoints[-1].endswith(b"\n")
        for line in list(checkpoints)[: -1 if torn else None]:
            self._next_record(line, streams)
        self._check_files()
        uncovered = [f"{stream}.jsonl" for stream, lines in streams.items() for _ in lines]
        sealed = bool(self.records) and self.records[-1].get("kind") == SEAL
        # A crash can come between a record and its checkpoint, so it leaves one such at most.
        if len(uncovered) > 1 or (uncovered and sealed):
            raise _TamperedError(f"{uncovered[0]} has records that no checkpoint covers")
        if torn and not uncovered:
            raise _TamperedError(f"{CHECKPOINTS} ends in a line that belongs to no record")
        if not (self._run_dir / RESULT).exists():
            return False
        self._check_result(sealed)
        vouched = {record.get("name") for record in self.records if record.get("kind") == "file"}
        for path in (*self._run_dir.glob("plan-*.json"), *self._run_dir.glob(HANDOFF)):
            if path.name not in vouched:
                raise _TamperedError(f"{path.name} was added: no record vouches for it")
        return True

    def _lines(self, name: str) -> deque[bytes]:
        path = self._run_dir / FOLDER / name
        if not path.is_file():
            raise _TamperedError(f"{FOLDER}/{name} is missing")
        return deque(read_bytes(path, MAX_BATCH_BYTES).splitlines(keepends=True))

    def _next_record(self, line: bytes, streams: dict[Any, deque[bytes]]) -> None:
        number, written = self._tree.size + 1, _parsed(line)
        stream = written.get("stream")
        if number == 1 and written.get("version") in range(AUDIT_VERSION + 1, 1000):
            raise _TamperedError(f"{CHECKPOINTS} was edited, or is from a later release")
        if written.get("n") != number or stream not in STREAMS:
            raise _TamperedError(f"{CHECKPOINTS}: line {number} was edited, dropped or moved")
        lines, where = streams[stream], f"{stream}.jsonl: record {number}"
        if not lines or not lines[0].endswith(b"\n"):
            raise _TamperedError(f"{where} was cut off")
        self._tree.append(lines[0])
        if checkpoint(self._tree, stream) != line:
            numbers = [_parsed(each).get("n") for each in lines]
            if numbers[0] in (number, None):
                raise _TamperedError(f"{where} was edited, or its checkpoint was")
            raise _TamperedError(f"{where} was {'reordered' if number in numbers else 'dropped'}")
        self.records.append(_parsed(lines.popleft()))
        self.root = self._tree.root

    def _check_files(self) -> None:
        for record in self.records:
            if record.get("kind") == "file":
                path = self._run_dir / Path(str(record.get("name"))).name
                if not path.is_file() or digest(path) != record.get("sha256"):
                    raise _TamperedError(f"{path.name} was edited or removed")

    def _check_result(self, sealed: bool) -> None:
        if not sealed:
            raise _TamperedError(f"the trail's end was cut off: {RESULT} shows that the run ended")
        result = _parsed(read_bytes(self._run_dir / RESULT, MAX_BATCH_BYTES))
        expected = dict(self.records[-1].get("result", {})) | {"audit_root": self.root}
        for field, value in expected.items():
            if result.get(field) != value:
                raise _TamperedError(f"{RESULT}: '{field}' is not what the trail recorded")


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        content = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}
