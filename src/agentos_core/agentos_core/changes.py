"""What has changed between two scenes, and whether an approved plan relied on it."""

import math
import re
from collections.abc import Iterable, Sequence

from agentos_core.conditions import assume, whereabouts
from agentos_core.geometry import wrap
from agentos_core.goal import ROBOT, Condition
from agentos_core.plan import Step
from agentos_core.scene import Scene
from agentos_core.skill import Motion, walked_lines
from agentos_core.thing import Thing

_SHIFT = 0.05
_TURN = 0.1
# Beyond this far from the body's path, a thing is out of reach of the body, its load and its arm.
_NEAR_THE_ROUTE = 1.5


def robot_moved(before: Scene, after: Scene) -> bool:
    was, now = before.belief, after.belief
    shifted = math.dist(was.pose.xy, now.pose.xy) > _SHIFT
    return shifted or abs(wrap(was.pose.yaw - now.pose.yaw)) > _TURN or was.floor != now.floor


def surprises(before: Scene, after: Scene, effects: Sequence[Condition] = ()) -> dict[str, str]:
    """By name, what is not as the earlier scene and a step's effects would have it."""
    handled = {effect.args[0] for effect in effects if effect.predicate == "at"}
    expected = assume([effect for effect in effects if effect.predicate != "at"], before)
    found = {}
    for thing in after.belief.things:
        known = before.things.get(thing.name)
        if known and (thing.name in handled or thing.at == known.at == ROBOT):
            surprising = thing.mass != known.mass or thing.position is None
        else:
            surprising = thing.differs(expected.things.get(thing.name), _SHIFT)
        if surprising:
            found[thing.name] = _news(thing, known, after)
    return found


def relied_on(
    names: Iterable[str], steps: Sequence[Step], motions: Sequence[Motion], scene: Scene
) -> list[str]:
    """Those of `names` that the steps mention, or that are now near where the robot will be."""
    arguments = (str(value) for step in steps for value in step.args.values())
    mentioned = {word for argument in arguments for word in re.findall(r"[\w-]+", argument)}
    lines = walked_lines(motions, scene)

    def near(thing: Thing) -> bool:
        return any(
            thing.is_on(floor) and thing.footprint.distance(line) < _NEAR_THE_ROUTE
            for floor, line in lines
        )

    return [name for name in names if name in mentioned or near(scene.things[name])]


def _news(thing: Thing, known: Thing | None, scene: Scene) -> str:
    if thing.position is None:
        return f"{thing.name} is not where it was believed to be"
    if known and thing.mass != known.mass:
        return f"{thing.name} weighs {thing.mass:g} kg" if thing.mass else f"{thing.name} is fixed"
    if known and thing.friction != known.friction:
        return f"{thing.name} has a friction of {thing.friction:g}"
    if known and thing.state:
        return f"{thing.name} is {thing.state}"
    return f"{thing.name} is {whereabouts(thing, scene)}"
