"""Handling items: a constraint moves one along a path, borne by the robot or by a person."""

import itertools
import math
from dataclasses import replace

import numpy as np
import shapely

from agentos_core.goal import ROBOT
from agentos_core.reach import out_of_reach, too_heavy
from agentos_core.robot import Release
from agentos_core.scene import Scene
from agentos_core.skill import InfeasibleError, require
from agentos_core.spots import carried
from agentos_core.thing import Thing
from agentos_physics.gait import TICK
from agentos_physics.model import GROUND, yaw_quaternion
from agentos_physics.ticks import Ticks
from agentos_physics.world import World

_SPEED = 0.6
_SHORTEST_MOVE_S = 0.3
_LIFT_CLEARANCE = 0.05
# The body pitches under a load, and the item sags with it.
_SAG_A_KILOGRAM = 0.03
_DROP_HEIGHT = 0.004
_HELD_OUT = 0.12
_REST_S = 0.5
_LONGEST_REST_S = 3.0


def grasp(world: World, name: str, by: str = ROBOT) -> Ticks:
    """Take an item onto the robot's back."""
    scene = world.scene()
    item = next((t for t in scene.present if t.name == name and t.kind == "item"), None)
    if scene.held:
        raise InfeasibleError(f"the gripper already holds {scene.held.name}")
    if item is None:
        raise InfeasibleError(f"there is no {name} here")
    require(out_of_reach(scene, item))
    world.felt.add(name)
    require(too_heavy(scene, item))
    world.hold(name, by)
    yield from _move(world, scene, item, carried(item, scene), item.at or GROUND)
    if by != ROBOT:
        world.hold(name, ROBOT)


def release(world: World, command: Release, by: str = ROBOT) -> Ticks:
    """Put the held item down and wait for it to rest, or hand it to a person."""
    scene = world.scene()
    item = scene.held
    if item is None:
        raise InfeasibleError("the gripper is empty")
    position = command.position._replace(z=command.position.z + _DROP_HEIGHT)
    people = (thing.name for thing in scene.present if thing.kind == "person")
    person = command.target if command.target in people else ""
    target = replace(item, position=position, yaw=command.yaw, at=person)
    require(out_of_reach(scene, target))
    if by != ROBOT:
        world.hold(item.name, by)
    support = person or world.surface_under(item, position) or GROUND
    yield from _move(world, scene, item, target, support)
    world.hold(item.name, person)
    for tick in range(round(_LONGEST_REST_S / TICK)):
        world.balance(item.name, None)
        yield
        if tick * TICK >= _REST_S and not world.scene().things[item.name].moving:
            return
    raise InfeasibleError(f"{item.name} did not come to rest")


def stow(world: World) -> Ticks:
    """Bring in an item that a halt left held out. Nothing happens if it is on the robot's back."""
    scene = world.scene()
    item = scene.held
    if item is None or math.dist(item.centre, carried(item, scene).centre) < _HELD_OUT:
        return
    people = (t for t in scene.present if t.kind == "person")
    person = next((t.name for t in people if t.footprint.distance(item.footprint) < _HELD_OUT), "")
    support = person or world.surface_under(item, item.centre) or GROUND
    yield from _move(world, scene, item, carried(item, scene), support)


def _move(world: World, scene: Scene, start: Thing, end: Thing, support: str) -> Ticks:
    """Up, across above everything in between, and down."""
    sweep = shapely.LineString([start.centre.xy, end.centre.xy]).buffer(start.radius + 0.03)
    below = [
        thing.top
        for thing in scene.solids
        if thing.name not in (start.name, support)
        and thing.kind in ("item", "surface", "obstacle")
        and thing.footprint.intersects(sweep)
    ]
    by_robot = world.holders[start.name] == ROBOT
    sag = _SAG_A_KILOGRAM * (start.mass or 0.0) if by_robot else 0.0
    floor = max(start.bottom, end.bottom, *(top + sag for top in below))
    height = floor + _LIFT_CLEARANCE + start.size.z / 2
    # A box turned half way round is the same box, so it never turns by more than a quarter.
    yaw = start.yaw + (end.yaw - start.yaw + math.pi / 2) % math.pi - math.pi / 2
    waypoints = np.array(
        [
            (*start.centre, start.yaw),
            (*start.centre.xy, height, start.yaw),
            (*end.centre.xy, height, yaw),
            (*end.centre, yaw),
        ]
    )
    world.allowed = support
    world.make_tangible(start.name, by_robot and scene.kinds.get(support) != "person")
    try:
        for here, there in itertools.pairwise(waypoints):
            seconds = max(_SHORTEST_MOVE_S, float(np.linalg.norm((there - here)[:3])) / _SPEED)
            for phase in np.linspace(0, math.pi, round(seconds / TICK) + 1)[1:]:
                x, y, z, turn = here + (there - here) * (1 - math.cos(phase)) / 2
                world.steer(start.name, (x, y, z), yaw_quaternion(turn))
                world.balance(start.name, (x, y) if by_robot else None)
                yield
        # The body sways back as the load shifts; hold the item still until it has.
        for _ in range(round(_SHORTEST_MOVE_S / TICK)):
            world.steer(start.name, end.centre, yaw_quaternion(yaw))
            world.balance(start.name, end.centre if by_robot else None)
            yield
    finally:
        world.allowed = ""
        world.make_tangible(start.name, by_robot)
