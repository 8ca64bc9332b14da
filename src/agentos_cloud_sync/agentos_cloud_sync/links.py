"""The graph's part of the privacy gate: what ties a thing or a place to a person."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from agentos_core.fleet import NEVER_SHARE
from agentos_core.goal import ROBOT
from agentos_core.scene import Room, Scene
from agentos_core.thing import Thing
from agentos_memory.graph.cards import text_of
from agentos_memory.graph.nodes import Graph, Node, name_keys
from agentos_memory.graph.stems import terms
from agentos_memory.graph.timelines import Timelines
from agentos_memory.recall.cues import named_in
from agentos_models.privacy import Judgement, shared_gate

_JUDGEMENTS_KEPT = 50_000
_OWNING = re.compile(
    r"\b(?:my|our|his|hers?|theirs?|mine|belong\w*|own\w*|lives?|lent|borrowed)\b|\w['\u2019]s\b",
    re.IGNORECASE,
)
_OF_THE_BUILDING = frozenset(
    terms("lift elevator escalator floor wall ceiling stairs ramp road path door gate window light")
)
_MARKED = "It is of a place or a thing that is marked never to be shared."


class Links:
    """For one transaction. Each method gives the reason to keep something private, or ""."""

    def __init__(self, graph: Graph, scene: Scene) -> None:
        """`scene` has each thing where it was last known."""
        self._graph, self._scene = graph, scene
        self._of_entity: dict[int, str] = {}

    def judge(self, text: str) -> Judgement:
        return _judged(text, self._people)

    def of_thing(self, thing: Thing) -> str:
        if self._is_marked(thing):
            return _MARKED
        return self._of(self._graph.named(thing.name), thing.name, thing.aliases)

    def of_text(self, text: str) -> str:
        said = terms(text).keys()
        if any(name <= said for name in self._marked_names):
            return _MARKED
        graph = self._graph
        nodes = graph.get({node for _, node, _ in named_in(text, graph)})
        for alias in [node for node in nodes.values() if node.kind == "alias"]:
            nodes |= graph.get(graph.heads(alias.id, "same_as"))
        # People pass through every room, so a place is not made private by them.
        things = (n for n in nodes.values() if n.type == "entity" and n.kind != "alias")
        return next(filter(None, (self._of(node.id, node.label) for node in things)), "")

    def of_session(self, evidence: Node) -> str:
        spoken = (
            "SELECT 1 FROM edges AS own JOIN edges AS other USING (tail, type) JOIN nodes "
            "ON id = other.head WHERE own.head = ? AND own.type = 'contains' AND kind = 'dialogue'"
        )
        is_in_talk = "session" in evidence.info and self._graph.store.one(spoken, evidence.id)
        return "It is part of a conversation." if is_in_talk else ""

    @cached_property
    def _people(self) -> tuple[str, ...]:
        query = "SELECT label FROM nodes WHERE key > 'person ' AND key < 'person!'"
        names = [n for n in self._scene.names if n.kind == "person"]
        known = [form for name in names for form in (name.name, *name.aliases)]
        return tuple(sorted({*known, *self._graph.store.column(query)} - {ROBOT}))

    @cached_property
    def _marked_names(self) -> list[set[str]]:
        scene = self._scene
        things = filter(self._is_marked, scene.belief.things)
        marked: list[Room | Thing] = [*self._marked_rooms, *things]
        forms = (form for each in marked for form in (each.name, *each.aliases))
        return [set(stems) for form in forms if (stems := terms(form))]

    @cached_property
    def _marked_rooms(self) -> list[Room]:
        rooms = list(self._scene.site.rooms.values())
        marked = [room for room in rooms if NEVER_SHARE in room.tags]
        return [
            room
            for room in rooms
            if any(m.floor == room.floor and m.polygon.covers(room.polygon) for m in marked)
        ]

    def _is_marked(self, thing: Thing) -> bool:
        touched = (
            thing.is_on(room.floor) and room.polygon.intersects(thing.footprint)
            for room in self._marked_rooms
        )
        return NEVER_SHARE in thing.tags or any(touched)

    def _of(self, entity: int | None, name: str, aliases: tuple[str, ...] = ()) -> str:
        if name == ROBOT:
            return ""
        if not entity or entity not in self._of_entity:
            self._of_entity[entity or 0] = next(self._ties(entity or 0, name, aliases), "")
        return self._of_entity[entity or 0]

    def _ties(self, entity: int, name: str, aliases: tuple[str, ...]) -> Iterator[str]:
        graph = self._graph
        for node in graph.get([entity]).values():
            if node.kind in ("person", "item"):
                yield "It is about a person, or about something that may be theirs."
        for fact in Timelines(graph).where("subject = ?", entity):
            others = {fact.speaker, fact.actor, fact.value * (fact.preposition == "with")}
            if others - {"", ROBOT}:
                yield "A person has moved it, held it or spoken of it."
        known_as = [node.label for node in graph.get(graph.tails("same_as", entity)).values()]
        for form in {name_keys(each)[1]: each for each in (name, *aliases, *known_as)}.values():
            stems = terms(form)
            matching = "id IN (SELECT rowid FROM words WHERE words MATCH ?) AND NOT instr(info, ?)"
            query = " ".join(f'"{stem}"' for stem in stems)
            for node in graph.where(matching, query, '"bare":true') if query else ():
                if self._is_personal(node, stems):
                    yield "A private memory mentions it."

    def _is_personal(self, node: Node, stems: dict[str, str]) -> bool:
        if node.kind in ("shared", "experience"):
            return False
        if node.kind == "task" and node.label.startswith('"'):
            # An order to move a crate does not make it anybody's, unless it says so.
            order = node.label.rpartition('": ')[0]
            names = _OWNING.search(order) or terms(order).keys() & terms(" ".join(self._people))
            return stems.keys() <= terms(order).keys() and bool(names)
        # Anyone may speak of the lift. It takes more to make a part of the building theirs.
        text = text_of(node)
        if not _OF_THE_BUILDING.isdisjoint(list(stems)[-1:]) and not _OWNING.search(text):
            return False
        return "speaker" in node.info or not self.judge(text).share


@lru_cache(_JUDGEMENTS_KEPT)
def _judged(text: str, people: tuple[str, ...]) -> Judgement:
    return shared_gate().judge(text, people)
