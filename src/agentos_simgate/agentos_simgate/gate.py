"""The gate: every plan passes each layer in turn, or is rejected with the cause."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import scipy

from agentos_core.goal import Goal, check_names
from agentos_core.plan import Plan
from agentos_core.protocols import Memory
from agentos_core.scene import Scene, Site
from agentos_core.verdict import GATE_DEADLINE_S, LayerResult, Verdict
from agentos_physics.walls import wall_boxes
from agentos_simgate import layers
from agentos_simgate.rollout import check_physics


def judge(plan: Plan, goal: Goal, scene: Scene, deadline_s: float = GATE_DEADLINE_S) -> Verdict:
    check_names(goal, scene.kinds)
    deadline = time.monotonic() + deadline_s
    results: list[LayerResult] = []

    @contextmanager
    def layer(name: str) -> Iterator[None]:
        started, passed = time.perf_counter(), False
        try:
            yield
            passed = True
        finally:
            results.append(LayerResult(name, passed, time.perf_counter() - started))

    version = scene.belief.version
    try:
        with layer("limits"):
            layers.check_limits(plan, scene)
        with layer("preconditions"):
            calls, scenes = layers.check_preconditions(plan, scene)
        with layer("goal"):
            layers.check_goal(goal, scenes)
        with layer("route"):
            motions = layers.check_route(calls, scene)
        with layer("physics"):
            robot_s = check_physics(calls, motions, goal, scene, deadline)
    except layers.Rejection as rejection:
        failed = results[-1].layer
        return Verdict(False, plan, version, tuple(results), failed, rejection.step, str(rejection))
    return Verdict(True, plan, version, tuple(results), motions=tuple(motions), robot_s=robot_s)


class SimGate:
    """Judges plans from the current belief, and keeps the latest approval for the skill runner."""

    def __init__(self, site: Site, memory: Memory) -> None:
        self._site, self._memory = site, memory
        self._lock = threading.Lock()
        self._approved: Verdict | None = None
        # What depends on the maps alone is worked out now, and not while a person waits.
        for floor in site.floors.values():
            _ = floor.clearance, wall_boxes(floor), scipy.spatial

    def check(self, plan: Plan, goal: Goal) -> Verdict:
        verdict = judge(plan, goal, Scene(self._site, self._memory.snapshot()))
        if verdict.approved:
            verdict = replace(verdict, ticket=secrets.token_hex(8))
            with self._lock:
                self._approved = verdict
        return verdict

    def redeem(self, ticket: str) -> Verdict | None:
        with self._lock:
            approved = self._approved
            if approved is None or approved.ticket != ticket:
                return None
            self._approved = None
        return approved if approved.belief_version == self._memory.snapshot().version else None
