"""How to walk up to a thing, and what to do first when the work there fails.

A task cannot be run again, so a choice is marked by what happened when that task tried it. Where
it did not, the choice is never taken to gain, and loses as often as it has failed elsewhere.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import ClassVar, Generic, TypeVar

import scipy

from agentos_core.assets.asset import Draft, draft
from agentos_core.assets.of_skills import Approach, ApproachAgain
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.errands.subject import TOO_LITTLE, Logged, among, case_of, latest
from agentos_learning.evolution.exam import Case, Mark, Proposal
from agentos_planner.learned.know_how import KnowHow
from agentos_planner.learned.trials import (
    CAUTIOUS,
    FAR,
    SHIPPED,
    Manner,
    Recovery,
    Trials,
    Work,
    trials_in,
)

_TASKS_KEPT = 16
# Four successes against four failures. Each round tests many works, so 5% would let some by.
_BY_CHANCE = 0.015

Choice = TypeVar("Choice", bound=Hashable)


class _Parameter(ABC, Generic[Choice]):
    layer: ClassVar[Layer] = "skill"
    category: ClassVar[str]

    def __init__(self, tasks: Sequence[Logged]) -> None:
        found = (
            (work, case_of(task, self.category, work), trials)
            for task in tasks
            for work, trials in trials_in(task.errand.attempts).items()
        )
        self._outcomes = {
            work: {case: each for case, trials in kept.items() if (each := self._in(trials))}
            for work, kept in latest(found, _TASKS_KEPT).items()
            if any(trials.failures for trials in kept.values())
        }
        self.cases = {case: work for work, each in self._outcomes.items() for case in each}

    def mark(self, know_how: KnowHow, case: Case) -> Mark:
        work = self.cases[case]
        choice, outcomes = self._chosen(know_how, work), self._outcomes[work][case]
        if choice in outcomes:
            return Mark(float(outcomes[choice]), choice)
        first = next(iter(outcomes.values()))
        return Mark(min(float(first), _rate(choice, self._outcomes[work].values())), choice)

    def propose(self, cases: Sequence[Case]) -> Iterator[Proposal]:
        for work, outcomes in self._outcomes.items():
            fitted, shipped = among(outcomes, cases), self._chosen(KnowHow(), work)
            tries = {choice: _tries(choice, fitted.values()) for choice in self._alternatives()}
            # The best attested, since one lucky try has the best rate.
            best = max(tries, key=lambda each: tries[each].count(True) - tries[each].count(False))
            mended = [
                c for c, each in fitted.items() if each.get(best) and not each.get(shipped, 1)
            ]
            if mended and _rate(best, fitted.values()) > _rate(shipped, fitted.values()):
                action = self._alternatives()[best]
                yield Proposal(draft(action, tool=work.tool, target=work.target), tuple(mended))

    def objection(self, draft: Draft) -> str:
        """A second try succeeds now and then whatever is changed, so the rates must differ."""
        work = Work(draft.trigger.tool, draft.trigger.target)
        choices = [self._chosen(know_how, work) for know_how in (KnowHow.of([draft]), KnowHow())]
        if choices[0] == choices[1]:
            return ""
        tries = [_tries(choice, self._outcomes.get(work, {}).values()) for choice in choices]
        table = [[each.count(True), each.count(False)] for each in tries]
        chance = scipy.stats.fisher_exact(table, alternative="greater").pvalue
        return TOO_LITTLE if chance > _BY_CHANCE else ""

    @abstractmethod
    def _in(self, trials: Trials) -> Mapping[Choice, bool]: ...

    @abstractmethod
    def _chosen(self, know_how: KnowHow, work: Work) -> Choice: ...

    @abstractmethod
    def _alternatives(self) -> Mapping[Choice, Approach | ApproachAgain]: ...


class Manners(_Parameter[Manner]):
    category = "approaches"

    def _in(self, trials: Trials) -> Mapping[Manner, bool]:
        return trials.manners

    def _chosen(self, know_how: KnowHow, work: Work) -> Manner:
        return know_how.manners.get(work, SHIPPED)

    def _alternatives(self) -> Mapping[Manner, Approach]:
        return {manner: Approach(**manner._asdict()) for manner in (CAUTIOUS, FAR)}


class Recoveries(_Parameter[Recovery]):
    category = "recoveries"

    def _in(self, trials: Trials) -> Mapping[Recovery, bool]:
        return trials.recoveries

    def _chosen(self, know_how: KnowHow, work: Work) -> Recovery:
        return "approach" if work in know_how.approached_again else "retry"

    def _alternatives(self) -> Mapping[Recovery, ApproachAgain]:
        return {"approach": ApproachAgain()}


def _tries(choice: Choice, tasks: Iterable[Mapping[Choice, bool]]) -> list[bool]:
    return [outcomes[choice] for outcomes in tasks if choice in outcomes]


def _rate(choice: Choice, tasks: Iterable[Mapping[Choice, bool]]) -> float:
    """With one more try that is as good as the average, so that a few are not taken for sure."""
    tasks = list(tasks)
    average = fmean([ok for outcomes in tasks for ok in outcomes.values()] or [0.0])
    return fmean([*_tries(choice, tasks), average])
