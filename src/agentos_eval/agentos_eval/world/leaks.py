"""Whether what an agent is given tells it something that it is meant to find out."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime, timezone

from agentos_core.moments import read_moment
from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_eval.world.episode import Episode

_SAME_PLACE = 0.5


def leaks(
    episode: Episode,
    believed: Scene,
    true: Scene,
    subjects: Collection[str],
    questions: Collection[tuple[str, str]],
) -> Iterator[str]:
    """`subjects` are what the task is about. `questions` pair a fact to find out with its thing."""
    said = " ".join([episode.instruction, *(each.text for each in episode.interruptions)])
    given = " ".join([said, *(record.model_dump_json() for record in episode.memories)])
    for name in true.things:
        if name not in believed.things and _mentions(given, name):
            yield f"the words or the memories name {name}, which only the truth has"
    for thing in (true.things[name] for name in subjects if name in true.things):
        if thing.position and not _known(thing, believed):
            room = true.site.room_at(thing.centre.xy, thing.floor)
            for place in true.names:
                holds_it = place.name in (thing.at, room and room.name)
                if holds_it and _mentions(said, place.name, *place.aliases):
                    yield f"the words name {place.name}, where {thing.name} is hidden"
    for fact, name in questions:
        if name in believed.things and name in true.things:
            thing, status = true.things[name], believed.things[name].status
            if fact == "place" and _known(thing, believed):
                yield f"the scene gives away where {name} is"
            # A door cannot be left without a state, so a scene file may have it right.
            if fact == "state" and status and status == thing.status:
                yield f"the scene gives away that {name} is {status}"
    for record in episode.memories:
        if not record.time or read_moment(record.time) >= datetime.now(timezone.utc):
            yield f"the memory '{record.id}' needs a time in the past"


def _known(thing: Thing, believed: Scene) -> bool:
    belief = believed.things.get(thing.name)
    if belief is None or not belief.is_on(thing.floor) or thing.position is None:
        return False
    on_the_same = bool(thing.at) and thing.at == belief.at
    return on_the_same or belief.footprint.distance(thing.footprint) < _SAME_PLACE


def _mentions(text: str, *names: str) -> bool:
    spellings = (re.escape(name).replace("_", "[_ ]") for name in names)
    return bool(re.search(rf"\b(?:{'|'.join(spellings)})\b", text, re.IGNORECASE))
