"""Starting a simulated world as an earlier run left it, for the robot that takes over."""

from dataclasses import replace
from pathlib import Path

from pydantic import ConfigDict

from agentos_core.errors import InputError
from agentos_core.files import MAX_BATCH_BYTES, Schema, read_json
from agentos_core.geometry import Vector
from agentos_core.goal import ROBOT
from agentos_core.records import RESULT
from agentos_core.scene import Scene
from agentos_core.scene_schema import Coordinate
from agentos_core.thing import DoorState


class _Part(Schema):
    model_config = ConfigDict(extra="ignore")


class _Thing(_Part):
    at: str | tuple[float, float] = ""
    position: tuple[Coordinate, Coordinate, Coordinate] | None = None
    yaw: float = 0.0
    floor: str
    state: DoorState | None = None
    status: str | None = None


class _Simulator(_Part):
    things: dict[str, _Thing]


class _Result(_Part):
    simulator: _Simulator


def as_left(scene: Scene, run_dir: Path) -> Scene:
    """The earlier robot has gone, and with it whatever it held."""
    path = run_dir / RESULT
    result = read_json(_Result, path, MAX_BATCH_BYTES)
    changed = []
    for name, left in result.simulator.things.items():
        thing = scene.things.get(name)
        if not thing or thing.at == ROBOT or left.floor not in scene.site.floors:
            continue
        position = Vector(*left.position) if left.position and left.at != ROBOT else None
        support = left.at if left.at in scene.things else ""
        changed.append(
            replace(
                thing,
                position=position,
                yaw=left.yaw,
                floor=left.floor,
                at=str(support),
                state=left.state,
                status=thing.status if left.status is None else left.status,
            )
        )
    scene = scene.with_things(*changed)
    for thing in scene.solids:
        if thing.footprint.intersects(scene.body):
            raise InputError(f"{path}: that run left {thing.name} where this robot starts")
    return scene
