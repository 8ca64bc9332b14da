"""What each condition means: whether it holds in a scene, and the scene in which it would."""

import math
from collections.abc import Iterable
from dataclasses import replace

import shapely

from agentos_core.doors import opened_by
from agentos_core.geometry import Pose, bearing, wrap
from agentos_core.goal import EVENTS, ROBOT, Condition, Fact
from agentos_core.reach import in_view, unobstructed
from agentos_core.scene import Scene
from agentos_core.sight import LOOKING_DISTANCE
from agentos_core.spots import carried
from agentos_core.thing import NEVER, DoorState, Thing
from agentos_core.viewpoints import NEAR_A_VIEWPOINT, viewpoint

ROBOT_NEAR = 1.1
THING_NEAR = 0.5
# Later than any sighting.
_FUTURE = 1e12
EMPTY_HANDED = Condition("empty", (ROBOT,))
STANDING = Condition("standing", (ROBOT,))
SITTING = Condition("sitting", (ROBOT,))
DOOR_STATES: dict[str, tuple[DoorState, ...]] = {
    "open": ("open",),
    "closed": ("closed", "locked"),
    "unlocked": ("closed", "open"),
}
_SAME_STATUS = {
    **dict.fromkeys(("running", "lit", "playing", "working"), "on"),
    **dict.fromkeys(("stopped", "out"), "off"),
    "shut": "closed",
}


def on_floor(floor: str) -> Condition:
    return Condition("on", (ROBOT, floor))


def viewing(area: str, number: int | str) -> Condition:
    return Condition("viewing", (ROBOT, area, str(number)))


def facing(thing: str) -> Condition:
    """Only ever a need: the robot is at the thing, and where its camera can take it in."""
    return Condition("facing", (ROBOT, thing))


def aside(obstacle: str) -> Condition:
    """Only ever a remedy for a blocked route: the route itself shows whether it has worked."""
    return Condition("aside", (obstacle,))


def unmet(condition: Condition, scene: Scene) -> str | None:
    """Why the condition does not hold, or None if it does."""
    if condition == EMPTY_HANDED:
        return f"the robot is holding {scene.held.name}" if scene.held else None
    if any(fact.condition == condition for fact in scene.belief.facts):
        return None
    for thing in _mentioned(condition, scene):
        if thing.position is None:
            return thing.whereabouts_unknown
    subject = condition.args[0]
    if condition.predicate == "at":
        if subject == ROBOT:
            return _robot_not_at(condition.args[1], scene)
        return _thing_not_at(scene.things[subject], condition.args[1], scene)
    if condition.predicate in DOOR_STATES:
        state = scene.things[subject].state
        return None if state in DOOR_STATES[condition.predicate] else f"{subject} is {state}"
    if condition in (STANDING, SITTING):
        posture = scene.belief.posture
        return None if posture == condition.predicate else f"the robot is {posture}"
    if condition.predicate == "found":
        return None
    if condition.predicate == "is":
        thing, word = scene.things[subject], condition.args[1].strip().lower()
        true = (_SAME_STATUS.get(each, each) for each in (thing.status, *thing.looks))
        word = _SAME_STATUS.get(word, word)
        holds = thing.state in DOOR_STATES.get(word, (word,)) or word in true
        return None if holds else f"{subject} is not {word}"
    if condition.predicate == "viewing":
        return _not_viewing(*condition.args[1:3], scene=scene)
    if condition.predicate == "facing":
        return _not_facing(scene.things[condition.args[1]], scene)
    if condition.predicate == "on":
        floor = scene.belief.floor
        return None if condition == on_floor(floor) else f"the robot is on the floor '{floor}'"
    return f"{subject} has not been {condition.predicate}"


def first_unmet(conditions: Iterable[Condition], scene: Scene) -> str | None:
    for condition in conditions:
        if reason := unmet(condition, scene):
            return f"{condition} does not hold: {reason}"
    return None


def unseen(condition: Condition, scene: Scene, since: float) -> list[str]:
    """The things in a condition that the robot has not seen since a time."""
    if condition.predicate in EVENTS:
        return []
    if lock_untried(condition, scene):
        return [condition.args[0]]
    things = _mentioned(condition, scene)
    if not scene.site.detector:
        # Its pose shows where the robot is, and whoever vouches for a thing vouches for its place.
        things = [thing for thing in things if thing.name == condition.args[0]]
    return [thing.name for thing in things if thing.seen_at < since]


def lock_untried(condition: Condition, scene: Scene) -> bool:
    """That a shut door is unlocked cannot be seen; it has to be felt."""
    door = scene.things.get(condition.args[0])
    word = condition.args[-1].strip().lower() if condition.predicate == "is" else ""
    about_a_lock = condition.predicate == "unlocked" or word in ("locked", "unlocked")
    return bool(about_a_lock and door and door.kind == "door" and door.solid and not door.felt)


def assume(effects: Iterable[Condition], scene: Scene) -> Scene:
    """The scene after a step's effects. Whatever moves is put at the middle of its destination."""
    for effect in effects:
        if effect.predicate == "at":
            scene = _moved(effect.args[0], effect.args[1], scene)
        elif effect in (STANDING, SITTING):
            scene = scene.with_posture("standing" if effect == STANDING else "sitting")
        elif effect.predicate == "viewing" and (there := viewpoint(scene.site, *effect.args[1:])):
            scene = scene.with_pose(Pose(*there[0], scene.belief.pose.yaw), there[1])
        elif effect.predicate == "on":
            scene = scene.with_pose(scene.belief.pose, effect.args[1])
        elif effect.predicate in DOOR_STATES and unmet(effect, scene):
            state = DOOR_STATES[effect.predicate][0]
            scene = scene.with_things(replace(scene.things[effect.args[0]], state=state))
        elif effect.predicate in EVENTS:
            scene = after_event(Fact(effect, _FUTURE + len(scene.belief.facts)), scene)
    return scene


def after_event(fact: Fact, scene: Scene) -> Scene:
    """A door that has not been seen since its button was pressed is open, but only in belief."""
    if fact.condition.predicate == "pressed":
        doors = (d for d in opened_by(fact.condition.args[0], scene) if d.seen_at < fact.time)
        scene = scene.with_things(*(replace(d, state="open", seen_at=NEVER) for d in doors))
    return scene.with_facts(*scene.belief.facts, fact)


def locate(name: str, scene: Scene) -> tuple[tuple[float, float], str]:
    """The middle and the floor of a room, or of a thing whose position is known."""
    if room := scene.site.rooms.get(name):
        return room.middle, room.floor
    thing, here = scene.things[name], scene.belief.floor
    return thing.centre.xy, here if thing.is_on(here) else thing.floor


def whereabouts(thing: Thing, scene: Scene) -> str:
    if thing.at:
        return f"held by {thing.at}" if scene.in_hand(thing) else f"on {thing.at}"
    room = scene.site.room_at(thing.centre.xy, thing.floor)
    return f"at ({thing.centre.x:.1f}, {thing.centre.y:.1f})" + (f" in {room.name}" if room else "")


def _mentioned(condition: Condition, scene: Scene) -> list[Thing]:
    names = condition.args[: 2 if condition.predicate == "at" else 1]
    return [scene.things[name] for name in names if name in scene.things]


def _robot_not_at(where: str, scene: Scene) -> str | None:
    if room := scene.site.rooms.get(where):
        inside = room.contains(scene.belief.pose.xy, scene.belief.floor)
        return None if inside else f"the robot is outside {where}"
    target = scene.anchor(scene.things[where])
    if not target.is_on(scene.belief.floor):
        return f"{where} is on the floor '{target.floor}'"
    gap = scene.body.distance(target.footprint)
    if gap > ROBOT_NEAR:
        return f"the robot is {gap:.1f} m from {where}"
    if gap > 0 and not in_view(scene, [target], math.inf):
        return f"a wall or a shut door is between the robot and {where}"
    return None


def _not_facing(thing: Thing, scene: Scene) -> str | None:
    if thing.position is None:
        return thing.whereabouts_unknown
    pose = scene.belief.pose
    ahead = (
        abs(wrap(bearing(pose.xy, thing.centre.xy) - pose.yaw)) < scene.site.profile.camera_fov / 3
    )
    if not ahead or scene.body.distance(thing.footprint) < 0.8 * LOOKING_DISTANCE:
        return f"the camera has no good view of {thing.name}"
    return _robot_not_at(thing.name, scene)


def _not_viewing(area: str = "", number: str = "", *, scene: Scene) -> str | None:
    there, belief = viewpoint(scene.site, area, number), scene.belief
    if there and there[1] == belief.floor:
        near = math.dist(there[0], belief.pose.xy) <= NEAR_A_VIEWPOINT
        if near and unobstructed(scene, belief.pose.xy, there[0]):
            return None
    return f"the robot is not at viewpoint {number} of {area}"


def _thing_not_at(thing: Thing, where: str, scene: Scene) -> str | None:
    if room := scene.site.rooms.get(where):
        there = thing.at != ROBOT and room.contains(thing.centre.xy, thing.floor)
    elif where == ROBOT or (thing.kind == "item" and scene.kinds[where] in ("surface", "person")):
        there = thing.at == where
    else:
        there = not scene.in_hand(thing) and _beside(thing, scene.things[where], scene)
    return None if there else f"{thing.name} is {whereabouts(thing, scene)}"


def _beside(thing: Thing, other: Thing, scene: Scene) -> bool:
    if not other.is_on(thing.floor) or thing.footprint.distance(other.footprint) > THING_NEAR:
        return False
    edge = shapely.shortest_line(other.footprint, shapely.Point(thing.centre.xy)).coords[0]
    there = scene.with_pose(thing.pose, thing.floor)
    return bool(unobstructed(there, thing.centre.xy, [edge, other.centre.xy]).any())


def _moved(subject: str, where: str, scene: Scene) -> Scene:
    if where == ROBOT:
        return scene.with_things(carried(scene.things[subject], scene))
    (x, y), floor = locate(where, scene)
    if subject == ROBOT:
        return scene.with_pose(Pose(x, y, scene.belief.pose.yaw), floor)
    thing, holder = scene.things[subject], scene.things.get(where)
    support = where if holder and holder.kind in ("surface", "person") else ""
    bottom = holder.top if holder and holder.kind == "surface" else 0.0
    position = thing.centre._replace(x=x, y=y, z=bottom + thing.size.z / 2)
    return scene.with_things(replace(thing, position=position, at=support, floor=floor))
