"""What the belief takes from memory: things as last seen, and as people and the fleet say."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from agentos_core.goal import ROBOT
from agentos_core.thing import NEVER, Thing
from agentos_memory.belief import BeliefStore
from agentos_memory.graph import beliefs
from agentos_memory.graph.hearsay import HEARD, Hearsay
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.timelines import Timelines
from agentos_memory.reports import OWN_SOURCE, as_reported, as_told, lost

TRUSTED_S = 3600.0
_HEEDED = "heeded"  # the mark of the last fact that the belief has taken in
_SHIFT = 0.02
_MOST_FALLBACKS = 3


class Carryover:
    """Not thread-safe. Each method but `doubt` and `saved` needs a transaction."""

    def __init__(self, belief: BeliefStore, graph: Graph) -> None:
        self._belief, self._graph, self._store = belief, graph, graph.store
        self._as_written = belief.scene
        self._saved = dict(belief.scene.things)
        self._fallbacks: defaultdict[str, list[Thing]] = defaultdict(list)
        """For each thing that is believed unseen: what else to believe, the next choice last."""
        self._since: dict[str, float] = {}
        self._reported: dict[str, Thing] = {}
        """What is believed on the fleet's word alone."""
        self._heard, self._heard_until = -1, math.inf

    def restore(self) -> None:
        floors, restored = self._as_written.site.floors, dict(self._as_written.things)
        for thing, since, _ in beliefs.load(self._store, self._as_written):
            if thing.position and thing.at != ROBOT and thing.floor in floors:
                self._note_fallback(restored.get(thing.name) or lost(thing), since)
                written = self._as_written.things.get(thing.name, thing)
                restored[thing.name] = replace(thing, looks=written.looks or thing.looks)
        self._belief.suppose(*(restored[name] for name in self._since))
        self._saved = dict(self._belief.scene.things)

    def unsaved(self) -> list[Thing]:
        """That an item or a person is missing is not kept: next time it is worth a look."""
        found = []
        for thing in self._belief.scene.belief.things:
            if thing.name in self._reported:
                found += [] if _is_unconfirmed(thing) else [thing]
            elif thing.position or thing.kind not in ("item", "person"):
                saved = self._saved.get(thing.name)
                found += [thing] * (not saved or _is_news(thing, saved))
        return found

    def save(self, things: Iterable[Thing]) -> None:
        beliefs.save(self._store, things, self._as_written)

    def saved(self, things: Iterable[Thing]) -> None:
        for thing in things:
            self._saved[thing.name] = thing
            self._reported.pop(thing.name, None)

    def unheeded(self) -> bool:
        return (self._store.one("SELECT max(node) FROM facts") or 0) > self._store.mark(_HEEDED)

    def heed(self) -> None:
        """Believe what was told or added, if it is the latest on a thing that is out of sight."""
        store, timelines, heeded = self._store, Timelines(self._graph), self._store.mark(_HEEDED)
        query = "SELECT DISTINCT subject, slot FROM facts JOIN nodes ON id = node WHERE node > ? "
        query += "AND NOT rebuilt AND source NOT IN (SELECT id FROM nodes WHERE key = ?)"
        lines = store.run(query, (heeded, f"source 0 {OWN_SOURCE}")).fetchall()
        names = {self._graph.named(name): name for name in self._belief.scene.kinds if lines}
        for subject, slot in lines:
            scene, fact = self._belief.scene, timelines.latest(subject, slot)[0]
            thing = scene.things.get(names.get(subject, ""))
            places = [names.get(self._graph.named(each), "") for each in (fact.value, fact.room)]
            if thing and fact.node > heeded and (told := as_told(thing, fact, places, scene)):
                self._note_fallback(thing, fact.until)
                self._belief.suppose(told)
        store.set_mark(_HEEDED, store.one("SELECT max(node) FROM facts") or 0)

    def hear_fleet(self) -> None:
        """Believe what other robots have shared, and stop once it is withdrawn or has expired."""
        mark = self._store.mark(HEARD)
        if mark == self._heard and time.time() < self._heard_until:
            return
        heard = Hearsay(self._graph).bodies()
        self._heard, self._heard_until = mark, min((k.expires for k in heard), default=math.inf)
        things = self._belief.scene.things
        taken_back = [own for own in self._reported.values() if _is_unconfirmed(things[own.name])]
        self._belief.suppose(*(_as_in(own, things[own.name]) for own in taken_back))
        for own in taken_back:
            del self._reported[own.name], self._fallbacks[own.name][-1:]
            self._saved[own.name] = self._belief.scene.things[own.name]
        for known in {each.body.name: each for each in heard if each.body}.values():
            if thing := as_reported(known, self._belief.scene, self._graph):
                own = self._reported[thing.name] = self._belief.scene.things.get(
                    thing.name, lost(thing)
                )
                self._note_fallback(own, known.time)
                self._belief.suppose(thing)

    def doubt(self, names: Iterable[str]) -> bool:
        """Memory alone must not bar the way for ever, nor hide a thing that is in its old place."""
        doubted = []
        for name in self._since.keys() & set(names):
            thing, others = self._belief.scene.things[name], self._fallbacks[name]
            if thing.position and time.time() - self._since[name] < TRUSTED_S:
                continue
            while others:
                instead = _as_in(others.pop(), thing)
                if instead.differs(thing, _SHIFT) and (instead.position or thing.kind != "item"):
                    doubted.append(instead)
                    self._reported.pop(name, None)
                    break
        self._belief.suppose(*doubted)
        return bool(doubted)

    def _note_fallback(self, thing: Thing, since: float) -> None:
        """The first, which was written or seen, outlasts any number of wrong reports."""
        others = self._fallbacks[thing.name]
        others.append(thing)
        del others[2:-_MOST_FALLBACKS]
        self._since[thing.name] = since


def _is_news(thing: Thing, saved: Thing) -> bool:
    return thing.differs(saved, _SHIFT) or thing.status != saved.status


def _is_unconfirmed(thing: Thing) -> bool:
    """A look at a shut door says nothing of its lock."""
    return not thing.felt if thing.state == "locked" else thing.seen_at == NEVER


def _as_in(other: Thing, thing: Thing) -> Thing:
    """The thing with all that it has not confirmed taken from the other."""
    fields = []
    if thing.position is None or thing.seen_at == NEVER:
        fields += ["position", "yaw", "floor", "at"]
    if thing.position and not thing.felt:
        fields += ["mass", "guessed", "friction"]
        if thing.state == "locked" and other.state != "locked":
            thing = replace(thing, state="closed" if thing.seen_at != NEVER else other.state)
    return replace(thing, **{field: getattr(other, field) for field in fields})
