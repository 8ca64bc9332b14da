"""From a goal to one plan that the gate has approved, or to the reasons why there is none."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from time import perf_counter
from typing import TYPE_CHECKING

from agentos_core.conditions import assume
from agentos_core.errors import UnavailableError
from agentos_core.goal import Condition, Goal, Stage
from agentos_core.plan import Plan
from agentos_core.protocols import Gate
from agentos_core.scene import Scene
from agentos_core.skill import InfeasibleError
from agentos_core.task import Event
from agentos_core.verdict import Verdict
from agentos_planner.chains import Bans
from agentos_planner.journal import Journal
from agentos_planner.learned.composites import plans_for
from agentos_planner.learned.know_how import KnowHow
from agentos_planner.search import Proposal, propose

if TYPE_CHECKING:
    from agentos_planner.student.actions import Action
    from agentos_planner.student.view import View


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self.seconds[name] += perf_counter() - started


@dataclass(frozen=True)
class Decision:
    """`left` has the cause for each condition that cannot be reached.

    There is no verdict if nothing more can be done.
    """

    verdict: Verdict | None
    goal: Goal
    left: Mapping[Condition, str] = field(default_factory=dict)


@dataclass
class Deliberation:
    """One decision. No plan goes to the gate twice, and at most `budget` go at all.

    What has been learned comes on top of the budget, so it never displaces a shipped plan.
    """

    gate: Gate
    journal: Journal
    watch: Stopwatch
    budget: int
    check_not_stopped: Callable[[], None]
    know_how: KnowHow = field(default_factory=KnowHow)
    _offered: list[tuple[Plan, Goal]] = field(default_factory=list)
    _rejections: list[Verdict] = field(default_factory=list)
    _misfits: int = 0

    @property
    def rejected(self) -> int:
        """A composite that does not fit says nothing against the plan that is found instead."""
        return len(self._rejections) - self._misfits

    def offer(self, plans: Sequence[Plan], goal: Goal, source: str) -> Verdict | None:
        """The first of the plans that the gate approves."""
        fresh = []
        for plan in plans:
            if (plan, goal) not in self._offered and len(self._offered) < self.budget:
                self._offered.append((plan, goal))
                self.journal.proposed(plan, goal, source)
                fresh.append(plan)
        if not fresh:
            return None
        self.check_not_stopped()
        with self.watch.timing("gate_s"):
            verdicts = self.gate.check(tuple(fresh), goal)
        for verdict in verdicts:
            self.journal.judged(verdict)
            physics = (layer.seconds for layer in verdict.layers if layer.layer == "physics")
            self.watch.seconds["physics_s"] += sum(physics)
        self._rejections += [verdict for verdict in verdicts if not verdict.approved]
        self.check_not_stopped()
        return verdicts[-1] if verdicts[-1].approved else None

    def offer_learned(self, learned: Plan, plain: Plan, goal: Goal, source: str) -> Verdict | None:
        """A plan as the assets would have it, and if that is rejected, as it was."""
        verdict = None
        if learned != plain and (learned, goal) not in self._offered:
            self.budget += 1
            verdict = self.offer([learned], goal, f"{source}, tuned")
        return verdict or self.offer([plain], goal, source)

    def composite(self, goal: Goal, scene: Scene) -> tuple[str, Verdict] | None:
        """The first composite skill that the gate approves for the goal, and its name."""
        with self.watch.timing("plan_s"):
            plans = plans_for(self.know_how.composites, goal, scene.with_facts())
        for name, plan in plans.items():
            tuned = self.know_how.tuned(plan, scene)
            if (tuned, goal) in self._offered:
                continue
            self.budget += 1
            self.journal.tell(Event("plan", f"trying the learned skill {name}"))
            if verdict := self.offer([tuned], goal, f"composite {name}"):
                return name, verdict
            self._misfits += 1
        return None

    def by_student(self, goal: Goal, scene: Scene, since: float, bans: Bans) -> Verdict | None:
        from agentos_planner.student.model import shipped_student  # slow to import
        from agentos_planner.student.proposing import plan_by

        def choose(view: "View") -> "Action":
            self.check_not_stopped()
            return shipped_student().action(view)

        with self.watch.timing("plan_s"):
            try:
                shipped_student()
            except UnavailableError as error:
                self.journal.tell(Event("plan", f"going on without the student: {error}"))
                return None
            plan = plan_by(choose, goal, scene, bans, since)
        self.budget += bool(plan)
        return self.offer([plan], goal, "student") if plan else None

    def search(self, stages: Sequence[Stage], scene: Scene, since: float, bans: Bans) -> Decision:
        """The best plan, then its variants together, then one without the rejected step."""
        bans, cause = dict(bans), "the gate was offered no plan"
        while True:
            try:
                with self.watch.timing("plan_s"):
                    best = propose(stages, scene, since, bans)
            except InfeasibleError as error:
                cause = str(error)
                break
            if best.left and not best.calls:
                return Decision(None, best.goal, best.left)
            tuned = self.know_how.tuned(best.plan, scene)
            verdict = self.offer_learned(tuned, best.plan, best.goal, "search")
            verdict = verdict or self.offer(
                self._variants(best, stages, scene, since, bans), best.goal, "search"
            )
            if verdict:
                return Decision(verdict, best.goal, best.left)
            rejection = next((v for v in reversed(self._rejections) if v.plan == best.plan), None)
            if rejection is None:
                break
            step = f", step {rejection.step}" if rejection.step else ""
            cause = f"{rejection.reason} ({rejection.layer} layer{step})"
            approach = _approach(best, rejection.step, scene)
            if not approach or approach in bans:
                break
            bans[approach] = cause
        return Decision(None, Goal.of(()), dict.fromkeys(stages[0].conditions, cause))

    def _variants(
        self, best: Proposal, stages: Sequence[Stage], scene: Scene, since: float, bans: Bans
    ) -> list[Plan]:
        variants = [best.cautious]
        if any(len(stage.conditions) > 1 for stage in stages):
            with self.watch.timing("plan_s"), suppress(InfeasibleError):
                other = propose(stages, scene, since, bans, farthest_first=True)
                variants += [other.plan] if other.goal == best.goal else []
        return variants


def _approach(proposal: Proposal, step: int, scene: Scene) -> str:
    for number, call in enumerate(proposal.calls, 1):
        if number == step:
            return call.skill.approach(call, scene)
        scene = assume(call.effects, scene)
    return ""
