"""A USD stage's physics, run by MuJoCo. It knows nothing of how AgentOS wrote the stage."""

import math

import mujoco
import numpy as np
from pxr import Gf, UsdGeom, UsdPhysics, UsdShade

from agentos_core.geometry import yaw_of
from agentos_core.paths import SHARE
from agentos_isaac import wire
from agentos_physics.chassis import Legs
from agentos_physics.gait import Twist

SHAPE = mujoco.mjtGeom
A_RADIAN = math.degrees(1)


def value(prim, name):
    return prim.GetAttribute(name).Get()


def numbers(quaternion):
    return [quaternion.GetReal(), *quaternion.GetImaginary()]


def frame(prim, within=None):
    """Position, quaternion and scale, in another prim's frame or the world's."""
    cache = UsdGeom.XformCache()
    matrix = cache.GetLocalToWorldTransform(prim)
    parts = Gf.Transform(
        matrix * cache.GetLocalToWorldTransform(within).GetInverse() if within else matrix
    )
    scale = [matrix.GetRow3(axis).GetLength() for axis in range(3)]
    return list(parts.GetTranslation()), numbers(parts.GetRotation().GetQuat()), scale


def joint_frame(joint, side):
    turn = Gf.Rotation(Gf.Quatd(value(joint, f"physics:localRot{side}")))
    return Gf.Matrix4d(turn, Gf.Vec3d(value(joint, f"physics:localPos{side}")))


def ends(joint):
    return [str(joint.GetRelationship(f"physics:body{n}").GetTargets()[0]) for n in (0, 1)]


def model_of(stage):
    """Everything is named by its path."""
    spec, prims = mujoco.MjSpec(), list(stage.Traverse())
    (scene,) = (prim for prim in prims if prim.IsA(UsdPhysics.Scene))
    spec.compiler.degree = True
    spec.option.timestep = 1 / value(scene, "physxScene:timeStepsPerSecond")
    spec.option.gravity[2] = -value(scene, "physics:gravityMagnitude")
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    joints = [prim for prim in prims if prim.IsA(UsdPhysics.Joint)]
    welds = [joint for joint in joints if value(joint, "physics:excludeFromArticulation")]
    parents = {ends(joint)[1]: joint for joint in joints if joint not in welds}
    for prim in prims:
        if prim.HasAPI(UsdPhysics.RigidBodyAPI):
            add_body(spec, prim, parents.get(str(prim.GetPath())))
        if prim.HasAPI(UsdPhysics.CollisionAPI):
            add_shape(spec, prim)
    for weld in welds:
        first, second = ends(weld)
        spec.add_equality(
            name=str(weld.GetPath()),
            type=mujoco.mjtEq.mjEQ_WELD,
            objtype=mujoco.mjtObj.mjOBJ_BODY,
            name1=first,
            name2=second,
        )
    return spec.compile()


def add_body(spec, prim, joint):
    name = str(prim.GetPath())
    if joint:
        placed = joint_frame(joint, 1).GetInverse() * joint_frame(joint, 0)
        position, turn = placed.ExtractTranslation(), numbers(placed.ExtractRotationQuat())
        body = spec.body(ends(joint)[0]).add_body(name=name, pos=position, quat=turn)
        if joint.IsA(UsdPhysics.RevoluteJoint):
            add_hinge(spec, body, joint)
    else:
        position, turn, _ = frame(prim)
        kinematic = value(prim, "physics:kinematicEnabled")
        body = spec.worldbody.add_body(name=name, pos=position, quat=turn, mocap=kinematic)
        if kinematic:
            return
        body.add_freejoint()
    body.explicitinertial, body.mass = True, value(prim, "physics:mass")
    body.ipos, body.inertia = (
        value(prim, f"physics:{n}") for n in ("centerOfMass", "diagonalInertia")
    )
    body.iquat = numbers(value(prim, "physics:principalAxes"))


def add_hinge(spec, body, joint):
    name, own = str(joint.GetPath()), joint_frame(joint, 1)
    axis = Gf.Vec3d.Axis("XYZ".index(value(joint, "physics:axis")))
    hinge = body.add_joint(name=name, pos=own.ExtractTranslation(), axis=own.TransformDir(axis))
    hinge.armature = value(joint, "physxJoint:armature")
    limits = [value(joint, f"physics:{end}Limit") for end in ("lower", "upper")]
    hinge.range = limits if np.isfinite(limits).all() else (0, 0)
    stiffness, damping, most = (
        value(joint, f"drive:angular:physics:{n}") for n in ("stiffness", "damping", "maxForce")
    )
    motor = spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    if stiffness:
        motor.set_to_position(kp=stiffness * A_RADIAN, kv=damping * A_RADIAN)
    else:
        motor.set_to_velocity(kv=damping * A_RADIAN)
    motor.forcerange = -most, most


def add_shape(spec, prim):
    owner = prim.GetParent() if prim.GetParent().HasAPI(UsdPhysics.RigidBodyAPI) else None
    position, turn, scale = frame(prim, owner)
    body = spec.body(str(owner.GetPath())) if owner else spec.worldbody
    geom = body.add_geom(name=str(prim.GetPath()), pos=position, quat=turn)
    if prim.IsA(UsdGeom.Cube):
        geom.type, geom.size = SHAPE.mjGEOM_BOX, np.multiply(scale, value(prim, "size") / 2)
    elif prim.IsA(UsdGeom.Plane):
        geom.type, geom.size = SHAPE.mjGEOM_PLANE, (0, 0, 1)
    elif prim.IsA(UsdGeom.Cylinder):
        geom.type = SHAPE.mjGEOM_CYLINDER
        geom.size = value(prim, "radius"), value(prim, "height") / 2, 0
    else:
        geom.size[0] = value(prim, "radius")
    material = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial("physics")[0].GetPrim()
    friction = value(material, "physics:dynamicFriction")
    geom.friction[0], geom.condim = friction, 3 if friction else 1
    geom.priority = int(value(material, "physxMaterial:frictionCombineMode") == "min")
    geom.conaffinity = int(f"/{wire.ROBOT}/" not in geom.name)


class Physics:
    """It follows changes to the attributes that PhysX follows. The analytic trot is its policy."""

    def __init__(self, stage):
        self.stage, self.model = stage, model_of(stage)
        self.data = mujoco.MjData(self.model)
        model, at = self.model, stage.GetPrimAtPath
        for motor in map(model.actuator, range(model.nu)):
            angle = value(at(motor.name), "state:angular:physics:position") / A_RADIAN
            self.data.joint(motor.name).qpos = angle
        mujoco.mj_forward(model, self.data)
        bodies = [model.body(number) for number in range(1, model.nbody)]
        self._panels = [(b.mocapid.item(), at(b.name)) for b in bodies if b.mocapid >= 0]
        self._welds = [(weld, at(weld.name)) for weld in map(model.equality, range(model.neq))]
        self._loose = [
            (geom, at(geom.name))
            for geom in map(model.geom, range(model.ngeom))
            if geom.conaffinity and model.body_dofnum[geom.bodyid]
        ]
        trunks = (p for p in stage.Traverse() if p.HasAPI(UsdPhysics.ArticulationRootAPI))
        self._robots = dict.fromkeys(trunks)
        self._legs = Legs(str(SHARE / "urdf" / "go2.urdf"))

    def frame(self):
        """The pairs that touch at its end."""
        model, data, cache = self.model, self.data, UsdGeom.XformCache()
        for number, prim in self._panels:
            data.mocap_pos[number] = cache.GetLocalToWorldTransform(prim).ExtractTranslation()
        for weld, prim in self._welds:
            data.eq_active[weld.id] = value(prim, "physics:jointEnabled")
            turn = numbers(value(prim, "physics:localRot0"))
            weld.data[:10] = 0, 0, 0, *value(prim, "physics:localPos0"), *turn
        for geom, prim in self._loose:
            geom.contype = geom.conaffinity = int(value(prim, "physics:collisionEnabled"))
        for trunk in self._robots:
            self._drive(trunk)
        mujoco.mj_step(
            model, data, round(1 / self.stage.GetTimeCodesPerSecond() / model.opt.timestep)
        )
        return [(model.geom(a).name, model.geom(b).name) for a, b in data.contact.geom.tolist()]

    def state(self, path):
        """Position, quaternion, velocity and spin."""
        if not self.stage.GetPrimAtPath(path).HasAPI(UsdPhysics.RigidBodyAPI):
            return np.array([0, 0, 0, 1.0, *[0] * 9])
        joint = self.data.joint(self.model.body(path).jntadr.item())
        spin = np.empty(3)
        mujoco.mju_rotVecQuat(spin, joint.qvel[3:], joint.qpos[3:])
        return np.concatenate([joint.qpos, joint.qvel[:3], spin])

    def _drive(self, trunk):
        robot, path = trunk.GetParent(), str(trunk.GetPath())
        walk, targets = list(value(robot, wire.WALK)), list(value(robot, wire.TARGETS))
        if not walk:
            self._robots[trunk] = None
        else:
            held = [w.obj2id.item() for w, p in self._welds if self._holds(w, path)]
            mass = self.model.body(path).subtreemass.item() + self.model.body_mass[held].sum()
            gait = self._robots[trunk] = self._robots[trunk] or self._legs.gait(9.81 * mass)
            state = self.state(path)
            ahead = complex(*state[7:9]) * np.exp(-1j * yaw_of(*state[3:7]))
            measured = Twist(ahead.real, ahead.imag, state[12])
            targets = gait.step(Twist(*walk) if any(walk) else None, measured)
        for name, target in zip(value(robot, wire.JOINTS), targets, strict=True):
            self.data.actuator(f"{robot.GetPath()}/Joints/{name}").ctrl = target

    def _holds(self, weld, trunk):
        return self.data.eq_active[weld.id] and self.model.body(weld.obj1id.item()).name == trunk
