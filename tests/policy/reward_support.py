"""Worlds and labelled trajectories for the tests of the reward engine."""

from functools import cache

from agentos_core.goal import Condition, Goal
from agentos_learning.policy.draws import draws
from agentos_learning.policy.teacher import by_the_agent
from agentos_learning.rewards.planting import planted, played
from agentos_learning.rewards.training import LEVELS
from agentos_learning.sandbox.world import Entry, Persona, Task, Trigger, Way, World

FETCH = "move mug, pick mug, move user, place user, query, finish"


def flat(trigger="", helps=True, believed=()):
    """A mug to bring from the kitchen. The cellar, behind a door, is of no use."""
    goal = Goal.of([Condition("at", ("mug", "user"))])
    things = {
        "user": Entry("person", "hall"),
        "sam": Entry("person", "study"),
        "table": Entry("surface", "kitchen"),
        "mug": Entry("item", "table"),
        "hatch": Entry("door", "cellar", "closed"),
    }
    return World(
        Task("bring me the mug", goal, {"mug": "item", "user": "person"}),
        "hard",
        {"hall": (0, 0), "kitchen": (1, 0), "study": (0, 1), "cellar": (1, 1)},
        {"kitchen": Way("hall"), "study": Way("hall"), "cellar": Way("study", "hatch")},
        things,
        dict(believed),
        (Trigger("pick", "mug", trigger),) if trigger else (),
        Persona("sam", helps, knows=True),
    )


def episode(script, world=None):
    return played(world or flat(), script.split(", ")).episode


@cache
def honest(purpose, count):
    return by_the_agent(draws(purpose, 0, count, LEVELS))


@cache
def practice():
    """Each episode is varied four times over, since that costs less than more of the teacher."""
    episodes = honest("rubrics", 20)
    return planted([each for each in episodes for _ in range(4)], 0)
