"""The graph's part of the privacy gate: what ties a thing or a place to a person."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from agentos_core.fleet import NEVER_SHARE
from agentos_core.goal import ROBOT
from agentos_core.scene import Room, Scene
from agentos_core.thing import Thing
from agentos_memory.english.words import singular
from agentos_memory.graph import places
from agentos_memory.graph.cards import text_of
from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.graph.stems import terms, words
from agentos_memory.graph.timelines import Timelines
from agentos_memory.recall.cues import named_in
from agentos_models.privacy import Judgement, shared_gate

_JUDGEMENTS_KEPT = 50_000
_LONGEST_NAME = 5
_MARKED = "It is of a place or a thing that is marked never to be shared."
_PERSONAL = "It is about a person, or about something that may be theirs."


class Links:
    """For one transaction. Each `of_` method gives the reason to keep something private, or ""."""

    def __init__(self, graph: Graph, scene: Scene, owned: Collection[str]) -> None:
        """`scene` has each thing where it was last known; `owned` are the stems of belongings."""
        self._graph, self._scene, self._owned = graph, scene, owned
        self._of_entity: dict[int, str] = {}

    def judge(self, text: str) -> Judgement:
        return _judged(text, self._people)

    def of_thing(self, thing: Thing) -> str:
        return _MARKED if self._is_marked(thing) else self.of_text(thing.name)

    def of_text(self, text: str) -> str:
        if self._names_what_is_marked(text):
            return _MARKED
        if not terms(text).keys().isdisjoint(self._owned):
            return "Such a thing is known to be somebody's."
        graph = self._graph
        nodes = graph.get({node for _, node, _ in named_in(text, graph)})
        for alias in [node for node in nodes.values() if node.kind == "alias"]:
            nodes |= graph.get(graph.heads(alias.id, "same_as"))
        for node in nodes.values():
            if node.id not in self._of_entity:
                self._of_entity[node.id] = next(self._ties(node), "")
        return next(filter(None, map(self._of_entity.get, nodes)), "")

    def of_detections(self, evidence: Node) -> str:
        for seen in evidence.info.get("detections", ()):
            names = [seen[field] for field in ("name", "at", "room") if field in seen]
            if seen.get("kind") == "person" or "by" in seen or set(names) & set(self._people):
                return _PERSONAL
            if reason := self.of_text(", ".join(names)):
                return reason
        return ""

    def of_session(self, evidence: Node) -> str:
        spoken = (
            "SELECT 1 FROM edges AS own JOIN edges AS other USING (tail, type) "
            "JOIN nodes ON id = other.head WHERE own.head = ? AND own.type = 'contains' "
            "AND (kind = 'dialogue' OR json_extract(info, '$.speaker') IS NOT NULL)"
        )
        is_in_talk = "session" in evidence.info and self._graph.store.one(spoken, evidence.id)
        return "It is part of a conversation." if is_in_talk else ""

    @cached_property
    def _people(self) -> tuple[str, ...]:
        query = "SELECT label FROM nodes WHERE key > 'person ' AND key < 'person!'"
        names = [name for name in self._scene.names if name.kind == "person"]
        known = [form for name in names for form in (name.name, *name.aliases)]
        return tuple(sorted({*known, *self._graph.store.column(query)} - {ROBOT}))

    @cached_property
    def _marked_names(self) -> list[str]:
        things = filter(self._is_marked, self._scene.belief.things)
        marked: list[Room | Thing] = [*self._marked_rooms, *things]
        given = [
            naming.name
            for naming in places.ever_given(self._graph.store)
            if any(room.contains(naming.point, naming.floor) for room in self._marked_rooms)
        ]
        return [form for each in marked for form in (each.name, *each.aliases)] + given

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
        holder = self._scene.things.get(thing.at, thing)
        return NEVER_SHARE in (*thing.tags, *holder.tags) or any(touched)

    def _names_what_is_marked(self, text: str) -> bool:
        return names_any(text, self._marked_names)

    def _ties(self, node: Node) -> Iterator[str]:
        if node.label == ROBOT or node.kind == "alias":
            return
        if node.kind in ("person", "item"):
            yield _PERSONAL
        for fact in Timelines(self._graph).where("subject = ?", node.id):
            holder = fact.value if fact.preposition == "with" else ""
            if {fact.speaker, fact.actor, holder} - {"", ROBOT}:
                yield "A person has moved it, held it or spoken of it."
            if self._names_what_is_marked(f"{fact.value}, {fact.room}"):
                yield _MARKED
        # Any pipe may be "the pipe", and people pass every door. "The blue van" is a certain one.
        is_certain = node.type == "entity" and not node.kind and len(terms(node.label)) > 1
        if (is_certain or node.kind == "obstacle") and any(self._private_mentions(node)):
            yield "A private memory mentions it."

    def _private_mentions(self, thing: Node) -> Iterator[bool]:
        graph = self._graph
        matching = "id IN (SELECT rowid FROM words WHERE words MATCH ?) AND kind != 'shared' "
        matching += "AND json_extract(info, '$.bare') IS NULL"
        for name in (thing, *graph.get(graph.tails("same_as", thing.id)).values()):
            stems = terms(name.label).keys()
            query = " ".join(f'"{stem}"' for stem in stems)
            for node in graph.where(matching, query) if query else ():
                if node.kind == "task" and node.label.startswith('"'):
                    # An order to move a crate ties it to nobody, unless the order names them.
                    order = node.label[1:].rpartition('": ')[0]
                    yield stems <= terms(order).keys() and self._names_someone(order)
                else:
                    yield "speaker" in node.info or not self.judge(text_of(node)).share

    def _names_someone(self, order: str) -> bool:
        is_known = not set(words(" ".join(self._people))).isdisjoint(words(order))
        return is_known or bool(shared_gate().personal_words(order))


def names_any(text: str, names: Collection[str]) -> bool:
    """ "The storeroom", "the store-room" and "the room of the store" all name store_room."""
    said, stems = words(text), terms(text).keys()
    joined = {
        singular("".join(said[first : first + count]))
        for first in range(len(said) if names else 0)
        for count in range(1, _LONGEST_NAME + 1)
    }
    return any(
        singular("".join(words(name))) in joined or (terms(name) and terms(name).keys() <= stems)
        for name in names
    )


@lru_cache(_JUDGEMENTS_KEPT)
def _judged(text: str, people: tuple[str, ...]) -> Judgement:
    return shared_gate().judge(text, people)
