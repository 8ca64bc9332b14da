"""Turning a record into graph: its evidence, what it claims, and the edges between them."""

import hashlib
import re
from collections import Counter
from dataclasses import replace
from datetime import datetime

import numpy as np

from agentos_core.recall import Detection, Record
from agentos_memory.english.periods import Period, find_periods
from agentos_memory.english.statements import Claim, read_claims
from agentos_memory.english.words import key
from agentos_memory.graph import cards
from agentos_memory.graph.facts import LOCATION, STATE, Timelines, Witness
from agentos_memory.graph.nodes import Graph, Node, Stamp, as_json
from agentos_memory.graph.stems import terms

EVIDENCE_PER_ENTITY = 32
REPEAT_S = 600.0
PAUSE_S = 1800.0  # without a session, a turn this much later replies to nothing
_NAME_WITHIN_SENTENCE = re.compile(r"(?<=[a-z] )[\"\u201c]?[A-Z][a-z]|(?<=[a-z,:] )[\"\u201c]")
_NEWS = re.compile(r"\b(?:now|back|actually|any ?more|no longer|moved)\b", re.IGNORECASE)
_PREPOSITIONS = {"person": "with", "room": "in", "surface": "on"}


class Writer:
    """Writes one record, inside a transaction of the caller's."""

    def __init__(self, graph: Graph, record: Record, source: str, now: datetime) -> None:
        self._graph, self._store, self._record = graph, graph.store, record
        self._said = datetime.fromisoformat(record.time) if record.time else now
        self._time = self._said.timestamp()
        self._source = graph.container("source", record.video or source, Stamp(self._time, 1, None))
        self._stamp = Stamp(self._time, record.confidence, self._source)
        self._kind = record.kind or _kind(record)
        # Frames of one video differ in their files, and may still show the same.
        unsaid = {"id", "time", "confidence", "kind", *(["image"] if record.video else [])}
        content = " ".join(as_json(record.model_dump(exclude=unsaid)).casefold().split())
        self._key = f"record {_digest(content).hex()}"
        self.counts: Counter[str] = Counter(records=1)

    def write(self, jpeg: bytes | None) -> None:
        record, run = self._record, self._store.run
        # Without a time, only its id shows that a record has been here before.
        receipt = int.from_bytes(_digest(f"{record.id} {self._key}")[:8], "big", signed=True)
        node = self._written_before(receipt)
        if node is None:
            node = self._write_new()
            if not record.time:
                run("INSERT INTO receipts VALUES (?, ?)", (receipt, node))
        self.counts["merged"] = 1 - self.counts["added"]
        if jpeg and self._store.one("SELECT 1 FROM nodes WHERE id = ? AND type = 'evidence'", node):
            added = run("INSERT OR IGNORE INTO images VALUES (?, ?)", (node, jpeg))
            self.counts["images"] = added.rowcount

    def _written_before(self, receipt: int) -> int | None:
        one, record = self._store.one, self._record
        same = "SELECT id FROM nodes WHERE key = ? AND time = ? AND json_extract(info, '$.id') = ?"
        found: int | None = (
            one(same, self._key, self._time, record.id)
            if record.time
            else one("SELECT node FROM receipts WHERE digest = ?", receipt)
        )
        return found

    def _write_new(self) -> int:
        """Returns the node that stands for the record."""
        record, graph = self._record, self._graph
        claims = self._claims()
        learnt = [self._learn(claim, kind, confidence) for claim, kind, confidence in claims]
        if not self.counts["facts"]:
            if learnt and _is_bare_frame(record):
                return learnt[0][1]
            only_shows = bool(claims) and not (record.speaker or any(c.actor for c, _, _ in claims))
            if twin := self._twin(only_shows):
                graph.amend(twin.id, until=max(self._time, twin.info.get("until", twin.time)))
                return twin.id
        node = self._add_evidence([claim for claim, _, _ in claims])
        for subject, fact in learnt:
            # A fact keeps its first evidence and its latest.
            for middle in graph.heads(fact, "derived_from")[1:]:
                graph.unlink(fact, "derived_from", middle)
            graph.link(fact, "derived_from", node, self._stamp)
            graph.link(subject, "observed_in", node, self._stamp)
            self._bound_evidence(subject)
        return node

    def _claims(self) -> list[tuple[Claim, str, float]]:
        """Each with the kind of its subject, if known, and its confidence."""
        record = self._record
        found = [
            (claim, detection.kind, detection.confidence)
            for detection in record.detections
            for claim in self._detected(detection)
        ]
        if not record.detections and self._kind != "task":
            told = read_claims(record.text, record.speaker, self._said)
            told += read_claims(record.caption, "", self._said)
            found = [(claim, "", 1.0) for claim in told]
        placed = ((self._placed(claim), kind, confidence) for claim, kind, confidence in found)
        return [each for each in placed if _says_something(each[0])]

    def _detected(self, seen: Detection) -> list[Claim]:
        state = [Claim(seen.name, STATE, seen.state, actor=seen.by)] if seen.state else []
        if state and not (seen.at or seen.room or seen.gone):
            return state
        holder = self._graph.named(seen.at) if seen.at else None
        kind = self._store.one("SELECT kind FROM nodes WHERE id = ?", holder)
        preposition = _PREPOSITIONS.get(kind, "at") if seen.at else "in"
        place, room = (seen.at, seen.room) if seen.at else (seen.room, "")
        actor = "" if state else seen.by
        return [Claim(seen.name, LOCATION, place, preposition, room, actor, gone=seen.gone), *state]

    def _placed(self, claim: Claim) -> Claim:
        """An observation is of the place where it was made. Talk can be about anywhere."""
        place = self._record.place
        if claim.slot != LOCATION or not place:
            return claim
        if not claim.value and not claim.period:
            return replace(claim, value=place, preposition="in")
        beside = claim.preposition != "in" and not (self._record.speaker or claim.actor)
        if beside and not claim.room and key(place) not in key(claim.value):
            return replace(claim, room=place)
        return claim

    def _learn(self, claim: Claim, kind: str, confidence: float) -> tuple[int, int]:
        record = self._record
        time = min(self._time, claim.period.end.timestamp() - 1) if claim.period else self._time
        stamp = Stamp(time, confidence * record.confidence, self._source)
        subject = self._graph.entity(claim.subject, kind, stamp) or 0
        offset = self._said.utcoffset()
        is_news = bool(claim.actor or _NEWS.search(record.text))
        zone = round(offset.total_seconds()) if offset else 0
        witness = Witness(record.id, record.speaker, stamp, zone, is_news)
        fact, effect = Timelines(self._graph).learn(claim, subject, witness)
        self.counts.update(facts=effect != "confirmed", superseded=effect == "superseded")
        return subject, fact

    def _twin(self, only_shows: bool) -> Node | None:
        """Earlier evidence that this repeats. A short turn such as "yes" repeats nothing."""
        record = self._record
        if self._kind == "task" or (record.speaker and len(terms(record.text)) < 2):
            return None
        condition = "key = ? AND time <= ? ORDER BY time DESC LIMIT 1"
        for twin in self._graph.where(condition, self._key, self._time):
            day = datetime.fromtimestamp(twin.time, self._said.tzinfo).date()
            recent = self._time - twin.info.get("until", twin.time) <= REPEAT_S
            if day == self._said.date() and (recent or only_shows):
                return twin
        return None

    def _add_evidence(self, claims: list[Claim]) -> int:
        record, graph, stamp = self._record, self._graph, self._stamp
        label = record.text or ("" if record.caption else _listed(claims))
        period = next(iter(find_periods(record.text, self._said)), None)
        info = record.model_dump(exclude={"text", "kind", "confidence"}, exclude_defaults=True)
        info |= {"time": self._said.isoformat()} | ({"refers_to": str(period)} if period else {})
        info |= {"bare": True} if label and not record.text else {}
        node = graph.add("evidence", self._kind, self._key, label, stamp, **info)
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

        found = terms(cards.searched_text(label, record.caption))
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


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=10).digest()


def _kind(record: Record) -> str:
    if record.speaker:
        return "dialogue"
    return "keyframe" if record.video else "image" if record.image else "observation"


def _is_bare_frame(record: Record) -> bool:
    return not (record.text or record.caption)


def _says_something(claim: Claim) -> bool:
    return bool(key(claim.subject) and (claim.value or claim.gone or claim.actor))


def _listed(claims: list[Claim]) -> str:
    parts = (
        (c.subject, "not" * c.gone, c.preposition if c.value else "seen", c.value)
        + (("in", c.room) if c.room else ())
        for c in claims
    )
    return "; ".join(" ".join(filter(None, words)) for words in parts)
