"""Changing a running world at a stroke, as if by an unseen hand."""

import mujoco

from agentos_core.thing import Thing
from agentos_physics.model import THING, yaw_quaternion
from agentos_physics.world import DOOR_TRAVEL, World


def needs_rebuilding(world: World, before: Thing, after: Thing) -> bool:
    """A model can neither gain nor lose a body, nor move a fixed one. The robot must be at rest."""
    here = before.is_on(world.floor), after.is_on(world.floor)
    loose = all(here) and before.mass and world.teleports
    return _moves(before, after) and any(here) and not loose


def rearrange(world: World, before: Thing, after: Thing) -> None:
    if needs_rebuilding(world, before, after):
        world.rebuild(after)
        return
    world.amend(lambda scene: scene.with_things(after))
    if after.state != before.state and after.position:
        world.felt.discard(after.name)
        raised = 0.0 if after.solid else DOOR_TRAVEL
        world.guide(after.name, after.centre._replace(z=after.centre.z + raised))
    elif _moves(before, after) and after.is_on(world.floor):
        joint = world.data.joint(world.model.body(THING + after.name).jntadr[0])
        # Any velocity wakes a sleeping body.
        joint.qpos, joint.qvel = (*after.centre, *yaw_quaternion(after.yaw)), 1e-9
        mujoco.mj_forward(world.model, world.data)
        if after.kind == "item":
            held = world.scene().kinds.get(after.at) == "person"
            world.hold(after.name, after.at if held else "")


def _moves(before: Thing, after: Thing) -> bool:
    return (before.position, before.floor, before.at) != (after.position, after.floor, after.at)
