"""The memory as JSON: records that `add` takes again, or the whole graph."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from agentos_core.recall import Record
from agentos_memory.graph.facts import LOCATION, STATE, Fact, moment
from agentos_memory.graph.nodes import Graph, node_of
from agentos_memory.graph.schema import FORMAT
from agentos_memory.graph.timelines import Timelines

Line = dict[str, Any]
_NESTED = {"traces": ("stages", "occasion"), "beliefs": ("thing",), "cases": ("content",)}
_NESTED |= {"assets": ("record",), "stacks": ("assets",)}


def records(graph: Graph, pictures: Path | None) -> Iterator[Line]:
    """With a folder for `pictures`, they are written there, and named relative to its parent."""
    given: Counter[tuple[str, str, str]] = Counter()
    for line in chain(_evidence(graph, pictures), _merged_frames(graph)):
        # Two files may have used one id at one time, which one file may not.
        given[mark := (line["id"], line.get("session", ""), line["time"])] += 1
        yield line if given[mark] == 1 else line | {"id": f"{line['id'][:190]}~{given[mark]}"}


def _evidence(graph: Graph, pictures: Path | None) -> Iterator[Line]:
    store = graph.store
    own = "SELECT * FROM nodes WHERE type = 'evidence' AND kind != 'shared'"
    for node in map(node_of, store.run(own)):
        record = {name: value for name, value in node.info.items() if name in Record.model_fields}
        record |= {} if node.info.get("bare") else {"text": node.label}
        record |= {"confidence": node.confidence} if node.confidence < 1 else {}
        if pictures and (jpeg := store.one("SELECT jpeg FROM images WHERE node = ?", node.id)):
            pictures.mkdir(0o700, exist_ok=True)
            (pictures / f"{node.id}.jpg").write_bytes(jpeg)
            record["image"] = f"{pictures.name}/{node.id}.jpg"
        yield record


def _merged_frames(graph: Graph) -> Iterator[Line]:
    """What is known only as facts, with the ids of the records that showed them."""
    timelines, frames = Timelines(graph), defaultdict(list)
    for fact in timelines.where("slot IN (?, ?)", LOCATION, STATE):
        shown = timelines.showings(fact)
        kept = graph.get({each.evidence for each in shown if each.evidence})
        for time, id, _ in (each for each in shown if each.evidence not in kept):
            frames[time, id, fact.zone, fact.speaker].append(_detection(fact, time))
    for (time, id, zone, speaker), detections in sorted(frames.items(), key=lambda each: each[0]):
        when = moment(time, zone).isoformat()
        yield {"id": id, "time": when, "speaker": speaker, "detections": detections}


def whole(graph: Graph) -> Iterator[Line]:
    store = graph.store
    yield {"is": "format", "version": FORMAT}
    query = "SELECT nodes.*, until, rebuilt FROM nodes LEFT JOIN facts ON node = id"
    for *row, until, rebuilt in store.run(query):
        of_a_fact = {name: v for name, v in (("until", until), ("rebuilt", bool(rebuilt))) if v}
        yield {"is": "node", **vars(node_of(row)), **of_a_fact}
    for table in ("edges", "showings", "traces", "beliefs", "hearsay", "cases", "assets", "stacks"):
        rows = store.run(f"SELECT * FROM {table}")
        for row in rows:
            line = dict(zip((column[0] for column in rows.description), row, strict=True))
            as_json = _NESTED.get(table, ())
            nested = {name: json.loads(line[name] or "null") for name in as_json}
            yield {"is": table.removesuffix("s"), **line, **nested}


def _detection(fact: Fact, time: float) -> Line:
    where = {"at": fact.value, "room": fact.room, "gone": fact.gone}
    detection = {"name": fact.name, **(where if fact.slot == LOCATION else {"state": fact.value})}
    return detection | {"by": fact.actor * (time == fact.since), "confidence": fact.confidence}
