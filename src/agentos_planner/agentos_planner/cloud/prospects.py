"""Which part of a goal some plan might still reach, and so is worth a question."""

from collections.abc import Mapping
from contextlib import suppress

from agentos_core.conditions import unmet
from agentos_core.critic import objection
from agentos_core.goal import Condition, Goal
from agentos_core.scene import Scene
from agentos_core.skill import Call, InfeasibleError
from agentos_planner.chains import Bans
from agentos_skills.catalogue import offered, skills

# How the search words a route that the map itself rules out.
_WALLED_OFF = ("it is unreachable", "stays out of the keepout zones")


def worth_planning(
    goal: Goal, left: Mapping[Condition, str], scene: Scene, bans: Bans
) -> tuple[Goal, dict[Condition, str]]:
    """The goal up to its first hopeless conditions, and those with the search's causes.

    It also ends before a stage that waits on a test, a description or a report.
    """
    stages: list[list[Condition]] = []
    for stage in goal.stages:
        if not stage.settled:
            return Goal.of(*stages), {c: left[c] for c in stage.conditions if c in left}
        hopeless = {
            c: left[c] for c in stage.conditions if c in left and _hopeless(c, left[c], scene, bans)
        }
        stages.append([c for c in stage.conditions if c not in hopeless])
        if hopeless:
            return Goal.of(*stages), hopeless
    return goal, {}


def _hopeless(condition: Condition, cause: str, scene: Scene, bans: Bans) -> bool:
    walled_off = any(phrase in cause for phrase in _WALLED_OFF)
    seeking = condition.predicate in ("viewing", "asked", "found")
    return walled_off or seeking or not _conceivable(condition, scene.with_facts(), bans, ())


def _conceivable(
    condition: Condition, scene: Scene, bans: Bans, pursuit: tuple[Condition, ...]
) -> bool:
    """Whether a chain of steps within the limits leads to it, if order and routes are ignored."""
    if not unmet(condition, scene):
        return True
    if condition in pursuit:
        return False
    for skill in skills():
        with suppress(InfeasibleError):
            for call in skill.ways(condition, scene):
                if _allowed(call, scene, bans) and all(
                    _conceivable(need, scene, bans, (*pursuit, condition)) for need in call.needs
                ):
                    return True
    return _pushable(condition, scene)


def _allowed(call: Call, scene: Scene, bans: Bans) -> bool:
    banned = call.skill.approach(call, scene) in bans
    return not (banned or call.over_limit(scene) or objection(call, scene))


def _pushable(condition: Condition, scene: Scene) -> bool:
    """A skill that declares no outcome may still bring a thing to a place."""
    thing = scene.things.get(condition.args[0])
    if condition.predicate != "at" or thing is None or thing.position is None:
        return False
    return any(
        not Call(skill, {parameter: thing.name}).over_limit(scene)
        for skill in offered(scene)
        if skill.unpredictable and len(skill.parameters) == 1
        for parameter, kinds in skill.parameters.items()
        if thing.kind in kinds
    )
