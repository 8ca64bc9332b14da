"""Seeded everyday tasks for any scene, each with the goal that its sentence means."""

import itertools
import random
from typing import NamedTuple

from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, ROOM, USER, Goal, at
from agentos_core.reach import too_heavy
from agentos_core.scene import Scene

_WORDINGS = {
    "fetch": (
        "bring me the {item}",
        "Could you get the {item} for me?",
        "fetch me the {item} please",
    ),
    "place": (
        "put the {item} on the {surface}",
        "Move the {item} onto the {surface}.",
        "pick up the {item} and leave it on the {surface}",
    ),
    "carry": ("take the {item} to the {room}", "please carry the {item} into the {room}"),
    "go": ("go to the {room}", "Head over to the {room}."),
    "pair": ("bring me the {item} and the {other}", "get me the {item} and the {other}, please"),
    "ordered": (
        "put the {item} on the {surface}, then go to the {room}",
        "first move the {item} to the {surface} and then walk to the {room}",
    ),
}


class Errand(NamedTuple):
    sentence: str
    goal: Goal


def errands(scene: Scene, count: int, seed: int) -> list[Errand]:
    """The six kinds of task take turns. None is finished before it starts."""
    chance = random.Random(seed)
    items = [t for t in scene.present if t.kind == "item" and not too_heavy(scene, t)]
    surfaces = [t.name for t in scene.present if t.kind == "surface"]
    rooms = [room for room in scene.site.rooms.values() if not room.keepout]
    if min(len(items), len(surfaces), len(rooms)) < 2 or USER not in scene.things:
        raise InputError(f"{scene.site.source}: needs a user, and two items, surfaces and rooms")
    spellings = {n.name: [n.name.replace("_", " "), *n.aliases] for n in scene.names}
    made = []
    for kind in itertools.islice(itertools.cycle(_WORDINGS), count):
        thing, other = chance.sample(items, 2)
        item = thing.name
        surface = chance.choice([name for name in surfaces if name != thing.at])
        origin = thing.centre.xy if kind == "carry" else scene.belief.pose.xy
        room = chance.choice(
            [r for r in rooms if not r.contains(origin, thing.floor)] or rooms
        ).name
        stages = {
            "fetch": [[at(item, USER)]],
            "place": [[at(item, surface)]],
            "carry": [[at(item, room)]],
            "go": [[at(ROBOT, room)]],
            "pair": [[at(item, USER), at(other.name, USER)]],
            "ordered": [[at(item, surface)], [at(ROBOT, room)]],
        }[kind]
        names = {"item": item, "other": other.name, "surface": surface, ROOM: room}
        words = {slot: chance.choice(spellings[name]) for slot, name in names.items()}
        made.append(Errand(chance.choice(_WORDINGS[kind]).format(**words), Goal.of(*stages)))
    return made
