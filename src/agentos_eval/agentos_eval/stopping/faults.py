"""The things that go wrong. Each is brought about on entry, and put right on exit."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import psutil

from agentos_core.nodes import ON_HARDWARE
from agentos_core.stopping import BY_REQUEST, Halt
from agentos_eval.doors.processes import command
from agentos_eval.stopping.rig import Mode, Rig
from agentos_physics.gait import Twist
from agentos_robot.go2 import sdk

Kind = Literal["estop", "watchdog", "command", "link"]


@dataclass(frozen=True)
class Fault:
    name: str
    kind: Kind
    strike: Callable[[Rig], AbstractContextManager[None]]
    only: Mode | None = None
    """The one mode in which it can happen."""
    ends_the_nodes: bool = False


@contextmanager
def _doing(deed: Callable[[Rig], object], rig: Rig) -> Iterator[None]:
    deed(rig)
    yield


@contextmanager
def _with(field: str, value: Any, rig: Rig) -> Iterator[None]:
    before = getattr(rig.go2, field)
    setattr(rig.go2, field, value)
    try:
        yield
    finally:
        setattr(rig.go2, field, before)


@contextmanager
def _frozen(process: str, rig: Rig) -> Iterator[None]:
    rig.processes[process].suspend()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            rig.processes[process].resume()


def _kill(process: str, rig: Rig) -> None:
    rig.processes[process].kill()


def _stop_command(rig: Rig) -> None:
    command("stop", "--robot", rig.settings.name)


_PROCESSES = (*ON_HARDWARE, "driver", "guard")
_ASKED = Halt(BY_REQUEST, by_person=True)
_OF_NAV2 = ("amcl", "controller_server", "collision_monitor")
FAULTS = (
    Fault("stop over ROS", "estop", partial(_doing, lambda rig: rig.brake.stop(_ASKED))),
    Fault("stop from Python", "estop", partial(_doing, lambda rig: rig.agent.stop())),
    Fault("remote button", "estop", partial(_with, "buttons", 1 << 9)),
    Fault("remote stick", "estop", partial(_with, "stick", 0.3)),
    Fault("agentos stop", "command", partial(_doing, _stop_command)),
    Fault("cancel", "watchdog", partial(_doing, lambda rig: rig.cancellation.request())),
    Fault("stale scan", "watchdog", partial(_with, "silent", {sdk.CLOUD})),
    Fault("stale pose", "watchdog", partial(_with, "silent", {sdk.SPORT_STATE})),
    Fault("stale state", "watchdog", partial(_with, "silent", {sdk.LOW_STATE})),
    Fault("low battery", "watchdog", partial(_with, "battery", 5)),
    Fault("lost link", "link", partial(_with, "unplugged", True)),
    *(
        Fault(f"{each} frozen", "watchdog", partial(_frozen, each), None, each == "driver")
        for each in _PROCESSES
    ),
    *(
        Fault(f"{each} killed", "watchdog", partial(_doing, partial(_kill, each)), None, True)
        for each in _PROCESSES
    ),
    Fault(
        "NaN",
        "estop",
        partial(_doing, lambda rig: rig.publish(Twist(math.nan))),
        "teleoperated",
        True,
    ),
    *(
        Fault(f"{each} frozen", "watchdog", partial(_frozen, each), "nav2", True)
        for each in _OF_NAV2
    ),
)
