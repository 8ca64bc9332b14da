"""What the graph itself says on whether two names can be of one thing."""

from itertools import product

from agentos_memory.english.words import key
from agentos_memory.graph.facts import LOCATION, Fact
from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.graph.timelines import Timelines

_SIGHTINGS_READ, _SURE = 100, 0.8
_SHOWN = "FROM facts JOIN showings ON fact = node WHERE NOT rebuilt AND subject = ?"
_SEEN_THERE = (
    "SELECT 1 FROM edges JOIN nodes ON id = tail WHERE head = ? AND edges.type = 'located_at' "
    "AND json_extract(info, '$.speaker') IS NULL LIMIT 1"
)
_SPOKE = "SELECT 1 FROM edges JOIN cards ON node = head WHERE tail = ? AND type = 'takes_part'"


def distinct(one: str, other: str, graph: Graph) -> str:
    """Why they cannot be, or nothing."""
    first, second, store = _node(one, graph), _node(other, graph), graph.store
    if key(one) == key(other) or (first and first == second):
        return "they are one name already"
    if not (first and second):
        return ""
    if _sort(first) != _sort(second):
        return f"it is a table of answers: it gives a {_sort(second)} for a {_sort(first)}"
    if first.source is None and second.source is None:
        return "the scene has both"
    own = {"place": _SEEN_THERE, "person": _SPOKE}.get(_sort(first))
    if own and store.one(own, first.id) and store.one(own, second.id):
        return "the robot has met both"
    both = f"SELECT record, time {_SHOWN} INTERSECT SELECT record, time {_SHOWN}"
    if store.one(both, first.id, second.id):
        return "one record shows both"
    ours, theirs = (_sightings(node, graph) for node in (first, second))
    if ours and theirs and {key(f.value) for f in ours}.isdisjoint(key(f.value) for f in theirs):
        return "the robot has seen both, and never in the same place"
    elsewhere = (
        key(stay.value) != key(other.value) and stay.since < other.since < stay.until
        for stays, others in ((ours, theirs), (theirs, ours))
        for stay, other in product(stays, others)
        if other.confidence >= _SURE
    )
    return "the robot has seen them in two places at once" if any(elsewhere) else ""


def _sightings(node: Node, graph: Graph) -> list[Fact]:
    facts = Timelines(graph).latest(node.id, LOCATION, _SIGHTINGS_READ)
    return [fact for fact in facts if not (fact.speaker or fact.gone)]


def standing(name: str, graph: Graph) -> tuple[bool, int]:
    """The scene's own name is the usual one, and then the one that is met most."""
    if not (node := _node(name, graph)):
        return False, 0
    met = graph.store.one(f"SELECT count(*) {_SHOWN}", node.id)
    met += graph.store.one("SELECT count(*) FROM edges WHERE head = ?", node.id)
    return node.source is None, 1 + met + len(graph.heads(node.id, "takes_part")) * (not met)


def _node(name: str, graph: Graph) -> Node | None:
    return next(iter(graph.get([graph.named(name) or 0]).values()), None)


def _sort(node: Node) -> str:
    return "person" if node.kind == "person" else "place" if node.type == "place" else "thing"
