"""The names that people have given to places: their rows, and what they mean in the graph."""

import time
from collections.abc import Iterable
from functools import cache

from pydantic import TypeAdapter, ValidationError

from agentos_core.errors import InputError
from agentos_core.goal import ROOM
from agentos_core.namings import Naming, identifier
from agentos_core.scene import Room, Scene, Site
from agentos_memory.graph.beliefs import frame_of
from agentos_memory.graph.nodes import Graph, Stamp, name_keys
from agentos_memory.graph.store import Store

# Among the beliefs about things, whose names have no space. `told` is false once taken back.
_ROW = "place "
_THERE = "id IN (SELECT tail FROM edges WHERE head = ? AND type = 'located_at') AND type = 'event'"
_SPEAKER = "json_extract(info, '$.speaker')"


def ever_given(store: Store) -> list[Naming]:
    """With those taken back, since older records still call a private room by them."""
    return [naming for naming, _, _ in _rows(store)]


def load(store: Store, as_written: Scene) -> list[Naming]:
    """A name lapses if its floor has another map, or the scene file has given it a meaning."""
    frames = {floor: frame_of(as_written.site, floor) for floor in as_written.site.floors}
    taken = {identifier(form) for each in as_written.names for form in (each.name, *each.aliases)}
    return [
        naming
        for naming, holds, frame in _rows(store)
        if holds and frame == frames.get(naming.floor) and identifier(naming.name) not in taken
    ]


def save(graph: Graph, before: Site, after: Site) -> None:
    store, withdrawn = graph.store, set(before.namings) - set(after.namings)
    for naming in (*withdrawn, *(each for each in after.namings if each not in before.namings)):
        # One that had lapsed must not come back beside it.
        same_name = f"{_ROW}{naming.name}|"
        store.run("UPDATE OR REPLACE beliefs SET told = 0 WHERE instr(name, ?) = 1", (same_name,))
        stored = _namings().dump_json(naming).decode()
        row = (naming not in withdrawn, time.time(), frame_of(after, naming.floor), stored)
        store.run("REPLACE INTO beliefs VALUES (?, ?, ?, ?, ?)", (same_name + stored, *row))
    detach(graph, withdrawn)
    attach(graph, after.rooms.values())
    for room in after.rooms.values():
        if (was := before.rooms.get(room.name, room).called) != room.called:
            _reword(graph, room, was)


def detach(graph: Graph, namings: Iterable[Naming]) -> None:
    for naming in namings:
        for node in graph.where("key = ?", name_keys(naming.name)[1]):
            graph.unlink(node.id, "same_as")
            graph.delete([node.id] * (node.kind == "alias"))


def attach(graph: Graph, rooms: Iterable[Room]) -> None:
    """What people had said of "the kitchen", before any room was called so, is of that room."""
    stamp = Stamp(time.time(), 1.0, None)
    for room in rooms:
        for name in room.given:
            own = graph.entity(room.name, ROOM, stamp) or 0
            graph.also_called(own, name, stamp)
            for node in graph.where("key = ? AND id != ?", name_keys(name)[1], own):
                graph.unlink(node.id, "same_as")
                graph.link(node.id, "same_as", own, stamp)
                for fact in graph.where(f"{_THERE} AND {_SPEAKER} IS NOT NULL", node.id):
                    graph.link(fact.id, "located_at", own, stamp)


def _reword(graph: Graph, room: Room, was: str) -> None:
    """Or all that the robot has seen there would seem to have moved to another room."""
    for field in ("$.room", "$.value"):
        graph.store.run(
            f"UPDATE nodes SET info = json_set(info, ?, ?), label = replace(label, ?, ?) "
            f"WHERE {_THERE} AND {_SPEAKER} IS NULL AND json_extract(info, ?) = ?",
            (
                field,
                room.called,
                f"in {was}",
                f"in {room.called}",
                graph.named(room.name),
                field,
                was,
            ),
        )


def _rows(store: Store) -> list[tuple[Naming, bool, str]]:
    query = "SELECT thing, told, as_written FROM beliefs WHERE instr(name, ?) = 1 ORDER BY time"
    try:
        return [(_namings().validate_json(n), told, on) for n, told, on in store.run(query, [_ROW])]
    except ValidationError:
        raise InputError(f"{store.path} is damaged, in its row on a place's name") from None


@cache
def _namings() -> TypeAdapter[Naming]:
    return TypeAdapter(Naming)
