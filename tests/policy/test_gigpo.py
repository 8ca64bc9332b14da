import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentos_learning.policy.gigpo import Rewarded, advantages


def test_a_worked_example():
    """With a discount of 1/2:

    rollout   states   rewards    return   onward returns
    1         s a      0 4        4        2   4
    2         s b a    0 -1 4     3        1/2 1 4
    3         s a      0 -1       -1       -1/2 -1

    The mean return is 2, so the episode advantages are 2, 1 and -3. From s the mean onward return
    is 2/3, and from a it is 7/3. Only one step is from b.
    """
    group = [Rewarded("sa", [0, 4]), Rewarded("sba", [0, -1, 4]), Rewarded("sa", [0, -1])]
    by_hand = [[2 + 4 / 3, 2 + 5 / 3], [1 - 1 / 6, 1, 1 + 5 / 3], [-3 - 7 / 6, -3 - 10 / 3]]
    assert advantages(group, discount=0.5) == [pytest.approx(each) for each in by_hand]
    assert advantages(group, step_weight=0) == [[2, 2], [1, 1, 1], [-3, -3]]


STEPS = st.lists(st.tuples(st.sampled_from("abc"), st.floats(-5, 5)), min_size=1, max_size=6)


@given(st.lists(STEPS, min_size=1, max_size=6))
def test_each_kind_of_advantage_sums_to_nothing(rollouts):
    group = [Rewarded(*zip(*steps, strict=True)) for steps in rollouts]
    of_episodes, whole = advantages(group, step_weight=0), advantages(group)
    assert sum(each[0] for each in of_episodes) == pytest.approx(0, abs=1e-9)
    assert sum(map(sum, whole)) == pytest.approx(sum(map(sum, of_episodes)), abs=1e-9)
