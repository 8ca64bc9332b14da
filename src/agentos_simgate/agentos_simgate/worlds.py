"""The worlds that a plan must survive: as believed, at its worst, and drawn at random."""

import random
from dataclasses import dataclass

from agentos_core.geometry import Pose
from agentos_physics.model import Variation


@dataclass(frozen=True)
class Trial:
    """`offset` is how far from its believed pose the robot starts."""

    name: str
    variation: Variation
    offset: Pose


NOMINAL = Trial("nominal", Variation(), Pose(0.0, 0.0, 0.0))
ADVERSE = Trial("adverse", Variation(0.7, 1.1, 1.1, 1.1), Pose(0.02, -0.02, 0.05))


def drawn(name: str, chance: random.Random) -> Trial:
    """Each factor lies between its adverse value and somewhat kinder than the nominal."""
    worst = ADVERSE.variation
    factors = (chance.uniform(factor, 1 - (factor - 1) / 2) for factor in vars(worst).values())
    return Trial(name, Variation(*factors), Pose(*(chance.uniform(-x, x) for x in ADVERSE.offset)))


def trials(draws: int) -> tuple[Trial, ...]:
    """The draws are the same every time, so that a verdict can be reproduced."""
    return NOMINAL, ADVERSE, *(drawn(f"draw {n}", random.Random(n)) for n in range(1, draws + 1))
