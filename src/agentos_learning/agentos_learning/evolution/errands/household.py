"""The demo flat with troubles of its own, and a user with habits, drawn from a seed."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from agentos_core.files import read_yaml
from agentos_core.goal import USER, at
from agentos_core.paths import DEMO_SCENE
from agentos_core.scene_file import load_scene
from agentos_planner.student.actions import spoken

_BOXES = ("red_box", "green_box")
_SMALL_THINGS = ("book", "mug", "glasses")
_ROOMS = ("study", "bedroom", "kitchen")
_SURFACES = ("desk", "nightstand", "sideboard", "coffee_table")
# The words and sentences are model-written.
_FOR_A_THING = ("whatsit", "doodah", "gizmo", "thingy", "widget")
_FOR_A_ROOM = ("den", "snug", "cave", "lair", "nook")
_FOR_A_SURFACE = ("bench", "ledge", "perch", "altar", "plinth")
_TO_THE_USER = ("bring me the {0}", "fetch me the {0}", "could you get me the {0}, please")
_TO_A_ROOM = (
    "take the {0} to the {1}",
    "carry the {0} to the {1}",
    "please move the {0} to the {1}",
)
_TO_A_SURFACE = ("put the {0} on the {1}", "leave the {0} on the {1}", "take the {0} to the {1}")
_USES_SLANG, _MEANS_ANOTHER, _SLIPS, _TROUBLE = 0.8, 0.08, 0.04, 0.9
_FICKLE = "spot"
"""It means any surface, so it can only be asked about."""
_IS_FICKLE = 0.15


@dataclass(frozen=True)
class Order:
    sentence: str
    thing: str
    where: str
    vague: Mapping[str, str]
    """What each unclear word means this time."""

    @property
    def goal(self) -> str:
        return str(at(self.thing, self.where))


class Household:
    """With `small`, so few things are asked for that a dozen errands repeat them."""

    def __init__(self, seed: int, *, small: bool = False) -> None:
        self._chance = chance = random.Random(seed)
        box, things = chance.choice(_BOXES), chance.sample(_SMALL_THINGS, len(_SMALL_THINGS))
        room, surface = chance.choice(_ROOMS), chance.choice(_SURFACES)
        self._slang = {
            box: "box",
            things[0]: chance.choice(_FOR_A_THING),
            room: chance.choice(_FOR_A_ROOM),
            surface: chance.choice(_FOR_A_SURFACE),
        }
        # Favourites are listed more than once.
        self._things = [box] if small else [*[box, things[0], things[1]] * 2, *_BOXES, *things]
        self._places = [*[USER, room, surface] * 3, *_ROOMS, *_SURFACES]
        causes = [{"nearer_than": 0.23}, {"faster_than": 0.4}]
        self._faults: list[dict[str, Any]] = [
            {"tool": "pick", "target": box, "chance": _TROUBLE, **chance.choice(causes)},
            {"tool": "pick", "target": things[1], "chance": _TROUBLE, **causes[1]},
            {"tool": "place", "target": surface, "chance": _TROUBLE, **causes[1]},
            {"tool": "pick", "target": things[0], "chance": 0.3, "until_moved": True},
            {"tool": "execute_skill", "chance": _SLIPS},
        ]

    def write_scene(self, folder: Path) -> Path:
        scene = read_yaml(DEMO_SCENE)
        scene["map"] = str((DEMO_SCENE.parent / scene["map"]).resolve())
        scene["truth"]["faults"] = [{**fault, "times": "always"} for fault in self._faults]
        path = folder / DEMO_SCENE.name
        path.write_text(yaml.safe_dump(scene, sort_keys=False), "utf-8")
        return path

    def orders(self) -> Iterator[Order]:
        """Each takes a thing to another room than the one that it was last sent to."""
        chance, spots = self._chance, load_scene(DEMO_SCENE).situation.spots
        rooms = {name: (name, *spot.within)[-1] for name, spot in spots.items()}
        while True:
            # Drawn first, or the unusual meanings would be over-represented among the orders kept.
            odd = [chance.random() < _MEANS_ANOTHER for _ in range(2)]
            thing = where = USER
            while rooms[thing] == rooms[where]:
                thing_words, thing = self._said(chance.choice(self._things), odd=odd[0])
                where_words, where = self._said(chance.choice(self._places), odd=odd[1])
            rooms[thing] = rooms[where]
            forms = _TO_A_ROOM if where in _ROOMS else _TO_A_SURFACE
            form = chance.choice(_TO_THE_USER if where == USER else forms)
            said = {thing_words: thing, where_words: where}
            vague = {words: name for words, name in said.items() if words != spoken(name)}
            yield Order(form.format(thing_words, where_words), thing, where, vague)

    def _said(self, name: str, *, odd: bool) -> tuple[str, str]:
        """The words for a name, and what they mean: if `odd`, slang means another of its kind."""
        chance = self._chance
        if name in self._slang and chance.random() < _USES_SLANG:
            kind = next(k for k in (_BOXES, _SMALL_THINGS, _ROOMS, _SURFACES) if name in k)
            others = [each for each in kind if each != name]
            return self._slang[name], chance.choice(others) if odd else name
        return _FICKLE if name in _SURFACES and chance.random() < _IS_FICKLE else spoken(name), name
