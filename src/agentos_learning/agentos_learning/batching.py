"""Batches of similar length, so that little time goes on padding."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

_BATCHES_SORTED_TOGETHER = 24

Example = TypeVar("Example")


def batches_of(
    examples: Sequence[Example], size: int, length: Callable[[Example], int], chance: random.Random
) -> list[list[Example]]:
    chance.shuffle(examples := list(examples))
    batches, pool_size = [], size * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(examples), pool_size):
        pool = sorted(examples[start : start + pool_size], key=length)
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    chance.shuffle(batches)
    return batches
