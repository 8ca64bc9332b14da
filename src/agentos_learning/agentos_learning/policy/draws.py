"""Which worlds are for training, which for watching its progress, and which for the benchmark."""

import random
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from agentos_learning.sandbox import LEVELS, World, drawn_world
from agentos_learning.sandbox.world import Level


class Draw(NamedTuple):
    seed: int
    level: Level
    held_out: bool = False

    def world(self) -> World:
        return drawn_world(self.seed, self.level, held_out=self.held_out)


def draws(purpose: str, seed: int, count: int, levels: Sequence[Level] = LEVELS) -> list[Draw]:
    """Only the benchmark has the held-out names."""
    chance, numbered = random.Random(f"{purpose} {seed}"), zip(range(count), cycle(levels))
    return [Draw(chance.getrandbits(48), level, purpose == "benchmark") for _, level in numbered]
