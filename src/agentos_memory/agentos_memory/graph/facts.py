"""Timelines: for each thing, where it was and in what state, as a row of facts that each held."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Any, Literal

from agentos_memory.english.statements import Claim
from agentos_memory.english.words import key
from agentos_memory.graph.nodes import Graph, Stamp, node_of

LOCATION, STATE, USUAL = "location", "state", "usual"
_LATEST_FIRST = "ORDER BY since DESC, node DESC"
_EARLIEST_FIRST = "ORDER BY since, node"

Effect = Literal["confirmed", "new", "superseded"]


@dataclass(frozen=True)
class Witness:
    """The record that a claim comes from. `speaker` is empty for what was observed."""

    record: str
    speaker: str
    stamp: Stamp
    zone: int
    """Its offset from UTC in seconds, so that times are told as they were written."""
    is_news: bool = False
    """It says that the thing has changed, so it contradicts nothing earlier."""
    undated: bool = False
    """It came without a time, so its time is only when it was added."""


@dataclass(frozen=True)
class Fact:
    """It was found so at `since` by the record `first`, and last at `until` by `last`."""

    node: int
    subject: int
    slot: str
    since: float
    until: float
    confidence: float
    source: int | None
    name: str
    value: str
    first: str = ""
    last: str = ""
    preposition: str = ""
    room: str = ""
    actor: str = ""
    verb: str = ""
    gone: bool = False
    speaker: str = ""
    is_news: bool = False
    period: str = ""
    """When it happened, if that was told in words such as "yesterday"."""
    zone: int = 0
    undated: bool = False

    def agrees_with(self, other: "Fact") -> bool:
        """A desk in the study agrees with the study, and with a wooden desk."""
        if self.gone != other.gone:
            return bool(self.value and other.value) and not self._same_value(other)
        return self.gone or self._same_value(other)

    def differs_from(self, other: "Fact") -> bool:
        """Locking a shut door is a change, though the two agree."""
        if self.slot != LOCATION:
            return key(self.value) != key(other.value)
        return self.gone != other.gone or not self.agrees_with(other)

    def is_at(self, place: str) -> bool:
        wanted = _words(place)
        return not self.gone and bool(wanted) and wanted <= _words(self.value) | _words(self.room)

    def _same_value(self, other: "Fact") -> bool:
        if self.slot != LOCATION:
            pair = {key(self.value), key(other.value)}
            return len(pair) == 1 or pair in ({"closed", "locked"}, {"open", "unlocked"})
        ours, theirs = (_words(f.value) | _words(f.room) for f in (self, other))
        return ours <= theirs or theirs <= ours


class Timelines:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._store = graph, graph.store

    def where(self, condition: str, *arguments: Any) -> list[Fact]:
        rows = self._store.run(
            f"SELECT nodes.*, facts.* FROM facts JOIN nodes ON id = node WHERE {condition}",
            arguments,
        )
        return [_fact(row) for row in rows]

    def latest(self, subject: int, slot: str, count: int = 1, by: float = 1e18) -> list[Fact]:
        """Latest first, of those that had begun `by` a time."""
        condition = f"subject = ? AND slot = ? AND since <= ? {_LATEST_FIRST} LIMIT ?"
        return self.where(condition, subject, slot, by, count)

    def before(self, fact: Fact) -> Fact | None:
        condition = f"subject = ? AND slot = ? AND (since, node) < (?, ?) {_LATEST_FIRST} LIMIT 1"
        return next(
            iter(self.where(condition, fact.subject, fact.slot, fact.since, fact.node)), None
        )

    def learn(self, claim: Claim, subject: int, witness: Witness) -> tuple[int, Effect]:
        """Claims may come in any order of time. Returns the fact's node."""
        time = witness.stamp.time
        earlier = next(iter(self.latest(subject, claim.slot, by=time)), None)
        if earlier and _repeats(claim, witness, earlier):
            if time >= earlier.until:
                self.span(earlier, earlier.since, time, last=witness.record)
            return earlier.node, "confirmed"
        if earlier and earlier.until > time:
            self._split(earlier)
        condition = f"subject = ? AND slot = ? AND since > ? {_EARLIEST_FIRST} LIMIT 1"
        later = next(iter(self.where(condition, subject, claim.slot, time)), None)
        info = {
            **vars(claim),
            "period": str(claim.period or ""),
            "first": witness.record,
            "last": witness.record,
            "speaker": witness.speaker,
            "is_news": witness.is_news,
            "zone": witness.zone,
            "undated": witness.undated,
        }
        info["name"] = info.pop("subject")
        del info["slot"]
        node = self._add(subject, claim.slot, witness.stamp, info)
        self._graph.link(node, "supersedes", earlier.node if earlier else None, witness.stamp)
        if later:
            self.relink(later)
        return node, "superseded" if earlier else "new"

    def span(self, fact: Fact, since: float, until: float, **records: str) -> None:
        run = self._store.run
        run("UPDATE facts SET since = ?, until = ? WHERE node = ?", (since, until, fact.node))
        if since != fact.since:
            run("UPDATE nodes SET time = ? WHERE id = ?", (since, fact.node))
        self._graph.amend(fact.node, **records)

    def relink(self, fact: Fact) -> None:
        earlier = self.before(fact)
        self._graph.unlink(fact.node, "supersedes")
        stamp = Stamp(fact.since, fact.confidence, fact.source)
        self._graph.link(fact.node, "supersedes", earlier.node if earlier else None, stamp)

    def _add(self, subject: int, slot: str, stamp: Stamp, info: dict[str, Any]) -> int:
        graph = self._graph
        kept = {name: value for name, value in info.items() if value or name == "value"}
        fact = Fact(0, subject, slot, stamp.time, stamp.time, 1.0, None, **kept)
        node = graph.add("event", slot, None, _label(fact), stamp, **kept)
        self._store.run(
            "INSERT INTO facts VALUES (?, ?, ?, ?, ?)",
            (node, subject, slot, stamp.time, stamp.time),
        )
        graph.link(subject, "takes_part", node, stamp)
        graph.link(graph.entity(fact.actor, "person", stamp), "acted", node, stamp)
        if slot == LOCATION and not fact.gone:
            is_held = fact.preposition == "with"
            holder = graph.entity(fact.value, "person" if is_held else "place", stamp)
            room = graph.entity(fact.room, "room", stamp)
            for place in (holder, room):
                graph.link(node, "located_at", place, stamp)
            graph.link(subject, "spatial", holder, stamp)
            graph.link(None if is_held else room, "contains", holder, stamp)
        return node

    def _split(self, fact: Fact) -> None:
        """Something else was so in between, so only its two ends are known."""
        (node,) = self._graph.get([fact.node]).values()
        stamp = Stamp(fact.until, fact.confidence, fact.source)
        info = node.info | {"first": fact.last, "actor": "", "verb": "", "period": ""}
        tail = self._add(fact.subject, fact.slot, stamp, info)
        for evidence in self._graph.get(self._graph.heads(fact.node, "derived_from")).values():
            if evidence.info["id"] == fact.last:
                self._graph.link(tail, "derived_from", evidence.id, stamp)
        self.span(fact, fact.since, fact.since, last=fact.first)
        for successor in self._graph.tails("supersedes", fact.node):
            self._graph.unlink(successor, "supersedes")
            self._graph.link(successor, "supersedes", tail, stamp)


def moment(seconds: float, zone: int) -> datetime:
    return datetime.fromtimestamp(seconds, timezone(timedelta(seconds=zone)))


def _fact(row: tuple[Any, ...]) -> Fact:
    node = node_of(row)
    _, subject, slot, since, until = row[10:]
    return Fact(node.id, subject, slot, since, until, node.confidence, node.source, **node.info)


def _words(name: str) -> set[str]:
    return set(key(name).split())


def _repeats(claim: Claim, witness: Witness, fact: Fact) -> bool:
    """Someone's deed is an event of its own, even if it leaves the thing where it was."""
    same = all(key(getattr(claim, part)) == key(getattr(fact, part)) for part in ("value", "room"))
    same_deed = claim.actor == fact.actor and witness.stamp.time == fact.since
    return (
        same
        and (claim.gone, key(witness.speaker)) == (fact.gone, key(fact.speaker))
        and (same_deed or not (claim.actor or claim.period))
    )


def _label(fact: Fact) -> str:
    if fact.slot != LOCATION:
        return f"{fact.name}: {'' if fact.slot == STATE else f'{fact.slot} '}{fact.value}"
    place = [fact.preposition, fact.value, fact.room and f"in {fact.room}"]
    return " ".join(filter(None, [f"{fact.name}:", "not" * fact.gone, *place]))
