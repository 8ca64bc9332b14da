"""The script's loop in Isaac Sim 6.0. This has not been run. Import it once the app has started."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import omni.timeline
import omni.usd
from isaacsim.core.rendering_manager import RenderingManager
from isaacsim.core.simulation_manager import SimulationEvent, SimulationManager
from omni.physics.core import get_physics_simulation_interface
from pxr import PhysicsSchemaTools

from agentos_isaac import wire
from agentos_isaac.inside.director import Director
from agentos_isaac.inside.drives import Legs, Wheels, drive_of
from agentos_isaac.inside.node import Services

_TOUCHING = 0.001


def _touches(point: Any) -> bool:
    """PhysX also reports shapes that are only near, and measures the gap before it solves."""
    return point.separation < _TOUCHING or any((point.impulse.x, point.impulse.y, point.impulse.z))


class Simulation:
    def __init__(self) -> None:
        self._director = Director()
        self._services = Services(self._director)
        self._timeline = omni.timeline.get_timeline_interface()
        self._callback: int | None = None
        self._begun = False
        self._drives: dict[str, Legs | Wheels] = {}
        self._reports: Any = None

    def between_frames(self) -> None:
        stage = omni.usd.get_context().get_stage()
        with self._noting_failure():
            if stage and self._timeline.is_stopped():
                self._take_in(stage)
            self._director.between_frames(stage)
            self._services.answer()
            self._director.between_frames(stage)

    def _attach(self, stage: Any) -> None:
        """For each batch anew, since opening a stage drops every callback."""
        RenderingManager.set_dt(1 / stage.GetTimeCodesPerSecond())
        SimulationManager.set_device("cpu")
        physics = get_physics_simulation_interface()
        self._reports = physics.subscribe_physics_contact_report_events(self._on_contacts)
        if self._callback is not None:
            SimulationManager.deregister_callback(self._callback)
        event = SimulationEvent.PHYSICS_POST_STEP
        self._callback = SimulationManager.register_callback(self._after_step, event)

    def _take_in(self, stage: Any) -> None:
        roots = stage.GetPseudoRoot().GetChildren()
        robots = {str(r.GetPath()): r for root in roots if (r := root.GetChild(wire.ROBOT))}
        self._drives = {path: drive for path, drive in self._drives.items() if path in robots}
        if not robots:
            self._begun = False
            self._director.clear()
        elif self._begun:
            # A stop puts every body back where it was spawned.
            self._director.failure = "the simulation was stopped in the middle of a rollout"
        for path in () if self._director.failure else robots.keys() - self._drives.keys():
            if not self._drives:
                self._attach(stage)
            self._drives[path] = drive_of(robots[path])

    def _after_step(self, seconds: float, _context: Any) -> None:
        with self._noting_failure():
            for drive in () if self._director.failure else self._drives.values():
                drive.step(seconds)
            self._begun = bool(self._drives)
            self._director.stepped()

    def _on_contacts(self, headers: Any, points: Any, _anchors: Any) -> None:
        with self._noting_failure():
            for header in headers:
                first = header.contact_data_offset
                own = range(first, first + header.num_contact_data)
                if any(_touches(points[number]) for number in own):
                    pair = header.collider0, header.collider1
                    self._director.touched(*(str(PhysicsSchemaTools.intToSdfPath(c)) for c in pair))

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """Isaac Sim only logs a callback's error, and a lost contact would then pass a plan."""
        try:
            yield
        except Exception as error:
            if not self._director.failure:
                traceback.print_exc()
                self._director.failure = repr(error)
