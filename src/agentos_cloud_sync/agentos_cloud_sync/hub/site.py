"""One site's items, within one transaction."""

import json
import time
from collections.abc import Container, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.limits import Limits
from agentos_cloud_sync.hub.schema import items, sites
from agentos_core.fleet import Upload

_CHANGING = ("version", "sequence", "changed", "expires", "knowledge")


class Site:
    """It locks the site's row, so numbers are committed in their order and no reader skips one."""

    def __init__(self, database: Database, connection: sa.Connection, name: str) -> None:
        self._insert, self.run, self.name = database.insert, connection.execute, name
        self._row, self._items = sites.c.name == name, items.c.site == name
        row = self.run(sites.select().where(self._row).with_for_update()).one()
        self.head: int = row.head
        self.pruned: int = row.pruned
        self._now = int(time.time())

    def store(
        self, robot: str, uploads: Mapping[int, Upload], unread: Container[int], limits: Limits
    ) -> list[int]:
        """Keep those that are newer than what is held. Returns the keys of those over the quota.

        The `unread` do not use up their version, so that an upgraded hub can still take it.
        """
        own = self._items & (items.c.robot == robot)
        named = items.c.id.in_([upload.id for upload in uploads.values()])
        found = self.run(sa.select(items.c.id, items.c.version, items.c.expires).where(own, named))
        held = {id: (version, (expires or 0) > self._now) for id, version, expires in found}
        live = self.run(sa.select(sa.func.count()).where(own, items.c.expires > self._now))
        room, over, changes = limits.items - live.scalar_one(), [], {}
        for key, upload in uploads.items():
            version, was_live = held.get(upload.id, (0, False))
            knowledge = upload.knowledge
            expires = min(knowledge.expires, self._now + limits.lifetime_s) if knowledge else 0
            is_live = expires > self._now
            if upload.version <= version or not (is_live or upload.id in held):
                continue
            if is_live and not was_live and room <= 0:
                over.append(key)
                continue
            room += was_live - is_live
            version = version if key in unread else upload.version
            held[upload.id] = version, is_live
            changes[upload.id] = change = {"id": upload.id, "version": version}
            if knowledge and is_live:
                if expires < knowledge.expires:
                    knowledge = knowledge.model_copy(update={"expires": expires})
                change.update(expires=expires, knowledge=knowledge.model_dump_json())
        self._write(robot, list(changes.values()))
        return over

    def withdraw_all(self, robot: str) -> int:
        """The robot's versions start over too, since its next ledger may count from 1."""
        own = self._items & (items.c.robot == robot)
        live = self.run(sa.select(items.c.id).where(own, items.c.expires.is_not(None))).scalars()
        changes = [{"id": id, "version": 0} for id in live]
        self.run(items.update().where(own).values(version=0))
        self._write(robot, changes)
        return len(changes)

    def page(self, reader: str, joined: int, cursor: int, limit: int) -> tuple[str, int]:
        """Other robots' changes after `cursor`, as a Page in JSON, and the cursor after them."""
        live = items.c.expires > self._now
        rows = self.run(
            sa.select(
                items.c.id, items.c.sequence, items.c.robot, sa.case((live, items.c.knowledge))
            )
            .where(self._items, items.c.sequence > cursor, items.c.robot != reader)
            # The reader never had what was withdrawn before it joined.
            .where(live | (items.c.sequence > joined))
            .order_by(items.c.sequence)
            .limit(limit + 1)
        ).all()
        more = len(rows) > limit
        after = rows[limit - 1].sequence if more else self.head
        # The knowledge was checked when it came, so it goes out as it is stored.
        listed = ",".join(
            f'{{"id":"{id}","version":{sequence},"origin":{json.dumps(robot)},'
            f'"knowledge":{knowledge or "null"}}}'
            for id, sequence, robot, knowledge in rows[:limit]
        )
        return f'{{"items":[{listed}],"cursor":{after},"more":{json.dumps(more)}}}', after

    def sweep(self, limits: Limits) -> bool:
        """Erase what has expired and prune old tombstones. Says whether anything had expired."""
        # It stays as a tombstone, since a reader may hold an earlier version that lives longer.
        expired = items.update().where(self._items, items.c.expires <= self._now)
        erased = self.run(expired.values(expires=None, knowledge=None)).rowcount
        old = (items.c.changed < self._now - limits.tombstone_s) | (
            items.c.sequence <= self.head - limits.tombstone_changes
        )
        prunable = self._items & items.c.expires.is_(None) & old
        if last := self.run(sa.select(sa.func.max(items.c.sequence)).where(prunable)).scalar():
            self.run(items.delete().where(prunable))
            self.run(sites.update().where(self._row).values(pruned=max(last, self.pruned)))
        return bool(erased)

    def _write(self, robot: str, changes: Sequence[Mapping[str, Any]]) -> None:
        if not changes:
            return
        insert = self._insert(items)
        upsert = insert.on_conflict_do_update(
            index_elements=items.primary_key,
            set_={name: insert.excluded[name] for name in _CHANGING},
        )
        common = {"site": self.name, "robot": robot, "changed": self._now}
        rows = [
            {**common, "sequence": sequence, "expires": None, "knowledge": None, **change}
            for sequence, change in enumerate(changes, self.head + 1)
        ]
        self.run(upsert, rows)
        self.head += len(rows)
        self.run(sites.update().where(self._row).values(head=self.head))
