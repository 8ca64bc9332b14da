"""Building the MuJoCo model of a scene's current floor."""

import math
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Any

import mujoco

from agentos_core.errors import InputError
from agentos_core.scene import Scene
from agentos_core.thing import DEFAULT_ITEM_MASS, Thing
from agentos_physics.chassis import chassis_of
from agentos_physics.walls import Box

TIMESTEP = 0.005
TRUNK = 1
# A space cannot occur in a thing's name, so these never clash with one.
GROUND = "the ground"
WALL = "a wall"
FOOT = "foot "
THING = "thing "
GRIP = "grip "
HAND = "hand "

# A contact takes the greater of its two frictions, so on the floor the other body's own counts.
FLOOR_FRICTION = 0.01
_SHELL_FRICTION = 0.25
FLOOR_COLOUR = 0.86, 0.84, 0.8, 1
COLOURS = {
    "item": (0.95, 0.55, 0.1, 1),
    "surface": (0.62, 0.45, 0.3, 1),
    "obstacle": (0.45, 0.47, 0.52, 1),
    "door": (0.4, 0.27, 0.18, 1),
    "person": (0.25, 0.5, 0.85, 1),
}


@dataclass(frozen=True)
class Variation:
    """Factors on what the scene says: the robot's grip and mass, and things' mass and friction."""

    grip: float = 1.0
    robot_mass: float = 1.0
    thing_mass: float = 1.0
    thing_friction: float = 1.0


def yaw_quaternion(yaw: float) -> tuple[float, float, float, float]:
    return math.cos(yaw / 2), 0.0, 0.0, math.sin(yaw / 2)


def build_model(
    scene: Scene,
    walls: Iterable[Box],
    things: Iterable[Thing],
    loose: Container[str],
    variation: Variation,
) -> Any:
    """Only the things named in `loose` are free bodies. Doors and people are moved from outside."""
    urdf = scene.site.profile.urdf
    try:
        spec = mujoco.MjSpec.from_file(urdf)
    except ValueError as error:
        raise InputError(f"{urdf}: {error}") from None
    spec.compiler.discardvisual = True
    spec.compiler.fusestatic = False
    spec.option.timestep = TIMESTEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
    trunk = _add_robot(spec, scene, variation)

    world = spec.worldbody
    world.add_geom(
        name=GROUND,
        type=mujoco.mjtGeom.mjGEOM_PLANE,
        size=(0, 0, 1),
        friction=(FLOOR_FRICTION, 0.005, 0.0001),
        rgba=FLOOR_COLOUR,
    )
    for pose, size, _ in walls:
        world.add_geom(
            type=mujoco.mjtGeom.mjGEOM_BOX,
            pos=(pose.x, pose.y, size.z / 2),
            quat=yaw_quaternion(pose.yaw),
            size=[extent / 2 for extent in size],
            rgba=(0.58, 0.62, 0.68, 1),
        )
    for thing in things:
        mass = (thing.mass or DEFAULT_ITEM_MASS) * variation.thing_mass
        varied = replace(thing, mass=mass, friction=thing.friction * variation.thing_friction)
        _add_thing(spec, varied, trunk.name, thing.name in loose, thing is scene.held)
    return spec.compile()


def _add_robot(spec: Any, scene: Scene, variation: Variation) -> Any:
    pose, profile = scene.belief.pose, scene.site.profile
    robot, arm = chassis_of(profile), profile.arm
    trunk = spec.worldbody.first_body()
    trunk.add_freejoint()
    trunk.pos = pose.x, pose.y, robot.ride_height - scene.crouch
    trunk.quat = yaw_quaternion(pose.yaw)
    trunk.mass = (trunk.mass + (arm.mass if arm else 0.0)) * variation.robot_mass
    for index, geom in enumerate(spec.geoms):
        # The robot collides with everything except itself.
        geom.conaffinity = 0
        if geom.parent.name == trunk.name:
            # The shell is smooth, whatever it touches.
            geom.priority, geom.friction[0] = 1, _SHELL_FRICTION
        if geom.type == mujoco.mjtGeom.mjGEOM_SPHERE and geom.contype:
            geom.name = f"{FOOT}{index}"
            geom.friction[0] *= variation.grip
            if geom.parent.name == trunk.name:
                # A caster rolls any way, as if it had no friction.
                geom.condim = 1
    for joint in robot.joints:
        spec.joint(joint.name).armature = 0.01
        motor = spec.add_actuator(target=joint.name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
        robot.set_up_motor(motor)
        motor.forcerange = -joint.effort, joint.effort
    return trunk


def _add_thing(spec: Any, thing: Thing, trunk: str, loose: bool, held: bool) -> None:
    name = THING + thing.name
    place = {"pos": thing.centre, "quat": yaw_quaternion(thing.yaw)}
    shape = {
        "name": name,
        "type": mujoco.mjtGeom.mjGEOM_BOX,
        "size": [extent / 2 for extent in thing.size],
        "rgba": COLOURS[thing.kind],
        "friction": (thing.friction, 0.005, 0.0001),
    }
    if thing.kind == "person":
        shape["type"] = mujoco.mjtGeom.mjGEOM_CYLINDER
        shape["size"] = [min(thing.size.xy) / 2, thing.size.z / 2, 0]
    if thing.kind in ("door", "person"):
        spec.worldbody.add_body(name=name, mocap=True, **place).add_geom(**shape)
        return
    if not loose:
        spec.worldbody.add_geom(**place, **shape)
        return
    body = spec.worldbody.add_body(name=name, **place)
    body.add_freejoint()
    body.add_geom(mass=thing.mass, **shape)
    if thing.kind == "item":
        for prefix, holder in ((GRIP, trunk), (HAND, "world")):
            spec.add_equality(
                name=prefix + thing.name,
                type=mujoco.mjtEq.mjEQ_WELD,
                objtype=mujoco.mjtObj.mjOBJ_BODY,
                name1=holder,
                name2=name,
                active=False,
            )
    if not held:
        body.sleep = mujoco.mjtSleepPolicy.mjSLEEP_INIT
