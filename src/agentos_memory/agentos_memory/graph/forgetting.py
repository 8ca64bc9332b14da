"""Removing a person or a period, so that nothing of them is left in the file."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from agentos_core.errors import InputError
from agentos_memory.english.periods import find_periods
from agentos_memory.graph.mentions import Mentions
from agentos_memory.graph.nodes import EACH, Graph, Node, as_json, name_keys, node_of
from agentos_memory.graph.stems import stem, terms, words
from agentos_memory.graph.store import CHANGES, FORGETTINGS, NEWEST
from agentos_memory.graph.timelines import Timelines

_COMPUTED = ("time", "refers_to", "period", "preposition", "verb", "kind", "now", "validation")
_SHORT_S = 25 * 3600


@dataclass(frozen=True)
class Forgotten:
    records: int
    facts: int
    images: int
    traces: int
    ids: tuple[str, ...]
    """Of those records."""


class Forgetting:
    """Mark what is to go, then `carry_out`; all within one transaction."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._store, self._timelines = graph, graph.store, Timelines(graph)
        self._nodes: set[int] = set()
        self._shaken: set[int] = set()
        """Facts that have lost a showing."""
        self._traces: set[int] = set()
        self._stems: set[str] = set()

    def person(self, name: str) -> None:
        """Whatever they said, and whatever holds their name."""
        graph, store = self._graph, self._store
        people = [node.label for node in graph.where("kind = 'person' AND type = 'entity'")]
        own = set(words(name))
        others = [each for each in people if not (own <= (its := set(words(each))) or its <= own)]
        mentions = Mentions([name], others)
        if not (mentions.parts or name_keys(name)[0] in (name_keys(each)[0] for each in people)):
            raise InputError("person: give the name of the person to forget")
        for node in map(node_of, store.run("SELECT * FROM nodes").fetchall()):
            if not any(map(mentions.found_in, [node.label, *_texts(node.info)])):
                continue
            if node.type in ("source", "session"):  # it may hold others' words too
                store.run("UPDATE nodes SET label = '', key = NULL WHERE id = ?", (node.id,))
            else:
                self._nodes.add(node.id)
        ids = store.column("SELECT DISTINCT record FROM showings WHERE evidence IS NULL")
        self._drop_showings(f"record IN {EACH}", as_json(list(filter(mentions.found_in, ids))))
        self._stems |= set(map(stem, mentions.parts))
        traces = store.run("SELECT id, query FROM traces")
        self._traces |= {id for id, query in traces if mentions.found_in(query.lower())}
        for own_name, thing in store.run("SELECT name, thing FROM beliefs").fetchall():
            if any(map(mentions.found_in, _texts(json.loads(thing)))):
                store.run("DELETE FROM beliefs WHERE name = ?", (own_name,))
        for table, column in (("cases", "content"), ("assets", "record")):
            for id, content in store.run(f"SELECT id, {column} FROM {table}").fetchall():
                if any(mentions.found_in(text.lower()) for text in _texts(json.loads(content))):
                    store.run(f"DELETE FROM {table} WHERE id = ?", (id,))
                    store.set_mark(CHANGES, store.mark(CHANGES) + (table == "assets"))

    def period(self, start: float, end: float) -> None:
        """What was recorded then, and what was said at other times about it."""
        store, within = self._store, "time >= ? AND time < ?"
        condition = f"type = 'evidence' AND ({within} OR instr(info, '\"refers_to\":'))"
        for node in self._graph.where(condition, start, end):
            if start <= node.time < end or _is_about(node, start, end):
                self._nodes.add(node.id)
        self._drop_showings(within, start, end)
        self._traces.update(store.column(f"SELECT id FROM traces WHERE {within}", start, end))
        for table in ("beliefs", "cases"):
            store.run(f"DELETE FROM {table} WHERE {within}", (start, end))
        for id, case in self._feedback():
            now = datetime.fromisoformat(case["occasion"]["now"])
            named = find_periods(f"{case['text']}; {case.get('answer', '')}", now)
            spans = [(now, now), *((each.start, each.end) for each in named)]
            if any(first.timestamp() < end and last.timestamp() >= start for first, last in spans):
                store.run("DELETE FROM cases WHERE id = ?", (id,))

    def carry_out(self) -> Forgotten:
        graph, store, timelines = self._graph, self._store, self._timelines
        records = graph.where(f"type = 'evidence' AND id IN {EACH}", as_json(list(self._nodes)))
        self._drop_showings(f"evidence IN {EACH}", as_json([node.id for node in records]))
        shaken = timelines.where(f"node IN {EACH}", as_json(list(self._shaken)))
        self._nodes |= {fact.node for fact in shaken if not timelines.mend(fact)}
        doomed = as_json(list(self._nodes))
        self._drop_feedback(graph.where(f"type IN ('evidence', 'event') AND id IN {EACH}", doomed))
        facts = store.one(f"SELECT count(*) FROM facts WHERE node IN {EACH}", doomed)
        images = store.one(f"SELECT count(*) FROM images WHERE node IN {EACH}", doomed)
        query = f"SELECT tail FROM edges WHERE head IN {EACH} AND type = 'supersedes'"
        successors = store.column(query, doomed)
        graph.delete(self._nodes)
        for fact in timelines.where(f"node IN {EACH}", as_json(successors)):
            timelines.relink(fact)
        self._drop_orphans()
        # Until it is rewritten, the full-text index keeps the words of deleted rows.
        store.run("INSERT INTO words (words) VALUES ('rebuild')")
        unused = "NOT EXISTS (SELECT 1 FROM words WHERE words MATCH '\"' || terms.stem || '\"')"
        self._stems.update(store.column(f"SELECT stem FROM terms WHERE {unused}"))
        store.run(f"DELETE FROM terms WHERE {unused}")
        self._drop_traces()
        store.run("DELETE FROM receipts WHERE node NOT IN (SELECT id FROM nodes)")
        newest = store.one("SELECT max(time) FROM nodes WHERE type IN ('evidence', 'event')")
        store.set_mark(NEWEST, math.ceil(newest or 0))
        store.set_mark(FORGETTINGS, store.mark(FORGETTINGS) + 1)
        ids = tuple(node.info["id"] for node in records)
        return Forgotten(len(records), facts, images, len(self._traces), ids)

    def _drop_showings(self, condition: str, *arguments: Any) -> None:
        self._shaken.update(
            self._store.column(f"SELECT fact FROM showings WHERE {condition}", *arguments)
        )
        self._store.run(f"DELETE FROM showings WHERE {condition}", arguments)

    def _feedback(self) -> list[tuple[int, dict[str, Any]]]:
        rows = self._store.run("SELECT id, content FROM cases WHERE kind = 'question'")
        return [(id, json.loads(content)) for id, content in rows]

    def _drop_feedback(self, going: list[Node]) -> None:
        """What repeats one of these or cites it. A whole answer may quote anything."""
        if not (going and (cases := self._feedback())):
            return
        ids, holders = {node.info.get("id") for node in going}, defaultdict(set)
        for node in going:
            for term in terms(" ".join([node.label, *_texts(node.info)])):
                holders[term].add(node.id)
        for id, case in cases:
            on_its_topic = set[int]().union(*(holders[term] for term in terms(case["text"])))
            answer = case.get("answer", "")
            gist = [holders[term] for term in terms(answer) if term.isalpha()] * (":" not in answer)
            repeats = answer and on_its_topic.intersection(*gist)
            if repeats or "confirmed" in case or ids.intersection(case.get("evidence", ())):
                self._store.run("DELETE FROM cases WHERE id = ?", (id,))

    def _drop_traces(self) -> None:
        for id, stored in self._store.run("SELECT id, stages FROM traces"):
            stages = json.loads(stored)
            nodes = (end for stage in stages for score in stage["scores"] for end in score[::3])
            noted = (word for stage in stages for word in words(stage["note"]))
            if not (self._nodes.isdisjoint(nodes) and self._stems.isdisjoint(noted)):
                self._traces.add(id)
        self._store.run(f"DELETE FROM traces WHERE id IN {EACH}", [as_json(list(self._traces))])

    def _drop_orphans(self) -> None:
        """Names, sessions and sources that nothing is about any more. A scene's names stay."""
        store = self._store
        store.run(
            "DELETE FROM edges WHERE type = 'spatial' AND NOT EXISTS (SELECT 1 FROM facts "
            "JOIN edges AS at ON at.tail = node AND at.type = 'located_at' "
            "WHERE subject = edges.tail AND at.head = edges.head)"
        )
        about = "('observed_in', 'takes_part', 'located_at', 'acted')"
        orphans = [
            "type IN ('entity', 'place') AND source IS NOT NULL "
            f"AND id NOT IN (SELECT tail FROM edges WHERE type IN {about}) "
            f"AND id NOT IN (SELECT head FROM edges WHERE type IN {about})",
            "(type = 'session' OR kind = 'alias') AND id NOT IN (SELECT tail FROM edges)",
            "type = 'source' AND id NOT IN (SELECT source FROM nodes WHERE source IS NOT NULL)",
        ]
        for condition in orphans:
            found = store.column(f"SELECT id FROM nodes WHERE {condition}")
            self._graph.delete(found)
            self._nodes.update(found)


def _is_about(node: Node, start: float, end: float) -> bool:
    """ "Yesterday" may be about a part of that day; "last year" is not about each day of it."""
    for period in find_periods(node.label, datetime.fromisoformat(node.info["time"])):
        first, last = period.start.timestamp(), period.end.timestamp()
        overlaps = first < end and last > start
        if overlaps and (last - first <= _SHORT_S or (start <= first and last <= end)):
            return True
    return False


def _texts(content: object) -> list[str]:
    """The strings among the values of some JSON that came from a user."""
    if isinstance(content, dict):
        given = {name: value for name, value in content.items() if name not in _COMPUTED}
        return _texts(list(given.values()))
    if isinstance(content, list):
        return [text for member in content for text in _texts(member)]
    return [content] if isinstance(content, str) else []
