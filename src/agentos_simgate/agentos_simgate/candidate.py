"""One plan on its way through the gate's layers."""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace

from agentos_core.critic import clamped
from agentos_core.goal import Goal
from agentos_core.plan import Plan
from agentos_core.scene import Scene
from agentos_core.skill import Motion
from agentos_core.verdict import LayerResult, Moment, Verdict
from agentos_simgate import layers
from agentos_simgate.pool import Rollouts
from agentos_simgate.rollout import Job, Outcome
from agentos_simgate.worlds import NOMINAL, Trial


class Candidate:
    """The layers before physics run at once; `start` and `verdict` run the rollouts."""

    def __init__(self, plan: Plan, goal: Goal, scene: Scene) -> None:
        self._goal, self._scene = goal, scene.with_facts()
        self._layers: list[LayerResult] = []
        self._rejection: layers.Rejection | None = None
        self._motions: tuple[Motion, ...] = ()
        self._shown: tuple[Moment, ...] = ()
        self._rollouts: dict[Trial, Future[Outcome]] = {}
        self._cancelled = threading.Event()
        self.plan = Plan(tuple(clamped(step, scene.site) for step in plan.steps))
        self._notes = tuple(
            f"step {number}: speed {asked.args['speed']:g} was clamped to {step.args['speed']:g}"
            for number, (asked, step) in enumerate(zip(plan.steps, self.plan.steps, strict=True), 1)
            if asked != step
        )
        with suppress(layers.Rejection):
            with self._layer("critic"):
                self._outline = outline = layers.Outline(self.plan.steps, self._scene)
                outline.check_contracts()
            with self._layer("limits"):
                outline.check_limits()
            with self._layer("preconditions"):
                outline.check_preconditions()
            with self._layer("goal"):
                outline.check_goal(goal)
            with self._layer("route"):
                self._motions = tuple(layers.check_route(self.plan.steps, self._scene))

    def job(self, trial: Trial, deadline: float) -> Job:
        moved = frozenset(name for call in self._outline.calls for name in call.names)
        return Job(self._scene.belief, self.plan, self._goal, self._motions, moved, trial, deadline)

    def start(self, pool: Rollouts, trials: Sequence[Trial], deadline: float) -> None:
        for trial in () if self._rejection else trials:
            job = self.job(trial, deadline)
            self._rollouts[trial] = pool.submit(job, self._scene.site, self._cancelled)

    def cancel(self) -> None:
        self._cancelled.set()

    def verdict(self) -> Verdict:
        """Waits for the rollouts, up to the first that fails."""
        robot_s = 0.0
        if not self._rejection:
            with suppress(layers.Rejection), self._layer("physics"):
                robot_s = self._await_rollouts()
        self.cancel()
        verdict = Verdict(
            not self._rejection,
            self.plan,
            tuple(self._layers),
            motions=self._motions,
            notes=self._notes,
            rollout=self._shown,
        )
        if rejection := self._rejection:
            layer = self._layers[-1].layer
            return replace(verdict, layer=layer, step=rejection.step, reason=str(rejection))
        return replace(verdict, robot_s=robot_s, worlds=len(self._rollouts))

    def _await_rollouts(self) -> float:
        for trial, rollout in self._rollouts.items():
            outcome = rollout.result()
            if outcome.problem or trial == NOMINAL:
                self._shown = outcome.moments
            if outcome.problem:
                world = "" if trial == NOMINAL else f" (in the {trial.name} world)"
                raise layers.Rejection(outcome.step, outcome.problem + world)
        return self._rollouts[NOMINAL].result().robot_s

    @contextmanager
    def _layer(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        except layers.Rejection as rejection:
            self._rejection = rejection
            raise
        finally:
            passed = self._rejection is None
            self._layers.append(LayerResult(name, passed, time.perf_counter() - started))
