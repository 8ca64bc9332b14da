"""Running an approved plan step by step, and keeping track of what has been seen to hold."""

import re
from dataclasses import dataclass, replace

from agentos_core.binding import bind
from agentos_core.changes import relied_on, surprises
from agentos_core.conditions import first_unmet
from agentos_core.goal import EVENTS, Condition, Stage
from agentos_core.protocols import Gate, Memory, Recall, Skills, Trail, Verifier
from agentos_core.robot import Asker, Brake
from agentos_core.scene import Scene, Site
from agentos_core.skill import InfeasibleError
from agentos_core.stopping import Halt
from agentos_core.task import Attempt, Cancellation, Outcome
from agentos_core.verdict import Verdict
from agentos_planner.analyst import Setback
from agentos_planner.journal import Journal
from agentos_skills.catalogue import skills
from agentos_verifier.monitors import TaskMonitor


@dataclass(frozen=True)
class Parts:
    site: Site
    brake: Brake
    gate: Gate
    skills: Skills
    verifier: Verifier
    memory: Memory
    recall: Recall
    asker: Asker | None = None
    """Only a robot that lacks the senses to check its work asks people about it."""


class Ended(Exception):
    def __init__(self, outcome: Outcome, message: str) -> None:
        super().__init__(message)
        self.outcome = outcome


class Amended(Exception):
    """The goal has changed, so the plan must be left."""


class UnsafeToGoOn(Exception):
    """No new plan is to be tried; the message says why."""


def end_if_stopped(latest: Halt | None, stops_before: int, cancellation: Cancellation) -> None:
    if latest and latest.number > stops_before:
        outcome: Outcome = "cancelled" if latest.by_person else "failed"
        raise Ended(outcome, f"the robot was stopped: {latest.reason}")
    if cancellation.requested:
        raise Ended("cancelled", "the task was cancelled, and the robot has halted")


class Execution:
    def __init__(self, parts: Parts, stops_before: int) -> None:
        self._stops_before = stops_before
        self._parts, self.cancellation = parts, Cancellation()
        self._monitor = TaskMonitor()
        self.stages: tuple[Stage, ...] = ()
        """What is still to reach. An event leaves its stage once it has been seen to happen."""
        self.achieved: list[Condition] = []
        """The events, and the conditions of stages that have been passed."""
        self.amended = False
        self.attempts: list[Attempt] = []
        self.trails: list[Trail] = []
        self.look((), 0.0)
        self.first_scene, self.started_at = self.scene, self.scene.belief.time

    def look(self, conditions: tuple[Condition, ...], since: float) -> str:
        finding = self._parts.verifier.verify(conditions, since)
        self.scene, self.simulated = Scene(self._parts.site, finding.belief), finding.simulated
        self.unready = finding.unready
        return finding.problem

    def doubt(self, causes: str) -> bool:
        """Whether something that these causes name was only remembered, and is now given up."""
        named = tuple(self.scene.things.keys() & set(re.findall(r"[\w-]+", causes)))
        if doubted := bool(named) and self._parts.recall.doubt(named):
            self.look((), 0.0)
        return doubted

    def check_not_stopped(self, *, or_amended: bool = True) -> None:
        end_if_stopped(self._parts.brake.stopped(), self._stops_before, self.cancellation)
        if self.amended and or_amended:
            raise Amended

    def run(self, verdict: Verdict, journal: Journal) -> Setback | None:
        """Returns why the plan was left, or nothing if it ran to its end."""
        steps, before = verdict.plan.steps, self.scene
        # Approval may have taken a while.
        self.look((), 0.0)
        if self.unready:
            return Setback("changed", self.unready, steps, 0)
        if not self._parts.skills.arm(verdict.ticket):
            changed = tuple(surprises(before, self.scene))
            return Setback(
                "changed", "the scene changed, so the approval lapsed", steps, 0, changed=changed
            )
        for done in range(len(steps)):
            self.check_not_stopped()
            journal.starting(done + 1, len(steps), steps[done])
            if setback := self._step(verdict, done, journal):
                return setback
        return None

    def pass_reached_stages(self) -> None:
        while len(self.stages) > 1:
            conditions = self.stages[0].conditions
            if first_unmet(conditions, self.scene.with_facts()) or self.look(
                conditions, self.started_at
            ):
                return
            self.achieved += conditions
            self.stages = self.stages[1:]

    def _step(self, verdict: Verdict, done: int, journal: Journal) -> Setback | None:
        steps, before = verdict.plan.steps, self.scene
        try:
            call = bind(steps[done], skills(), before)
        except InfeasibleError as error:
            return Setback("changed", str(error), steps, done)
        # If the runner dies, this stands.
        self.attempts.append(Attempt(steps[done], False))
        summary = self._parts.skills.run(verdict.ticket, steps[done], journal.moving)
        self.attempts[-1:] = summary.attempts or self.attempts[-1:]
        self.trails += summary.trails
        journal.performed(summary)
        doubt = self.look(call.effects, before.belief.time)
        problem = doubt if summary.status == "ok" else summary.message or summary.status
        if problem:
            self.attempts[-1] = replace(self.attempts[-1], ok=False)
        # What a step has achieved counts for a changed goal too: a button is not pressed twice.
        self.check_not_stopped(or_amended=bool(problem))
        journal.verified(call.effects, problem, goal=False)
        if self._monitor.keeps_colliding(summary.status):
            raise UnsafeToGoOn(f"the robot keeps colliding: {problem}")

        news = surprises(before, self.scene, () if problem else call.effects)
        approach = call.skill.approach(call, before)
        if problem:
            changed = relied_on(news, steps[done:], verdict.motions[done:], self.scene)
            detail = "; ".join([problem, *(news[name] for name in changed)])
            kind = (
                summary.status
                if summary.status in ("collided", "blocked", "declined")
                else "failed"
            )
            tries = max(1, sum(attempt.step == steps[done] for attempt in summary.attempts))
            return Setback(kind, detail, steps, done, call, approach, tuple(changed), tries)
        self._note_events(call.effects)
        self.pass_reached_stages()
        done += 1
        if self._monitor.goes_in_circles(approach, self.scene, self.stages):
            return Setback("loop", f"{call.step} changes nothing", steps, done, call, approach)
        if done == len(steps):
            return None
        others = [name for name in news if not (call.skill.unpredictable and name in call.names)]
        if changed := relied_on(others, steps[done:], verdict.motions[done:], self.scene):
            detail = "; ".join(news[name] for name in changed)
            return Setback("changed", detail, steps, done, changed=tuple(changed))
        return None if summary.as_proved else Setback("unproved", "", steps, done)

    def _note_events(self, effects: tuple[Condition, ...]) -> None:
        first, *later = self.stages
        happened = [c for c in first.conditions if c in effects and c.predicate in EVENTS]
        self.achieved += happened
        self.stages = (Stage(tuple(c for c in first.conditions if c not in happened)), *later)
