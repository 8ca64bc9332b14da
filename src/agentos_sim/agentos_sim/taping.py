"""The truth over time, for a bag."""

from dataclasses import replace

from agentos_core.bag.changes import changes
from agentos_core.bag.recorder import Recorder
from agentos_core.bag.topics import COLLISION, TRUTH, Collision
from agentos_core.scene import Belief
from agentos_physics.world import World

_PERIOD_S = 0.19


class TruthTape:
    """A simulated robot's `on_step`. It writes what has changed, five times a second."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._collisions = recorder, 0
        self._written: Belief | None = None

    def __call__(self, world: World, settled: bool) -> None:
        last = self._written
        if not self._recorder.on:
            return
        for each in world.collisions[self._collisions :]:
            self._recorder.write(COLLISION, Collision(each.time, each.part, each.other))
        self._collisions = len(world.collisions)
        if last is None or settled or world.time >= last.time + _PERIOD_S:
            truth = replace(world.scene().belief, time=world.time)
            if truth != last:
                self._recorder.write(TRUTH, changes(last, truth))
                self._written = truth
