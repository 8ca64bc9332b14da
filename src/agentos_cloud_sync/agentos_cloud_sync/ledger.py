"""The durable outbox: what a robot shares, what its hub has yet to hear, and what happened."""

import hmac
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agentos_cloud_sync.ledger_file import LedgerFile
from agentos_cloud_sync.protocol import MAX_BATCH, Position, Refusal, Welcome
from agentos_core.fleet import Knowledge, Upload

MAX_EVENTS = 5000
REFUSED_WAIT_S = 600.0
_REFUSALS = {"invalid": "the hub cannot read it", "quota": "the hub holds this robot's most items"}
_TIMES = {"time", "expires"}


class Ledger:
    """Without a path it lives in memory. The methods from `position` on are for `exchange`."""

    def __init__(self, path: Path | None) -> None:
        self._file = LedgerFile(path)
        self.turn, self.close = self._file.turn, self._file.close
        with self._file.reading():
            self._secret = self._file.mark("secret").encode()

    def __enter__(self) -> "Ledger":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def reconcile(self, wanted: Mapping[str, Knowledge]) -> None:
        """Given all that is to be shared, queue what differs and withdraw or drop the rest."""
        file = self._file
        with file.writing():
            changes, dropped, erases = self._changes(wanted, self._keys(wanted))
            file.run_many("DELETE FROM items WHERE id = ?", ((id,) for id in dropped))
            file.run_many(
                "INSERT INTO items VALUES (?1, ?2, ?3, ?4, 0, 0) ON CONFLICT (id) DO UPDATE "
                "SET version = ?2, topic = coalesce(?3, topic), knowledge = ?4, due = 0",
                (
                    (item.id, item.version, known and known.topic, known and _stored(known))
                    for item in changes
                    for known in [item.knowledge]
                ),
            )
            if changes:
                file.set_marks(version=changes[-1].version)
            # Stored, so that the next call makes up for a kill before the scrub.
            if erases:
                file.set_marks(unscrubbed=time.time_ns())
            unscrubbed = file.mark("unscrubbed")
        if unscrubbed:
            file.scrub()
            with file.writing():
                file.run("DELETE FROM marks WHERE name = 'unscrubbed' AND value = ?", (unscrubbed,))

    def planned(self, wanted: Mapping[str, Knowledge]) -> list[tuple[str | None, Upload]]:
        """What `reconcile` and the next sync would send, in order, unless the hub has changed."""
        keys = self._keys(wanted)
        with self._file.reading():
            changes, dropped, _ = self._changes(wanted, keys)
            queued = {item.id: item for item in (*self._due(), *changes) if item.id not in dropped}
        ordered = sorted(queued.values(), key=lambda item: (bool(item.knowledge), item.version))
        return [(keys.get(item.id), item) for item in ordered]

    def log(self, limit: int = 50) -> list[dict[str, Any]]:
        """The latest events, oldest first. An upload has its `text` while that is still shared."""
        with self._file.reading():
            rows = list(
                self._file.query(
                    "SELECT time, event, hub, count, id, events.topic, cause, "
                    "json_extract(knowledge, '$.text') AS text "
                    "FROM events LEFT JOIN items USING (id, version) ORDER BY number DESC LIMIT ?",
                    [max(0, min(limit, MAX_EVENTS))],
                )
            )
        return [{k: v for k, v in row.items() if v is not None} for row in reversed(rows)]

    def state(self) -> dict[str, Any]:
        """Of those `waiting`, the `refused` are tried again later. A success clears the error."""
        file = self._file
        with file.reading():
            return {
                "waiting": file.one("SELECT count(due) FROM items"),
                "refused": file.one("SELECT count(*) FROM items WHERE due > 0"),
                "shared": file.one("SELECT count(*) FROM items WHERE due IS NULL"),
                "last_success": float(file.mark("last_success") or 0) or None,
                "last_error": file.mark("last_error") or None,
                **{name: file.mark(name) or None for name in ("hub", "site", "robot")},
            }

    def position(self) -> Position:
        with self._file.reading():
            return self._position()

    def start_over(self, hub: str, welcome: Welcome) -> None:
        """The hub now holds nothing of this robot's, so there is nothing to withdraw."""
        with self._file.writing():
            self._file.run("DELETE FROM items WHERE knowledge IS NULL")
            self._file.run("UPDATE items SET due = 0, exposed = 0")
            self._file.set_marks(hub=hub, site=welcome.site, robot=welcome.robot)
            self._move(member=welcome.member, sent=0, confirmed=0, cursor=0)
            self._note("joined", hub, cause=f"as {welcome.robot} at {welcome.site}")

    def take(self) -> tuple[Position, list[Upload]]:
        """The next batch. From here on, the hub is taken to have seen it."""
        with self._file.writing():
            if batch := self._due(MAX_BATCH):
                ids = ((item.id,) for item in batch)
                self._file.run_many("UPDATE items SET exposed = 1 WHERE id = ?", ids)
                self._move(sent=self._position().sent + 1)
            return self._position(), batch

    def confirm(self, hub: str, batch: Sequence[Upload], refused: Mapping[int, Refusal]) -> None:
        """An item that has changed since it was taken stays in the queue."""
        file, now = self._file, time.time()
        with file.writing():
            for index, item in enumerate(batch):
                which, cause = (item.id, item.version), refused.get(index)
                event = "refused" if cause else "uploaded" if item.knowledge else "withdrawn"
                file.run(
                    "INSERT INTO events (id, version, time, event, hub, cause, topic) "
                    "VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT topic FROM items WHERE id = ?1))",
                    (*which, now, event, hub, cause and _REFUSALS[cause]),
                )
                if event == "withdrawn":
                    file.run("DELETE FROM items WHERE id = ? AND version = ?", which)
                else:
                    due = now + REFUSED_WAIT_S if cause else None
                    file.run("UPDATE items SET due = ? WHERE id = ? AND version = ?", (due, *which))
            self._move(confirmed=self._position().sent)
            self._trim()

    def advance(self, hub: str, cursor: int, received: int, skipped: int) -> None:
        with self._file.writing():
            self._move(cursor=cursor)
            if received:
                self._note("downloaded", hub, received)
            if skipped:
                self._note("skipped", hub, skipped, "this release cannot read them")

    def succeeded(self) -> None:
        with self._file.writing():
            self._file.set_marks(last_success=time.time(), last_error="")

    def failed(self, hub: str, cause: str) -> None:
        """A failure that repeats is counted, so that an outage does not push all else out."""
        with self._file.writing():
            self._file.set_marks(last_error=cause)
            repeated = self._file.run(
                "UPDATE events SET count = count + 1, time = ? "
                "WHERE number = (SELECT max(number) FROM events) AND cause = ?",
                (time.time(), cause),
            )
            if not repeated.rowcount:
                self._note("failed", hub, 1, cause)

    def _keys(self, wanted: Mapping[str, Knowledge]) -> dict[str, str]:
        return {
            hmac.digest(self._secret, key.encode(errors="surrogatepass"), "sha256")[:16].hex(): key
            for key in wanted
        }

    def _changes(
        self, wanted: Mapping[str, Knowledge], keys: Mapping[str, str]
    ) -> tuple[list[Upload], set[str], bool]:
        """What to queue, the ids that never left and can go, and whether any content is erased."""
        rows = self._file.run(
            "SELECT id, knowledge, exposed FROM items WHERE knowledge IS NOT NULL ORDER BY version"
        ).fetchall()
        held = {id: stored for id, stored, _ in rows}
        dropped = {id for id, _, exposed in rows if id not in keys and not exposed}
        gone = {id: None for id, _, exposed in rows if id not in keys and exposed}
        new = {id: wanted[key] for id, key in keys.items() if held.get(id) != _stored(wanted[key])}
        erases = bool(dropped or gone) or any(
            Knowledge.model_validate_json(held[id]).model_dump(exclude=_TIMES)
            != knowledge.model_dump(exclude=_TIMES)
            for id, knowledge in new.items()
            if id in held
        )
        numbered = enumerate([*gone.items(), *new.items()], int(self._file.mark("version")) + 1)
        return [Upload(id=id, version=n, knowledge=k) for n, (id, k) in numbered], dropped, erases

    def _due(self, limit: int = -1) -> list[Upload]:
        # A wait that is longer than any we set comes from a clock that was put back.
        rows = self._file.run(
            "SELECT id, version, knowledge FROM items WHERE due NOT BETWEEN ?1 AND ?1 + ?2 "
            "ORDER BY knowledge IS NOT NULL, version LIMIT ?3",
            (time.time(), 2 * REFUSED_WAIT_S, limit),
        )
        return [
            Upload(id=id, version=version, knowledge=text and Knowledge.model_validate_json(text))
            for id, version, text in rows
        ]

    def _position(self) -> Position:
        return Position.model_validate_json(self._file.mark("position"))

    def _move(self, **changes: object) -> None:
        self._file.set_marks(position=self._position().model_copy(update=changes).model_dump_json())

    def _note(self, event: str, hub: str, count: int | None = None, cause: str = "") -> None:
        self._file.run(
            "INSERT INTO events (time, event, hub, count, cause) VALUES (?, ?, ?, ?, ?)",
            (time.time(), event, hub, count, cause or None),
        )
        self._trim()

    def _trim(self) -> None:
        self._file.run(
            "DELETE FROM events WHERE number <= (SELECT max(number) FROM events) - ?", (MAX_EVENTS,)
        )


def _stored(knowledge: Knowledge) -> str:
    return knowledge.model_dump_json(exclude_none=True)
