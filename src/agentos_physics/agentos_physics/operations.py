"""Working doors, buttons and elevators, inspecting, sitting and standing."""

from dataclasses import replace

import shapely

from agentos_core.conditions import ROBOT_NEAR
from agentos_core.doors import cannot_be_opened_by_hand, doorway_blocked, opened_by
from agentos_core.goal import Condition, Fact
from agentos_core.reach import out_of_reach, out_of_sight
from agentos_core.robot import Operate
from agentos_core.scene import Posture
from agentos_core.skill import InfeasibleError, require
from agentos_core.thing import DoorState, Thing
from agentos_physics.ticks import Ticks, pause, shares
from agentos_physics.world import DOOR_TRAVEL, World

_GESTURE_S = 1.0
_DOOR_S = 1.5
_RIDE_S = 6.0
_MOST_FACTS = 64
_KINDS = {"open": "door", "close": "door", "unlock": "door", "press": "button", "ride": "elevator"}


def operate(world: World, command: Operate) -> Ticks:
    if command.verb in ("sit", "stand"):
        yield from _take_posture(world, "sitting" if command.verb == "sit" else "standing")
        return
    yield from pause(_GESTURE_S)
    if command.verb == "look":
        return
    scene = world.scene()
    thing = scene.things.get(command.target)
    if (
        not thing
        or not thing.is_on(world.floor)
        or _KINDS.get(command.verb) not in (None, thing.kind)
    ):
        raise InfeasibleError(f"there is no {command.target} here to {command.verb}")
    if command.verb == "ride":
        yield from _ride(world, thing, command.detail)
    elif command.verb == "inspect":
        require(out_of_sight(scene, thing))
        if scene.body.distance(thing.footprint) <= ROBOT_NEAR:
            world.felt.add(thing.name)
        note_event(world, Condition("inspected", (thing.name,)))
    else:
        require(out_of_reach(scene, thing))
        yield from (
            _press(world, thing) if thing.kind == "button" else _work_door(world, thing, command)
        )


def note_event(world: World, event: Condition) -> None:
    others = [fact for fact in world.scene().belief.facts if fact.condition != event]
    world.amend(lambda scene: scene.with_facts(*others[-_MOST_FACTS:], Fact(event, world.time)))


def _press(world: World, button: Thing) -> Ticks:
    for door in opened_by(button.name, world.scene()):
        yield from _roll(world, door, "open")
    note_event(world, Condition("pressed", (button.name,)))


def _work_door(world: World, door: Thing, command: Operate) -> Ticks:
    scene = world.scene()
    world.felt.add(door.name)
    if command.verb == "unlock":
        if not scene.held or scene.held.name != command.detail:
            raise InfeasibleError(f"the robot does not have {command.detail}")
        if door.state == "locked":
            if door.key != command.detail:
                raise InfeasibleError(f"{command.detail} does not turn in the lock of {door.name}")
            _set_state(world, door, "closed")
    elif command.verb == "open" and door.solid:
        if door.state == "locked" or cannot_be_opened_by_hand(door):
            raise InfeasibleError(f"{door.name} does not open")
        yield from _roll(world, door, "open")
    elif command.verb == "close" and not door.solid:
        require(doorway_blocked(scene, door))
        yield from _roll(world, door, "closed")


def _roll(world: World, door: Thing, state: DoorState) -> Ticks:
    """A door that is stopped part of the way counts as shut, and falls back."""
    _set_state(world, door, "closed")
    height = 0.0
    try:
        for share in shares(_DOOR_S):
            raised = DOOR_TRAVEL * (share if state == "open" else 1 - share)
            world.guide(door.name, door.centre._replace(z=door.centre.z + raised))
            yield
        _set_state(world, door, state)
        height = raised
    finally:
        world.guide(door.name, door.centre._replace(z=door.centre.z + height))


def _set_state(world: World, door: Thing, state: DoorState) -> None:
    world.amend(lambda scene: scene.with_things(replace(door, state=state)))


def _ride(world: World, elevator: Thing, floor: str) -> Ticks:
    if floor not in elevator.floors:
        raise InfeasibleError(f"{elevator.name} does not go to the floor '{floor}'")
    if not shapely.intersects_xy(elevator.footprint, *world.pose.xy):
        raise InfeasibleError(f"the robot is not inside {elevator.name}")
    yield from pause(_RIDE_S)
    scene = world.scene()
    for thing in scene.with_pose(world.pose, floor).solids:
        if thing.footprint.intersects(scene.body):
            raise InfeasibleError(f"{thing.name} takes up {elevator.name} on the floor '{floor}'")
    world.change_floor(floor)
    yield from pause(_GESTURE_S)


def _take_posture(world: World, posture: Posture) -> Ticks:
    start, end = world.crouched, world.profile.crouch if posture == "sitting" else 0.0
    # Anywhere short of standing, the robot cannot walk.
    world.amend(lambda scene: scene.with_posture("sitting" if start or end else "standing"))
    for share in shares(_GESTURE_S):
        world.crouch(start + (end - start) * share)
        yield
    world.amend(lambda scene: scene.with_posture(posture))
    yield from pause(_GESTURE_S / 2)
