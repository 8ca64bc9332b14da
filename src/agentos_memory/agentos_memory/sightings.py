"""Putting what the robot sees into the graph: each change, and once a minute the rest."""

import time
from collections.abc import Iterable

from agentos_core.goal import ROBOT
from agentos_core.recall import Detection
from agentos_core.scene import Scene
from agentos_core.thing import NEVER, Thing
from agentos_memory.graph.nodes import Graph, Stamp

CONFIRM_EVERY_S = 60.0


class Sightings:
    def __init__(self, scene: Scene) -> None:
        self._believed = dict(scene.things)
        self._written: dict[str, tuple[Detection, float, float]] = {}

    def expect(self, scene: Scene) -> None:
        """Before a look: a thing that it shows to be missing is missing from here."""
        self._believed |= {thing.name: thing for thing in scene.belief.things if thing.position}

    def news(self, scene: Scene) -> list[Detection]:
        """What is worth writing. It stays so until it is marked as `written`."""
        found, due = [], time.monotonic() - CONFIRM_EVERY_S
        self.expect(scene)
        for thing in scene.belief.things:
            last, seen_at, written_at = self._written.get(thing.name, (None, NEVER, 0.0))
            if thing.seen_at == NEVER or thing.name not in self._believed:
                continue
            # The clock stands still with the robot, so the latest sighting may be of this moment.
            if thing.seen_at > seen_at or thing.seen_at == scene.belief.time:
                seen = _detection(self._believed[thing.name], scene, gone=not thing.position)
                if seen != last or (written_at < due and thing.position):
                    found.append(seen)
        # Whoever holds a thing must be known before it.
        return sorted(found, key=lambda seen: seen.kind == "item")

    def written(self, detections: Iterable[Detection], scene: Scene) -> None:
        now = time.monotonic()
        self._written |= {d.name: (d, scene.things[d.name].seen_at, now) for d in detections}


def introduce(scene: Scene, graph: Graph) -> None:
    """The scene's names, so that "the cup" and "the mug" are one. A person comes when met."""
    stamp = Stamp(time.time(), 1.0, None)
    graph.entity(ROBOT, "person", stamp)
    names = [name for name in scene.names if name.kind != "person"]
    nodes = [graph.entity(name.name, name.kind, stamp) or 0 for name in names]
    shared = [alias for name in names for alias in name.aliases]
    for name, node in zip(names, nodes, strict=True):
        for alias in name.aliases:
            if shared.count(alias) == 1:
                graph.also_called(node, alias, stamp)


def _detection(thing: Thing, scene: Scene, *, gone: bool) -> Detection:
    room = scene.site.room_at(thing.centre.xy, thing.floor)
    point = "" if room else f"point ({round(thing.centre.x)}, {round(thing.centre.y)})"
    # A locked door looks like any shut one, so a look does not confirm the lock.
    unconfirmed = gone or (thing.state == "locked" and not thing.felt)
    state = "" if unconfirmed else thing.state or thing.status
    return Detection(
        name=thing.name,
        kind=thing.kind,
        at=thing.at or point,
        room=room.called if room and thing.at != ROBOT else "",
        state=state,
        gone=gone,
    )
