"""Nodes and edges, and finding an entity or a place by its name."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agentos_core.goal import ROOM, USER
from agentos_core.thing import KINDS
from agentos_memory.english.words import key
from agentos_memory.graph.schema import FORMAT, EdgeType, NodeType
from agentos_memory.graph.store import Store

EACH = "(SELECT value FROM json_each(?))"
"""The members of a list that is passed as JSON, however long it is."""
_PUNCTUATION = re.compile(r"[.,;:!?()\"/]")
_MOST_NAMESAKES = 200


class Stamp(NamedTuple):
    """What every node and edge carries. `source` is a source node."""

    time: float
    confidence: float
    source: int | None


@dataclass(frozen=True)
class Node:
    id: int
    type: NodeType
    kind: str
    key: str | None
    label: str
    time: float
    confidence: float
    source: int | None
    version: int
    info: dict[str, Any]


class View(NamedTuple):
    """What a reader sees. By default all, as the shipped rules wrote it."""

    rebuilt: bool = False
    """Where assets have rebuilt a timeline, that one."""
    known: tuple[int, float] | None = None
    """Only what was there once: the last node, and the time of the newest record."""


_AS_WRITTEN = View()


class Edge(NamedTuple):
    tail: int
    type: EdgeType
    head: int


def name_keys(name: str) -> tuple[str, str]:
    """As a person's name, and as a thing's: Andreas is not several Andreas, but keys are a key.

    A thing's noun comes first, so that red mugs and mug 2 lie together in the index.
    """
    plain = _PUNCTUATION.sub(" ", name)
    whole = key(f"{plain} x").removesuffix("x").strip()  # `key` makes only the last word singular
    backwards = key(plain).split()[::-1]
    labels_last = sorted(backwards, key=lambda word: len(word) == 1 or not word.isalpha())
    return f"person {whole}", f"name {' '.join(labels_last)}"


def as_json(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))


class Graph:
    def __init__(self, store: Store, view: View = _AS_WRITTEN) -> None:
        self.store, self.view = store, view

    def add(
        self, type: NodeType, kind: str, key: str | None, label: str, stamp: Stamp, /, **info: Any
    ) -> int:
        values = (type, kind, key, label, *stamp, FORMAT, as_json(info))
        added = self.store.run("INSERT INTO nodes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        return int(added.lastrowid or 0)

    def amend(self, node: int, **info: Any) -> None:
        """None removes a field."""
        self.store.run(
            "UPDATE nodes SET info = json_patch(info, ?) WHERE id = ?", (as_json(info), node)
        )

    def link(self, tail: int | None, type: EdgeType, head: int | None, stamp: Stamp) -> None:
        """Does nothing unless it has two ends. A rebuilt fact leads only to its place."""
        if tail and head and tail != head and (type == "located_at" or not self.view.rebuilt):
            self.store.run(
                "INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?, ?, ?, ?)",
                (tail, type, head, *stamp, FORMAT),
            )

    def unlink(self, tail: int, type: EdgeType, head: int | None = None) -> None:
        query = "DELETE FROM edges WHERE tail = ?1 AND type = ?2 AND head = coalesce(?3, head)"
        self.store.run(query, (tail, type, head))

    def heads(self, tail: int, type: EdgeType) -> list[int]:
        return self.store.column("SELECT head FROM edges WHERE tail = ? AND type = ?", tail, type)

    def tails(self, type: EdgeType, head: int) -> list[int]:
        return self.store.column("SELECT tail FROM edges WHERE head = ? AND type = ?", head, type)

    def where(self, condition: str, *arguments: Any) -> list[Node]:
        if known := self.view.known:
            condition = f"(type != 'evidence' OR id <= {known[0]:d}) AND {condition}"
        rows = self.store.run(f"SELECT * FROM nodes WHERE {condition}", arguments)
        return [node_of(row) for row in rows]

    def get(self, ids: Collection[int]) -> dict[int, Node]:
        """Those that still exist."""
        return {node.id: node for node in self.where(f"id IN {EACH}", as_json(list(ids)))}

    def delete(self, ids: Collection[int]) -> None:
        """With their edges, index entries and pictures."""
        columns = [("nodes", "id"), ("edges", "tail"), ("edges", "head"), ("words", "rowid")]
        columns += [("facts", "node"), ("showings", "fact"), ("cards", "node"), ("images", "node")]
        columns += [("hearsay", "node")]
        for table, column in columns if ids else ():
            self.store.run(f"DELETE FROM {table} WHERE {column} IN {EACH}", [as_json(list(ids))])

    def container(self, type: NodeType, label: str, stamp: Stamp, within: int = 0) -> int:
        """A source, or a session `within` one."""
        wanted = f"{type} {within} {label.casefold()}"
        found = self.store.one("SELECT id FROM nodes WHERE key = ?", wanted)
        return int(found or self.add(type, "", wanted, label, stamp))

    def named(self, name: str) -> int | None:
        """The person, thing or place of that name, or of that other name."""
        found: int | None = self.store.one(
            "SELECT coalesce(head, id) FROM nodes LEFT JOIN edges ON tail = id "
            "AND edges.type = 'same_as' WHERE key IN (?, ?) ORDER BY key DESC",
            *name_keys(name),
        )
        return found

    def entity(self, name: str, kind: str, stamp: Stamp) -> int | None:
        """Made if it is new. An empty name has none."""
        if not key(name):
            return None
        as_person, as_thing = name_keys(name)
        found = self.named(name) or self._owned_by_user(name)
        if kind != "person":
            type: NodeType = "place" if kind in ("place", "room", "surface") else "entity"
            return found or self.add(type, kind, as_thing, name, stamp)
        for known in self.get([found]).values() if found else ():
            if known.kind == "person":
                return known.id
            if known.kind in ("", "place") and name_keys(known.label)[0] == as_person:
                change = "UPDATE nodes SET type = 'entity', kind = 'person', key = ? WHERE id = ?"
                self.store.run(change, (as_person, known.id))
                return known.id
        return self.add("entity", kind, as_person, name, stamp)

    def _owned_by_user(self, name: str) -> int | None:
        """ "My mug" is the scene's mug."""
        found = self.named(name.removeprefix(f"{USER}'s "))
        kind = self.store.one("SELECT kind FROM nodes WHERE id = ?", found)
        return found if kind in (*KINDS, ROOM) else None

    def also_called(self, entity: int, name: str, stamp: Stamp) -> None:
        """A name that already stands for something keeps its meaning."""
        if key(name) and not self.named(name):
            alias = self.add("entity", "alias", name_keys(name)[1], name, stamp)
            self.link(alias, "same_as", entity, stamp)

    def kinds_of(self, name: str) -> list[Node]:
        """What has that name's noun, all its other words, and more: a red mug, for "mug"."""
        words = name_keys(name)[1].split()
        noun = " ".join(words[:2])
        condition = "key > ? AND key < ? AND kind != 'alias' LIMIT ?"
        found = self.where(condition, f"{noun} ", f"{noun}!", _MOST_NAMESAKES)
        return [node for node in found if set(words) < set(str(node.key).split())]


def node_of(row: Sequence[Any]) -> Node:
    columns: list[Any] = [*row[:9], json.loads(row[9])]
    return Node(*columns)
