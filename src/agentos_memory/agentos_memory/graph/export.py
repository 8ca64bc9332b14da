"""The memory as JSON: records that `add` takes again, or the whole graph."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agentos_core.recall import Record
from agentos_memory.graph.facts import LOCATION, STATE, Fact, Timelines, moment
from agentos_memory.graph.nodes import Graph, node_of
from agentos_memory.graph.schema import FORMAT

Line = dict[str, Any]


def records(graph: Graph, pictures: Path | None) -> Iterator[Line]:
    """With a folder for `pictures`, they are written there, and named relative to its parent."""
    store = graph.store
    for node in map(node_of, store.run("SELECT * FROM nodes WHERE type = 'evidence'")):
        record = {name: value for name, value in node.info.items() if name in Record.model_fields}
        record |= {"time": ""} if node.info.get("undated") else {}
        record |= {} if node.info.get("bare") else {"text": node.label}
        record |= {"confidence": node.confidence} if node.confidence < 1 else {}
        if pictures and (jpeg := store.one("SELECT jpeg FROM images WHERE node = ?", node.id)):
            pictures.mkdir(0o700, exist_ok=True)
            (pictures / f"{node.id}.jpg").write_bytes(jpeg)
            record["image"] = f"{pictures.name}/{node.id}.jpg"
        yield record
    # What is known only as a fact: frames that were merged or dropped.
    for fact in Timelines(graph).where("slot IN (?, ?) ORDER BY since, node", LOCATION, STATE):
        shown = graph.get(graph.heads(fact.node, "derived_from")).values()
        ends = {fact.last: fact.until, fact.first: fact.since}
        for id in ends.keys() - {node.info["id"] for node in shown}:
            yield _as_record(fact, id, ends[id])


def whole(graph: Graph) -> Iterator[Line]:
    store = graph.store
    yield {"record": "format", "version": FORMAT}
    query = "SELECT nodes.*, until FROM nodes LEFT JOIN facts ON node = id"
    for row in store.run(query):
        yield {"record": "node", **vars(node_of(row)), **({"until": row[-1]} if row[-1] else {})}
    for table, kind in (("edges", "edge"), ("traces", "trace"), ("beliefs", "belief")):
        rows = store.run(f"SELECT * FROM {table}")
        for row in rows:
            line = dict(zip((column[0] for column in rows.description), row, strict=True))
            nested = {name: json.loads(line[name]) for name in ("stages", "thing") if name in line}
            yield {"record": kind, **line, **nested}


def _as_record(fact: Fact, id: str, time: float) -> Line:
    where = {"at": fact.value, "room": fact.room, "gone": fact.gone}
    detection = {"name": fact.name, **(where if fact.slot == LOCATION else {"state": fact.value})}
    detection |= {"by": fact.actor, "confidence": fact.confidence}
    line = {"id": id, "time": moment(time, fact.zone).isoformat(), "speaker": fact.speaker}
    return line | {"detections": [detection]}
