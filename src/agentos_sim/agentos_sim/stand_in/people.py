"""The people around the stand-in. Those who help do as the robot asks, and then reply."""

from dataclasses import replace

from agentos_core.conditions import unmet
from agentos_core.goal import ROBOT
from agentos_core.robot import Question
from agentos_core.skill import require
from agentos_physics.operations import operate
from agentos_physics.people import ask
from agentos_physics.ticks import Ticks, pause
from agentos_physics.world import World

_GLANCE_S = 1.0


def respond(question: Question, world: World, helpers: frozenset[str]) -> Ticks:
    """It ends well for a yes, and raises InfeasibleError for a no."""
    if favour := question.favour:
        here = [thing.name for thing in world.scene().present if thing.name in helpers]
        yield from ask(
            world, replace(favour, person=favour.person or next(iter(here), "")), helpers
        )
    elif question.ride:
        yield from operate(world, question.ride)
    elif claim := question.claim:
        yield from pause(_GLANCE_S)
        known = set(claim.args) <= {*world.scene().kinds, *world.site.floors, ROBOT}
        require(unmet(claim, world.scene()) if known else "there is no such thing")
