"""The rows that a belief starts from: each thing that was last known not to be as written."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from agentos_core.errors import InputError
from agentos_core.scene import Scene, Site
from agentos_core.sites import fingerprint
from agentos_core.thing import NEVER, Thing
from agentos_memory.graph.store import Store


class Kept(NamedTuple):
    thing: Thing
    since: float
    told: bool


def load(store: Store, as_written: Scene) -> Iterator[Kept]:
    """What was seen comes first. A thing that has been edited in the scene file is left out."""
    for name, told, since, written, stored in store.run("SELECT * FROM beliefs ORDER BY told"):
        if written == _fingerprint(name, as_written):
            try:
                thing = _things().validate_json(stored)
            except ValidationError:
                raise InputError(f"{store.path} is damaged, in its row on {name}") from None
            tags = as_written.things.get(name, thing).tags
            yield Kept(replace(thing, tags=tags), since, bool(told))


def save(store: Store, things: Iterable[Thing], as_written: Scene) -> None:
    for thing in things:
        told, stored = thing.seen_at == NEVER, _things().dump_json(thing).decode()
        store.run("DELETE FROM beliefs WHERE name = ? AND told >= ?", (thing.name, told))
        row = (thing.name, told, time.time(), _fingerprint(thing.name, as_written), stored)
        store.run("INSERT INTO beliefs VALUES (?, ?, ?, ?, ?)", row)


def _fingerprint(name: str, as_written: Scene) -> str:
    """It must outlast releases, so it is made of plain text and rounded numbers alone."""
    thing, numbers = as_written.things.get(name), []
    texts = [frame_of(as_written.site, floor) for floor in as_written.site.floors]
    if thing:
        numbers += [*thing.size, *(thing.position or ()), thing.mass or 0]
        texts += [thing.kind, thing.floor, thing.at, thing.state or "", thing.key, thing.button]
        texts += [*thing.floors, *thing.aliases]
    return fingerprint(" ".join([*texts, *(f"{number:.2f}" for number in numbers)]))


def frame_of(site: Site, floor: str) -> str:
    """The same for two maps in which a point means the same."""
    grid = site.floors[floor].grid
    numbers = (*grid.centres([(0, 0), grid.shape]).ravel(), *grid.shape)
    return fingerprint(" ".join([floor, *(f"{number:.2f}" for number in numbers)]))


@cache
def _things() -> TypeAdapter[Thing]:
    return TypeAdapter(Thing)
