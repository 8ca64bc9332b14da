"""One round on one exam: diagnose, propose, compile, gate, and confirm the stack."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agentos_core.assets.asset import (
    Asset,
    Constraints,
    Draft,
    Provenance,
    Stack,
    Validation,
    stacked,
)
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.compiler import fault
from agentos_learning.evolution.exam import LOW_SCORE, Case, Exam, Mark
from agentos_learning.evolution.gate import judge

FOLDS = 5
_LEAST_LESSONS, _WRONG_ENOUGH, _LEAST_FOR_A_NAME = 2, 3, 0.8
_WITHDRAWN = "it was taken out of use; a rollback, or your own proposal, can bring it back"


@dataclass(frozen=True)
class Candidate:
    draft: Draft
    proposer: Literal["rules", "cloud", "user"]
    made_for: tuple[Case, ...]
    stand_ins: Mapping[Case, Draft]
    """For each case that may judge it, the same proposal as it was made without that case."""


@dataclass(frozen=True)
class Round:
    causes: Counter[Layer]
    assets: list[Asset]
    """Each that was tried. Those that passed are to be promoted."""


def given(draft: Draft, proposer: Literal["cloud", "user"], exam: Exam) -> Candidate:
    """A proposal from outside, which was fitted to none of the cases."""
    return Candidate(draft, proposer, (), dict.fromkeys(exam.cases, draft))


def run_round(
    exam: Exam,
    incumbents: Sequence[Asset],
    split: int,
    outside: Sequence[Candidate] = (),
    withdrawn: Collection[Draft] = (),
) -> Round:
    """What a person has `withdrawn` is not tried again, unless a person proposes it."""
    if any(case.split > split for case in exam.cases):
        raise ValueError(f"a round on split {split} may not see the cases of a later one")
    incumbents = [asset for asset in incumbents if asset.layer in exam.layers]
    stack = tuple(asset.draft for asset in incumbents)
    causes = Counter(exam.diagnose(stack).values())
    tried: list[tuple[Candidate, Validation]] = []
    for candidate in (*outside, *_own_candidates(exam, stack)):
        draft = candidate.draft
        settled = draft in stack or any(v.passed and c.draft.topic == draft.topic for c, v in tried)
        if not settled and draft in withdrawn and candidate.proposer != "user":
            tried.append((candidate, Validation(passed=False, reason=_WITHDRAWN)))
        elif not settled:
            tried.append((candidate, _gate(candidate, exam, incumbents)))
    accepted = [candidate for candidate, validation in tried if validation.passed]
    if accepted and not (whole := _confirm(accepted, exam, incumbents)).passed:
        failed = {"passed": False, "reason": f"the whole stack failed: {whole.reason}"}
        tried = [(c, v.model_copy(update=failed) if v.passed else v) for c, v in tried]
    return Round(causes, [_asset(candidate, validation, split) for candidate, validation in tried])


def review(exam: Exam, incumbents: Sequence[Asset], recent: Sequence[Case]) -> dict[int, str]:
    """The assets in use that later cases speak against, each with the reason."""
    incumbents = [asset for asset in incumbents if asset.layer in exam.layers]
    stack, found = tuple(asset.draft for asset in incumbents), {}
    for asset in incumbents:
        cases = [case for case in recent if case.split > asset.provenance.split]
        others = tuple(draft for draft in stack if draft.topic != asset.topic)
        without, under = exam.marks(others, cases), exam.marks(stack, cases)
        own = [mark for other, mark in zip(without, under, strict=True) if other != mark]
        wrong = sum(mark.score < LOW_SCORE for mark in own)
        if objection := exam.objection(asset):
            found[asset.id] = objection
        elif wrong >= _WRONG_ENOUGH and 2 * wrong > len(own):
            found[asset.id] = "most of the later cases that it changes are wrong"
        elif judge(cases, under, without, Constraints(), least_score=0).passed:
            found[asset.id] = "later cases go better without it"
    return found


def _least_score(draft: Draft) -> float:
    """Two things that often lie together are still two."""
    return _LEAST_FOR_A_NAME if draft.layer == "entity" else LOW_SCORE


def _own_candidates(exam: Exam, stack: Stack) -> Iterator[Candidate]:
    """Each fold is left out in turn. Cases that repeat each other are in one fold."""
    if not (proposals := list(exam.propose(stack, exam.cases))):
        return
    lessons = {lesson: n for n, lesson in enumerate(dict.fromkeys(c.lesson for c in exam.cases))}
    stand_ins: dict[object, dict[Case, Draft]] = defaultdict(dict)
    for fold in range(FOLDS):
        left_out = [case for case in exam.cases if lessons[case.lesson] % FOLDS == fold]
        fitted = [case for case in exam.cases if lessons[case.lesson] % FOLDS != fold]
        for draft, _ in exam.propose(stack, fitted) if left_out else ():
            stand_ins[draft.topic] |= dict.fromkeys(left_out, draft)
    for draft, made_for in proposals:
        yield Candidate(draft, "rules", made_for, stand_ins[draft.topic])


def _gate(candidate: Candidate, exam: Exam, incumbents: Sequence[Asset]) -> Validation:
    """It must earn its place alone and, if it takes another's, do better than that one too."""
    draft = candidate.draft
    if objection := fault(draft) or exam.objection(draft):
        return Validation(passed=False, reason=objection)
    others = tuple(asset.draft for asset in incumbents if asset.topic != draft.topic)
    cases = [case for case in exam.cases if case in candidate.stand_ins]
    before, after = exam.marks(others, cases), _marks([candidate], exam, others, cases)
    validation = judge(cases, before, after, draft.constraints, least_score=_least_score(draft))
    mended = {c.lesson for c, b, a in zip(cases, before, after, strict=True) if a.score > b.score}
    if validation.passed and len(mended) < _LEAST_LESSONS:
        failed = {"passed": False, "reason": "it is tied to one question"}
        return validation.model_copy(update=failed)
    if validation.passed and len(others) < len(incumbents):
        whole = _confirm([candidate], exam, incumbents)
        failed = {"passed": False, "reason": f"beside the asset in use, {whole.reason}"}
        return validation if whole.passed else validation.model_copy(update=failed)
    return validation


def _confirm(accepted: Sequence[Candidate], exam: Exam, incumbents: Sequence[Asset]) -> Validation:
    """An asset in use is not compared on the splits that it has seen, which would flatter it."""
    seen = {asset.topic: asset.provenance.split for asset in incumbents}
    fresh = []
    for each in accepted:
        last = seen.get(each.draft.topic, 0)
        stand_ins = {case: draft for case, draft in each.stand_ins.items() if case.split > last}
        fresh.append(replace(each, stand_ins=stand_ins))
    stack, cases = tuple(asset.draft for asset in incumbents), exam.cases
    before, after = exam.marks(stack, cases), _marks(fresh, exam, stack, cases)
    return judge(cases, before, after, Constraints(), least_sureness=0)


def _marks(
    candidates: Sequence[Candidate], exam: Exam, stack: Stack, cases: Sequence[Case]
) -> list[Mark]:
    groups: dict[Stack, list[Case]] = defaultdict(list)
    for case in cases:
        own = (each.stand_ins[case] for each in candidates if case in each.stand_ins)
        groups[tuple(own)].append(case)
    marks: dict[Case, Mark] = {}
    for drafts, group in groups.items():
        marks |= dict(zip(group, exam.marks(stacked(stack, *drafts), group), strict=True))
    return [marks[case] for case in cases]


def _asset(candidate: Candidate, validation: Validation, split: int) -> Asset:
    made_for = tuple(sorted({case.id for case in candidate.made_for}))
    provenance = Provenance(split=split, proposer=candidate.proposer, cases=made_for)
    return Asset(**dict(candidate.draft), provenance=provenance, validation=validation)
