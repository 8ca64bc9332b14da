"""Timelines rebuilt under writer assets, from the showings that the shipped rules wrote.

Those are never changed, so the rebuilt ones can be dropped or made again at any time.
Each method needs a transaction, and so a reader sees the old graph until the new one is whole.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from agentos_memory.english.statements import Claim
from agentos_memory.graph.facts import LOCATION, Fact
from agentos_memory.graph.nodes import EACH, Graph, Stamp, View, as_json
from agentos_memory.graph.store import Store
from agentos_memory.graph.timelines import Timelines, Witness
from agentos_memory.learned.policy import Writing

_EVER = 1e18
_DAY_S = 86400
_CONFIDENCE = "coalesce(shown.confidence, iif(shown.time = since, nodes.confidence, 1))"


def drop_rebuilt(store: Store) -> None:
    if subjects := store.column("SELECT subject FROM rewritten"):
        query = f"SELECT node FROM facts WHERE rebuilt AND subject IN {EACH}"
        Graph(store).delete(store.column(query, as_json(subjects)))
        store.run("DELETE FROM rewritten")


class Rebuilding:
    def __init__(self, store: Store, writing: Writing) -> None:
        self._store, self._writing, self._graph = store, writing, Graph(store)
        self._written = Timelines(self._graph)
        self._rebuilt = Timelines(Graph(store, View(rebuilt=True)))
        named = self._graph.named
        pairs = [(named(words), named(writing.called(words))) for words, _ in writing.names]
        self._merged = {said: meant for said, meant in pairs if said and meant and said != meant}

    def whole(self) -> None:
        drop_rebuilt(self._store)
        if self._writing:
            subjects = self._store.column("SELECT DISTINCT subject FROM facts")
            self.follow((subject, -_EVER) for subject in subjects)

    def follow(self, touched: Iterable[tuple[int, float]]) -> None:
        """After records that told of these subjects at these times."""
        earliest: dict[int, float] = defaultdict(lambda: _EVER)
        for subject, time in touched:
            subject = self._merged.get(subject, subject)
            # A record may displace a showing from earlier in its day.
            earliest[subject] = min(earliest[subject], time - _DAY_S)
        for subject, since in earliest.items():
            group = [subject, *(said for said, meant in self._merged.items() if meant == subject)]
            query = f"SELECT count(*) FROM rewritten WHERE subject IN {EACH}"
            if self._store.one(query, as_json(group)) == len(group):
                self._redo(group, since)
            elif len(group) > 1 or self._is_doubted(subject, since):
                self._store.run_many("INSERT OR IGNORE INTO rewritten VALUES (?)", zip(group))
                self._redo(group, -_EVER)

    def _is_doubted(self, subject: int, since: float) -> bool:
        least = self._writing.least_confidence
        return bool(least) and any(row[-1] < least for row in self._showings([subject], since))

    def _redo(self, group: list[int], since: float) -> None:
        """The first of the group is the subject, and the others are its other names."""
        store, members = self._store, as_json(group)
        stale = f"FROM facts WHERE rebuilt AND subject IN {EACH} AND until >= ?"
        while (began := store.one(f"SELECT min(since) {stale}", members, since)) and began < since:
            since = began
        self._graph.delete(store.column(f"SELECT node {stale}", members, since))
        condition = f"subject IN {EACH} AND until >= ?"
        facts = {fact.node: fact for fact in self._written.where(condition, members, since)}
        label = self._graph.get(group[:1])[group[0]].label
        for node, time, record, evidence, confidence in self._showings(group, since):
            fact = facts[node]
            is_sure = confidence >= self._writing.least_confidence
            if is_sure or fact.speaker or fact.slot != LOCATION:
                is_news = fact.is_news and time == fact.since
                stamp = Stamp(time, confidence, fact.source)
                witness = Witness(record, fact.speaker, stamp, fact.zone, is_news, fact.undated)
                claim = _claim(fact, fact.name if fact.subject == group[0] else label, time)
                rebuilt, _ = self._rebuilt.learn(claim, group[0], witness)
                self._rebuilt.show(rebuilt, witness, evidence)

    def _showings(self, subjects: list[int], since: float) -> list[Any]:
        query = (
            f"SELECT fact, shown.time, record, evidence, {_CONFIDENCE} FROM facts "
            "JOIN nodes ON id = node JOIN showings AS shown ON fact = node "
            f"WHERE subject IN {EACH} AND NOT rebuilt AND until >= ?2 AND shown.time >= ?2 "
            "ORDER BY shown.time, fact, record"
        )
        return self._store.run(query, (as_json(subjects), since)).fetchall()


def _claim(fact: Fact, name: str, time: float) -> Claim:
    start: dict[str, Any] = {}
    if time == fact.since:  # a timeline uses only the words of a period
        start = {"actor": fact.actor, "verb": fact.verb, "period": fact.period}
    return Claim(name, fact.slot, fact.value, fact.preposition, fact.room, gone=fact.gone, **start)
