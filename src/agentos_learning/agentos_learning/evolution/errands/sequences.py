"""Sequences that keep succeeding, marked by the planning and the dead ends that they spare."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from agentos_core.assets.asset import Draft, draft
from agentos_core.assets.of_skills import Composite
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.errands.subject import Logged, among, case_of, latest
from agentos_learning.evolution.exam import Case, Mark, Proposal
from agentos_planner.learned.composites import composite_in, in_order, name_for, purpose_of
from agentos_planner.learned.errand import Errand
from agentos_planner.learned.know_how import KnowHow, is_built_in
from agentos_planner.learned.trials import work_of

# What each takes from a score of 1. A composite that does not fit costs about what a search does.
_SEARCH, _MISFIT, _DEAD_END = 0.1, 0.1, 0.5
_TASKS_KEPT = 30


class _Course(NamedTuple):
    done_by: Composite | None
    dead_end: bool
    """A step was given up, so the first plan was one that could not work."""


class Sequences:
    layer: ClassVar[Layer] = "skill"

    def __init__(self, tasks: Sequence[Logged]) -> None:
        # A surprise, such as a thing that has gone, overturns any first plan alike.
        found = (
            (purpose, case_of(task, "sequences", purpose), _course(task.errand))
            for task in tasks
            if task.errand.attempts and task.errand.outcome != "cancelled"
            if all(cause == "skill_failed" for cause, _ in task.errand.setbacks)
            if (goal := task.errand.aim) and (purpose := purpose_of(goal)[0])
        )
        self._courses = latest(found, _TASKS_KEPT)
        self.cases = {case: purpose for purpose, each in self._courses.items() for case in each}

    def mark(self, know_how: KnowHow, case: Case) -> Mark:
        """A composite gains only where that very task went on to succeed by its steps."""
        purpose = self.cases[case]
        course, cost, used = self._courses[purpose][case], 0.0, ""
        for name, composite in in_order(know_how.composites, purpose):
            if composite == course.done_by:
                used = name
                break
            cost += _MISFIT
        cost += 0.0 if used else _SEARCH + _DEAD_END * course.dead_end
        return Mark(max(0.0, 1 - cost), used)

    def propose(self, cases: Sequence[Case]) -> Iterator[Proposal]:
        named: dict[str, dict[Case, Composite]] = defaultdict(dict)
        for courses in self._courses.values():
            for case, course in among(courses, cases).items():
                if course.done_by:
                    named[name_for(course.done_by)][case] = course.done_by
        for name, done in named.items():
            composite, times = Counter(done.values()).most_common(1)[0]
            if times > 1:
                made_for = tuple(case for case in done if done[case] == composite)
                yield Proposal(draft(composite, tool=name), made_for)

    def objection(self, draft: Draft) -> str:
        if not isinstance(draft.action, Composite):
            return ""
        if is_built_in(draft.trigger.tool):
            return f"the name '{draft.trigger.tool}' is taken"
        strange = [part.tool for part in draft.action.steps if not is_built_in(part.tool)]
        return f"there is no tool '{strange[0]}'" if strange else ""


def _course(errand: Errand) -> _Course:
    """If the gate turned a plan down, it might have turned down these steps as well."""
    tried, done = (
        {work_of(attempt.step) for attempt in errand.attempts if attempt.ok or not only_ok}
        for only_ok in (False, True)
    )
    return _Course(None if errand.rejected else composite_in(errand), tried != done)
