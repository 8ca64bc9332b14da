"""Whole stages: a scene for a user, and the empty floor on which the gate's copies stand."""

import tempfile
from pathlib import Path
from typing import Any

from pxr import Gf, UsdGeom, UsdLux, UsdPhysics

from agentos_core.errors import InputError, unknown
from agentos_core.files import write_whole
from agentos_core.scene import Scene
from agentos_core.thing import GRAVITY
from agentos_isaac.bodies import ROBOT, Bodies
from agentos_isaac.prims import ROOT, collide, define, new_stage, physx, place
from agentos_physics.gait import TICK
from agentos_physics.model import FLOOR_COLOUR, FLOOR_FRICTION, TIMESTEP
from agentos_physics.world import World

GROUND_PATH = f"{ROOT}/Ground"
FORMATS = (".usda", ".usdc", ".usd")
_LONGEST_PLAY_S = 1e6


def floor_stage(centre: tuple[float, float] = (0.0, 0.0), side: float = 2000.0) -> Any:
    """`side` is of the ground as it is drawn; to physics it is endless. A frame is one tick."""
    stage = new_stage()
    stage.SetTimeCodesPerSecond(1 / TICK)
    stage.SetStartTimeCode(0)
    stage.SetEndTimeCode(_LONGEST_PLAY_S / TICK)
    physics = define(stage, UsdPhysics.Scene, ROOT, "Physics")
    physics.CreateGravityDirectionAttr(Gf.Vec3f(0, 0, -1))
    physics.CreateGravityMagnitudeAttr(GRAVITY)
    # On the GPU, PhysX would not take the changes that steer doors, people and the arm.
    rules: dict[str, bool | float | int | str] = {
        "physxScene:timeStepsPerSecond": round(1 / TIMESTEP),
        "physxScene:enableGPUDynamics": False,
        "physxScene:broadphaseType": "MBP",
    }
    physx(physics.GetPrim(), "PhysxSceneAPI", rules)
    ground = UsdGeom.Plane.Define(stage, GROUND_PATH)
    ground.CreateWidthAttr(side)
    ground.CreateLengthAttr(side)
    ground.CreateExtentAttr([(-side / 2, -side / 2, 0), (side / 2, side / 2, 0)])
    ground.CreateDisplayColorAttr([FLOOR_COLOUR[:3]])
    place(ground, (*centre, 0), (1, 0, 0, 0))
    collide(ground.GetPrim(), FLOOR_FRICTION, "max")
    define(stage, UsdLux.DomeLight, ROOT, "Sky").CreateIntensityAttr(1000)
    return stage


def export(scene: Scene, out: Path, floor: str = "") -> str:
    """One floor as believed, whose name is returned. Only the robot's, the default, has it."""
    if out.suffix.lower() not in FORMATS:
        raise InputError(f"{out}: {unknown('USD format', out.suffix, FORMATS)}")
    floors = {name.lower(): name for name in scene.site.floors}
    if (floor := floors.get(floor.lower(), floor) or scene.belief.floor) not in scene.site.floors:
        raise InputError(f"--floor: {unknown('floor', floor, scene.site.floors)}")
    shown = scene.with_pose(scene.belief.pose, floor)
    world, stage = World(shown), floor_stage(*shown.floor.grid.circle)
    bodies = Bodies(stage, world)
    if floor != scene.belief.floor:
        stage.RemovePrim(ROBOT)
    elif world.holders:
        bodies.add_welds()
    save(stage, out)
    return floor


def save(stage: Any, out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        stage.GetRootLayer().Export(str(draft := Path(folder, f"stage{out.suffix.lower()}")))
        write_whole(out, draft.read_bytes())
