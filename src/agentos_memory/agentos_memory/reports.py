"""A thing as someone else says it is, where that may be believed."""

from contextlib import suppress
from dataclasses import replace

from agentos_core.conditions import unmet
from agentos_core.errors import InputError
from agentos_core.fleet import Knowledge
from agentos_core.geometry import Vector
from agentos_core.goal import ROBOT, at
from agentos_core.layout import placed
from agentos_core.scene import Scene
from agentos_core.thing import DoorState, Thing
from agentos_memory.graph.beliefs import frame_of
from agentos_memory.graph.facts import LOCATION, STATE, Fact
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.timelines import Timelines

OWN_SOURCE = "sensors"
_CLEARANCE = 1.0  # a body that starts higher than this is above any robot
_LOCKS: dict[str, DoorState] = {"locked": "locked", "unlocked": "closed", "open": "closed"}


def lost(thing: Thing) -> Thing:
    return replace(thing, position=None, at="")


def as_told(thing: Thing, fact: Fact, places: list[str], scene: Scene) -> Thing | None:
    """A person's words move items and people, and lock or unlock doors. They clear no way."""
    if fact.slot == STATE and thing.state in ("closed", "locked"):
        state = _LOCKS.get(fact.value, thing.state)
        return replace(thing, state=state) if state != thing.state else None
    if fact.slot != LOCATION or fact.gone or _in_view(thing, scene) or thing.at == ROBOT:
        return None
    place = next(filter(None, places), None)
    if place and thing.kind in ("item", "person") and unmet(at(thing.name, place), scene):
        with suppress(InputError):  # it cannot be there
            return placed(scene.without(thing), lost(thing), place)
    return None


def as_reported(known: Knowledge, scene: Scene, graph: Graph) -> Thing | None:
    """None unless it fits this map, and this robot has not seen the thing itself since."""
    body, site = known.body, scene.site
    floor = body and next((name for name in site.floors if frame_of(site, name) == body.map), "")
    # Furniture would bar the way for months, so it is only there to be asked about.
    if not body or not floor or body.gone or body.name == ROBOT or body.kind == "surface":
        return None
    own = scene.things.get(body.name)
    if scene.kinds.get(body.name, body.kind) != body.kind:
        return None
    if body.kind == "door":
        seen_since = last_seen(graph, body.name, STATE) >= known.time
        # Only a door that was tried, or stood open, is known not to be locked.
        settled = own and seen_since and (own.felt or own.state == "open")
        return (
            replace(own, state="locked") if own and own.state != "locked" and not settled else None
        )
    if (
        last_seen(graph, body.name, LOCATION) >= known.time
        or body.position[2] > body.size[2] / 2 + _CLEARANCE
    ):
        return None
    position = Vector(*body.position)
    if not site.floors[floor].grid.contains(position.xy) or (own and _in_view(own, scene)):
        return None
    thing = own or Thing(
        body.name, body.kind, Vector(*body.size), mass=body.mass, guessed=body.guessed
    )
    thing = thing if body.guessed else replace(thing, mass=body.mass, guessed=False)
    return replace(thing, position=position, yaw=body.yaw, floor=floor)


def last_seen(graph: Graph, name: str, slot: str) -> float:
    """When the robot's own sensors last showed it, or its absence; 0 if they never did."""
    condition = "subject = ? AND slot = ? AND source IN (SELECT id FROM nodes WHERE key = ?) "
    condition += "ORDER BY since DESC LIMIT 1"
    own = Timelines(graph).where(condition, graph.named(name), slot, f"source 0 {OWN_SOURCE}")
    return max((fact.until for fact in own), default=0.0)


def _in_view(thing: Thing, scene: Scene) -> bool:
    return thing.position is not None and thing.seen_at == scene.belief.time
