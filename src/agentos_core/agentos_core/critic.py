"""The safety critic: what the site's contracts say about a step."""

from dataclasses import replace

from agentos_core.goal import ROBOT
from agentos_core.plan import Step
from agentos_core.scene import Room, Scene, Site
from agentos_core.skill import Call
from agentos_core.thing import Thing


def clamped(step: Step, site: Site) -> Step:
    """The step at no more than the speed limit."""
    limit, speed = speed_limit(site), step.args.get("speed", 0.0)
    excessive = not isinstance(speed, str) and speed > limit
    return replace(step, args={**step.args, "speed": limit}) if excessive else step


def speed_limit(site: Site) -> float:
    return min(site.contracts.max_speed, site.profile.max_speed)


def objection(call: Call, scene: Scene) -> str | None:
    """The contract that a step would break, or None."""
    for name in call.names:
        if room := _keepout_room(name, scene):
            where = f"{name} is" if name == room.name else f"{name} is in {room.name},"
            return f"{where} a keepout room"
    distance = scene.site.contracts.person_distance
    standoff = call.options.get("standoff", distance)
    for effect in call.effects:
        if effect.predicate != "at":
            continue
        subject, where = effect.args
        if subject != ROBOT and where != ROBOT:
            return _forbidden_company(scene.things[subject], where, scene)
        target = scene.things.get(where)
        if target and scene.anchor(target).kind == "person" and standoff < distance:
            return f"a standoff of {standoff:g} m is too near a person: the least is {distance:g} m"
    return None


def incompatible(item: Thing, other: Thing | Room, scene: Scene) -> str | None:
    pair = scene.site.contracts.clash(item.tags, other.tags)
    if pair is None or other.name == item.name:
        return None
    return f"{item.name} ({pair[0]}) and {other.name} ({pair[1]}) are a forbidden pair"


def _keepout_room(name: str, scene: Scene) -> Room | None:
    if room := scene.site.rooms.get(name):
        return room if room.keepout else None
    thing = scene.things[name]
    # A door or a button on the room's edge is worked from outside, and a person can walk out.
    if thing.at == ROBOT or thing.kind in ("door", "button", "elevator", "person"):
        return None
    rooms = (room for room in scene.site.rooms.values() if room.keepout)
    return next((room for room in rooms if room.contains(thing.centre.xy, thing.floor)), None)


def _forbidden_company(item: Thing, where: str, scene: Scene) -> str | None:
    """By what the names say. Placing keeps the contract's distance from everything else."""
    if not item.tags:
        return None
    company: list[Thing | Room] = []
    if target := scene.things.get(where):
        rooms = scene.site.rooms.values()
        company += [target, *(r for r in rooms if r.contains(target.centre.xy, target.floor))]
        company += [t for t in scene.belief.things if t.at == where and target.kind == "person"]
    else:
        company.append(scene.site.rooms[where])
    return next(filter(None, (incompatible(item, other, scene) for other in company)), None)
