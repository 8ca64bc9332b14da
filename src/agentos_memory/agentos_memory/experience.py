"""A robot's memory: its belief, and the lifelong graph that the belief feeds and starts from."""

import logging
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from agentos_core.errors import AgentOSError, InputError, UnavailableError
from agentos_core.goal import Fact
from agentos_core.namings import MAX_NAMINGS, identifier, namings_in
from agentos_core.recall import (
    MAX_DETECTIONS,
    THIS_RUN,
    Counts,
    Recollection,
    Record,
    Records,
    checked,
)
from agentos_core.robot import Observation
from agentos_core.scene import Belief, Scene
from agentos_core.settings import Settings
from agentos_core.sites import memory_file
from agentos_core.sqlite_file import WAIT_S
from agentos_core.thing import Thing
from agentos_memory.belief import BeliefStore
from agentos_memory.carryover import Carryover
from agentos_memory.graph import places
from agentos_memory.lifelong import LifelongMemory
from agentos_memory.reports import OWN_SOURCE
from agentos_memory.sightings import Sightings, introduce

_WAIT_FOR_THE_FILE_S = 0.5


class RobotMemory:
    """Thread-safe. Unless the settings say to `remember`, it lasts as long as the process."""

    def __init__(self, scene: Scene, settings: Settings, *, simulated: bool) -> None:
        path = memory_file(Path(settings.scene), settings.name, simulated=simulated)
        self._lifelong = LifelongMemory(path if settings.remember else None, _WAIT_FOR_THE_FILE_S)
        self._simulated, self._store = simulated, self._lifelong.graph.store
        self._belief = BeliefStore(scene)
        self._carryover = Carryover(self._belief, self._lifelong.graph)
        with self._store.writing(durable=False, wait_s=WAIT_S):
            self._restore_names(scene)
            self._carryover.restore()
            self._carryover.hear_fleet()
        self._sightings = Sightings(self._belief.scene)
        self._session = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
        self._looks, self._lock, self._failing = count(1), threading.RLock(), False
        self._background = ThreadPoolExecutor(1, "encoding")
        self._catch_up()

    def snapshot(self) -> Belief:
        return self._belief.snapshot()

    def record(self, observation: Observation) -> Belief:
        if observation.simulated != self._simulated:
            raise UnavailableError("a simulated robot and a real one cannot share a memory")
        with self._lock:
            # First, so that what is in plain view overrules it.
            with suppress(AgentOSError), self._store.reading():
                self._carryover.hear_fleet()
            self._sightings.expect(self._belief.scene)
            self._belief.record(observation)
            return self._catch_up()

    def adopt(self, things: tuple[Thing, ...]) -> Belief:
        with self._lock:
            self._belief.adopt(things)
            return self._catch_up()

    def name_places(self, names: tuple[Fact, ...]) -> Belief:
        """Unlike a sighting, a name that cannot be written is not taken: its giver can be told."""
        namings = namings_in(names)
        if len(namings) > MAX_NAMINGS:
            raise InputError(f"more names of places than the limit of {MAX_NAMINGS}")
        with self._lock:
            scene = self._belief.scene
            for new in set(namings) - set(scene.site.namings):
                if new.floor not in scene.site.floors or identifier(new.name) in scene.things:
                    raise InputError(f"'{new.name}' names a thing, or is on no floor of the scene")
            with self._store.writing():
                places.save(self._lifelong.graph, scene.site, scene.with_namings(*namings).site)
            self._belief.name_places(*namings)
            return self._belief.snapshot()

    def doubt(self, names: tuple[str, ...]) -> bool:
        with self._lock:
            return self._carryover.doubt(names)

    def add(self, records: Records) -> Counts:
        own = [
            each.model_copy(update={"session": self._session}) if each.session == THIS_RUN else each
            for each in checked(records)
        ]
        # What its own camera showed is in the belief already, and a caption must not move a thing.
        seen = all(each.kind == "keyframe" and each.session == self._session for each in own)
        counts = self._lifelong.add(own, OWN_SOURCE if seen else "robot", encode=False)
        if self._lifelong.path:
            self._background.submit(self._lifelong.encode)
        self._catch_up()
        return counts

    def search(self, text: str, k: int = 10) -> Recollection:
        return self._lifelong.search(text, k)

    def ask(self, text: str, k: int = 10) -> Recollection:
        return self._lifelong.ask(text, k)

    def close(self) -> None:
        self._background.shutdown(cancel_futures=True)
        self._lifelong.close()

    def _restore_names(self, scene: Scene) -> None:
        graph = self._lifelong.graph
        self._belief.name_places(*scene.site.namings, *places.load(self._store, scene))
        site = self._belief.scene.site
        # First, since the scene file may now have a use of its own for a name.
        places.detach(graph, set(places.ever_given(self._store)) - set(site.namings))
        introduce(scene, graph)
        places.attach(graph, site.rooms.values())

    def _catch_up(self) -> Belief:
        """A busy file or a full disk must not stop a robot: what is left out is written later."""
        with self._lock:
            try:
                self._exchange()
                self._failing = False
            except AgentOSError as error:
                if not self._failing:
                    logging.getLogger(__name__).warning("%s", error)
                self._failing = True
            return self._belief.snapshot()

    def _exchange(self) -> None:
        scene, carryover = self._belief.scene, self._carryover
        seen = self._sightings.news(scene)[:MAX_DETECTIONS]
        with self._store.reading():
            if not (seen or carryover.unsaved() or carryover.unheeded()):
                return
        with self._store.writing(durable=False):
            if seen:
                look = {
                    "id": f"{self._session}/{next(self._looks)}",
                    "time": datetime.now(),
                    "session": self._session,
                    "detections": seen,
                }
                self._lifelong.write([Record.model_validate(look)], OWN_SOURCE)
            carryover.heed()
            changed = carryover.unsaved()
            carryover.save(changed)
        self._sightings.written(seen, scene)
        carryover.saved(changed)
