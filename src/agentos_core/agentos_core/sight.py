"""What a real robot's camera can recognise. It sees a part of the room, and knows a few labels."""

import re
from collections.abc import Iterable
from functools import lru_cache

from agentos_core.goal import Condition, Fact
from agentos_core.scene import Scene, Site
from agentos_core.thing import Thing

SPOTTED = "spotted"
"""The tag of a thing that the camera came upon, and named."""
ALIVE = "alive"
"""The tag of such a thing that may walk off."""
BLOB = "lidar_obstacle_"
"""What the lidar came upon has this name, and a number."""
LOOKING_DISTANCE = 0.9
"""From any nearer, a camera on the body misses what is on the floor or on a table."""
FIXTURES = ("door", "button", "elevator")
"""The camera knows none of these."""
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown")
SHADES = ("black", "grey", "white")
FRONT_CAMERA, FRONT_CAMERA_MOUNT = "front_camera", (0.327, 0.0, 0.043, 0.0, 0.0, 0.0)
"""The frame of a Go2's own camera, and its place in Unitree's description of the robot."""
NO_FRAMES = "the camera gives no frames; `agentos doctor` says why"

_RECOGNISES = "recognises"
_OTHER_WORDS = {
    "backpack": "rucksack, knapsack",
    "bicycle": "bike",
    "bottle": "flask",
    "cat": "kitten",
    "cell phone": "phone, mobile, smartphone, cellphone",
    "chair": "armchair",
    "couch": "sofa, settee",
    "cup": "mug, teacup, beaker, tumbler",
    "dining table": "table, desk",
    "dog": "puppy",
    "donut": "doughnut",
    "hair drier": "hair dryer, hairdryer",
    "handbag": "purse",
    "potted plant": "plant, houseplant",
    "refrigerator": "fridge",
    "remote": "remote control",
    "sports ball": "ball, football, basketball",
    "suitcase": "luggage",
    "teddy bear": "teddy",
    "tv": "television, monitor",
}
_AFTER_THE_NOUN = re.compile(r" (?:with|of|on|in|for|from)\b.*")


def by_camera(site: Site) -> bool:
    return not site.detector and site.profile.camera_fov > 0


def is_a_blob(thing: Thing) -> bool:
    return thing.name.startswith(BLOB)


def recognising(labels: Iterable[str], time: float) -> Fact:
    """It is among the robot's facts for as long as the camera's frames keep coming."""
    return Fact(Condition(_RECOGNISES, tuple(labels)), time)


def labels_in(facts: Iterable[Fact]) -> tuple[str, ...]:
    """What the camera recognises now: nothing, if its frames are stale."""
    known = (fact.condition.args for fact in facts if fact.condition.predicate == _RECOGNISES)
    return next(known, ())


def labels_of(thing: Thing, labels: tuple[str, ...]) -> frozenset[str]:
    """Those that it may be seen as. Nobody is known by name from their looks."""
    if thing.kind in FIXTURES or (thing.kind == "person" and SPOTTED not in thing.tags):
        return frozenset()
    meant = {read_phrase(phrase, labels)[1] for phrase in phrases_of(thing)} - {""}
    return frozenset(label for label in meant if (label == "person") == (thing.kind == "person"))


def can_see(thing: Thing, scene: Scene) -> bool:
    """Whether the camera works now, and knows that kind of thing."""
    return bool(labels_of(thing, labels_in(scene.belief.facts)))


def phrases_of(thing: Thing) -> tuple[str, ...]:
    return thing.name, *thing.aliases, *thing.looks


def words_for(label: str) -> tuple[str, ...]:
    return label, *filter(None, _OTHER_WORDS.get(label, "").split(", "))


@lru_cache(maxsize=8192)
def read_phrase(phrase: str, labels: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """Its other words, and its noun's label if it has one: "cat_food" has none."""
    text = " " + " ".join(re.findall(r"[^\W\d_]+", phrase.lower()))
    head = _AFTER_THE_NOUN.sub("", text)
    for word, label in _longest_first(labels):
        if head.endswith(f" {word}"):
            return tuple(f"{head.removesuffix(word)}{text[len(head) :]}".split()), label
    return tuple(text.split()), ""


@lru_cache(maxsize=4)
def _longest_first(labels: tuple[str, ...]) -> list[tuple[str, str]]:
    """So that a hot dog is no dog."""
    pairs = ((word, label) for label in labels for word in words_for(label))
    return sorted(pairs, key=lambda pair: -len(pair[0]))
