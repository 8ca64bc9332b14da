"""Taking the word of a robot that hands a task over, for where things are."""

from collections.abc import Sequence
from dataclasses import replace

from agentos_core.goal import ROBOT
from agentos_core.scene import Scene
from agentos_core.thing import NEVER, Thing


def with_hearsay(scene: Scene, things: Sequence[Thing]) -> Scene:
    """What this robot has seen itself stands, and so does what its own scene says things are."""
    heard = [_heard(thing, scene) for thing in things if _is_news(thing, scene)]
    return without_unsupported(scene.with_things(*heard))


def without_unsupported(scene: Scene) -> Scene:
    """An item is lost with whatever held it."""
    unsupported = (thing for thing in scene.belief.things if not _supported(thing, scene))
    return scene.with_things(*(replace(thing, position=None, at="") for thing in unsupported))


def _is_news(thing: Thing, scene: Scene) -> bool:
    known = scene.things.get(thing.name)
    fits = {thing.floor, *thing.floors} <= scene.site.floors.keys() and thing.at != ROBOT
    unseen = not known or (known.seen_at == NEVER and known.at != ROBOT)
    return fits and unseen and scene.kinds.get(thing.name, thing.kind) == thing.kind


def _heard(thing: Thing, scene: Scene) -> Thing:
    known = scene.things.get(thing.name)
    if known is None:
        return replace(thing, seen_at=NEVER, key="", button="", felt=False)
    seen = [
        "position",
        "yaw",
        "floor",
        "at",
        "state",
        *(["status"] if thing.status else []),
        *([] if known.looks else ["looks"]),
        *(["mass", "friction"] if thing.felt else []),
    ]
    tags = tuple(dict.fromkeys((*known.tags, *thing.tags)))
    return replace(known, tags=tags, **{field: getattr(thing, field) for field in seen})


def _supported(thing: Thing, scene: Scene) -> bool:
    if thing.at in ("", ROBOT):
        return True
    holder = scene.things.get(thing.at)
    return bool(holder and holder.position and holder.kind in ("surface", "person"))
