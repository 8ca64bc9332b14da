"""One box of a frame, with its place and its looks; and the thing that it makes, if it is new."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count

from agentos_core.fleet import NEVER_SHARE
from agentos_core.geometry import Vector
from agentos_core.scene import Scene
from agentos_core.sight import ALIVE, SPOTTED, words_for
from agentos_core.thing import DEFAULT_SIZES, Kind, Thing
from agentos_perception.spotting.colours import main_colour
from agentos_perception.spotting.placing import Place
from agentos_perception.vision.boxes import PERSON, Floats

MOST_SPOTTED = 200
FURNITURE = frozenset(
    ("bed", "bench", "chair", "couch", "dining table", "oven", "refrigerator", "sink", "toilet")
)
_ANIMALS = frozenset(("bird", "cat", "cow", "dog", "horse", "sheep"))
_LARGEST_ITEM, _WIDEST_ITEM, _LEAST_SIDE = 0.8, 0.45, 0.03
# Only one side of it was seen, and a guess at the rest could bar a way that is free.
_OBSTACLE_SIDE = 0.3
_SAME_PLACE, _ERROR_A_METRE, _A_STEP = 0.2, 0.03, 0.3


@dataclass(frozen=True, eq=False)
class Sighting:
    label: str
    place: Place
    colours: Mapping[str, float]
    look: Floats | None
    """None for a person: nobody is known by their looks."""

    @property
    def kind(self) -> Kind:
        large = max(self.place.width, self.place.height) > _LARGEST_ITEM and not self.place.on
        if self.label == PERSON:
            return "person"
        return "obstacle" if large or self.label in FURNITURE else "item"

    @property
    def tolerance(self) -> float:
        """A thing that is believed to be this near has not moved."""
        spread = {"person": _A_STEP, "obstacle": self.place.width / 2}.get(self.kind, 0.0)
        return _SAME_PLACE + _ERROR_A_METRE * self.place.distance + spread

    def put(self, thing: Thing, scene: Scene) -> Thing:
        """The thing at this place. It keeps its own size."""
        place = self.place
        bottom = place.centre.z - place.height / 2 if thing.kind == "item" else 0.0
        position = place.centre._replace(z=bottom + thing.size.z / 2)
        on = place.on * (thing.kind == "item")
        return replace(thing, position=position, at=on, floor=scene.belief.floor)

    def as_new(self, scene: Scene) -> Thing | None:
        """None if the scene is full. Its name is this robot's own, so it is never shared."""
        if not (name := self._free_name(scene)):
            return None
        side = min(max(self.place.width, _LEAST_SIDE), _WIDEST_ITEM)
        side = side if self.kind == "item" else _OBSTACLE_SIDE
        size = Vector(side, side, max(self.place.height, _LEAST_SIDE))
        tags = (SPOTTED, NEVER_SHARE, *[ALIVE] * (self.label in (PERSON, *_ANIMALS)))
        if self.kind == "person":
            return self.put(Thing(name, "person", DEFAULT_SIZES["person"], tags=tags), scene)
        colour = main_colour(self.colours)
        looks = tuple(f"{colour} {word}".strip() for word in words_for(self.label))
        return self.put(Thing(name, self.kind, size, tags=tags, looks=looks), scene)

    def _free_name(self, scene: Scene) -> str:
        """In a full scene, and always for a person, that of the one that is longest gone."""
        prefix = f"{self.label.replace(' ', '_')}_"
        spotted = [thing for thing in scene.belief.things if SPOTTED in thing.tags]
        gone = [t for t in spotted if t.name.startswith(prefix) and not t.position]
        full = len(spotted) >= MOST_SPOTTED
        if gone and (full or self.kind == "person"):
            return min(gone, key=lambda thing: thing.seen_at).name
        names = (f"{prefix}{number}" for number in count(1))
        return "" if full else next(name for name in names if name not in scene.kinds)
