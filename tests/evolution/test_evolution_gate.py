import random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentos_core.assets.asset import Constraints, draft
from agentos_core.assets.of_memory import LeastConfidence, SameAs
from agentos_learning.evolution.exam import Case, Mark, Proposal
from agentos_learning.evolution.gate import judge
from agentos_learning.evolution.loop import given as from_outside
from agentos_learning.evolution.loop import run_round

ONE, OTHER = draft(SameAs(name="stapler"), words="gizmo"), draft(LeastConfidence(confidence=0.5))


def judged(rows, **constraints):
    """Each row is a category, the score before and the score after."""
    cases = [Case(n, 1, category, n) for n, (category, _, _) in enumerate(rows)]
    before, after = ([Mark(row[side], row[side]) for row in rows] for side in (1, 2))
    return judge(cases, before, after, Constraints(**constraints))


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([("a", 0, 1)] * 3, ""),
        ([("a", 1, 1)] * 3, "changes no case"),
        ([("a", 1, 0)], "gains nothing"),
        ([("a", 0, 1)] * 2, "may be chance"),
        ([("a", 0, 0.4)] * 9, "still wrong"),
        ([("a", 0, 1)] * 30 + [("a", 1, 0)] * 2, "breaks cases that were right"),
        ([("a", 0, 1)] * 30 + [("a", 1, 1)] * 99 + [("b", 1, 0)] * 2, "harms the category b"),
        ([("a", 0.6, 1)] * 30 + [("a", 0.6, 0.4)], "low scores"),
        ([("a", 0, 1)] * 30 + [("b", 1, 0)], ""),
    ],
)
def test_each_rule(rows, reason):
    found = judged(rows)
    assert (found.passed, reason in found.reason) == (not reason, True)


def test_a_proposal_can_tighten_its_constraints():
    assert not judged([("a", 0, 1)] * 30 + [("b", 1, 0)], spared_cases=0).passed


SCORES = st.sampled_from([0, 0.4, 0.7, 1])


@given(st.integers(0, 12), st.lists(st.tuples(st.sampled_from("abc"), SCORES, SCORES), min_size=1))
def test_what_passes_gains_and_harms_nothing(gains, rows):
    rows = rows + [("a", 0, 1)] * gains
    found = judged(rows)
    assert found == judged(rows[::-1])
    if found.passed:
        assert sum(now - was for _, was, now in rows) > 0
        assert sum(now < 0.5 for *_, now in rows) <= sum(was < 0.5 for _, was, _ in rows)
        for name in "abc":
            assert sum(was - now for kind, was, now in rows if kind == name) <= 1.001


def test_changes_by_chance_seldom_pass():
    chance = random.Random(0)
    trials = ([("a", chance.random(), chance.random()) for _ in range(40)] for _ in range(400))
    assert fmean(judged(rows).passed for rows in trials) < 0.05


class Toy:
    layers = ("entity", "writing")

    def __init__(self, score, propose=lambda _: [], lessons=range(20)):
        self._score, self._propose = score, propose
        self.cases = [Case(n, 1, "a", lesson) for n, lesson in enumerate(lessons)]

    def marks(self, stack, cases):
        return [Mark(self._score(stack, case), self._score(stack, case)) for case in cases]

    def diagnose(self, stack):
        return {case: "entity" for case in self.cases if not self._score(stack, case)}

    def propose(self, stack, cases):
        return [Proposal(each, tuple(cases)) for each in self._propose(cases)]

    def objection(self, draft):
        return ""


def reasons(exam, *outside):
    found = run_round(exam, [], 1, [from_outside(each, "user", exam) for each in outside])
    return [asset.validation.reason for asset in found.assets]


def test_what_only_remembers_its_own_cases_is_refused():
    def remembering(cases):
        return [draft(SameAs(name=str(sum(1 << case.id for case in cases))), words="gizmo")]

    exam = Toy(lambda s, case: (s and int(s[0].action.name) >> case.id & 1) or 0, remembering)
    assert {mark.score for mark in exam.marks(tuple(remembering(exam.cases)), exam.cases)} == {1}
    assert "changes no case" in reasons(exam)[0]
    assert reasons(Toy(lambda stack, _: len(stack), lambda _: [ONE])) == [""]


def test_one_question_asked_many_times_is_not_enough():
    exam = Toy(lambda stack, _: len(stack), lessons=[0] * 20)
    assert reasons(exam, ONE) == ["it is tied to one question"]


def test_assets_that_pass_alone_must_pass_together():
    exam = Toy(lambda stack, _: len(stack) % 2)
    assert reasons(exam, ONE) == reasons(exam, OTHER) == [""]
    assert all("the whole stack failed" in reason for reason in reasons(exam, ONE, OTHER))
