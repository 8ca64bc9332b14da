"""The gate: whether a change helps where it acts, and harms nothing else."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from agentos_core.assets.asset import Constraints, Validation
from agentos_learning.evolution.exam import LOW_SCORE, Case, Mark

LEAST_SURENESS = 1.645  # one-sided, 95%: three like gains and no loss reach it
_RIGHT = 0.95
_SLACK = 1e-9


def judge(
    cases: Sequence[Case],
    before: Sequence[Mark],
    after: Sequence[Mark],
    constraints: Constraints,
    least_sureness: float = LEAST_SURENESS,
    least_score: float = LOW_SCORE,
) -> Validation:
    """`after` is by assets that were fitted to other cases."""
    was, now = (np.array([mark.score for mark in marks]) for marks in (before, after))
    weights = np.array([case.weight for case in cases])
    target = np.array([one != other for one, other in zip(before, after, strict=True)], bool)
    if not target.any():
        reason = "it changes no case that it was not fitted to; more feedback may tell"
        return Validation(passed=False, reason=reason, judged=len(cases))
    change, right = weights * (now - was), was >= _RIGHT
    kinds = np.array([case.category for case in cases])
    categories = {str(name): change[kinds == name] for name in sorted(set(kinds) - {""})}
    low = [int((scores < LOW_SCORE)[kinds != ""].sum()) for scores in (was, now)]
    # By how far the sum would stray if gains and losses were a matter of chance.
    sureness = change.sum() / (np.sqrt(np.square(change).sum()) or 1)
    target_score = np.average(now[target], weights=weights[target])

    def loses(part: NDArray[np.float64], points: float) -> bool:
        return bool(-part.sum() > max(len(part) * points / 100, constraints.spared_cases) + _SLACK)

    harmed = [n for n, part in categories.items() if loses(part, constraints.protected_points)]
    faults = {
        "it gains nothing": change.sum() <= _SLACK,
        "its gain may be chance; more feedback will tell": sureness < least_sureness,
        # Feedback that has nothing to do with the questions can be fitted, but never well.
        "too many of the cases that it changes are still wrong": target_score < least_score,
        "it breaks cases that were right": loses(change[right], constraints.regression_points),
        f"it harms the category {', '.join(harmed)}": bool(harmed),
        "it adds to the low scores": low[1] > low[0],
    }
    reason = next((fault for fault, found in faults.items() if found), "")
    return Validation(
        passed=not reason,
        reason=reason,
        judged=len(cases),
        target=int(target.sum()),
        gain=_points(change[target]),
        target_score=round(float(target_score), 3),
        sureness=round(float(sureness), 2),
        regression=_points(change[right]),
        categories={name: _points(part) for name, part in categories.items()},
        low_scores=(low[0], low[1]),
    )


def _points(changes: NDArray[np.float64]) -> float:
    return round(100 * float(changes.mean()), 2) if len(changes) else 0.0
