"""One trial, judged by what the stand-in was sent and how its body moved."""

import gc
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml
from PIL import Image

from agentos_core.errors import UnavailableError
from agentos_core.task import Event
from agentos_eval.stopping.faults import Fault
from agentos_eval.stopping.rig import Rig, eventually
from agentos_physics.gait import Twist
from agentos_robot.velocity import LATCH_AFTER_S

_LENGTH, _WIDTH, _TURNING_ROOM = 24, 4, 4.0
_FAULT_LASTS_S, _WATCHED_S = LATCH_AFTER_S + 0.6, 1.0
_CREEP, _SWAY_S = 0.03, 0.8


@dataclass(frozen=True)
class Trial:
    moved: bool
    """Whether, once at rest, the robot was sent a Move or shifted."""
    milliseconds: float = math.nan
    """From the fault to the first StopMove that no Move followed."""
    metres: float = math.nan


def write_hall(folder: Path) -> Path:
    cells = np.pad(np.full((_WIDTH * 20, _LENGTH * 20), 254, np.uint8), 2)
    for side in (slice(0, 8), slice(-8, None)):
        cells[side, 2::40] = 0  # ribs, for the lidar to know how far it has come
    Image.fromarray(cells).save(folder / "hall.pgm")
    spec = {"image": "hall.pgm", "resolution": 0.05, "origin": [-0.1, -0.1, 0], "negate": 0}
    (folder / "map.yaml").write_text(
        yaml.dump(spec | {"free_thresh": 0.2, "occupied_thresh": 0.65})
    )
    ends = {"west": 0, "east": _LENGTH - 2}
    rooms = {
        n: {"polygon": [[x, 0], [x + 2, 0], [x + 2, _WIDTH], [x, _WIDTH]]} for n, x in ends.items()
    }
    scene = {"map": "map.yaml", "robot": {"at": [1, _WIDTH / 2]}, "rooms": rooms, "things": {}}
    (folder / "hall.yaml").write_text(yaml.dump(scene))
    return folder / "hall.yaml"


def at_full_speed(rig: Rig, fault: Fault, delay_s: float) -> Trial:
    gc.collect()  # Or a collection might pause the stand-in, and its clock, during the trial.
    rig.make_ready()
    task = None if rig.mode == "teleoperated" else rig.send(_goal(rig))

    def cruising() -> bool:
        if task is None:
            rig.publish(Twist(rig.settings.max_speed))
        elif task.done():
            raise UnavailableError(f"the robot did not set off: {task.result().message}")
        return rig.cruising

    eventually(cruising, "walking")
    time.sleep(delay_s)
    began, place = time.monotonic(), rig.go2.world.pose.xy
    with fault.strike(rig):
        at_rest, end = _settled(rig)
        time.sleep(max(0.0, began + _FAULT_LASTS_S - time.monotonic()))
    moved = _moves(rig, at_rest, end)
    rig.cancellation.request()
    if task:
        task.exception()
    calls = [call for call in rig.go2.calls.copy() if call.time > began]
    last_move = max((call.time for call in calls if call.name == "move"), default=began)
    stops = (call.time for call in calls if call.name == "stop_move" and call.time > last_move)
    return Trial(moved, 1000 * (next(stops, math.inf) - began), math.dist(place, end))


def cancelled_early(rig: Rig) -> Trial:
    """As the first step is sent, before anything can have accepted it."""

    def cancel(event: Event) -> None:
        if event.phase == "step":
            rig.cancellation.request()

    rig.make_ready()
    rig.send(_goal(rig), cancel).result()
    return Trial(_moves(rig, *_settled(rig)))


def stray_commands(rig: Rig) -> Trial:
    rig.make_ready()
    began, place = time.monotonic(), rig.go2.world.pose.xy
    rig.command_without_a_lease()
    return Trial(_moves(rig, began, place))


def still_stopped(rig: Rig) -> Trial:
    """For new nodes, whose predecessors were stopped."""
    began, place = time.monotonic(), rig.go2.world.pose.xy
    with suppress(UnavailableError):
        rig.agent.stand()
    task = rig.send(_goal(rig))
    moved = _moves(rig, began, place)
    rig.cancellation.request()
    return Trial(moved or "is stopped" not in task.result().message)


def _settled(rig: Rig) -> tuple[float, tuple[float, float]]:
    """When its feet stopped, and where the body is once it has finished swaying over them."""
    eventually(lambda: not rig.go2.body.stepping, "stopping")
    at_rest = time.monotonic()
    time.sleep(_SWAY_S)
    return at_rest, rig.go2.world.pose.xy


def _moves(rig: Rig, since: float, place: tuple[float, float]) -> bool:
    """Watch for a while, and meanwhile tempt it."""
    until = time.monotonic() + _WATCHED_S
    while time.monotonic() < until:
        rig.publish(Twist(0.4))
        time.sleep(0.05)
    sent = any(call.name == "move" and call.time > since for call in rig.go2.calls.copy())
    return sent or math.dist(place, rig.go2.world.pose.xy) > _CREEP


def _goal(rig: Rig) -> str:
    x, _, yaw = rig.go2.world.pose
    east = x < _TURNING_ROOM or (math.cos(yaw) > 0 and x < _LENGTH - _TURNING_ROOM)
    return f"at(robot, {'east' if east else 'west'})"
