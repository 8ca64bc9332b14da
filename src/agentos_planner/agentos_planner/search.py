"""Plans, found by working back from each condition through the skills' declarations."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from agentos_core.conditions import assume, first_unmet, locate, unmet, unseen
from agentos_core.goal import ROBOT, ROOM, Condition, Stage, at
from agentos_core.plan import Plan
from agentos_core.scene import Scene
from agentos_core.skill import HELD, Call, InfeasibleError, Skill, misnamed

_DEEPEST_CHAIN = 12
_MOST_EXPANSIONS = 1500
_OPEN_CHOICES = 3
# Where a parameter is left open, it is worth walking this many metres farther to avoid a kind.
_DETOURS = {"surface": 0.0, ROOM: 4.0}
_OTHER_DETOUR = 1000.0


@dataclass(frozen=True)
class _Partial:
    calls: tuple[Call, ...]
    scene: Scene


def propose(
    stages: Sequence[Stage], scene: Scene, skills: Sequence[Skill], since: float, most: int
) -> Iterator[Plan]:
    """Up to `most` distinct plans, likeliest first; InfeasibleError if there is none.

    A condition that is only believed, and has not been seen since `since`, gets a visit.
    """
    search = _Search(skills, since)
    # One impossible condition would otherwise be rediscovered in every order of the others.
    for condition in stages[0].conditions:
        if not next(search.achieve(condition, _Partial((), scene), ()), None):
            raise InfeasibleError(search.cause)
    seen: list[Plan] = []
    for found in search.through(stages, _Partial((), scene)):
        careful = [replace(call, options=call.skill.cautious) for call in found.calls]
        for calls in (found.calls, careful):
            plan = Plan(tuple(call.step for call in calls))
            if plan not in seen:
                seen.append(plan)
                yield plan
            if len(seen) == most:
                return
    if not seen:
        raise InfeasibleError(search.cause)


class _Search:
    def __init__(self, skills: Sequence[Skill], since: float) -> None:
        self._skills, self._since = skills, since
        self._expansions = 0
        self._causes: list[str] = []

    @property
    def cause(self) -> str:
        return self._causes[0] if self._causes else "no plan was found within the search's limits"

    def through(self, stages: Sequence[Stage], partial: _Partial) -> Iterator[_Partial]:
        if not stages:
            yield partial
            return
        for reached in self._all_of(stages[0], stages[0].conditions, partial):
            yield from self.through(stages[1:], reached)

    def _all_of(
        self, stage: Stage, untried: tuple[Condition, ...], partial: _Partial
    ) -> Iterator[_Partial]:
        scene = partial.scene
        todo = [c for c in untried if not self._settled(c, partial) or self._to_see(c, partial)]
        if not todo:
            if problem := first_unmet(stage.conditions, scene):
                self._causes.append(f"the goal's conditions cannot hold together: {problem}")
            else:
                yield partial
            return
        ranked = sorted(
            todo, key=lambda c: (_lateness(c, todo, scene), _distance(c.args[0], scene))
        )
        for condition in ranked:
            if _lateness(condition, todo, scene) > _lateness(ranked[0], todo, scene):
                return
            rest = tuple(other for other in untried if other != condition)
            believed = self._settled(condition, partial)
            aim = at(ROBOT, self._to_see(condition, partial)[0]) if believed else condition
            for reached in self.achieve(aim, partial, ()):
                yield from self._all_of(stage, rest, reached)

    def achieve(
        self, condition: Condition, partial: _Partial, pursuing: tuple[Condition, ...]
    ) -> Iterator[_Partial]:
        if self._settled(condition, partial):
            yield partial
            return
        self._expansions += 1
        too_deep = condition in pursuing or len(pursuing) > _DEEPEST_CHAIN
        if too_deep or self._expansions > _MOST_EXPANSIONS:
            return
        for call in self._ways(condition, partial.scene):
            for ready in self._in_turn(call.needs, partial, (*pursuing, condition)):
                if not first_unmet(call.needs, ready.scene):
                    yield _Partial((*ready.calls, call), assume(call.effects, ready.scene))

    def _in_turn(
        self, needs: tuple[Condition, ...], partial: _Partial, pursuing: tuple[Condition, ...]
    ) -> Iterator[_Partial]:
        if not needs:
            yield partial
            return
        for reached in self.achieve(needs[0], partial, pursuing):
            yield from self._in_turn(needs[1:], reached, pursuing)

    def _ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        """The calls that have the condition among their effects."""
        offered = False
        for skill in self._skills:
            for effect in skill.effects:
                names = _unify(effect, condition, skill)
                if names is None:
                    continue
                offered = True
                if reason := misnamed(Call(skill, names), scene):
                    self._causes.append(f"{condition} cannot be reached: {reason}")
                else:
                    yield from _completed(skill, names, scene)
        if not offered:
            self._causes.append(f"the robot has no skill that brings about {condition}")

    def _settled(self, condition: Condition, partial: _Partial) -> bool:
        # Only the gate knows exactly where a walk ends, so being near one thing says nothing
        # here about being near another.
        if condition.predicate == "at" and condition.args[0] == ROBOT:
            return bool(partial.calls) and condition in partial.calls[-1].effects
        return not unmet(condition, partial.scene)

    def _to_see(self, condition: Condition, partial: _Partial) -> list[str]:
        visited = {name for call in partial.calls for name in call.names.values()}
        names = unseen(condition, partial.scene, self._since)
        return [name for name in names if name not in visited]


def _unify(effect: Condition, wanted: Condition, skill: Skill) -> dict[str, str] | None:
    if effect.predicate != wanted.predicate:
        return None
    names = {}
    for term, name in zip(effect.args, wanted.args, strict=True):
        if term in skill.parameters and name != ROBOT:
            names[term] = name
        elif term != name:
            return None
    return names


def _completed(skill: Skill, names: Mapping[str, str], scene: Scene) -> Iterator[Call]:
    """Calls with each parameter that the condition left open given one of the nearest names."""
    if HELD in skill.parameters and HELD not in names and scene.held:
        names = {**names, HELD: scene.held.name}
    missing = [parameter for parameter in skill.parameters if parameter not in names]
    if not missing:
        yield Call(skill, {parameter: names[parameter] for parameter in skill.parameters})
        return
    nearest = sorted(
        (name for name, kind in scene.kinds.items() if kind != "person"),
        key=lambda name: _DETOURS.get(scene.kinds[name], _OTHER_DETOUR) + _distance(name, scene),
    )
    calls = (
        call
        for name in nearest
        if not misnamed(Call(skill, {missing[0]: name}), scene)
        for call in _completed(skill, {**names, missing[0]: name}, scene)
        if not call.over_limit(scene)
    )
    yield from itertools.islice(calls, _OPEN_CHOICES)


def _lateness(condition: Condition, others: Sequence[Condition], scene: Scene) -> tuple[bool, ...]:
    """Conditions that others would undo, or bring about on the way, come after them."""
    subject, where = condition.args[0], condition.args[-1]
    rivals = [other for other in others if other != condition]
    return (
        subject == ROBOT,
        where == ROBOT,
        any(other.args[0] == where for other in rivals),
        scene.kinds.get(where) == ROOM and any(other.args[0] == subject for other in rivals),
    )


def _distance(name: str, scene: Scene) -> float:
    if name == ROBOT:
        return 0.0
    if name in scene.things and scene.things[name].position is None:
        return math.inf
    point, floor = locate(name, scene)
    return math.dist(point, scene.belief.pose.xy) if floor == scene.belief.floor else math.inf
