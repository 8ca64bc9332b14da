"""When a task turns to the cloud model, and what its answers may change."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from agentos_core.goal import Goal
from agentos_core.plan import Plan
from agentos_core.scene import Scene
from agentos_core.settings import Settings
from agentos_core.task import Event, FailureReport
from agentos_planner.analyst import Setback
from agentos_planner.chains import Bans
from agentos_planner.cloud.critic import Ranking, review_question
from agentos_planner.cloud.diagnosis import diagnosis_question
from agentos_planner.cloud.endpoint import Answer, Form, Question
from agentos_planner.cloud.model import Cloud
from agentos_planner.cloud.proposer import MOST_PLANS, proposal_question
from agentos_planner.cloud.prospects import worth_planning
from agentos_planner.decision import Decision, Deliberation
from agentos_planner.journal import Journal

# A plan can pass the gate and still not finish the task, and the model may then repeat it.
_MOST_ADOPTED = 3
_UNEXPLAINED = ("skill_failed", "collision")


class Adviser:
    """For one task. Without a usable reply, each method returns what it was given."""

    def __init__(
        self,
        cloud: Cloud,
        settings: Settings,
        journal: Journal,
        check_not_stopped: Callable[[], None],
    ) -> None:
        self._cloud, self._settings, self._journal = cloud, settings, journal
        self._check_not_stopped = check_not_stopped
        self._always = settings.cloud_plans == "always"
        self._adopted = 0

    def screen(self, plans: Sequence[Plan], goal: Goal, scene: Scene) -> list[Plan]:
        """The plans that the critic does not veto, in its order."""
        return [plan for plan, veto in self._review(plans, goal, scene) if not veto]

    def reconsider(
        self, local: Decision, deliberation: Deliberation, whole: Goal, scene: Scene, bans: Bans
    ) -> Decision:
        """The local decision, one with a cloud plan in its place, or none after a veto."""
        own = local.verdict.plan if local.verdict else None
        contested = [own] if self._always and own and own.steps else []
        if not (local.left or contested) or not self._cloud.available:
            return local
        with deliberation.watch.timing("plan_s"):
            goal, hopeless = worth_planning(whole, local.left, scene, bans)
            reaches_more = len(hopeless) < len(local.left)
            plans = self._propose(goal, local, scene, bans) if reaches_more or contested else []
            rivals = [] if reaches_more else contested
            ranking = self._review([*rivals, *(p for p in plans if p not in rivals)], goal, scene)
        # The gate keeps only its latest approval, so no plan is offered unless it would win.
        passed = (plan for plan, veto in ranking if not veto)
        better = list(takewhile(lambda plan: plan not in rivals, passed))
        deliberation.budget += len(better)
        if verdict := deliberation.offer(better, goal, "cloud"):
            self._adopted += 1
            return Decision(verdict, goal, hopeless)
        if reaches_more:
            with deliberation.watch.timing("plan_s"):
                ranking = self._review(contested, local.goal, scene)
        if veto := next((veto for plan, veto in ranking if plan in contested), ""):
            vetoed = dict.fromkeys(whole.stages[0].conditions, veto)
            return Decision(None, Goal.of(()), vetoed | dict(local.left))
        return local

    def analyse(
        self, report: FailureReport, setback: Setback, goal: Goal, scene: Scene
    ) -> FailureReport:
        wanted = self._always or report.root_cause in _UNEXPLAINED
        if not (wanted and self._settings.recovery == "analyst" and self._cloud.available):
            return report
        question = diagnosis_question(report, setback, goal, scene)
        return self._ask(question) or report

    def _propose(self, goal: Goal, local: Decision, scene: Scene, bans: Bans) -> list[Plan]:
        if self._adopted >= _MOST_ADOPTED or not goal.conditions:
            return []
        causes = [cause for condition, cause in local.left.items() if condition in goal.conditions]
        count = min(MOST_PLANS, self._settings.candidates)
        question = proposal_question(goal, scene, causes, bans, count)
        return self._ask(question) or []

    def _review(self, plans: Sequence[Plan], goal: Goal, scene: Scene) -> Ranking:
        ranking = None
        if plans and self._cloud.available:
            ranking = self._ask(review_question(plans, goal, scene))
        for plan, veto in ranking or ():
            if veto:
                self._journal.audit.write("decisions", "veto", cause=veto, **plan.as_json())
                self._journal.tell(Event("gate", veto, ok=False))
        return ranking or [(plan, "") for plan in plans]

    def _ask(self, question: Question[Form, Answer] | None) -> Answer | None:
        if question is None:
            return None
        answer = self._cloud.endpoint.ask(question, self._log, self._check_not_stopped)
        if answer is None:
            lack = "for privacy, nothing went to" if question.withheld else "no usable reply from"
            news = f"{lack} the cloud {question.role}; going on without it"
            self._journal.tell(Event("plan", news, ok=False))
        return answer

    def _log(self, kind: str, **content: Any) -> None:
        self._journal.audit.write("decisions", kind, **content)
