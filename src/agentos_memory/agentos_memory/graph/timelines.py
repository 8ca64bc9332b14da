"""For each thing, its facts in a row. Claims may come in any order of time."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from agentos_memory.english.statements import Claim
from agentos_memory.english.words import key
from agentos_memory.graph.facts import LOCATION, Fact, same_relation
from agentos_memory.graph.nodes import Graph, Stamp, node_of

_LATEST_FIRST = "ORDER BY since DESC, node DESC"
_DAY_S = 86400
_OF_ITS_START = {"actor": None, "verb": None, "period": None}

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


class Showing(NamedTuple):
    """A record that showed a fact. It has no `evidence` if it was merged."""

    time: float
    record: str
    evidence: int | None


class Timelines:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._store = graph, graph.store
        self._is_rebuilt, known = graph.view
        self._seen = f"rebuilt = {'(subject IN rewritten)' if self._is_rebuilt else 0}"
        self._until, self._known = "until", "true"
        if known:
            self._known = f"time <= {known[1]:f} AND coalesce(evidence, 0) <= {known[0]:d}"
            self._until = f"(SELECT max(time) FROM showings WHERE fact = node AND {self._known})"
            self._seen += f" AND since <= {known[1]:f} AND {self._until} IS NOT NULL"

    def where(self, condition: str, *arguments: Any) -> list[Fact]:
        rows = self._store.run(
            f"SELECT nodes.*, subject, slot, since, {self._until} FROM facts "
            f"JOIN nodes ON id = node WHERE {self._seen} AND {condition}",
            arguments,
        )
        return [_fact(row) for row in rows]

    def latest(self, subject: int, slot: str, count: int = 1, by: float = 1e18) -> list[Fact]:
        """Latest first, of those that had begun `by` a time."""
        condition = f"subject = ? AND slot = ? AND since <= ? {_LATEST_FIRST} LIMIT ?"
        return self.where(condition, subject, slot, by, count)

    def earliest(self, subject: int, slot: str, count: int = 1, after: float = -1e18) -> list[Fact]:
        condition = "subject = ? AND slot = ? AND since > ? ORDER BY since, node LIMIT ?"
        return self.where(condition, subject, slot, after, count)

    def before(self, fact: Fact) -> Fact | None:
        condition = f"subject = ? AND slot = ? AND (since, node) < (?, ?) {_LATEST_FIRST} LIMIT 1"
        found = self.where(condition, fact.subject, fact.slot, fact.since, fact.node)
        return next(iter(found), None)

    def showings(self, fact: Fact) -> list[Showing]:
        """Earliest first."""
        query = f"SELECT time, record, evidence FROM showings WHERE fact = ? AND {self._known} "
        query += "ORDER BY time, evidence"
        return [Showing(*row) for row in self._store.run(query, (fact.node,))]

    def learn(self, claim: Claim, subject: int, witness: Witness) -> tuple[int, Effect]:
        """Returns the fact's node. `show` must follow, once it is known if the record is kept."""
        time = witness.stamp.time
        earlier = next(iter(self.latest(subject, claim.slot, by=time)), None)
        if earlier and _repeats(claim, witness, earlier):
            return earlier.node, "confirmed"
        if earlier and earlier.since == time and (known := self._shown(subject, claim, witness)):
            return known, "confirmed"
        if earlier and earlier.until > time:
            self._split(earlier, time)
        later = next(iter(self.earliest(subject, claim.slot, after=time)), None)
        if later and not (later.actor or later.period) and _repeats(claim, witness, later):
            return later.node, "confirmed"
        about = {name: getattr(witness, name) for name in ("speaker", "is_news", "zone", "undated")}
        info = {**vars(claim), **about, "period": str(claim.period or ""), "name": claim.subject}
        del info["slot"], info["subject"]
        node = self._add(subject, claim.slot, witness.stamp, info)
        self._graph.link(node, "supersedes", earlier.node if earlier else None, witness.stamp)
        if later:
            self.relink(later)
        return node, "superseded" if earlier else "new"

    def show(self, fact: int, witness: Witness, evidence: int | None) -> None:
        run, time = self._store.run, witness.stamp.time
        run(
            "INSERT OR IGNORE INTO showings VALUES (?, ?, ?, ?, ?)",
            (fact, time, witness.record, evidence, witness.stamp.confidence),
        )
        self._graph.link(fact, "derived_from", evidence, witness.stamp)
        self._measure(fact)
        midnight = time - (time + witness.zone) % _DAY_S
        run(
            "DELETE FROM showings WHERE fact = ?1 AND time >= ?2 AND evidence IS NULL "
            "AND time > (SELECT since FROM facts WHERE node = ?1) "
            "AND time < (SELECT max(time) FROM showings WHERE fact = ?1 AND time < ?3)",
            (fact, midnight, midnight + _DAY_S),
        )

    def mend(self, fact: Fact) -> bool:
        """After some of its showings were deleted. False if none is left."""
        left = self.showings(fact)
        if left and left[0].time > fact.since:
            self._graph.amend(fact.node, **_OF_ITS_START)
            self._store.run("DELETE FROM edges WHERE head = ? AND type = 'acted'", (fact.node,))
        if left:
            self._measure(fact.node)
        return bool(left)

    def relink(self, fact: Fact) -> None:
        earlier = self.before(fact)
        self._graph.unlink(fact.node, "supersedes")
        stamp = Stamp(fact.since, fact.confidence, fact.source)
        self._graph.link(fact.node, "supersedes", earlier.node if earlier else None, stamp)

    def _measure(self, fact: int) -> None:
        first, last = (
            f"(SELECT {end}(time) FROM showings WHERE fact = ?1)" for end in ("min", "max")
        )
        self._store.run(
            f"UPDATE facts SET since = {first}, until = {last} WHERE node = ?1", (fact,)
        )
        self._store.run(
            f"UPDATE nodes SET time = {first} WHERE id = ?1 AND time != {first}", (fact,)
        )

    def _shown(self, subject: int, claim: Claim, witness: Witness) -> int | None:
        """Among facts of one moment, only the record's id shows that it has been here before."""
        condition = "subject = ?1 AND slot = ?2 AND since <= ?3 AND EXISTS "
        condition += (
            "(SELECT 1 FROM showings AS s WHERE fact = node AND s.time = ?3 AND record = ?4)"
        )
        facts = self.where(condition, subject, claim.slot, witness.stamp.time, witness.record)
        return next((fact.node for fact in facts if _repeats(claim, witness, fact)), None)

    def _add(self, subject: int, slot: str, stamp: Stamp, info: dict[str, Any]) -> int:
        graph = self._graph
        kept = {name: value for name, value in info.items() if value or name == "value"}
        fact = Fact(0, subject, slot, stamp.time, stamp.time, 1.0, None, **kept)
        node = graph.add("event", slot, None, fact.label, stamp, **kept)
        row = (node, subject, slot, stamp.time, stamp.time, self._is_rebuilt)
        self._store.run("INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?)", row)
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

    def _split(self, fact: Fact, time: float) -> None:
        """Something else was so in between."""
        graph, later = self._graph, [each for each in self.showings(fact) if each.time > time]
        stamp = Stamp(later[0].time, fact.confidence, fact.source)
        info = graph.get([fact.node])[fact.node].info | _OF_ITS_START
        tail = self._add(fact.subject, fact.slot, stamp, info)
        self._store.run(
            "UPDATE showings SET fact = ? WHERE fact = ? AND time > ?", (tail, fact.node, time)
        )
        for evidence in graph.get({each.evidence for each in later if each.evidence}):
            graph.unlink(fact.node, "derived_from", evidence)
            graph.link(tail, "derived_from", evidence, stamp)
        for successor in graph.tails("supersedes", fact.node):
            graph.unlink(successor, "supersedes")
            graph.link(successor, "supersedes", tail, stamp)
        graph.link(tail, "supersedes", fact.node, stamp)
        self._measure(fact.node)
        self._measure(tail)


def _fact(row: tuple[Any, ...]) -> Fact:
    node = node_of(row)
    subject, slot, since, until = row[10:]
    return Fact(node.id, subject, slot, since, until, node.confidence, node.source, **node.info)


def _repeats(claim: Claim, witness: Witness, fact: Fact) -> bool:
    """Someone's deed is an event of its own, even if it leaves the thing where it was."""
    same = all(key(getattr(claim, part)) == key(getattr(fact, part)) for part in ("value", "room"))
    same_deed = claim.actor == fact.actor and witness.stamp.time == fact.since
    return (
        same
        and same_relation(claim.preposition, fact.preposition)
        and (claim.gone, witness.speaker.casefold()) == (fact.gone, fact.speaker.casefold())
        and (same_deed or not (claim.actor or claim.period or fact.period))
    )
