"""The simulated robot. Its clock runs only while it acts, so a task always plays out the same."""

import random
import threading
import time
from collections.abc import Callable
from pathlib import Path

from agentos_core.errors import UnavailableError
from agentos_core.extras import require_usd
from agentos_core.geometry import Pose, route_length, swept_area
from agentos_core.goal import Condition, Fact
from agentos_core.lease import Lease
from agentos_core.robot import Ask, Command, Follow, Observation, OnProgress, Progress, Report
from agentos_core.scene import Scene
from agentos_core.settings import Settings
from agentos_core.stopping import Latch
from agentos_core.task import Cancellation, GroundTruth
from agentos_core.thing import Thing
from agentos_physics.body import WATCH_PERIOD, Body
from agentos_physics.model import Variation
from agentos_physics.operations import note_event
from agentos_physics.world import World
from agentos_sim.account import Track, ground_truth
from agentos_sim.answers import answer
from agentos_sim.faults import MISBEHAVIOURS, Faults
from agentos_sim.film import Recording
from agentos_sim.life.living import Life
from agentos_sim.persistence import LastingWorld
from agentos_sim.sensors import Sensors
from agentos_sim.sequel import as_left
from agentos_sim.truth import load_truth

_PROGRESS_PERIOD_S = 0.45
_FAULT_DURATION_S = 1.0
_TOO_CLOSE = 0.05
_WATCHES_A_LOOK = 2


def _world(scene: Scene, variation: Variation, settings: Settings) -> World:
    if settings.simulator == "mujoco":
        return World(scene, variation)
    require_usd()
    from agentos_isaac.session import Patience, shared_session
    from agentos_isaac.world import IsaacWorld

    session = shared_session(settings.isaac_domain)
    return IsaacWorld(scene, variation, session=session, patience=Patience())


class SimulatedRobot:
    """`on_step` gets the world ten times a simulated second, and with True when at rest."""

    def __init__(
        self, settings: Settings, on_step: Callable[[World, bool], None] | None = None
    ) -> None:
        truth = load_truth(Path(settings.scene), settings.profile)
        self._lasting = LastingWorld(truth.scene, settings) if settings.remember else None
        if settings.continues:
            scene = as_left(truth.scene, Path(settings.continues))
        else:
            scene = self._lasting.as_left() if self._lasting else truth.scene
        chance = random.Random(settings.seed)
        variation = Variation(chance.uniform(0.75, 1), chance.uniform(0.95, 1.05))
        self._world = _world(scene, variation, settings)
        self._body = Body(self._world, self._watch, truth.helpers)
        self._life = Life(self._body, truth) if truth.walkers or truth.events else None
        self._faults, self._sensors = Faults(truth.faults, settings.seed), Sensors()
        self._habits, self._seed = truth.habits, settings.seed
        self._recording = Recording(self._world) if settings.record else None
        self._track = Track(WATCH_PERIOD)
        self._speed, self._on_step = settings.speed, on_step or (lambda *_: None)
        self._acting = threading.Lock()
        self.brake = Latch()
        self._lease, self._running_lease = Lease(self.brake), ""
        self._walk: Follow | None = None
        self._cleared: set[str] = set()
        self._cancellation, self._watches = Cancellation(), 0
        self._on_progress: OnProgress = lambda _: None
        self._due = self._reported_at = 0.0
        self._log_step()

    def observe(self) -> Observation:
        with self._acting:
            self._look()
            self._on_step(self._world, True)
            world, scene = self._world, self._world.scene()
            if self._lasting and not world.fallen:
                self._lasting.keep(scene)
            seen = self._sensors.sightings(world.felt)
            return Observation(
                world.time,
                world.pose,
                world.floor,
                seen,
                world.fallen,
                scene.belief.posture,
                scene.belief.facts,
                True,
            )

    def grant(self, lease: str) -> None:
        self._lease.grant(lease)

    def execute(
        self, lease: str, command: Command, on_progress: OnProgress, cancellation: Cancellation
    ) -> Report:
        if refusal := self._lease.refusal(lease):
            return refusal
        with self._acting, self._world.acting():
            self._running_lease, self._on_progress = lease, on_progress
            self._cancellation, self._watches = cancellation, 0
            self._walk = walk = command if isinstance(command, Follow) else None
            self._cleared = {walk.target} if walk and walk.pushing else set()
            self._due = time.monotonic()
            if interruption := self._interruption():
                return interruption
            if self._life is None:
                return self._act(command)
            self._look()
            self._life.begin(command)
            try:
                return self._act(command)
            finally:
                self._life.end()

    def truth(self, since: float) -> GroundTruth:
        with self._acting:
            return ground_truth(self._world, self._track, since)

    def film(self, path: str) -> None:
        if self._recording is None:
            raise UnavailableError("this simulator was started without recording")
        with self._acting:
            self._recording.render(Path(path))

    def close(self) -> None:
        if self._lasting:
            self._lasting.close()

    def _act(self, command: Command) -> Report:
        struck = self._faults.strike(command, self._world.handled, self._world.scene)
        fault, complaint = struck or (None, "")
        if fault and not fault.symptom:
            self._body.wait(_FAULT_DURATION_S)
            return Report("ok") if fault.silent else Report("failed", complaint)
        self._body.misbehaviour = MISBEHAVIOURS.get(str(fault and fault.symptom))
        report = self._body.execute(command)
        if isinstance(command, Ask) and command.about:
            self._hear_answer(command.person, command.about)
        return report

    def _hear_answer(self, person: str, about: str) -> None:
        scene = self._world.scene()
        if Fact(Condition("asked", (person, about)), self._world.time) in scene.belief.facts:
            knows = self._habits[person].knows if person in self._habits else {}
            text = answer(about, knows, scene, random.Random(f"{self._seed} {person} {about}"))
            note_event(self._world, Condition("said", (person, text)))

    def _interruption(self) -> Report | None:
        return self._lease.interruption(self._running_lease, self._cancellation)

    def _watch(self, ahead: tuple[Pose, ...]) -> Report | None:
        world, life = self._world, self._life
        barred = life.advance(ahead, self._sensors.in_view) if life else None
        self._log_step()
        if self._speed:
            self._due = max(self._due + WATCH_PERIOD / self._speed, time.monotonic() - 0.1)
            time.sleep(max(0.0, self._due - time.monotonic()))
        # While it gives way it reports no progress, and so is not taken to have stalled.
        walking = ahead and not self._body.giving_way
        if walking and world.time - self._reported_at >= _PROGRESS_PERIOD_S:
            self._reported_at = world.time
            self._on_progress(Progress(world.time, world.pose, route_length(ahead)))
        self._watches += 1
        looking = ahead and self._watches % _WATCHES_A_LOOK == 1
        return self._interruption() or barred or (self._obstruction(ahead) if looking else None)

    def _log_step(self) -> None:
        world = self._world
        self._track.add(world)
        if self._recording:
            self._recording.add_frame()
        self._on_step(world, False)

    def _look(self) -> list[Thing]:
        under_way = self._life.under_way if self._life else ()
        return self._sensors.look(self._world.scene(), self._world.time, under_way)

    def _obstruction(self, ahead: tuple[Pose, ...]) -> Report | None:
        """Stop for anything in view that the rest of the route would run into."""
        walk, profile = self._walk, self._world.profile
        if life := self._life:
            # People who walk are waited for instead.
            self._cleared = (self._cleared - life.rearranged) | {*life.walkers}
            life.rearranged.clear()
        fresh = [t for t in self._look() if t.solid and not t.at and t.name not in self._cleared]
        if walk and fresh:
            self._cleared.update(thing.name for thing in fresh)
            route = walk.route if walk.pushing else walk.route[-len(ahead) :]
            swept, body = swept_area(route, profile.length, profile.width), self._world.scene().body
            for thing in fresh:
                # The robot may begin nearer to a thing than it would choose to pass.
                too_close = min(_TOO_CLOSE, thing.footprint.distance(body) / 2)
                if thing.footprint.distance(swept) < too_close and not self._behind(thing, ahead):
                    return Report("blocked", f"{thing.name} is in the way")
        return None

    def _behind(self, thing: Thing, ahead: tuple[Pose, ...]) -> bool:
        """An event may put something on the part of a leg that has been walked."""
        profile = self._world.profile
        rest = swept_area(ahead, profile.length, profile.width)
        return self._life is not None and thing.footprint.distance(rest) > 4 * _TOO_CLOSE
