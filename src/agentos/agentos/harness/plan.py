"""The model's plan: completion conditions in order, and which of them have been seen to hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from agentos.harness.claims import is_relayed
from agentos.harness.moves import ANY_WORDS
from agentos.harness.view import View
from agentos_core.goal import EVENTS, MAX_CONDITIONS, ROBOT, Condition, Goal, Stage, description_in
from agentos_planner.cloud.endpoint import NonsenseError
from agentos_planner.cloud.masking import split
from agentos_planner.language.appearance import fits

_OWED = -1


@dataclass
class _Item:
    """`stage` has one condition. `rank` is its place in the plan, unless it was left out."""

    stage: Stage
    rank: int
    seen: bool = False

    @property
    def condition(self) -> Condition:
        return self.stage.conditions[0]


class KeptPlan:
    """As in any goal, the stages must be reached in order, and the last must hold at the end."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._items: list[_Item] = []
        self.released: list[Stage] = []
        """What was dropped undone, after the user changed the task."""

    @property
    def whole(self) -> Goal:
        return _joined(self._items)

    @property
    def left(self) -> Goal:
        return _joined(item for item in self._items if not item.seen)

    def revise(self, goal: Goal, instructions: Sequence[str], *, freely: bool) -> Goal:
        """Returns the unmet conditions that it left out. They are still owed, unless `freely`."""
        items = [
            _Item(replace(stage, conditions=(_unscripted(condition, instructions),)), rank)
            for rank, stage in enumerate(goal.stages)
            for condition in stage.conditions
        ]
        omitted = list(self._items)
        for item in items:
            if earlier := next((old for old in omitted if old.stage == item.stage), None):
                item.seen = earlier.seen
                omitted.remove(earlier)
        owed = [_Item(old.stage, _OWED) for old in omitted if not old.seen]
        if len(items) + (0 if freely else len(owed)) > MAX_CONDITIONS:
            raise NonsenseError(f"a plan holds {MAX_CONDITIONS} conditions at most")
        self.released += [item.stage for item in owed if freely]
        self._items = items if freely else owed + items
        self.look()
        return _joined(owed)

    def attempted(self, goal: Goal, since: float, *, done: bool) -> None:
        """If `done`, the planner's verifier has seen this subgoal through, stage by stage."""
        happened = [fact.condition for fact in self._view.scene.belief.facts if fact.time > since]
        for stage in goal.stages:
            for condition in stage.conditions:
                if condition in happened or (done and not self._skipped(condition)):
                    self._tick(stage, condition)
        self.look()

    def look(self) -> str:
        """Ask the verifier about what is due, and about the last stage. Returns its objection."""
        problems: dict[int, str] = {}
        while due := [item for item in self._due() if id(item) not in problems]:
            for item in due:
                problems[id(item)] = self._problem(item.condition)
                item.seen = not problems[id(item)]
        for item in self._items:
            lasting = item.rank == self._items[-1].rank and item.condition.predicate not in EVENTS
            # A test is made once, so a stage that it may have skipped cannot be checked again.
            if item.seen and lasting and not item.stage.test and id(item) not in problems:
                problems[id(item)] = self._problem(item.condition)
                item.seen = not problems[id(item)]
        return next(filter(None, problems.values()), "")

    def _tick(self, stage: Stage, condition: Condition) -> None:
        # What held on the way may free a later stage, so the verifier is asked before giving up.
        for _ in range(2):
            if item := next((i for i in self._due() if self._settles(stage, condition, i)), None):
                item.seen = True
                return
            self.look()

    def _skipped(self, condition: Condition) -> bool:
        """A goal may allow for a thing that is not found. That counts only if the plan does too."""
        seen = {ROBOT, *self._view.scene.site.rooms, *(thing.name for thing in self._view.seen)}
        allowed = {i.condition.args[1] for i in self._items if i.condition.predicate == "reported"}
        allowed |= {i.stage.test.args[0] for i in self._items if i.stage.test}
        absent = (name for name in condition.names if seen.isdisjoint(self._meanings(name)))
        return self._view.scene.site.detector and not allowed.issuperset(absent)

    def _due(self) -> list[_Item]:
        waiting = [item for item in self._items if not item.seen]
        first = min((item.rank for item in waiting if item.rank != _OWED), default=_OWED)
        return [item for item in waiting if item.rank in (_OWED, first)]

    def _settles(self, stage: Stage, done: Condition, item: _Item) -> bool:
        if stage.test and (stage.test, stage.wanted) != (item.stage.test, item.stage.wanted):
            return False
        wanted = item.condition
        if wanted.predicate == "told" and done.predicate in ("told", "reported"):
            words = f" {' '.join(split(done.args[1]))} " if done.predicate == "told" else ""
            said = wanted.args[1] == ANY_WORDS or f" {' '.join(split(wanted.args[1]))} " in words
            return said and done.args[0] in self._meanings(wanted.args[0])
        return wanted.predicate == done.predicate and all(
            arg in self._meanings(meant) for arg, meant in zip(done.args, wanted.args, strict=True)
        )

    def _meanings(self, argument: str) -> list[str]:
        words = description_in(argument)
        return [argument, *(t.name for t in self._view.seen if words and fits(words, t))]

    def _problem(self, condition: Condition) -> str:
        if condition.predicate in EVENTS:
            return f"{condition} has not been done"
        readings = [condition]
        for argument in filter(description_in, dict.fromkeys(condition.names)):
            names = self._meanings(argument)[1:]
            readings = [each.renamed({argument: name}) for each in readings for name in names]
        problem = f"nothing that was seen fits {condition}"
        for reading in readings:
            if len(set(reading.args)) == len(reading.args):
                problem = problem and self._view.look(reading)
        return problem


def _unscripted(condition: Condition, instructions: Sequence[str]) -> Condition:
    """Words that the model wrote before looking must not become something that it has to say."""
    if condition.predicate == "told" and not is_relayed(condition.args[1], instructions):
        return Condition("told", (condition.args[0], ANY_WORDS))
    return condition


def _joined(items: Iterable[_Item]) -> Goal:
    groups = groupby(items, lambda item: (item.rank, item.stage.test, item.stage.wanted))
    return Goal(
        tuple(
            Stage(tuple(item.condition for item in group), test, wanted)
            for (_, test, wanted), group in groups
        )
    )
