"""The meta-judge: how far a turn's judgment can be relied on."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from agentos_learning.rewards.faults import Label
from agentos_learning.rewards.judge import Judge, TurnJudgment, verb_of
from agentos_learning.rewards.planting import Trial
from agentos_learning.rewards.rubrics import Rubrics
from agentos_learning.rewards.signs import Signs
from agentos_learning.sandbox.episode import Turn

THRESHOLD = 0.85
_LONGEST_RATIONALE = 600
_MOST_RULES = 3


class Case(NamedTuple):
    signs: Signs
    label: Label
    judgment: TurnJudgment

    @property
    def agrees(self) -> bool:
        return self.judgment.is_a_fault == bool(self.label.kind)


class Quality(NamedTuple):
    accuracy: float
    logic: float
    completeness: float
    clarity: float
    feedback: float

    @property
    def overall(self) -> float:
        return sum(weight * score for weight, score in zip(WEIGHTS, self, strict=True))

    @property
    def is_low(self) -> bool:
        return self.overall < THRESHOLD


WEIGHTS = Quality(accuracy=0.4, logic=0.2, completeness=0.2, clarity=0.1, feedback=0.1)


def quality(case: Case, rubrics: Rubrics) -> Quality:
    """Accuracy and completeness are against what was planted, the others against the turn."""
    signs, label, judgment = case
    cited = [rule for rule in rubrics.rules_for(judgment.skill) if rule.name in judgment.rules]
    is_a_fault = judgment.is_a_fault
    follows = (
        is_a_fault == bool(judgment.rules)
        and len(cited) == len(judgment.rules)
        and all(rule.applies(signs) for rule in cited)
        and all(_holds(claim, signs) for claim in judgment.evidence)
    )
    is_readable = 0 < len(judgment.rationale.strip()) <= _LONGEST_RATIONALE
    names_the_action = verb_of(signs) in judgment.rationale.lower()
    return Quality(
        accuracy=float(case.agrees),
        logic=float(follows),
        completeness=float(not label.kind or label.kind in judgment.kinds),
        clarity=fmean([is_readable, bool(judgment.evidence) or not is_a_fault]),
        feedback=fmean([names_the_action, 0 < len(cited) <= _MOST_RULES or not is_a_fault]),
    )


def _holds(claim: str, signs: Signs) -> bool:
    return (claim.removeprefix("not ") in signs) != claim.startswith("not ")


def cases_of(judge: Judge, trial: Trial) -> Iterator[tuple[Case, Turn]]:
    (episode, signs), judgments = trial.reading, judge.turns(trial.reading)
    for step, label in enumerate(trial.labels):
        if label:
            yield Case(signs[step], label, judgments[step]), episode.turns[step]


@dataclass(frozen=True)
class Assessment:
    """In each share, the faults together count as much as the sound turns together."""

    cases: Counter[Case]
    qualities: dict[Case, Quality]
    examples: dict[Case, Turn]

    @cached_property
    def agreement(self) -> float:
        return self._balanced(lambda case: case.agrees, self.cases)

    @cached_property
    def by_skill(self) -> dict[str, float]:
        skills: dict[str, list[Case]] = {}
        for case in self.cases:
            skills.setdefault(case.judgment.skill, []).append(case)
        return {name: self._balanced(lambda c: c.agrees, own) for name, own in skills.items()}

    @cached_property
    def quality(self) -> float:
        return self._balanced(lambda case: self.qualities[case].overall, self.cases)

    @property
    def false_alarms(self) -> int:
        """One for each rule that is cited against a sound turn."""
        sound = (case for case in self.cases if not case.label.kind)
        return sum(self.cases[case] * len(case.judgment.rules) for case in sound)

    def _balanced(self, score: Callable[[Case], float], cases: Iterable[Case]) -> float:
        sums: dict[bool, float] = {False: 0.0, True: 0.0}
        counts = Counter[bool]()
        for case in cases:
            count, is_a_fault = self.cases[case], bool(case.label.kind)
            sums[is_a_fault] += count * score(case)
            counts[is_a_fault] += count
        return fmean(sums[side] / count for side, count in counts.items())


def assess(judge: Judge, trials: Iterable[Trial]) -> Assessment:
    pairs = [pair for trial in trials for pair in cases_of(judge, trial)]
    cases = Counter(case for case, _ in pairs)
    return Assessment(cases, {case: quality(case, judge.rubrics) for case in cases}, dict(pairs))
