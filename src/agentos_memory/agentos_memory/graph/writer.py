"""Turning a record into graph: its evidence, what it claims, and the edges between them."""

import hashlib
import math
import re
from collections import Counter
from datetime import datetime
from pathlib import PureWindowsPath

import numpy as np

from agentos_core.recall import Record
from agentos_memory.english.periods import Period, find_periods
from agentos_memory.graph import cards
from agentos_memory.graph.content import Finding, is_chosen_picture, kind_of, read_content, voice_of
from agentos_memory.graph.nodes import Graph, Stamp, as_json
from agentos_memory.graph.stems import terms
from agentos_memory.graph.store import NEWEST
from agentos_memory.graph.timelines import Timelines, Witness

EVIDENCE_PER_ENTITY = 32
REPEAT_S = 600.0
PAUSE_S = 1800.0  # without a session, a turn this much later replies to nothing
_LEAST_OF_A_TWIN = 3
_NAME_WITHIN_SENTENCE = re.compile(r"(?<=[a-z] )[\"\u201c]?[A-Z][a-z]|(?<=[a-z,:] )[\"\u201c]")
_NEWS = re.compile(r"\b(?:now|back|any ?more|no longer|moved)\b", re.IGNORECASE)


class Writer:
    """Writes one record, inside a transaction of the caller's."""

    def __init__(self, graph: Graph, record: Record, source: str, now: datetime) -> None:
        self._graph, self._store, self._record = graph, graph.store, record
        self._said = datetime.fromisoformat(record.time) if record.time else now
        self._time = self._said.timestamp()
        self._source = graph.container("source", record.video or source, Stamp(self._time, 1, None))
        self._stamp = Stamp(self._time, record.confidence, self._source)
        self._kind: str = kind_of(record)
        self._key, self._has_picture = "", False
        self.counts: Counter[str] = Counter(records=1)
        self.touched: list[tuple[int, float]] = []
        """The subjects of its claims, each with the claim's time."""

    def write(self, jpeg: bytes | None) -> None:
        record, run = self._record, self._store.run
        content = as_json(record.model_dump(exclude={"id", "time", "confidence", "kind", "image"}))
        content = " ".join(content.casefold().split())
        # Frames of one video differ in their pixels, and may still show the same.
        is_any_frame = record.video and not is_chosen_picture(record)
        picture = b"" if is_any_frame else jpeg or record.image.encode()
        self._key = f"record {_digest(content, picture).hex()}"
        self._has_picture = jpeg is not None
        origin = self._time if record.time else f"source {self._source}"
        receipt = int.from_bytes(
            _digest(content, record.id, record.image, origin)[:8], "big", signed=True
        )
        node = self._store.one("SELECT node FROM receipts WHERE digest = ?", receipt)
        if node is None:
            node = self._write_new()
            self._store.set_mark(NEWEST, max(self._store.mark(NEWEST), math.ceil(self._time)))
            # A frame that was merged would be merged again, and so needs no receipt.
            if self.counts["added"] or not record.time:
                run("INSERT INTO receipts VALUES (?, ?)", (receipt, node))
        self.counts["merged"] = 1 - self.counts["added"]
        if jpeg and self._store.one("SELECT 1 FROM nodes WHERE id = ? AND type = 'evidence'", node):
            added = run("INSERT OR IGNORE INTO images VALUES (?, ?)", (node, jpeg))
            self.counts["images"] = added.rowcount

    def as_hearsay(self) -> int:
        """In place of `write`: as evidence alone, which supersedes nothing."""
        self._kind = "shared"
        return self._add_evidence(self._record.text)

    def _write_new(self) -> int:
        """Returns the node that stands for the record."""
        graph = self._graph
        graph.entity(self._record.speaker, "person", self._stamp)  # known as one before any claim
        content = read_content(self._record, self._said, graph)
        learnt = [self._learn(each) for each in content.findings]
        stand_in = None
        if not self.counts["facts"]:
            stand_in = learnt[0][1] if content.only_shows else self._twin()
        node = None if stand_in else self._add_evidence(content.label)
        for subject, fact, witness in learnt:
            Timelines(graph).show(fact, witness, node)
            if node:
                graph.link(subject, "observed_in", node, self._stamp)
                self._bound_evidence(subject)
        return node or stand_in or 0

    def _learn(self, finding: Finding) -> tuple[int, int, Witness]:
        """Returns the subject and its fact too."""
        record, (claim, kind, confidence) = self._record, finding
        time = min(self._time, claim.period.end.timestamp() - 1) if claim.period else self._time
        stamp = Stamp(time, confidence, self._source)
        subject = self._graph.entity(claim.subject, kind, stamp) or 0
        offset = self._said.utcoffset()
        is_news = bool(claim.actor or _NEWS.search(record.text))
        zone = round(offset.total_seconds()) if offset else 0
        witness = Witness(record.id, voice_of(record), stamp, zone, is_news, not record.time)
        fact, effect = Timelines(self._graph).learn(claim, subject, witness)
        self.touched.append((subject, time))
        self.counts.update(facts=effect != "confirmed", superseded=effect == "superseded")
        return subject, fact, witness

    def _twin(self) -> int | None:
        """Earlier evidence that this repeats. A short turn such as "yes" repeats nothing."""
        record = self._record
        if self._kind == "task" or (record.speaker and len(terms(record.text)) < _LEAST_OF_A_TWIN):
            return None
        query = "SELECT max(id) FROM nodes WHERE key = ? AND time BETWEEN ? AND ?"
        twin: int | None = self._store.one(query, self._key, self._time - REPEAT_S, self._time)
        return twin

    def _add_evidence(self, label: str) -> int:
        record, graph, stamp = self._record, self._graph, self._stamp
        period = next(iter(find_periods(record.text, self._said)), None)
        info = record.model_dump(exclude={"text", "confidence"}, exclude_defaults=True)
        info |= {"time": self._said.isoformat()} | ({"refers_to": str(period)} if period else {})
        info |= {"bare": True} if label and not record.text else {}
        # Its folder says whose computer it was on, and not what it shows.
        info |= {"image": PureWindowsPath(record.image).name} if self._has_picture else {}
        info |= {} if record.time else {"undated": True}
        node = graph.add("evidence", self._kind, self._key or None, label, stamp, **info)
        session = graph.container("session", record.session, stamp, self._source)
        previous = self._store.one(
            "SELECT max(head) FROM edges WHERE tail = ? AND type = 'contains'", session
        )
        speaker = graph.entity(record.speaker, "person", stamp)
        place = graph.entity(record.place, "place", stamp)
        graph.link(node, "follows", previous, stamp)
        graph.link(session, "contains", node, stamp)
        graph.link(speaker, "takes_part", node, stamp)
        graph.link(node, "located_at", place, stamp)

        found = terms(cards.searched_text(label, info))
        traits = np.zeros((), cards.TRAITS)
        traits["node"], traits["speaker"], traits["place"] = node, speaker or 0, place or 0
        traits["time"], traits["length"] = self._time, len(found)
        traits["flags"] = self._flags(period)
        if period:
            traits["start"], traits["end"] = period.start.timestamp(), period.end.timestamp()
        if speaker:
            self._join_dialogue(traits, previous)
        cards.file_card(self._store, traits, terms(record.place) | found)
        self.counts["added"] = 1
        return node

    def _join_dialogue(self, traits: np.ndarray, previous: int | None) -> None:
        """A conversation is named for its first turn, since one without a session has no node."""
        traits["session"] = traits["node"]
        if packed := self._store.one("SELECT traits FROM cards WHERE node = ?", previous):
            before = np.frombuffer(packed, cards.TRAITS)[0]
            goes_on = self._record.session or abs(self._time - before["time"]) <= PAUSE_S
            if before["speaker"] and goes_on:
                traits["previous"], traits["session"] = previous, before["session"]
                traits["turn"] = min(int(before["turn"]) + 1, 255)

    def _flags(self, period: Period | None) -> int:
        record = self._record
        signs = {
            cards.ASKS: "?" in record.text,
            cards.ENDS_ASKING: record.text.endswith("?"),
            cards.DATED: period,
            cards.NAMES: _NAME_WITHIN_SENTENCE.search(record.text),
            cards.PICTURED: record.image or record.caption,
            cards.TASK: self._kind == "task",
        }
        return sum(flag for flag, present in signs.items() if present)

    def _bound_evidence(self, entity: int) -> None:
        """Words are always kept. A bare frame goes once no entity has it among its latest."""
        graph = self._graph
        query = "SELECT head FROM edges WHERE tail = ? AND type = 'observed_in' "
        query += "ORDER BY time DESC, head DESC LIMIT -1 OFFSET ?"
        for old in graph.get(self._store.column(query, entity, EVIDENCE_PER_ENTITY)).values():
            graph.unlink(entity, "observed_in", old.id)
            if old.info.get("bare") and not graph.tails("observed_in", old.id):
                graph.delete([old.id])


def _digest(*parts: str | bytes | float) -> bytes:
    joined = b"\0".join(part if isinstance(part, bytes) else str(part).encode() for part in parts)
    return hashlib.blake2b(joined, digest_size=10).digest()
