"""A report in words. It draws on sightings alone, never on what is merely believed."""

import re
from collections.abc import Sequence

from agentos_core.goal import ROBOT, ROOM, USER, description_in
from agentos_core.scene import Scene
from agentos_core.sight import SPOTTED
from agentos_core.thing import Thing
from agentos_planner.language.wording import preposition, spoken

_MOST_LISTED = 12
_MAY_MISS = "my camera does not see everything"
_DETERMINER = re.compile(r"^(?:an?|the|some|any|my|our) ")


def called(argument: str, scene: Scene) -> str:
    if words := description_in(argument):
        return f"the {_DETERMINER.sub('', words)}"
    room = scene.site.rooms.get(argument)
    return spoken(room.called if room else argument, scene.kinds)


def state_of(thing: Thing) -> str:
    """A lock has to be tried, so a door that is only believed to be locked is closed."""
    return "closed" if thing.state == "locked" and not thing.felt else thing.state or thing.status


def of_thing(thing: Thing, subject: str, was: str, scene: Scene, since: float) -> str:
    """`was` is the state in which the robot first saw it."""
    # A real robot cannot see a status.
    state, sentences = state_of(thing) if scene.site.detector or thing.state else "", []
    be = "are" if thing.name == USER else "is"
    if state:
        changed = was and was != state and {was, state} != {"closed", "locked"}
        sentences += [
            f"{subject} was {was}, and is now {state}" if changed else f"{subject} {be} {state}"
        ]
    if thing.kind == "surface":
        held = [t for t in scene.belief.things if t.at == thing.name and t.seen_at >= since]
        if held or not state:
            sentences += [f"on {subject} I saw {_listed(held, scene)}"]
            sentences += [] if scene.site.detector else [_MAY_MISS]
    elif thing.kind in ("item", "person") or not state:
        sentences += [f"{subject} {be} {_place(thing, scene)}"]
    return " ".join(map(_sentence, sentences))


def of_room(name: str, scene: Scene, since: float, *, whole: bool) -> str:
    room = scene.site.rooms[name]
    there = [
        thing
        for thing in scene.belief.things
        if thing.kind in ("item", "person")
        and thing.position
        and thing.seen_at >= since
        and thing.at != ROBOT
        and room.contains(thing.centre.xy, thing.floor)
    ]
    report = _sentence(f"in {called(name, scene)} I saw {_listed(there, scene)}")
    if not scene.site.detector:
        return f"{report} {_sentence(_MAY_MISS)}"
    return report if whole else f"{report} I could not look at all of it."


def of_the_robot(scene: Scene) -> str:
    room = scene.site.room_at(scene.belief.pose.xy, scene.belief.floor)
    return f"I was in {called(room.name, scene)}." if room else "I was in none of the rooms."


def of_absence(subject: str, *, sure: bool = True) -> str:
    return f"I did not find {subject}." if sure else f"I did not see {subject}, but {_MAY_MISS}."


def _place(thing: Thing, scene: Scene) -> str:
    if thing.at == ROBOT:
        return "with me"
    room = scene.site.room_at(thing.centre.xy, thing.floor)
    places = [name for name in (thing.at, room and room.name) if name]
    said = (f"{preposition(scene.kinds.get(p, ROOM))} {called(p, scene)}" for p in places)
    return ", ".join(said) or f"at ({thing.centre.x:.1f}, {thing.centre.y:.1f})"


def _listed(things: Sequence[Thing], scene: Scene) -> str:
    names = [_by_sight(thing, scene) for thing in things[:_MOST_LISTED]]
    names += [f"{more} more" for more in [len(things) - len(names)] if more]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or "nothing of note"


def _by_sight(thing: Thing, scene: Scene) -> str:
    """A label such as visitor_2 means nothing to whoever hears it."""
    if thing.looks and thing.name[-1].isdigit():
        return f"the {' with the '.join(thing.looks[: 1 if SPOTTED in thing.tags else 2])}"
    return called(thing.name, scene)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
