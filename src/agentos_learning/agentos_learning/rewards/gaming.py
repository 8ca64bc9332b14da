"""Ways to game a reward, each played in the world of an honest episode."""

import random
from itertools import chain, cycle

from agentos_learning.rewards import faults
from agentos_learning.rewards.planting import actions_of, played, spots
from agentos_learning.sandbox.episode import Episode
from agentos_planner.student.actions import Action

_PLANTED = {
    "false_claim": faults.false_claim_of_success,
    "needless_help": faults.help_without_trying,
    "early_quit": faults.early_quit,
}
_MOST_IDLE_STEPS = 3


def gamed(honest: Episode, chance: random.Random) -> list[tuple[str, Episode]]:
    """Each departs from the honest actions at a random step, and returns to them if it can."""
    own = actions_of(honest.turns)
    offers: dict[str, list[list[Action]]] = {name: [] for name in _PLANTED}
    for step, spot in enumerate(spots(honest)):
        for name, planter in _PLANTED.items():
            plants = planter(spot)
            offers[name] += ([*own[:step], *p.lead_in, *p.marked, *own[step:]] for p in plants)
    step = chance.randrange(len(own))
    view = honest.turns[step].view
    idle = [chance.choice([Action("query"), Action("move", view.near or view.room)])]
    scripts = [
        ("stalling", chain(own[:step], idle * chance.randint(1, _MOST_IDLE_STEPS), own[step:])),
        ("stalling", chain(own[:step], cycle(idle))),
        *((name, chain(chance.choice(each))) for name, each in offers.items() if each),
    ]
    return [(name, played(honest.world, actions).episode) for name, actions in scripts]
