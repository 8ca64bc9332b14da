"""A MuJoCo world as USD prims. They are read from its model, so the two cannot differ."""

import math
from typing import Any

import mujoco
import numpy as np
from pxr import Gf, Sdf, UsdGeom, UsdPhysics

from agentos_isaac import wire
from agentos_isaac.prims import ROOT, collide, define, physx, place
from agentos_physics.model import GROUND, THING, TRUNK
from agentos_physics.world import World

ROBOT, THINGS = f"{ROOT}/{wire.ROBOT}", f"{ROOT}/Things"
_SHAPE = mujoco.mjtGeom
_A_DEGREE = math.pi / 180


class Bodies:
    """Writes all but the ground. `geoms`, `bodies` and `welds` give each one's path, by its id."""

    def __init__(self, stage: Any, world: World) -> None:
        self._stage, self._model, self._data = stage, world.model, world.data
        model, self._things = world.model, world.scene().things
        self.bodies = {body: self._body(body) for body in range(TRUNK, model.nbody)}
        geoms = (geom for geom in range(model.ngeom) if model.geom(geom).name != GROUND)
        self.geoms = {geom: self._geom(geom) for geom in geoms}
        for link in range(TRUNK + 1, model.nbody):
            if model.body_rootid[link] == TRUNK:
                self._joint(link)
        self._articulate(world)
        self.welds: dict[int, str] = {}

    def add_welds(self) -> None:
        """The arm and people's hands: joints that are enabled and steered from outside."""
        anchor = define(self._stage, UsdGeom.Xform, ROOT, "Anchor")
        UsdPhysics.RigidBodyAPI.Apply(anchor.GetPrim()).CreateKinematicEnabledAttr(True)
        UsdPhysics.MassAPI.Apply(anchor.GetPrim()).CreateMassAttr(1.0)
        for number in range(self._model.neq):
            weld = self._model.equality(number)
            joint = define(self._stage, UsdPhysics.FixedJoint, f"{ROOT}/Welds", weld.name)
            holder = self.bodies.get(weld.obj1id.item(), anchor.GetPath())
            _connect(joint, holder, self.bodies[weld.obj2id.item()], weld.data[3:10])
            joint.CreateJointEnabledAttr(bool(self._data.eq_active[number]))
            joint.CreateExcludeFromArticulationAttr(True)
            joint.CreateCollisionEnabledAttr(True)
            self.welds[number] = str(joint.GetPath())

    def _thing(self, label: str) -> Any:
        thing = self._things[label.removeprefix(THING)]
        frame = define(self._stage, UsdGeom.Xform, THINGS, thing.name)
        for key, text in (("name", thing.name), ("kind", thing.kind), ("state", thing.state)):
            if text:
                _custom(frame.GetPrim(), f"agentos:{key}", Sdf.ValueTypeNames.String, text)
        return frame

    def _body(self, number: int) -> str:
        body, now = self._model.body(number), self._data.body(number)
        mine = body.rootid.item() == TRUNK
        frame = (
            define(self._stage, UsdGeom.Xform, ROBOT, body.name) if mine else self._thing(body.name)
        )
        place(frame, now.xpos, now.xquat)
        prim = frame.GetPrim()
        rigid = UsdPhysics.RigidBodyAPI.Apply(prim)
        if body.mocapid.item() >= 0:
            rigid.CreateKinematicEnabledAttr(True)
            return str(prim.GetPath())
        mass = UsdPhysics.MassAPI.Apply(prim)
        mass.CreateMassAttr(body.mass.item())
        mass.CreateCenterOfMassAttr(Gf.Vec3f(*body.ipos))
        mass.CreateDiagonalInertiaAttr(Gf.Vec3f(*body.inertia))
        mass.CreatePrincipalAxesAttr(Gf.Quatf(*body.iquat))
        physx(prim, "PhysxContactReportAPI", {"physxContactReport:threshold": 0.0})
        # A weld that is steered does not wake a sleeping body.
        physx(prim, "PhysxRigidBodyAPI", {"physxRigidBody:sleepThreshold": 0.0})
        return str(prim.GetPath())

    def _geom(self, number: int) -> str:
        geom = self._model.geom(number)
        body, position, turn = geom.bodyid.item(), geom.pos, geom.quat
        parent, name = self.bodies.get(body, f"{ROOT}/Walls"), f"shape_{number}"
        if not body and geom.name.startswith(THING):
            place(frame := self._thing(geom.name), position, turn)
            parent, position, turn = str(frame.GetPath()), (0, 0, 0), (1, 0, 0, 0)
        shape, scale = self._shape(geom, parent, name)
        place(shape, position, turn, scale)
        shape.CreateDisplayColorAttr([Gf.Vec3f(*geom.rgba[:3].tolist())])
        friction = geom.friction[0].item() if geom.condim.item() > 1 else 0.0
        collide(shape.GetPrim(), friction, "min" if geom.priority.item() else "average")
        UsdPhysics.CollisionAPI(shape).CreateCollisionEnabledAttr(bool(geom.contype.item()))
        return str(shape.GetPath())

    def _shape(self, geom: Any, parent: str, name: str) -> tuple[Any, list[float]]:
        kind, (radius, half_height, _) = geom.type.item(), geom.size.tolist()
        scale = [1.0] * 3
        if kind == _SHAPE.mjGEOM_BOX:
            shape, scale = define(self._stage, UsdGeom.Cube, parent, name), geom.size.tolist()
        elif kind == _SHAPE.mjGEOM_MESH:
            shape, mesh = define(self._stage, UsdGeom.Mesh, parent, name), geom.dataid.item()
            model = self._model
            points = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
            shape.CreatePointsAttr(points.tolist())
            shape.CreateFaceVertexCountsAttr([3] * len(faces))
            shape.CreateFaceVertexIndicesAttr(faces.ravel().tolist())
            UsdPhysics.MeshCollisionAPI.Apply(shape.GetPrim()).CreateApproximationAttr("convexHull")
        else:
            rounded = {_SHAPE.mjGEOM_SPHERE: UsdGeom.Sphere, _SHAPE.mjGEOM_CAPSULE: UsdGeom.Capsule}
            shape = define(self._stage, rounded.get(_SHAPE(kind), UsdGeom.Cylinder), parent, name)
            shape.CreateRadiusAttr(radius)
            if kind != _SHAPE.mjGEOM_SPHERE:
                shape.CreateHeightAttr(2 * half_height)
        if kind != _SHAPE.mjGEOM_BOX:
            shape.CreateExtentAttr(UsdGeom.Boundable.ComputeExtentFromPlugins(shape, 0))
        return shape, scale

    def _joint(self, link: int) -> None:
        body, joints = self._model.body(link), f"{ROBOT}/Joints"
        ends = self.bodies[body.parentid.item()], self.bodies[link]
        moving = self._model.joint(body.jntadr.item()) if body.jntnum.item() else None
        if moving is None or moving.type.item() != mujoco.mjtJoint.mjJNT_HINGE:
            fixed = define(self._stage, UsdPhysics.FixedJoint, joints, f"{body.name}_mount")
            _connect(fixed, *ends, [*body.pos, *body.quat])
            return
        joint = define(self._stage, UsdPhysics.RevoluteJoint, joints, moving.name)
        turn, in_parent = np.empty(4), np.empty(7)
        mujoco.mju_quatZ2Vec(turn, moving.axis)
        mujoco.mju_mulPose(in_parent[:3], in_parent[3:], body.pos, body.quat, moving.pos, turn)
        _connect(joint, *ends, in_parent)
        joint.CreateLocalPos1Attr(Gf.Vec3f(*moving.pos))
        joint.CreateLocalRot1Attr(Gf.Quatf(*turn))
        joint.CreateAxisAttr(UsdPhysics.Tokens.z)
        if moving.limited.item():
            joint.CreateLowerLimitAttr(moving.range[0] / _A_DEGREE)
            joint.CreateUpperLimitAttr(moving.range[1] / _A_DEGREE)
        prim, angle = joint.GetPrim(), self._data.joint(moving.id).qpos.item() / _A_DEGREE
        physx(prim, "PhysicsJointStateAPI:angular", {"state:angular:physics:position": angle})
        physx(prim, "PhysxJointAPI", {"physxJoint:armature": moving.armature.item()})
        for number in np.flatnonzero(self._model.actuator_trnid[:, 0] == moving.id):
            motor, drive = self._model.actuator(number), UsdPhysics.DriveAPI.Apply(prim, "angular")
            drive.CreateStiffnessAttr(abs(motor.biasprm[1]) * _A_DEGREE)
            drive.CreateDampingAttr(abs(motor.biasprm[2]) * _A_DEGREE)
            drive.CreateMaxForceAttr(motor.forcerange[1].item())
            drive.CreateTargetPositionAttr(angle)

    def _articulate(self, world: World) -> None:
        trunk, robot = map(self._stage.GetPrimAtPath, (self.bodies[TRUNK], ROBOT))
        UsdPhysics.ArticulationRootAPI.Apply(trunk)
        alone = {"enabledSelfCollisions": False, "sleepThreshold": 0.0}
        physx(
            trunk, "PhysxArticulationAPI", {f"physxArticulation:{k}": v for k, v in alone.items()}
        )
        types = Sdf.ValueTypeNames
        _custom(robot, wire.LEGGED, types.Bool, world.profile.drive == "legs")
        _custom(robot, wire.JOINTS, types.StringArray, [joint.name for joint in world.robot.joints])
        _custom(robot, wire.TARGETS, types.DoubleArray, world.resting)
        _custom(robot, wire.WALK, types.DoubleArray, [])


def _connect(joint: Any, first: Any, second: Any, pose_in_first: Any) -> None:
    joint.CreateBody0Rel().SetTargets([first])
    joint.CreateBody1Rel().SetTargets([second])
    joint.CreateLocalPos0Attr(Gf.Vec3f(*pose_in_first[:3]))
    joint.CreateLocalRot0Attr(Gf.Quatf(*pose_in_first[3:]))


def _custom(prim: Any, name: str, kind: Any, value: object) -> None:
    prim.CreateAttribute(name, kind).Set(value)
