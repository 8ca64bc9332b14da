"""A real robot, behind the same protocols as the simulated one."""

import math
import threading
import time
from dataclasses import replace
from functools import partial

from agentos_core.errors import UnavailableError
from agentos_core.lease import Lease
from agentos_core.robot import Command, Follow, Observation, OnProgress, Report
from agentos_core.scene import Belief, Scene
from agentos_core.sight import labels_in, labels_of
from agentos_core.skill import InfeasibleError, require
from agentos_core.task import Cancellation
from agentos_robot.favours import Favours
from agentos_robot.parts import Parts, Turn
from agentos_robot.sweep import misfit
from agentos_robot.velocity import LATCH_AFTER_S, lasting
from agentos_robot.walk import Walk
from agentos_robot.watch import STALE_S

_IN_SIGHT = 7.0


class RealRobot:
    def __init__(self, parts: Parts, *, simulated: bool) -> None:
        self._parts, self._simulated = parts, simulated
        self._lease = Lease(parts.latch)
        self.favours = Favours(parts)
        if not simulated:
            self.favours.doubt_floor()
        self.acting = threading.Lock()

    def observe(self) -> Observation:
        parts = self._parts
        unready = lasting(parts.problem)
        scene, sweep = parts.senses.believe(parts.memory.snapshot()), parts.senses.sweep()
        if sweep and not (unready := unready or misfit(sweep, parts.evidence.upon(scene))):
            parts.evidence.look(sweep, scene)
        return self._observation(scene, unready)

    def outlook(self) -> Belief:
        """For perception_node: the belief of this moment, while the pose can be trusted."""
        parts = self._parts
        if not self.acting.locked():
            parts.senses.believe(parts.memory.snapshot())
        scene = parts.evidence.upon(parts.senses.scene).with_pose(parts.senses.pose())
        sweep = parts.senses.sweep()
        if doubt := misfit(sweep, scene) if sweep else parts.senses.problem():
            raise UnavailableError(doubt)
        if self.favours.floor_unknown:
            raise UnavailableError("the robot's floor is unknown")
        # A walk's ticks share the interpreter with whatever converts this.
        labels, spot = labels_in(parts.evidence.camera.facts), scene.belief.pose.xy
        things = tuple(
            thing
            for thing in scene.belief.things
            if not (labels and thing.position and thing.kind in ("item", "obstacle", "surface"))
            or math.dist(thing.centre.xy, spot) < _IN_SIGHT + thing.radius
            or labels_of(thing, labels)
        )
        return replace(scene.belief, things=things, time=time.monotonic())

    def see(self, view: Observation) -> None:
        """Take in what one of the camera's frames showed."""
        parts, scene = self._parts, self._parts.senses.scene
        if not 0 <= time.monotonic() - view.time < STALE_S or view.floor != scene.belief.floor:
            raise UnavailableError("the frame is too old, or of another floor")
        # At the end of a step the verifier asks. Otherwise nobody would.
        if parts.evidence.viewed(view, scene) and not self.acting.locked():
            parts.memory.record(self._observation(scene.with_pose(parts.senses.pose())))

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

    def _observation(self, scene: Scene, unready: str = "") -> Observation:
        evidence = self._parts.evidence
        evidence.lose_strangers(scene)
        return Observation(
            time.monotonic(),
            scene.belief.pose,
            scene.belief.floor,
            tuple(evidence.things.values()),
            self._parts.base.fallen,
            facts=(*evidence.facts, *evidence.camera.facts),
            simulated=self._simulated,
            unready=unready,
        )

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
        if not self._simulated and (report := self.favours.look_behind(command, turn)):
            return report
        return Walk(command, scene, parts, turn).run() if len(command.route) > 1 else Report("ok")
