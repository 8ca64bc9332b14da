"""A picture of an evidence subgraph: columns of nodes, from where it came to what it is about."""

import io
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from agentos_core.recall import Evidence
from agentos_memory.graph.facts import moment
from agentos_memory.graph.nodes import EACH, Edge, Graph, Node, as_json

MOST_DRAWN = 12
_FACTS_OF_A_RECORD = 4
_COLUMNS = (("source", "session"), ("evidence",), ("event",), ("entity", "place"))
_WIDTHS, _CHARS = (170, 400, 260, 170), (20, 52, 32, 20)
_FILLS = {
    "source": "#e9ecef",
    "session": "#e9ecef",
    "evidence": "#fff3bf",
    "event": "#d0ebff",
    "entity": "#d3f9d8",
    "place": "#f3d9fa",
}
_EDGES = {
    "follows": "#868e96",
    "supersedes": "#e03131",
    "contains": "#adb5bd",
    "takes_part": "#2f9e44",
    "located_at": "#9c36b5",
    "acted": "#f08c00",
    "derived_from": "#1971c2",
}
_ACROSS = ("takes_part", "located_at")
_MARGIN, _GAP, _SPACE, _LINE, _PAD, _THUMBNAIL = 30, 100, 16, 18, 8, (160, 110)
_SMOOTHING = 2


@dataclass
class _Box:
    node: Node
    column: int
    lines: list[str]
    picture: Image.Image | None
    top: float = 0.0

    @property
    def left(self) -> int:
        return _MARGIN + sum(_WIDTHS[: self.column]) + _GAP * self.column

    @property
    def right(self) -> int:
        return self.left + _WIDTHS[self.column]

    @property
    def height(self) -> int:
        return 2 * _PAD + _LINE * len(self.lines) + (self.picture.height + 4 if self.picture else 0)

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


def draw(graph: Graph, title: str, evidence: Sequence[Evidence], about: set[int]) -> Image.Image:
    """Of a record's many facts, those `about` these entities are drawn first."""
    ranks = {each.node: number for number, each in enumerate(evidence[:MOST_DRAWN], 1)}
    nodes, edges = _subgraph(graph, list(ranks), about)
    boxes = {node.id: _box(graph, node, ranks.get(node.id)) for node in nodes}
    heading = [part for line in title.splitlines() for part in textwrap.wrap(line, 140)][:8]
    top = _MARGIN + 22 * len(heading) + _SPACE
    bottom = _arrange(list(boxes.values()), edges, top)
    size = (2 * _MARGIN + sum(_WIDTHS) + 3 * _GAP + 20, round(bottom) + 2 * _MARGIN)
    page = _lines(size, boxes, edges)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(14)
    pen.text((_MARGIN, _MARGIN), "\n".join(heading), "black", ImageFont.load_default(17))
    for box in boxes.values():
        corners = (box.left, box.top, box.right, box.top + box.height)
        pen.rounded_rectangle(corners, 6, _FILLS[box.node.type], "#495057")
        for number, line in enumerate(box.lines):
            at = (box.left + _PAD, box.top + _PAD + number * _LINE)
            pen.text(at, line, "black" if number else "#5c6770", font)
        if box.picture:
            page.paste(
                box.picture, (box.left + _PAD, round(corners[3]) - _PAD - box.picture.height)
            )
    x, y = _MARGIN, size[1] - _MARGIN
    for type in dict.fromkeys(edge.type for edge in edges):
        pen.line((x, y + 9, x + 24, y + 9), _EDGES[type], 3)
        pen.text((x + 30, y), type.replace("_", " "), "black", font)
        x += 140
    return page


def _subgraph(graph: Graph, ranked: list[int], about: set[int]) -> tuple[list[Node], list[Edge]]:
    chosen = dict.fromkeys(ranked)
    for node in ranked:
        facts = graph.tails("derived_from", node)
        wanted = [fact for fact in facts if about.intersection(_around(graph, fact))]
        chosen |= dict.fromkeys((wanted or facts)[:_FACTS_OF_A_RECORD])
    for node in list(chosen):
        chosen |= dict.fromkeys(_around(graph, node))
    found = graph.get(chosen)
    sessions = [node for node in found.values() if node.type == "session"]
    found |= graph.get({node.source for node in sessions if node.source and not node.label})
    query = f"SELECT tail, type, head FROM edges WHERE tail IN {EACH} AND +head IN {EACH}"
    edges = [Edge(*row) for row in graph.store.run(query, [as_json(list(found))] * 2)]
    # A session without a name is told by its source.
    unnamed = {node.id: node.source or 0 for node in sessions if not node.label}
    edges = [edge._replace(tail=unnamed.get(edge.tail, edge.tail)) for edge in edges]
    nodes = [found[id] for id in {**chosen, **found} if id in found and id not in unnamed]
    # A line from a record to its speaker or place would pass behind its facts.
    with_facts = {edge.head for edge in edges if edge.type == "derived_from"}
    edges = [edge for edge in edges if edge.type in _EDGES and edge.tail in found]
    edges = [e for e in edges if e.type not in _ACROSS or with_facts.isdisjoint((e.tail, e.head))]
    joined = {end for edge in edges for end in (edge.tail, edge.head)}
    return [node for node in nodes if node.id in joined or node.id in ranked], edges


def _around(graph: Graph, node: int) -> list[int]:
    who = graph.tails("takes_part", node) + graph.tails("acted", node)
    return who + graph.heads(node, "located_at") + graph.tails("contains", node)


def _box(graph: Graph, node: Node, rank: int | None) -> _Box:
    column, info = next(i for i, types in enumerate(_COLUMNS) if node.type in types), node.info
    head = node.kind or node.type
    if node.type == "evidence":
        head = f"{datetime.fromisoformat(info['time']):%d %b %Y %H:%M}  {info['id'][-26:]}"
    elif node.type == "event":
        since = f"{moment(node.time, info.get('zone', 0)):%d %b %Y %H:%M}"
        head = f"fact since {info.get('period', since)}"[: _CHARS[column] + 3]
    speaker = f"{info['speaker']}:" if node.type == "evidence" and "speaker" in info else ""
    text = " ".join(
        filter(None, [speaker, node.label, info.get("caption") and f"[{info['caption']}]"])
    )
    lines = textwrap.wrap(text, _CHARS[column], max_lines=5, placeholder=" ...")
    picture = None
    if jpeg := graph.store.one("SELECT jpeg FROM images WHERE node = ?", node.id):
        picture = Image.open(io.BytesIO(jpeg))
        picture.thumbnail(_THUMBNAIL)
    return _Box(node, column, [f"[{rank}]  {head}" if rank else head, *lines], picture)


def _arrange(boxes: list[_Box], edges: list[Edge], top: float) -> float:
    """Evidence stands in its order, and the rest as near as may be to what it is joined to."""
    placed: dict[int, float] = {}
    bottom = top
    for column in (1, 2, 3, 0):
        wishes = []
        for box in (box for box in boxes if box.column == column):
            ends = (end for edge in edges if box.node.id in edge[::2] for end in edge[::2])
            near = [placed[end] for end in ends if end in placed]
            wishes.append((float(np.mean(near)) - box.height / 2 if near else top, box))
        y = top
        for wish, box in sorted(wishes, key=lambda pair: pair[0]):
            box.top = max(y, wish)
            y = box.top + box.height + _SPACE
        placed |= {box.node.id: box.middle for _, box in wishes}
        bottom = max(bottom, y)
    return bottom


def _lines(size: tuple[int, int], boxes: dict[int, _Box], edges: list[Edge]) -> Image.Image:
    page = Image.new("RGB", (size[0] * _SMOOTHING, size[1] * _SMOOTHING), "white")
    pen, t = ImageDraw.Draw(page), np.linspace(0, 1, 30)[:, None]
    for edge in edges:
        a, b = boxes[edge.tail], boxes[edge.head]
        if a.column == b.column:
            x, y, bend = (a.right, b.right), (a.middle + 6, b.middle - 6), (40, 40)
        elif a.column < b.column:
            x, y, bend = (a.right, b.left), (a.middle, b.middle), (60, -60)
        else:
            x, y, bend = (a.left, b.right), (a.middle, b.middle), (-60, 60)
        p = np.array([(x[0], y[0]), (x[0] + bend[0], y[0]), (x[1] + bend[1], y[1]), (x[1], y[1])])
        curve = (1 - t) ** 3 * p[0] + 3 * t * (1 - t) * ((1 - t) * p[1] + t * p[2]) + t**3 * p[3]
        tip = p[3] + np.array([(0, 0), (9, 4), (9, -4)]) * (np.sign(bend[1]), 1)
        pen.line((curve * _SMOOTHING).ravel().tolist(), _EDGES[edge.type], 3)
        pen.polygon((tip * _SMOOTHING).ravel().tolist(), _EDGES[edge.type])
    return page.reduce(_SMOOTHING)
