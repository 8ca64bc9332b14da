"""What a robot with a real camera can look for. It can find a thing, but not rule one out."""

from collections.abc import Sequence

from agentos_core.goal import description_in
from agentos_core.scene import Scene
from agentos_core.sight import (
    COLOURS,
    NO_FRAMES,
    SHADES,
    SPOTTED,
    can_see,
    labels_in,
    labels_of,
    words_for,
)
from agentos_core.thing import DEFAULT_SIZES, Thing
from agentos_planner.language.appearance import fits
from agentos_planner.task import NotFound


class Unseen(NotFound):
    """It was looked for, and may be there all the same."""


def cannot_seek(sought: str, meant: Sequence[Thing], scene: Scene) -> str:
    """Why a search would be of no use. `meant` are the known things that it may be."""
    if scene.site.detector or any(can_see(thing, scene) for thing in meant):
        return ""
    words, labels = description_in(sought), labels_in(scene.belief.facts)
    if not labels:
        return NO_FRAMES
    if words and any(fits(words, _typical(label)) for label in labels):
        return ""
    return f"the camera does not recognise {f'{words!r}' if words else sought}"


def lookalikes(meant: Sequence[Thing], scene: Scene) -> list[str]:
    """What the camera has come upon that is of the same kind."""
    labels = labels_in(scene.belief.facts)
    wanted = {label for thing in meant for label in labels_of(thing, labels)}
    spotted = (thing for thing in scene.belief.things if SPOTTED in thing.tags and thing.position)
    return [thing.name for thing in spotted if wanted & labels_of(thing, labels)]


def _typical(label: str) -> Thing:
    """With all that the camera might say of one."""
    if label == "person":
        return Thing(label, "person", DEFAULT_SIZES["person"])
    looks = (f"{colour} {word}" for word in words_for(label) for colour in (*COLOURS, *SHADES))
    return Thing(label, "item", DEFAULT_SIZES["item"], looks=tuple(looks))
