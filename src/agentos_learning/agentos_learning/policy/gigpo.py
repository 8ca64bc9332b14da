"""GiGPO's advantages, for a group of rollouts from one start."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

DISCOUNT, STEP_WEIGHT = 0.95, 1.0


class Rewarded(NamedTuple):
    states: Sequence[Hashable]
    rewards: Sequence[float]
    """Of each step. The last includes the episode's own."""


def advantages(
    group: Sequence[Rewarded], discount: float = DISCOUNT, step_weight: float = STEP_WEIGHT
) -> list[list[float]]:
    """How much better each rollout is than the group, plus each step than others from its state.

    Neither is divided by its spread, which would make a saved step count as much as a success.
    """
    usual = fmean(sum(each.rewards) for each in group)
    onward = [
        list(accumulate(reversed(each.rewards), lambda later, now: now + discount * later))[::-1]
        for each in group
    ]
    from_state: dict[Hashable, list[float]] = defaultdict(list)
    for each, returns in zip(group, onward, strict=True):
        for state, value in zip(each.states, returns, strict=True):
            from_state[state].append(value)
    means = {state: fmean(values) for state, values in from_state.items()}
    return [
        [
            sum(each.rewards) - usual + step_weight * (value - means[state])
            for state, value in zip(each.states, returns, strict=True)
        ]
        for each, returns in zip(group, onward, strict=True)
    ]
