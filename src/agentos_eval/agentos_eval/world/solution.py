"""An episode done with full knowledge, by the real planner: the proof that it can be done."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agentos_core.conditions import unmet
from agentos_core.geometry import route_length, wrap
from agentos_core.goal import EVENTS, ROBOT, Condition, Goal, Stage, at, description_in
from agentos_core.reach import out_of_sight
from agentos_core.scene import Scene
from agentos_core.skill import InfeasibleError, Motion
from agentos_planner.language.appearance import fits
from agentos_planner.search import propose
from agentos_sim.script import moved
from agentos_sim.truth import Truth

_A_STEP_S = 6.0
"""No step takes longer than this, its walking aside."""


@dataclass(frozen=True)
class Moment:
    """The scene after a step, and what the step said or pressed."""

    time: float
    scene: Scene
    events: tuple[Condition, ...] = ()


def after_events(truth: Truth) -> Scene:
    """People who walk a round are left where it begins."""
    scene = truth.scene
    for event in sorted(truth.events, key=lambda event: event.time):
        thing = scene.things[event.thing]
        if event.at is not None:
            # A person who is sent to a thing is somewhere in its room.
            near = scene.things.get(str(event.at)) if thing.kind == "person" else None
            room = near and near.position and scene.site.room_at(near.centre.xy, near.floor)
            thing = (
                thing if near and not room else moved(thing, room.name if room else event.at, scene)
            )
        status = thing.status if event.status is None else event.status
        scene = scene.with_things(replace(thing, state=event.state or thing.state, status=status))
    return scene


def fitting(argument: str, scene: Scene) -> list[str]:
    """The things that are somewhere, and fit a goal's description."""
    words = description_in(argument)
    return [thing.name for thing in scene.belief.things if thing.position and fits(words, thing)]


def exists(name: str, scene: Scene) -> bool:
    thing = scene.things.get(name)
    return name in scene.site.rooms or bool(thing and thing.position)


def solve(goal: Goal, scene: Scene) -> list[Moment]:
    """The start, and then each step. Raises InfeasibleError."""
    described = {name for stage in goal.stages for name in stage.names if description_in(name)}
    described |= {c.args[1] for c in goal.conditions if c.predicate == "asked"} - {*scene.kinds}
    bound = {words: name for words in described for name in fitting(words, scene)}
    moments = [Moment(0.0, scene)]
    for test, stages in itertools.groupby(goal.stages, lambda stage: stage.test):
        outcome = _tested(test.renamed(bound), moments) if test else True
        for stage in stages:
            if stage.wanted == outcome:
                _do([each.renamed(bound) for each in stage.conditions], moments)
    return moments


def holds(condition: Condition, scene: Scene) -> bool:
    """For a condition that is no event."""
    if not all(name == ROBOT or exists(name, scene) for name in condition.names):
        return False
    if condition.predicate == "found":
        return not out_of_sight(scene, scene.things[condition.args[0]])
    return not unmet(condition, scene)


def _tested(test: Condition, moments: list[Moment]) -> bool:
    _go_to(test.args[0], moments)
    return holds(test, moments[-1].scene)


def _do(conditions: Sequence[Condition], moments: list[Moment]) -> None:
    spoken = [c for c in conditions if c.predicate in ("found", "asked", "reported")]
    if rest := [condition for condition in conditions if condition not in spoken]:
        _plan(rest, moments)
    for condition in spoken:
        if condition.predicate == "reported":
            _go_to(condition.args[1], moments)
        _plan([at(ROBOT, condition.args[0])], moments)
        moments.append(Moment(moments[-1].time + _A_STEP_S, moments[-1].scene, (condition,)))


def _go_to(name: str, moments: list[Moment]) -> None:
    if exists(name, moments[-1].scene):
        _plan([at(ROBOT, name)], moments)


def _plan(conditions: Sequence[Condition], moments: list[Moment]) -> None:
    scene = moments[-1].scene.with_facts()
    for name in Stage(tuple(conditions)).names:
        if name != ROBOT and not exists(name, scene):
            raise InfeasibleError(f"there is no {description_in(name) or name}")
    proposal = propose([Stage(tuple(conditions))], scene, -math.inf, {})
    for cause in proposal.left.values():
        raise InfeasibleError(cause)
    for call in proposal.calls:
        motion, scene = call.rehearse(scene)
        events = tuple(effect for effect in call.effects if effect.predicate in EVENTS)
        moments.append(Moment(moments[-1].time + _seconds(motion, scene), scene, events))


def _seconds(motion: Motion, scene: Scene) -> float:
    seconds = _A_STEP_S
    for walk in motion.walks:
        turns = sum(abs(wrap(b.yaw - a.yaw)) for a, b in itertools.pairwise(walk.route))
        seconds += route_length(walk.route) / walk.speed + turns / scene.site.profile.turn_rate
    return seconds
