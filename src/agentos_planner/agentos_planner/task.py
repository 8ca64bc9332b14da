"""One task: understand, decide, run each step, verify, and decide again after any surprise."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from agentos_core.conditions import first_unmet
from agentos_core.goal import Condition, Goal, Stage
from agentos_core.plan import Step
from agentos_core.protocols import Gate, Skills, Verifier
from agentos_core.records import save_plan
from agentos_core.robot import Brake, Progress
from agentos_core.scene import Scene, Site
from agentos_core.skill import InfeasibleError, bind
from agentos_core.task import Attempt, Cancellation, Event, OnEvent, Outcome
from agentos_core.verdict import Verdict
from agentos_planner.decision import Stopwatch, first_approved
from agentos_planner.picture import Trail
from agentos_planner.search import propose
from agentos_skills.catalogue import SKILLS

ATTEMPTS_A_STEP = 3
_MOST_PLANS = 40
_SURPRISING_SHIFT = 0.05


@dataclass(frozen=True)
class Parts:
    site: Site
    brake: Brake
    gate: Gate
    skills: Skills
    verifier: Verifier


class Ended(Exception):
    def __init__(self, outcome: Outcome, message: str) -> None:
        super().__init__(message)
        self.outcome = outcome


class Task:
    def __init__(self, parts: Parts, tell: OnEvent, cancellation: Cancellation) -> None:
        self._parts = parts
        self._tell, self._cancellation = tell, cancellation
        self._failures: Counter[tuple[Condition, ...]] = Counter()
        self._stages: tuple[Stage, ...] = ()
        self.attempts: list[Attempt] = []
        self.trails: list[Trail] = []
        self.watch = Stopwatch()
        self.decided_at: float | None = None
        first_look = parts.verifier.verify((), 0.0)
        self.started_at = self.now = first_look.time
        self.first_scene = self.scene = Scene(parts.site, first_look.belief)

    def pursue(
        self, goal: Goal, candidates: int, approval: Callable[[Verdict], None], run_dir: Path
    ) -> None:
        """Returns once the goal has been seen to hold; raises Ended otherwise."""
        self._stages, setback = goal.stages, ""
        for number in range(1, _MOST_PLANS + 1):
            self._pass_reached_stages()
            verdict = self._decide(candidates)
            save_plan(run_dir, number, verdict.plan)
            approval(verdict)
            with self.watch.timing("execute_s"):
                setback = self._execute(verdict) or self._final_check()
            if not setback:
                return
            self._tell(Event("replan", setback, ok=False))
        raise self.giving_up(f"still not finished after {_MOST_PLANS} plans: {setback}")

    def check_not_stopped(self) -> None:
        if halt := self._parts.brake.stopped():
            outcome: Outcome = "cancelled" if halt.by_person else "failed"
            raise Ended(outcome, f"the robot was stopped: {halt.reason}")
        if self._cancellation.requested:
            raise Ended("cancelled", "the task was cancelled, and the robot has halted")

    def giving_up(self, cause: str) -> Ended:
        if not self.attempts:
            return Ended("refused", cause)
        self.attempts.append(Attempt(Step("request_assistance", {"message": cause}), True))
        return Ended("failed", f"{cause}. The robot has stopped and needs help")

    def _decide(self, candidates: int) -> Verdict:
        def tell(event: Event) -> None:
            self.check_not_stopped()
            self._tell(event)

        plans = propose(self._stages, self.scene, SKILLS, self.started_at, candidates)
        watch = self.watch if self.decided_at is None else Stopwatch()
        try:
            return first_approved(plans, Goal(self._stages), self._parts.gate, tell, watch)
        except InfeasibleError as error:
            raise self.giving_up(str(error)) from None
        finally:
            self.decided_at = self.decided_at or perf_counter()

    def _execute(self, verdict: Verdict) -> str:
        """Returns why the plan was abandoned, or nothing if it ran to its end."""
        if not self._parts.skills.arm(verdict.ticket):
            self._look(())
            return "the approval lapsed, because the scene changed"
        steps = verdict.plan.steps
        for number, step in enumerate(steps, 1):
            self.check_not_stopped()
            self._tell(Event("step", f"{number}/{len(steps)} {step}"))
            before = self.scene
            if problem := self._attempt(verdict.ticket, step):
                return problem
            self._pass_reached_stages()
            if number < len(steps) and (changed := _surprises(before, self.scene)):
                return f"{', '.join(changed)}: not as believed"
        return ""

    def _attempt(self, ticket: str, step: Step) -> str:
        effects = bind(step, SKILLS, self.scene).effects
        self.attempts.append(Attempt(step, False))
        report = self._parts.skills.run(ticket, step, self._report_progress)
        self.trails.append(Trail(report.trail, carrying=self.scene.held is not None))
        # A skill's word is taken only for failure, never for success.
        doubt = self._look(effects, since=self.now)
        problem = report.message or report.status if report.status != "ok" else doubt
        self.attempts[-1] = Attempt(step, not problem)
        self.check_not_stopped()
        self._tell(Event("verify", problem or _seen(effects), not problem))
        if problem and report.status != "blocked":
            self._failures[effects] += 1
            if self._failures[effects] >= ATTEMPTS_A_STEP:
                raise self.giving_up(f"{step} failed {ATTEMPTS_A_STEP} times: {problem}")
        elif not problem and effects in self._failures:
            del self._failures[effects]
        return problem

    def _final_check(self) -> str:
        conditions = self._stages[0].conditions
        problem = self._look(conditions)
        if not problem and len(self._stages) > 1:
            problem = f"{self._stages[1]} is still to do"
        self.check_not_stopped()
        self._tell(Event("verify", problem or f"goal: {_seen(conditions)}", not problem))
        return problem

    def _pass_reached_stages(self) -> None:
        while len(self._stages) > 1:
            conditions = self._stages[0].conditions
            if first_unmet(conditions, self.scene) or self._look(conditions):
                return
            self._stages = self._stages[1:]

    def _look(self, conditions: tuple[Condition, ...], since: float | None = None) -> str:
        finding = self._parts.verifier.verify(
            conditions, self.started_at if since is None else since
        )
        self.now, self.scene = finding.time, Scene(self._parts.site, finding.belief)
        return finding.problem

    def _report_progress(self, progress: Progress) -> None:
        x, y, _ = progress.pose
        self._tell(Event("progress", f"{progress.metres_left:.1f} m to go, at ({x:.1f}, {y:.1f})"))


def _seen(conditions: tuple[Condition, ...]) -> str:
    return f"saw {Stage(conditions)}" if conditions else "looked around"


def _surprises(before: Scene, after: Scene) -> list[str]:
    """Things found changed that the robot was not handling; the plan's proof assumed otherwise."""
    handled = {scene.held.name for scene in (before, after) if scene.held}
    changed = []
    for thing in after.belief.things:
        known = before.things.get(thing.name)
        if thing.name in handled and known:
            surprising = thing.mass != known.mass
        else:
            surprising = thing.differs(known, _SURPRISING_SHIFT)
        if surprising:
            changed.append(thing.name)
    return changed
