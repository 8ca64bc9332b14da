"""Removing a person or a period, so that nothing of them is left in the file."""

import json
import math
import re
from dataclasses import dataclass

import numpy as np

from agentos_core.errors import InputError
from agentos_memory.graph import cards
from agentos_memory.graph.facts import Fact, Timelines
from agentos_memory.graph.nodes import EACH, Graph, as_json
from agentos_memory.graph.stems import stem, terms, words
from agentos_memory.graph.store import FORGETTINGS, NEWEST


@dataclass(frozen=True)
class Forgotten:
    records: int
    facts: int
    images: int
    traces: int


class Forgetting:
    """Mark what is to go, then `carry_out`; all within one transaction."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._store, self._timelines = graph, graph.store, Timelines(graph)
        self._nodes: set[int] = set()
        self._traces: set[int] = set()
        self._beliefs: set[str] = set()

    def person(self, name: str) -> None:
        """Whatever they said, and whatever holds their name or another name of theirs."""
        graph, store = self._graph, self._store
        if not terms(name) and not graph.named(name):
            raise InputError("person: give the name of the person to forget")
        entity = graph.named(name) or 0
        known = graph.get([entity, *graph.tails("same_as", entity)])
        self._nodes |= known.keys()
        names = [words(each) for each in (name, *(node.label for node in known.values()))]
        wanted = {f" {' '.join(each)} " for each in names if each}

        def mentions(*texts: str) -> bool:
            said = f" {' '.join(words(' | '.join(texts)))} "
            return any(each in said for each in wanted)

        for node, label, info in store.run("SELECT id, label, info FROM nodes"):
            if mentions(label, *_texts(json.loads(info))):
                self._nodes.add(node)
        stems = [" ".join(map(stem, each)) for each in names if each]
        wanted |= {f" {each} " for each in stems}
        traces = store.run("SELECT id, query, stages FROM traces")
        self._traces |= {id for id, query, stages in traces if mentions(query, stages)}
        beliefs = store.run("SELECT name, thing FROM beliefs")
        self._beliefs |= {own for own, thing in beliefs if mentions(*_texts(json.loads(thing)))}
        for container in graph.where(
            f"type IN ('source', 'session') AND id IN {EACH}", as_json(list(self._nodes))
        ):
            # A file or a session that is named after them holds others' words too.
            self._nodes.discard(container.id)
            store.run("UPDATE nodes SET label = '', key = NULL WHERE id = ?", (container.id,))

    def period(self, start: float, end: float) -> None:
        """What was recorded then, and what was said later about it."""
        store, within = self._store, "time >= ? AND time < ?"
        self._nodes.update(
            store.column(f"SELECT id FROM nodes WHERE type = 'evidence' AND {within}", start, end)
        )
        for node, packed in store.run("SELECT node, traits FROM cards"):
            traits = np.frombuffer(packed, cards.TRAITS)[0]
            if start <= traits["start"] < traits["end"] <= end:
                self._nodes.add(node)
        self._traces.update(store.column(f"SELECT id FROM traces WHERE {within}", start, end))
        self._beliefs.update(store.column(f"SELECT name FROM beliefs WHERE {within}", start, end))
        repeated = "json_extract(info, '$.until')"
        store.run(
            f"UPDATE nodes SET info = json_remove(info, '$.until') "
            f"WHERE {repeated} >= ? AND {repeated} < ?",
            (start, end),
        )
        for fact in self._timelines.where("since < ? AND until >= ?", end, start):
            self._trim(fact, first=fact.since >= start, last=fact.until < end)

    def carry_out(self) -> Forgotten:
        graph, store = self._graph, self._store
        doomed = as_json(list(self._nodes))
        records = graph.where(f"type = 'evidence' AND id IN {EACH}", doomed)
        self._drop_what_rests_on({node.id: node.info["id"] for node in records})
        doomed = as_json(list(self._nodes))
        facts = self._timelines.where(f"node IN {EACH}", doomed)
        images = store.one(f"SELECT count(*) FROM images WHERE node IN {EACH}", doomed)
        later = store.column(
            f"SELECT tail FROM edges WHERE head IN {EACH} AND type = 'supersedes'", doomed
        )
        graph.delete(self._nodes)
        for fact in self._timelines.where(f"node IN {EACH}", as_json(later)):
            self._timelines.relink(fact)
        self._drop_orphans()
        self._drop_unused_terms(
            {
                s
                for node in records
                for s in terms(f"{cards.text_of(node)} {node.info.get('place', '')}")
            }
        )
        for id, stages in store.run("SELECT id, stages FROM traces"):
            scores = (score for stage in json.loads(stages) for score in stage["scores"])
            if any(score[0] in self._nodes or score[3] in self._nodes for score in scores):
                self._traces.add(id)
        store.run(f"DELETE FROM traces WHERE id IN {EACH}", [as_json(list(self._traces))])
        store.run(f"DELETE FROM beliefs WHERE name IN {EACH}", [as_json(list(self._beliefs))])
        store.run("DELETE FROM receipts WHERE node NOT IN (SELECT id FROM nodes)")
        # Until it is rewritten, the full-text index keeps the words of deleted rows.
        store.run("INSERT INTO words (words) VALUES ('rebuild')")
        newest = store.one("SELECT max(time) FROM nodes WHERE type IN ('evidence', 'event')")
        store.set_mark(NEWEST, math.ceil(newest or 0))
        store.set_mark(FORGETTINGS, store.mark(FORGETTINGS) + 1)
        return Forgotten(len(records), len(facts), images, len(self._traces))

    def _trim(self, fact: Fact, *, first: bool, last: bool) -> None:
        """A fact that loses one of its ends still has the other."""
        if first and last:
            self._nodes.add(fact.node)
        elif first:
            self._graph.amend(fact.node, actor=None, verb=None, period=None)
            self._store.run("DELETE FROM edges WHERE head = ? AND type = 'acted'", (fact.node,))
            self._timelines.span(fact, fact.until, fact.until, first=fact.last)
        elif last:
            self._timelines.span(fact, fact.since, fact.since, last=fact.first)

    def _drop_what_rests_on(self, records: dict[int, str]) -> None:
        query = f"SELECT tail, head FROM edges WHERE head IN {EACH} AND type = 'derived_from'"
        lost: dict[int, set[str]] = {}
        for node, evidence in self._store.run(query, [as_json(list(records))]):
            lost.setdefault(node, set()).add(records[evidence])
        for fact in self._timelines.where(f"node IN {EACH}", as_json(list(lost))):
            ids = lost[fact.node]
            self._trim(fact, first=fact.first in ids, last=fact.last in ids)

    def _drop_orphans(self) -> None:
        """Names, sessions and sources that nothing is about any more."""
        store = self._store
        store.run(
            "DELETE FROM edges WHERE type = 'spatial' AND NOT EXISTS (SELECT 1 FROM facts "
            "JOIN edges AS at ON at.tail = node AND at.type = 'located_at' "
            "WHERE subject = edges.tail AND at.head = edges.head)"
        )
        about = "('observed_in', 'takes_part', 'located_at', 'acted')"
        orphans = [
            "type IN ('entity', 'place') AND kind != 'alias' "
            f"AND id NOT IN (SELECT tail FROM edges WHERE type IN {about}) "
            f"AND id NOT IN (SELECT head FROM edges WHERE type IN {about})",
            "(type = 'session' OR kind = 'alias') AND id NOT IN (SELECT tail FROM edges)",
            "type = 'source' AND id NOT IN (SELECT source FROM nodes WHERE source IS NOT NULL)",
        ]
        for condition in orphans:
            found = store.column(f"SELECT id FROM nodes WHERE {condition}")
            self._graph.delete(found)
            self._nodes.update(found)

    def _drop_unused_terms(self, stems: set[str]) -> None:
        store, query = self._store, "SELECT rowid FROM words WHERE words MATCH ? LIMIT 1"
        unused = [each for each in stems if not store.one(query, f'"{each}"')]
        store.run(f"DELETE FROM terms WHERE stem IN {EACH}", [as_json(unused)])
        for id, stages in store.run("SELECT id, stages FROM traces"):
            if not set(unused).isdisjoint(re.findall(r"[^\W_]+", stages)):
                self._traces.add(id)


def _texts(content: object) -> list[str]:
    """The strings among the values of some JSON."""
    if isinstance(content, dict | list):
        members = content.values() if isinstance(content, dict) else content
        return [text for member in members for text in _texts(member)]
    return [content] if isinstance(content, str) else []
