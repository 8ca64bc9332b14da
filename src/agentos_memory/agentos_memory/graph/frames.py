"""The evidence that is a camera's picture, found by what it shows."""

from collections.abc import Mapping
from typing import Any

from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.graph.stems import terms

LEAST_CONFIDENCE = 0.3
KINDS = ("image", "keyframe")
_MOST_READ = 200


def is_frame(node: Node) -> bool:
    """A picture that someone sent in a conversation is not one."""
    return node.kind in KINDS and "image" in node.info and "speaker" not in node.info


def detected(info: Mapping[str, Any]) -> list[str]:
    """The names of what a detector found in a record's picture."""
    return [
        seen["name"]
        for seen in info.get("detections", ())
        if seen.get("confidence", 1) >= LEAST_CONFIDENCE and not seen.get("gone")
    ]


def mentioning(graph: Graph, name: str, start: float, end: float) -> list[Node]:
    """The latest frames from `start` up to `end` whose caption or detections have the name."""
    condition = "time >= ? AND time < ? ORDER BY time DESC LIMIT ?"
    return list(filter(is_frame, _having(graph, name, condition, start, end, _MOST_READ)))


def shown_with_people(graph: Graph, name: str) -> bool:
    """Whether a frame has both that thing and a person, however doubtful."""
    return bool(_having(graph, name, "instr(info, ?) LIMIT 1", '"kind":"person"'))


def _having(graph: Graph, name: str, condition: str, *arguments: object) -> list[Node]:
    """A caption does not number things, so "crate 2" is any crate."""
    query = " ".join(f'"{stem}"' for stem in terms(name) if not stem.isdecimal())
    matching = "id IN (SELECT rowid FROM words WHERE words MATCH ?) AND kind IN (?, ?)"
    return graph.where(f"{matching} AND {condition}", query, *KINDS, *arguments) if query else []
