"""What the belief takes from memory: things as they were last known, and as people say they are."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import cast, get_args

from pydantic import TypeAdapter, ValidationError

from agentos_core.conditions import unmet
from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, at
from agentos_core.layout import placed
from agentos_core.sites import fingerprint
from agentos_core.thing import NEVER, DoorState, Thing
from agentos_memory.belief import BeliefStore
from agentos_memory.graph.facts import LOCATION, STATE, Fact, Timelines
from agentos_memory.graph.nodes import Graph

TRUSTED_S = 3600.0
OWN_SOURCE = "sensors"
_HEEDED = "heeded"  # the mark of the last fact that the belief has taken in
_SHIFT = 0.02


class Carryover:
    """Not thread-safe. Each method but `doubt` needs a transaction."""

    def __init__(self, belief: BeliefStore, graph: Graph) -> None:
        self._belief, self._graph, self._store = belief, graph, graph.store
        self._as_written = belief.scene
        self._saved = dict(belief.scene.things)
        self._instead: dict[str, tuple[Thing, float]] = {}
        """For each thing that is believed unseen: what else to believe, and since when."""

    def restore(self) -> None:
        """A thing that has been edited in the scene file since is as the file says."""
        scene, restored = self._as_written, []
        for name, since, as_written, stored in self._store.run("SELECT * FROM beliefs"):
            if as_written != self._fingerprint(name):
                continue
            try:
                thing = _things().validate_json(stored)
            except ValidationError:
                raise InputError(f"{self._store.path} is damaged, in its row on {name}") from None
            if thing.position and thing.at != ROBOT and thing.floor in scene.site.floors:
                restored.append(thing)
                self._instead[name] = scene.things.get(name, _lost(thing)), since
        self._belief.suppose(*restored)
        self._saved = dict(self._belief.scene.things)

    def unsaved(self) -> list[Thing]:
        things = self._belief.scene.belief.things
        return [thing for thing in things if thing.differs(self._saved.get(thing.name), _SHIFT)]

    def save(self, things: Iterable[Thing]) -> None:
        rows = (
            (t.name, time.time(), self._fingerprint(t.name), _things().dump_json(t).decode())
            for t in things
        )
        self._store.run_many("REPLACE INTO beliefs VALUES (?, ?, ?, ?)", rows)

    def saved(self, things: Iterable[Thing]) -> None:
        self._saved |= {thing.name: thing for thing in things}

    def unheeded(self) -> bool:
        return (self._store.one("SELECT max(node) FROM facts") or 0) > self._store.mark(_HEEDED)

    def heed(self) -> None:
        """Believe what was told or added, if it is the latest on a thing that is out of sight."""
        store, timelines = self._store, Timelines(self._graph)
        query = "SELECT DISTINCT subject, slot FROM facts JOIN nodes ON id = node WHERE node > ? "
        query += "AND source NOT IN (SELECT id FROM nodes WHERE key = ?)"
        lines = store.run(query, (store.mark(_HEEDED), f"source 0 {OWN_SOURCE}")).fetchall()
        names = (
            {self._graph.named(name): name for name in self._belief.scene.kinds} if lines else {}
        )
        for subject, slot in lines:
            thing = self._belief.scene.things.get(names.get(subject, ""))
            if thing and (fact := timelines.latest(subject, slot)[0]).node > store.mark(_HEEDED):
                for told in self._as_told(thing, fact, names):
                    self._instead[thing.name] = thing, fact.until
                    self._belief.suppose(told)
        store.set_mark(_HEEDED, store.one("SELECT max(node) FROM facts") or 0)

    def doubt(self, names: Iterable[str]) -> bool:
        """Memory alone must not bar the way for ever, nor hide a thing that is in its old place."""
        doubted = []
        for name in self._instead.keys() & set(names):
            thing, (other, since) = self._belief.scene.things[name], self._instead[name]
            if thing.position is None:
                instead = _put_as(other, thing)
            elif time.time() - since < TRUSTED_S:
                continue
            elif thing.state == "locked" and not thing.felt:
                instead = replace(thing, state="locked" if other.state == "locked" else "closed")
            else:
                instead = _put_as(other, thing) if thing.seen_at == NEVER else thing
            if instead.differs(thing, _SHIFT):
                doubted.append(instead)
                del self._instead[name]
        self._belief.suppose(*doubted)
        return bool(doubted)

    def _as_told(self, thing: Thing, fact: Fact, names: dict[int | None, str]) -> Iterator[Thing]:
        """Words move items and people, and lock or unlock doors. They never clear a way."""
        scene = self._belief.scene
        if fact.slot == STATE and thing.state in ("closed", "locked"):
            state = "closed" if fact.value in ("unlocked", "open") else fact.value
            if state != thing.state and fact.value != "closed" and state in get_args(DoorState):
                yield replace(thing, state=cast(DoorState, state))
        in_view = thing.position and thing.seen_at == scene.belief.time
        if fact.slot != LOCATION or fact.gone or in_view or thing.at == ROBOT:
            return
        places = (names.get(self._graph.named(each)) for each in (fact.value, fact.room) if each)
        place = next(filter(None, places), None)
        if place and thing.kind in ("item", "person") and unmet(at(thing.name, place), scene):
            with suppress(InputError):  # it cannot be there
                yield placed(scene.without(thing), _lost(thing), place)

    def _fingerprint(self, name: str) -> str:
        """It must outlast releases, so it is made of plain text and rounded numbers alone."""
        thing, floors = self._as_written.things.get(name), self._as_written.site.floors.values()
        numbers = [n for f in floors for n in (*f.grid.centres([(0, 0)])[0], *f.grid.shape)]
        texts: list[str] = []
        if thing:
            numbers += [*thing.size, *(thing.position or ()), thing.mass or 0]
            texts += [thing.kind, thing.floor, thing.at, thing.state or "", thing.key, thing.button]
            texts += [*thing.floors, *thing.aliases, *thing.tags]
        return fingerprint(" ".join([*texts, *(f"{number:.2f}" for number in numbers)]))


def _lost(thing: Thing) -> Thing:
    return replace(thing, position=None, at="")


def _put_as(other: Thing, thing: Thing) -> Thing:
    return replace(thing, position=other.position, yaw=other.yaw, floor=other.floor, at=other.at)


@cache
def _things() -> TypeAdapter[Thing]:
    return TypeAdapter(Thing)
