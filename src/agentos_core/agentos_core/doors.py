"""How doors behave. The skills rehearse by these rules, and the physics obeys them."""

from agentos_core.scene import Scene
from agentos_core.thing import Thing

_SAFE_GAP = 0.04


def opened_by(button: str, scene: Scene) -> list[Thing]:
    """The shut doors that a button opens. One that has a key must be unlocked first."""
    return [
        door
        for door in scene.belief.things
        if door.button == button and door.solid and not (door.state == "locked" and door.key)
    ]


def cannot_be_opened_by_hand(door: Thing) -> str | None:
    if door.button and door.solid:
        return f"{door.name} opens only by its button, {door.button}"
    return None


def wrong_key(door: Thing, key: str) -> str | None:
    if key == door.key:
        return None
    return f"{key} does not fit {door.name}" + (f": its key is {door.key}" if door.key else "")


def doorway_blocked(scene: Scene, door: Thing) -> str | None:
    if scene.body.distance(door.footprint) < _SAFE_GAP:
        return f"the robot is in the doorway of {door.name}"
    for thing in scene.solids:
        if thing.kind not in ("door", "surface") and thing.footprint.intersects(door.footprint):
            return f"{thing.name} is in the doorway of {door.name}"
    return None
