"""How the main model is kept to its task: a plan, summaries, and a verifier at the finish."""

from collections.abc import Sequence

from agentos.harness.plan import KeptPlan
from agentos.harness.primer import EXAMPLES, FIRST_MOVES, PLANNING, TOOLS, Primer
from agentos.harness.view import View, brief
from agentos_core.goal import USER, Goal, description_in
from agentos_core.task import Result
from agentos_planner.cloud.masking import split
from agentos_planner.language.appearance import fits

VERBS = ("do", "think", "finish", "give up")
_MOST_TRIED, _MOST_FINDINGS = 2, 3


class Method:
    """For one task. This one holds the model to nothing. `instructions` grows as they come."""

    primer = Primer(TOOLS, ())

    def __init__(self, view: View, instructions: Sequence[str]) -> None:
        self._view, self._instructions = view, instructions

    @property
    def verbs(self) -> tuple[str, ...]:
        return VERBS

    @property
    def goal(self) -> str:
        return ""

    def plan(self, goal: Goal) -> list[str]:
        """Called only if `verbs` has "plan". Returns feedback."""
        return []

    def account(self, subgoal: Goal, result: Result) -> list[str]:
        """What the model is told of how a subgoal went."""
        cause, *findings = result.message.split("\n")
        why = "" if result.outcome in ("done", "cancelled") else f", {cause}"
        outcome = result.outcome.replace("cancelled", "interrupted")
        return [brief(line) for line in (f"result: {outcome}{why}", *findings[-_MOST_FINDINGS:])]

    def reminder(self) -> list[str]:
        return []

    def objection(self) -> str:
        """Why the task may not end as done."""
        return ""

    def conclusion(self, done: bool) -> str:
        return "the model says that it has finished" if done else ""


class Supervised(Method):
    primer = Primer(TOOLS + PLANNING, FIRST_MOVES + EXAMPLES)

    def __init__(self, view: View, instructions: Sequence[str]) -> None:
        super().__init__(view, instructions)
        self._plan = KeptPlan(view)
        self._planned_for = self._queried_for = 0
        self._dealt_with: set[str] = set()

    @property
    def verbs(self) -> tuple[str, ...]:
        return ("plan", "give up") if self._stale else ("plan", *VERBS)

    @property
    def goal(self) -> str:
        return str(self._plan.whole)

    def plan(self, goal: Goal) -> list[str]:
        freely = self._stale
        omitted = self._plan.revise(goal, self._instructions, freely=freely)
        self._planned_for = len(self._instructions)
        self._dealt_with.update(name for stage in goal.stages for name in stage.names)
        return [f"{'dropped' if freely else 'still needed'}: {omitted}"] if omitted.stages else []

    def account(self, subgoal: Goal, result: Result) -> list[str]:
        if result.started_at is not None:
            self._plan.attempted(subgoal, result.started_at, done=result.outcome == "done")
        if result.outcome == "done":
            self._dealt_with.update(name for stage in subgoal.stages for name in stage.names)
        setbacks = list(dict.fromkeys(report.detail for report in result.failures))
        tried = (brief(f"tried again after: {detail}") for detail in setbacks[-_MOST_TRIED:])
        return [*tried, *super().account(subgoal, result)]

    def reminder(self) -> list[str]:
        return [] if self._stale else [f"left: {str(self._plan.left) or 'nothing'}"]

    def objection(self) -> str:
        if problem := self._plan.look():
            return problem
        # Only once, since a task may name a thing and want nothing done about it.
        if self._queried_for < len(self._instructions) and (overlooked := self._overlooked()):
            self._queried_for = len(self._instructions)
            return f"the task names {overlooked}, and the plan does not; plan for it, or finish"
        return ""

    def conclusion(self, done: bool) -> str:
        left, dropped = self._plan.left, Goal(tuple(self._plan.released))
        parts = [f"seen to hold: {self.goal}" if done else left.stages and f"left undone: {left}"]
        parts.append(dropped.stages and f"dropped when the task was changed: {dropped}")
        return "; ".join(str(part) for part in parts if part)

    @property
    def _stale(self) -> bool:
        return self._planned_for < len(self._instructions)

    def _overlooked(self) -> str:
        """An item, door or person that the latest instruction names in full, and no goal has."""
        said = f" {' '.join(split(self._instructions[-1]))} "
        described = list(filter(None, map(description_in, self._dealt_with)))
        for thing in self._view.scene.belief.things:
            named = any(
                f" {' '.join(split(form))} " in said for form in (thing.name, *thing.aliases)
            )
            covered = thing.name in (USER, *self._dealt_with)
            covered = covered or any(fits(words, thing) for words in described)
            if named and not covered and thing.kind in ("item", "door", "person"):
                return thing.name
        return ""
