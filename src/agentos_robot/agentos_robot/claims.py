"""What a command is to bring about, and how a person is asked whether it is so."""

from dataclasses import replace

from agentos_core.conditions import assume
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.robot import VERBS, Grasp, Operate, Release
from agentos_core.scene import Scene
from agentos_core.skill import InfeasibleError
from agentos_core.thing import Thing

_PREDICATES = {verb: predicate for predicate, verb in VERBS.items()}
_STATES = {"open": "open", "closed": "shut, but not locked", "locked": "locked"}


def thing_named(name: str, scene: Scene) -> Thing:
    if name not in scene.things or scene.things[name].position is None:
        raise InfeasibleError(f"the whereabouts of {name} are unknown")
    return scene.things[name]


def aim_of(command: Grasp | Release | Operate, scene: Scene) -> Condition:
    if isinstance(command, Grasp):
        return at(command.item, ROBOT)
    if isinstance(command, Operate):
        return Condition(_PREDICATES[command.verb], (command.target,))
    if scene.held is None:
        raise InfeasibleError("the robot carries nothing")
    return at(scene.held.name, command.target)


def once_done(goal: Condition, release: Release | None, scene: Scene) -> Thing:
    """The goal's subject, as it will be."""
    name = thing_named(goal.args[0], scene).name
    thing = assume([goal], scene).things[name]
    if release:
        return replace(thing, position=release.position, yaw=release.yaw)
    return replace(thing, felt=True) if goal.predicate in ("open", "unlocked") else thing


def claim_about(thing: Thing, scene: Scene) -> Condition:
    """What is believed of it."""
    if thing.kind == "door":
        return Condition("closed" if thing.solid else "open", (thing.name,))
    room = scene.site.room_at(thing.centre.xy, thing.floor)
    return at(thing.name, thing.at or (room.name if room else thing.name))


def is_it_so(thing: Thing, scene: Scene) -> str:
    if thing.state:
        return f"Is {spoken(thing.name)} {_STATES[thing.state]}?"
    where = claim_about(thing, scene).args[1]
    if where in (ROBOT, thing.name):
        return f"Is {spoken(thing.name)} {'on my back' if where == ROBOT else 'beside me'}?"
    preposition = {"surface": "on", "person": "with"}.get(scene.kinds[where], "near me, in")
    return f"Is {spoken(thing.name)} {preposition} {spoken(where)}?"


def spoken(name: str) -> str:
    return f"the {name.replace('_', ' ')}"
