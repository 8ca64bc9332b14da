"""The exam on a robot's own tasks. Nothing is run again: each is marked from its log."""

from collections.abc import Iterator, Mapping, Sequence

from agentos_core.assets.asset import Draft, Stack
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.errands.names import Names
from agentos_learning.evolution.errands.parameters import Manners, Recoveries
from agentos_learning.evolution.errands.sequences import Sequences
from agentos_learning.evolution.errands.subject import Logged, Subject
from agentos_learning.evolution.exam import LOW_SCORE, Case, Mark, Proposal
from agentos_planner.learned.errand import Errand
from agentos_planner.learned.know_how import KnowHow

__all__ = ["Errand", "ErrandExam"]


class ErrandExam:
    """A task gives a case for each name that was clarified, each troubled work, and its plan."""

    layers: Sequence[Layer] = ("skill", "name")

    def __init__(self, cases: Sequence[tuple[int, int, Errand]]) -> None:
        tasks = [Logged(*each) for each in cases]
        self._subjects: list[Subject] = [
            Names(tasks),
            Manners(tasks),
            Recoveries(tasks),
            Sequences(tasks),
        ]
        self._subject_of = {case: subject for subject in self._subjects for case in subject.cases}
        # In this order, the cases of one topic are dealt evenly to the folds.
        self.cases: Sequence[Case] = list(self._subject_of)

    def marks(self, stack: Stack, cases: Sequence[Case]) -> list[Mark]:
        know_how = KnowHow.of(stack)
        return [self._subject_of[case].mark(know_how, case) for case in cases]

    def diagnose(self, stack: Stack) -> Mapping[Case, Layer]:
        marked = zip(self.cases, self.marks(stack, self.cases), strict=True)
        return {c: self._subject_of[c].layer for c, mark in marked if mark.score < LOW_SCORE}

    def propose(self, stack: Stack, cases: Sequence[Case]) -> Iterator[Proposal]:
        for subject in self._subjects:
            yield from subject.propose(cases)

    def objection(self, draft: Draft) -> str:
        return next(filter(None, (subject.objection(draft) for subject in self._subjects)), "")
