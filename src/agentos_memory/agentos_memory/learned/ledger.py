"""The feedback and the assets in a memory's file. Each method needs a transaction."""

import json
import time
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel

from agentos_core.assets.asset import Asset, Draft
from agentos_core.errors import InputError
from agentos_core.files import parse_json, validate
from agentos_memory.graph.nodes import EACH, as_json
from agentos_memory.graph.store import CHANGES, Store

CASES_KEPT = 2000
"""Of each kind."""
_CLOSED = "splits closed"

Kind = Literal["question", "task"]
Content = TypeVar("Content", bound=BaseModel)


class Version(NamedTuple):
    """The assets that were in use together. Version 0 is the shipped behaviour, and has none."""

    number: int
    time: float
    note: str
    assets: tuple[int, ...]
    parent: int
    """Where a rollback leads."""


class Difference(NamedTuple):
    old: int
    new: int
    added: list[Asset]
    removed: list[Asset]


SHIPPED = Version(0, 0.0, "as shipped", (), 0)


class Ledger:
    """A split is the feedback between two rounds. The open one takes what comes now."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def open_split(self) -> int:
        return self._store.mark(_CLOSED) + 1

    def add_case(self, kind: Kind, content: BaseModel, when: float | None = None) -> None:
        dumped = content.model_dump_json(exclude_defaults=True)
        row = (time.time() if when is None else when, self.open_split, kind, dumped)
        self._store.run("INSERT INTO cases VALUES (NULL, ?, ?, ?, ?)", row)
        older = "SELECT id FROM cases WHERE kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        self._store.run(f"DELETE FROM cases WHERE id IN ({older})", (kind, CASES_KEPT))

    def cases(self, kind: Kind, schema: type[Content]) -> list[tuple[int, int, Content]]:
        """Each with its id and its split, oldest first."""
        query = "SELECT id, split, content FROM cases WHERE kind = ? ORDER BY id"
        rows = self._store.run(query, (kind,))
        return [(id, split, self._read(schema, content)) for id, split, content in rows]

    def close_split(self) -> int:
        """Feedback that comes while a round runs belongs to the next split."""
        self._store.set_mark(_CLOSED, split := self.open_split)
        return split

    def in_use(self, split: int | None = None) -> list[Asset]:
        """The one way to load assets. What was learned from a split is never given for it."""
        split = self.open_split if split is None else split
        return [a for a in self.assets(self.versions()[-1].assets) if a.provenance.split < split]

    def assets(self, ids: Sequence[int] | None = None) -> list[Asset]:
        """By default all: those that were ever promoted, and those that the last round refused."""
        chosen = f"WHERE id IN {EACH}" if ids is not None else ""
        query = f"SELECT id, record FROM assets {chosen} ORDER BY id"
        rows = self._store.run(query, [as_json(ids)] if chosen else [])
        return [self._read(Asset, record).model_copy(update={"id": id}) for id, record in rows]

    def asset(self, id: int) -> Asset:
        assets = {asset.id: asset for asset in self.assets()}
        if id not in assets:
            raise InputError(f"no asset {id}; there are: {', '.join(map(str, assets)) or 'none'}")
        return assets[id]

    def versions(self) -> list[Version]:
        rows = self._store.run("SELECT * FROM stacks ORDER BY number")
        later = (Version(n, t, note, tuple(json.loads(ids)), up) for n, t, note, ids, up in rows)
        return [SHIPPED, *later]

    def version(self, number: int) -> Version:
        versions = self.versions()
        if not 0 <= number < len(versions):
            raise InputError(f"no version {number}; they go from 0 to {len(versions) - 1}")
        return versions[number]

    def difference(self, old: int | None = None, new: int | None = None) -> Difference:
        """By default, what the latest change did."""
        later = self.versions()[-1] if new is None else self.version(new)
        earlier = self.version(max(later.number - 1, 0) if old is None else old)
        was, now = set(earlier.assets), set(later.assets)
        added, removed = self.assets(list(now - was)), self.assets(list(was - now))
        return Difference(earlier.number, later.number, added, removed)

    def withdrawn(self) -> list[Draft]:
        """What a rollback has taken out of use, or a later asset has replaced."""
        current = self.versions()[-1].assets
        return [a.draft for a in self.assets() if a.validation.passed and a.id not in current]

    def record_round(
        self, tried: Sequence[Asset], split: int, retired: Collection[int] = ()
    ) -> list[Asset]:
        """Promote those that passed, and end the use of the `retired`. Returns all, with ids."""
        self._store.run("DELETE FROM assets WHERE NOT json_extract(record, '$.validation.passed')")
        earlier, stored = [asset.topic for asset in self.assets()], []
        for asset in tried:
            asset = asset.model_copy(update={"version": earlier.count(asset.topic) + 1})
            record = asset.model_dump_json(exclude={"id"}, exclude_none=True)
            id = self._store.run("INSERT INTO assets VALUES (NULL, ?)", (record,)).lastrowid
            stored.append(asset.model_copy(update={"id": id}))
        if (promoted := [asset for asset in stored if asset.validation.passed]) or retired:
            current = self.versions()[-1]
            kept = self.assets([id for id in current.assets if id not in retired])
            ids = {asset.topic: asset.id for asset in (*kept, *promoted)}
            self._add_version(f"learned from split {split}", sorted(ids.values()), current.number)
        return stored

    def roll_back(self, number: int | None = None) -> Version:
        """To that version, or to the one before. It is a new version, so nothing is lost."""
        current = self.versions()[-1]
        wanted = self.version(current.parent if number is None else number)
        if number is None and not (current.assets or wanted.assets):
            raise InputError("no asset is in use, so there is nothing to roll back")
        return self._add_version(f"back to version {wanted.number}", wanted.assets, wanted.parent)

    def withdraw(self, id: int) -> Version:
        current = self.versions()[-1]
        if id not in current.assets:
            used = ", ".join(map(str, current.assets)) or "none"
            raise InputError(f"asset {id} is not in use; those in use: {used}")
        rest = [each for each in current.assets if each != id]
        return self._add_version(f"without asset {id}", rest, current.number)

    def _add_version(self, note: str, ids: Sequence[int], parent: int) -> Version:
        row = (time.time(), note, as_json(ids), parent)
        self._store.run("INSERT INTO stacks VALUES (NULL, ?, ?, ?, ?)", row)
        self._store.set_mark(CHANGES, self._store.mark(CHANGES) + 1)
        return self.versions()[-1]

    def _read(self, schema: type[Content], text: str) -> Content:
        source = f"{self._store.path}: what was learned"
        return validate(schema, parse_json(text, source), source)
