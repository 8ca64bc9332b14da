"""The privacy gate on a memory: what may be shared, rebuilt from allowed fields, and why."""

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial

from agentos_cloud_sync.links import Links
from agentos_core.fleet import Body, Knowledge, Topic
from agentos_core.geometry import Vector
from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_memory.graph import beliefs, frames
from agentos_memory.graph.facts import LOCATION, STATE
from agentos_memory.graph.hearsay import Hearsay
from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.reports import last_seen

_DAY_S = 86400
LIFETIMES_S: dict[Topic, int] = {
    "roadblock": _DAY_S,
    "damage": 30 * _DAY_S,
    "experience": 30 * _DAY_S,
    "landmark": 90 * _DAY_S,
    "map": 90 * _DAY_S,
}
TIME_STEP_S = 600  # exact times would tell of people's comings and goings
MOST_NOTES = 5000
_PREDICATES = {
    "obstacle": ("blocks the way", "no longer blocks the way"),
    "door": ("is locked", "is no longer locked"),
    "surface": ("stands", "no longer stands"),
}
_BY_KIND = {
    "dialogue": "Dialogue is never shared.",
    "task": "A task says who wanted what.",
    "image": "Pictures and their captions are never shared.",
    "keyframe": "Pictures and their captions are never shared.",
}


@dataclass(frozen=True)
class Decision:
    """`about` is a thing's name or a record's id. Only the `knowledge`, if any, ever leaves."""

    key: str
    about: str
    reason: str
    knowledge: Knowledge | None = None


class Selection:
    """Use it within one transaction. What it does not decide on is private too."""

    def __init__(
        self, graph: Graph, as_written: Scene, owned: Collection[str], *, simulated: bool
    ) -> None:
        self._graph, self._as_written, self._simulated = graph, as_written, simulated
        self._seen = [kept.thing for kept in beliefs.load(graph.store, as_written) if not kept.told]
        self._links = Links(
            graph, as_written.with_things(*(t for t in self._seen if t.position)), owned
        )
        heard = Hearsay(graph).bodies()
        self._heard = {each.body.name: each for each in heard if each.body and not each.body.gone}

    def decisions(self) -> Iterator[Decision]:
        for thing in self._seen:
            yield _or_private(f"thing {thing.name}", thing.name, partial(self._thing, thing))
        oldest = time.time() - max(LIFETIMES_S.values())
        condition = "type = 'evidence' AND kind IN ('observation', 'experience') AND time > ? "
        condition += "AND NOT instr(info, '\"bare\":true') ORDER BY id DESC LIMIT ?"
        notes = self._graph.where(condition, oldest, MOST_NOTES)
        # The same words are one piece of knowledge, as fresh as their latest record.
        latest = {f"note {_place(n)} {n.label}".casefold(): n for n in sorted(notes, key=_time)}
        for key, node in latest.items():
            yield _or_private(key, node.info["id"], partial(self._note, node))

    def never_shared(self) -> dict[str, int]:
        """For each reason, how many records are private by their kind alone."""
        counts: dict[str, int] = {}
        query = "SELECT kind, count(*) FROM nodes WHERE type = 'evidence' GROUP BY kind"
        for kind, count in self._graph.store.run(query):
            if reason := _BY_KIND.get(kind):
                counts[reason] = counts.get(reason, 0) + count
        return counts

    def _thing(self, thing: Thing) -> tuple[str, Knowledge | None]:
        if thing.kind not in ("obstacle", "door", "surface"):
            return "It is a person, or something that may be theirs.", None
        is_door = thing.kind == "door"
        blocks = thing.state == "locked" and thing.felt if is_door else thing.position is not None
        # That a way is clear is news only to a fleet that takes it to be blocked.
        heard = self._heard.get(thing.name)
        if not blocks and not (heard and (not is_door or thing.felt or thing.state == "open")):
            return "It is no roadblock.", None
        if heard and heard.body and not thing.position:
            thing = replace(thing, position=Vector(*heard.body.position))
        if reason := self._links.of_thing(thing):
            return reason, None
        if frames.shown_with_people(self._graph, thing.name):
            return "It was seen in a picture with people.", None
        room = self._as_written.site.room_at(thing.centre.xy, thing.floor)
        place = room.name if room and not is_door else ""
        there, gone = _PREDICATES[thing.kind]
        text = f"{thing.name} {there if blocks else gone}" + (f" in {place}" if place else "")
        if not (judgement := self._links.judge(text)).share:
            return judgement.reason, None
        body = {
            "name": thing.name,
            "kind": thing.kind,
            "map": beliefs.frame_of(self._as_written.site, thing.floor),
            "position": [round(number, 2) for number in thing.centre],
            "size": [max(round(number, 2), 0.01) for number in thing.size],
            "yaw": round(thing.yaw, 2),
            "mass": thing.mass,
            "guessed": thing.guessed,
            "gone": not blocks,
        }
        topic: Topic = "landmark" if thing.kind == "surface" else "roadblock"
        seen = last_seen(self._graph, thing.name, STATE if is_door else LOCATION)
        reason = f"The robot saw this {topic} itself, and nothing ties it to a person."
        return self._dated(reason, topic, text, place, seen, Body.model_validate(body))

    def _note(self, node: Node) -> tuple[str, Knowledge | None]:
        if node.info.keys() & {"speaker", "image", "caption", "video"}:
            return "It has a speaker or a picture.", None
        text, place = node.label, _place(node)
        with_place = f"{text.rstrip('. ')} in {place}" if place else text
        judgements = [self._links.judge(each) for each in dict.fromkeys([text, with_place])]
        if refusal := next((each for each in judgements if not each.share), None):
            return refusal.reason, None
        links = self._links
        reason = links.of_text(with_place) or links.of_detections(node) or links.of_session(node)
        if reason or not (topic := judgements[0].topic):
            return reason, None
        topic = "experience" if node.kind == "experience" else topic
        shown = "SELECT max(until) FROM facts JOIN edges ON tail = node WHERE head = ? AND type = ?"
        seen = max(node.time, self._graph.store.one(shown, node.id, "derived_from") or 0)
        if self._is_superseded(node):
            return "It has changed since.", None
        return self._dated(judgements[0].reason, topic, text, place, seen, None)

    def _is_superseded(self, evidence: Node) -> bool:
        graph = self._graph
        return any(graph.tails("supersedes", f) for f in graph.tails("derived_from", evidence.id))

    def _dated(
        self, reason: str, topic: Topic, text: str, place: str, seen: float, body: Body | None
    ) -> tuple[str, Knowledge | None]:
        if seen > time.time() + TIME_STEP_S:
            return "Its time has not come yet.", None
        since = int(seen) // TIME_STEP_S * TIME_STEP_S
        if (expires := since + LIFETIMES_S[topic]) <= time.time():
            return "It is too old.", None
        return reason, Knowledge(
            topic=topic,
            text=text,
            place=place,
            time=since,
            expires=expires,
            simulated=self._simulated,
            body=body,
        )


def _or_private(
    key: str, about: str, decide: Callable[[], tuple[str, Knowledge | None]]
) -> Decision:
    try:
        return Decision(key, about, *decide())
    except ValueError:  # it does not fit the allowed fields
        return Decision(key, about, "The check failed.")


def _place(node: Node) -> str:
    return str(node.info.get("place", ""))


def _time(node: Node) -> float:
    return node.time
