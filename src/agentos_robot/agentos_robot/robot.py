"""A real robot, behind the same protocols as the simulated one."""

import threading
import time
from functools import partial

from agentos_core.lease import Lease
from agentos_core.robot import Command, Follow, Observation, OnProgress, Report
from agentos_core.skill import InfeasibleError, require
from agentos_core.task import Cancellation
from agentos_robot.favours import Favours
from agentos_robot.parts import Parts, Turn
from agentos_robot.sweep import misfit
from agentos_robot.velocity import LATCH_AFTER_S, lasting
from agentos_robot.walk import Walk


class RealRobot:
    def __init__(self, parts: Parts, *, simulated: bool) -> None:
        self._parts, self._simulated = parts, simulated
        self._lease = Lease(parts.latch)
        self.favours = Favours(parts)
        self.acting = threading.Lock()

    def observe(self) -> Observation:
        parts = self._parts
        unready = lasting(parts.problem)
        scene, sweep = parts.senses.believe(parts.memory.snapshot()), parts.senses.sweep()
        if sweep and not (unready := unready or misfit(sweep, parts.evidence.upon(scene))):
            parts.evidence.look(sweep, scene)
        return Observation(
            time.monotonic(),
            scene.belief.pose,
            scene.belief.floor,
            tuple(parts.evidence.things.values()),
            parts.base.fallen,
            facts=parts.evidence.facts,
            simulated=self._simulated,
            unready=unready,
        )

    def grant(self, lease: str) -> None:
        self._lease.grant(lease)

    def execute(
        self, lease: str, command: Command, on_progress: OnProgress, cancellation: Cancellation
    ) -> Report:
        if refusal := self._lease.refusal(lease):
            return refusal
        turn = Turn(lease, partial(self._lease.interruption, lease, cancellation), on_progress)
        with self.acting:
            try:
                return turn.interruption() or self._perform(command, turn)
            except InfeasibleError as error:
                return Report("failed", str(error))

    def close(self) -> None:
        """End the command under way, and wait until its halt or its cancel has gone out."""
        self._lease.grant("")
        if self.acting.acquire(timeout=2 * LATCH_AFTER_S):
            self.acting.release()

    def _perform(self, command: Command, turn: Turn) -> Report:
        parts = self._parts
        if isinstance(command, Follow):
            require("a real robot pushes nothing" if command.pushing else None)
            if report := self.favours.settle_floor(turn):
                return report
            # After a ride, localisation takes a moment on the new map.
            require(lasting(parts.problem, 5 * LATCH_AFTER_S))
        scene = parts.evidence.upon(parts.senses.believe(parts.memory.snapshot()))
        if not isinstance(command, Follow):
            return self.favours.run(command, scene, turn)
        if command.floor != scene.belief.floor:
            raise InfeasibleError("the route is on another floor")
        return Walk(command, scene, parts, turn).run() if len(command.route) > 1 else Report("ok")
