"""One task: decide, get approval, execute, and after a setback repair, replan or ask for help."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count, islice
from time import perf_counter

from agentos_core.conditions import unmet, unseen
from agentos_core.goal import ROBOT, Condition, Goal, Stage
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Gate
from agentos_core.scene import Scene
from agentos_core.settings import Settings
from agentos_core.skill import InfeasibleError
from agentos_core.task import Attempt, FailureReport, Outcome
from agentos_core.verdict import Verdict
from agentos_models import store
from agentos_planner.analyst import Analyst, BlindReplanner, Setback
from agentos_planner.cloud import Cloud
from agentos_planner.cloud.adviser import Adviser
from agentos_planner.cloud.prospects import worth_planning
from agentos_planner.decision import Decision, Deliberation, Stopwatch
from agentos_planner.execution import Ended, Execution, UnsafeToGoOn
from agentos_planner.journal import Journal
from agentos_planner.learned.composites import expanded
from agentos_planner.learned.know_how import KnowHow
from agentos_planner.search import repair

_MOST_PLANS = 60


class Stuck(Exception):
    """No plan gets any further; the message is the cause. If `final`, nothing else is tried."""

    def __init__(self, cause: str, *, final: bool = False) -> None:
        super().__init__(cause)
        self.final = final


class NotFound(Stuck):
    def __init__(self, sought: str, cause: str) -> None:
        super().__init__(cause)
        self.sought = sought


@contextmanager
def unless_final() -> Iterator[None]:
    """Go on after being stuck, if that is safe."""
    try:
        yield
    except Stuck as stuck:
        if stuck.final:
            raise


class Task:
    """`ask_approval` returns once a person has approved the verdict's plan for the goal."""

    def __init__(
        self,
        execution: Execution,
        gate: Gate,
        journal: Journal,
        settings: Settings,
        ask_approval: Callable[[Goal, Verdict], None],
        cloud: Cloud | None = None,
    ) -> None:
        self._execution, self._gate, self._journal = execution, gate, journal
        self._settings, self._ask_approval = settings, ask_approval
        self._analyst = Analyst() if settings.recovery == "analyst" else BlindReplanner()
        self._adviser = (
            Adviser(cloud, settings, journal, execution.check_not_stopped)
            if cloud and settings.cloud_plans != "never"
            else None
        )
        self._numbers = count(1)
        self.failures: list[FailureReport] = []
        self.know_how = KnowHow()
        self.composite = ""
        """The learned skill that it began with, if it did."""
        self.rejected = 0
        self.watch = Stopwatch()
        self.decided_at: float | None = None
        self.rest: Goal | None = None
        """What is left for someone else, if the task ends in a request for help."""

    def pursue(
        self, goal: Goal, suggestions: Sequence[Plan], enough: Callable[[], bool] = bool
    ) -> None:
        """Returns once a settled goal has been seen to hold, or a setback leaves `enough`.

        Raises Stuck or Ended otherwise. It is called for each part of a quest, and each errand.
        """
        run = self._execution
        run.stages = goal.stages
        setback: Setback | None = None
        decision: Decision | None = None
        try:
            for number in islice(self._numbers, _MOST_PLANS):
                if run.unready:
                    run.check_not_stopped()
                    raise Ended("failed" if run.attempts else "refused", run.unready)
                run.pass_reached_stages()
                decision = self._decide(decision, setback, suggestions)
                while decision.left and run.doubt(_causes(decision)):
                    self._journal.doubted(_causes(decision))
                    decision = self._decide(None, None, ())
                if decision.verdict is None:
                    raise Stuck(_causes(decision))
                self._journal.keep(f"plan-{number}.json", decision.verdict.plan.as_json())
                self._approve(number, decision.goal, decision.verdict, setback)
                before, suggestions = run.scene, ()
                with self.watch.timing("execute_s"):
                    setback = run.run(decision.verdict, self._journal) or self._finish(decision)
                if (setback is None and not decision.left) or enough():
                    return
                if setback and setback.kind != "unproved":
                    self._analyse(setback, number, before)
        except UnsafeToGoOn as error:
            raise Stuck(str(error), final=True) from None
        raise Stuck(f"still not finished after {_MOST_PLANS} plans", final=True)

    def _decide(
        self, earlier: Decision | None, setback: Setback | None, suggestions: Sequence[Plan]
    ) -> Decision:
        run, bans = self._execution, self._analyst.bans
        watch = self.watch if self.decided_at is None else Stopwatch()
        deliberation = Deliberation(
            self._gate,
            self._journal,
            watch,
            self._settings.candidates + len(suggestions),
            run.check_not_stopped,
            self.know_how,
        )
        suggestions = [expanded(plan, self.know_how.composites) for plan in suggestions]
        whole = Goal(run.stages)
        goes_on = setback is not None and setback.kind == "unproved"
        try:
            if self._adviser and suggestions:
                with watch.timing("plan_s"):
                    suggestions = self._adviser.screen(suggestions, whole, run.scene)
            if verdict := deliberation.offer(suggestions, whole, "suggestion"):
                return Decision(verdict, whole)
            is_first = self._settings.student == "first" and not goes_on
            verdict = self._by_student(deliberation, whole) if is_first else None
            verdict = verdict or self._mend(deliberation, earlier, setback)
            is_new = self.decided_at is None and not verdict
            if is_new and (found := deliberation.composite(whole, run.scene)):
                self.composite, verdict = found
            if verdict and goes_on:
                return Decision(verdict, whole)
            decision = (
                Decision(verdict, whole)
                if verdict
                else deliberation.search(run.stages, run.scene, run.started_at, bans)
            )
            if decision.left and self._settings.student == "needed":
                decision = self._with_the_student(decision, deliberation, whole)
            if self._adviser:
                decision = self._adviser.reconsider(decision, deliberation, whole, run.scene, bans)
            if setback and not goes_on and (verdict is None or decision.verdict is not verdict):
                self._escalate(decision)
            return decision
        finally:
            self.rejected += deliberation.rejected
            self.decided_at = self.decided_at or perf_counter()

    def _with_the_student(
        self, local: Decision, deliberation: Deliberation, whole: Goal
    ) -> Decision:
        """Only if it could reach more than the search has, and needs no download."""
        scene, bans = self._execution.scene, self._analyst.bans
        goal, hopeless = worth_planning(whole, local.left, scene, bans)
        is_worth_it = len(hopeless) < len(local.left) and store.language_model_file().exists()
        verdict = self._by_student(deliberation, goal) if is_worth_it else None
        return Decision(verdict, goal, hopeless) if verdict else local

    def _by_student(self, deliberation: Deliberation, goal: Goal) -> Verdict | None:
        run = self._execution
        return deliberation.by_student(goal, run.scene, run.started_at, self._analyst.bans)

    def _mend(
        self, deliberation: Deliberation, earlier: Decision | None, setback: Setback | None
    ) -> Verdict | None:
        # The rest of a plan for a part of the goal is not kept: more may have become possible.
        if not (setback and earlier and not earlier.left and self._repairable(setback)):
            return None
        run, rest = self._execution, Plan(setback.rest)
        if setback.kind == "unproved":
            return deliberation.offer([rest], Goal(run.stages), "repair")
        with suppress(InfeasibleError):
            rest = repair(rest.steps, run.scene, self._analyst.bans)
            if setback.kind == "failed" and not setback.changed:
                learned = self.know_how.repaired(rest, setback.rest[0], run.attempts, run.scene)
            else:
                learned = self.know_how.tuned(rest, run.scene)
            return deliberation.offer_learned(learned, rest, Goal(run.stages), "repair")
        return None

    def _repairable(self, setback: Setback) -> bool:
        return setback.kind == "unproved" or self.failures[-1].fix == "repair"

    def _analyse(self, setback: Setback, number: int, before: Scene) -> None:
        run = self._execution
        report = self._analyst.analyse(setback, number, before, run.scene)
        if self._adviser:
            report = self._adviser.analyse(report, setback, Goal(run.stages), run.scene)
        self.failures.append(report)
        self._journal.analysed(report)
        if report.fix == "ask_for_help":
            raise Stuck(f"{report.suggestion}: {report.detail}")

    def _escalate(self, decision: Decision) -> None:
        """The latest report names the rung of the ladder that it came to."""
        report = self.failures[-1]
        if decision.verdict is None:
            self.failures[-1] = replace(report, fix="ask_for_help", suggestion=_causes(decision))
        elif report.fix == "repair":
            self.failures[-1] = replace(report, fix="replan", suggestion="no repair would do")

    def _approve(self, number: int, goal: Goal, verdict: Verdict, setback: Setback | None) -> None:
        if self._settings.approval == "auto" and self._execution.simulated:
            self._journal.approved(number, "automatic")
        elif setback and setback.kind == "unproved" and verdict.plan.steps == setback.rest:
            self._journal.approved(number, "person, as the rest of the plan before")
        elif verdict.plan.steps:
            self._ask_approval(goal, verdict)
            self._journal.approved(number, "person")

    def _finish(self, decision: Decision) -> Setback | None:
        """The last stage of verification: whatever is missing goes back to the planner."""
        run = self._execution
        conditions = tuple(c for c in run.stages[0].conditions if c not in decision.left)
        problem = run.look(conditions, run.started_at)
        if not problem and len(run.stages) > 1 and not decision.left:
            problem = f"{run.stages[1]} is still to do"
        run.check_not_stopped()
        self._journal.verified(conditions, problem, goal=True)
        steps = decision.verdict.plan.steps if decision.verdict else ()
        return Setback("unfinished", problem, steps, len(steps)) if problem else None

    def giving_up(self, stuck: Stuck, left: Sequence[Stage]) -> Ended:
        run, cause = self._execution, str(stuck)
        first, *later = left
        holding = [c for c in first.conditions if first.settled and self._seen_to_hold(c)]
        missing = tuple(c for c in first.conditions if c not in holding) or first.conditions
        self.rest = Goal(tuple(stage for stage in (first.of(missing), *later) if stage.conditions))
        start = run.first_scene.with_facts()
        known = {ROBOT, *start.kinds}
        reached = (*run.achieved, *holding)
        gained = [c for c in reached if not known.issuperset(c.names) or unmet(c, start)]
        if not gained and run.attempts and all(attempt.ok for attempt in run.attempts):
            gained = [*run.achieved, *holding]
        outcome: Outcome = "partial" if gained else "failed" if run.attempts else "refused"
        outcome = "failed" if stuck.final else outcome
        request = f"I need help with {self.rest}: {cause}"
        run.attempts.append(Attempt(Step("request_assistance", {"message": request}), True))
        self._journal.asked_for_help(request)
        if outcome == "partial":
            return Ended(
                outcome,
                f"seen to hold: {Stage(tuple(gained))}. Left for help: {self.rest}, as {cause}",
            )
        return Ended(
            outcome,
            cause if outcome == "refused" else f"{cause}. The robot has stopped and needs help",
        )

    def _seen_to_hold(self, condition: Condition) -> bool:
        scene = self._execution.scene.with_facts()
        return not (unmet(condition, scene) or unseen(condition, scene, self._execution.started_at))


def _causes(decision: Decision) -> str:
    return "; ".join(dict.fromkeys(decision.left.values()))
