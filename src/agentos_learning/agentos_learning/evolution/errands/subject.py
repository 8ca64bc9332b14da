"""What the parts of the exam on errands have in common."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from agentos_core.assets.asset import Draft
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.exam import Case, Mark, Proposal
from agentos_planner.learned.errand import Errand
from agentos_planner.learned.know_how import KnowHow

TOO_LITTLE = "the tasks so far may show it by chance; more feedback will tell"

Topic = TypeVar("Topic", bound=Hashable)
Evidence = TypeVar("Evidence")


class Logged(NamedTuple):
    id: int
    split: int
    errand: Errand


class Subject(Protocol):
    layer: ClassVar[Layer]

    @property
    def cases(self) -> Iterable[Case]: ...

    def mark(self, know_how: KnowHow, case: Case) -> Mark: ...

    def propose(self, cases: Sequence[Case]) -> Iterable[Proposal]:
        """From those of the cases that are its own."""

    def objection(self, draft: Draft) -> str:
        """Nothing, for an asset of another subject."""


def latest(
    found: Iterable[tuple[Topic, Case, Evidence]], count: int
) -> dict[Topic, dict[Case, Evidence]]:
    """Sites and people change, so on each topic only the latest tasks count."""
    topics: dict[Topic, dict[Case, Evidence]] = defaultdict(dict)
    for topic, case, evidence in found:
        topics[topic][case] = evidence
    return {topic: dict(list(each.items())[-count:]) for topic, each in topics.items()}


def among(evidence: Mapping[Case, Evidence], cases: Iterable[Case]) -> dict[Case, Evidence]:
    return {case: evidence[case] for case in cases if case in evidence}


def case_of(task: Logged, category: str, topic: Hashable) -> Case:
    """Each task is a new trial, though its sentence may be an old one."""
    return Case(task.id, task.split, category, (task.id, topic))
