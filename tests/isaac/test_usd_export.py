"""The stage is read back by USD's own physics parser, and set beside the MuJoCo world."""

import math

import mujoco
import numpy as np
import pytest

from agentos_core.paths import SHARE, find_scene
from agentos_core.scene_file import load_scene
from agentos_physics.model import THING
from agentos_physics.world import World
from support import DOOR, SHARED, command_here, needs_shared, write_scene

pytest.importorskip("pxr", reason="usd-core has no build for this processor")
from pxr import Usd, UsdGeom, UsdPhysics, UsdValidation
from usd_physics import Physics, numbers

# Its successor is not in every usd-core that AgentOS accepts.
pytestmark = pytest.mark.filterwarnings("ignore:LoadUsdPhysicsFromRange")
KINDS = UsdPhysics.ObjectType


def exported(tmp_path, scene, *options, name="scene.usda"):
    done = command_here("scene", "export", scene, "--usd", tmp_path / name, *options)
    assert done.returncode == 0, done.stderr
    stage = Usd.Stage.Open(str(tmp_path / name))
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    assert any("Physics" in each.GetMetadata().name for each in validators)
    problems = UsdValidation.ValidationContext(validators).Validate(stage)
    assert [each.GetErrorAsString() for each in problems] == []
    return stage


def parsed(stage, *kinds):
    found = UsdPhysics.LoadUsdPhysicsFromRange(stage, ["/"])
    return {str(p): each for k in kinds for p, each in zip(*found.get(k, ((), ())), strict=True)}


def pose(position, turn, within=(0, 0, 0, 1, 0, 0, 0)):
    whole, within = np.empty(7), np.array(within, float)
    own = np.array(position, float), np.array(numbers(turn), float)
    mujoco.mju_mulPose(whole[:3], whole[3:], within[:3], within[3:], *own)
    return whole


def matrix(placed):
    turn = np.empty(9)
    mujoco.mju_quat2Mat(turn, placed[3:])
    return turn


def assert_agrees(stage, world):
    model, data = world.model, world.data
    bodies = {p: pose(b.position, b.rotation) for p, b in parsed(stage, KINDS.RigidBody).items()}
    shapes = parsed(stage, KINDS.CubeShape, KINDS.SphereShape, KINDS.CylinderShape)
    assert len(shapes) == model.ngeom - 1
    for path, shape in shapes.items():
        number = int(path.rpartition("_")[2])
        geom, now = model.geom(number), data.geom(number)
        placed = pose(
            shape.localPos, shape.localRot, *filter(np.any, [bodies.get(str(shape.rigidBody))])
        )
        assert [*placed[:3], *matrix(placed)] == pytest.approx([*now.xpos, *now.xmat], abs=2e-5)
        size = getattr(shape, "halfExtents", None) or [
            shape.radius,
            getattr(shape, "halfHeight", 0),
            0,
        ]
        assert list(size) == pytest.approx(geom.size, abs=1e-5)
        material = UsdPhysics.MaterialAPI.Get(stage, shape.materials[0])
        rolls = geom.condim == 1
        assert material.GetDynamicFrictionAttr().Get() == pytest.approx(
            0 if rolls else geom.friction[0]
        )
        if geom.bodyid:
            body, prim = model.body(geom.bodyid.item()), stage.GetPrimAtPath(shape.rigidBody)
            assert UsdPhysics.RigidBodyAPI(prim).GetKinematicEnabledAttr().Get() == (
                body.mocapid >= 0
            )
        else:
            assert not shape.rigidBody
    massive = [path for path in bodies if "Anchor" not in path]
    assert len(massive) == model.nbody - 1
    for path in massive:
        prim = stage.GetPrimAtPath(path)
        thing = prim.GetAttribute("agentos:name").Get()
        body = model.body(THING + thing if thing else prim.GetName())
        assert bodies[path][:3] == pytest.approx(data.xpos[body.id], abs=2e-5)
        assert matrix(bodies[path]) == pytest.approx(data.xmat[body.id], abs=2e-5)
        if body.mocapid < 0:
            mass = UsdPhysics.MassAPI(prim)
            assert mass.GetMassAttr().Get() == pytest.approx(body.mass.item())
            assert list(mass.GetDiagonalInertiaAttr().Get()) == pytest.approx(body.inertia)
    hinges = parsed(stage, KINDS.RevoluteJoint)
    assert len(hinges) == len(world.robot.joints)
    for path, hinge in hinges.items():
        now = data.joint(path.rpartition("/")[2])
        for side in "01":
            own = (getattr(hinge, f"localPose{side}{part}") for part in ("Position", "Orientation"))
            placed = pose(*own, bodies[str(getattr(hinge, f"body{side}"))])
            axis = matrix(placed).reshape(3, 3)[:, 2]
            assert [*placed[:3], *axis] == pytest.approx([*now.xanchor, *now.xaxis], abs=2e-5)


@pytest.mark.parametrize(
    ("scene", "profile"),
    [
        ("flat", "go2_arm"),
        ("works", "go2"),
        ("flat", "diffdrive"),
        pytest.param(SHARED / "scenes" / "house.yaml", "go2_arm", marks=needs_shared),
        pytest.param(SHARED / "scenes" / "depot.yaml", "go2_arm", marks=needs_shared),
    ],
)
def test_a_stage_is_valid_and_agrees_with_mujoco(tmp_path, scene, profile):
    stage = exported(tmp_path, scene, "--profile", profile, name="scene.usdc")
    assert_agrees(stage, World(load_scene(find_scene(scene), profile)))


def test_open_doors_loads_turned_things_and_clashing_names(tmp_path):
    things = {
        "door": DOOR | {"state": "open"},
        "box": {"kind": "item", "at": "robot"},
        "crate": {"kind": "obstacle", "at": [6, 1], "yaw": 0.4, "mass": 3, "friction": 0.2},
        "3d_printer": {"kind": "obstacle", "at": [5, 3]},
        "4d_printer": {"kind": "obstacle", "at": [7, 1]},
    }
    scene = write_scene(
        tmp_path, things, truth={"things": {"secret": {"kind": "item", "at": [3, 1]}}}
    )
    stage = exported(tmp_path, scene)
    assert_agrees(stage, World(load_scene(scene)))
    assert "secret" not in (tmp_path / "scene.usda").read_text()
    physics = Physics(stage)
    for _ in range(50):
        physics.frame()
    assert math.dist(physics.state("/World/Robot/base_link")[:3], (2, 1.8, 0.31)) < 0.03
    assert physics.state("/World/Things/box")[2] > 0.45


def test_another_floor_has_its_own_things_and_no_robot(tmp_path):
    stage = exported(tmp_path, "works", "--floor", "First")
    names = {prim.GetName() for prim in stage.GetPrimAtPath("/World/Things").GetChildren()}
    assert names == {"archive_door", "shelf"}
    assert not stage.GetPrimAtPath("/World/Robot")


def test_a_robot_may_have_meshes_and_fixed_links(tmp_path):
    corners = "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
    (tmp_path / "mast.obj").write_text(corners)
    mast = """<joint name="mount" type="fixed"><parent link="base_link"/><child link="mast"/>
        <origin xyz="0 0 0.25"/></joint>
        <link name="mast"><collision><geometry><mesh filename="mast.obj"/></geometry></collision>
        </link></robot>"""
    urdf = (SHARE / "urdf" / "diffdrive.urdf").read_text()
    (tmp_path / "own.urdf").write_text(urdf.replace("</robot>", mast))
    profile = (SHARE / "config" / "robots" / "diffdrive.yaml").read_text()
    (tmp_path / "own.yaml").write_text(profile.replace("urdf: diffdrive", "urdf: own.urdf"))
    stage = exported(tmp_path, "flat", "--profile", tmp_path / "own.yaml")
    (mesh,) = (UsdGeom.Mesh(prim) for prim in stage.Traverse() if prim.IsA(UsdGeom.Mesh))
    assert len(mesh.GetPointsAttr().Get()) == 4
    (mount,) = parsed(stage, KINDS.FixedJoint).values()
    assert list(mount.localPose0Position) == pytest.approx([0, 0, 0.25])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--usd", "scene.obj"], "valid: .usd"),
        (["--usd", "s.usda", "--floor", "roof"], "first, ground"),
    ],
)
def test_a_bad_choice_names_the_valid_ones(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    done = command_here("scene", "export", "works", *options)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert cause in done.stderr
