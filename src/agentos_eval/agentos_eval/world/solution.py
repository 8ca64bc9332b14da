"""An episode done with full knowledge, by the real planner: the proof that it can be done."""

import itertools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from agentos_core.bag.changes import changes
from agentos_core.bag.topics import TRUTH
from agentos_core.conditions import unmet
from agentos_core.geometry import route_length, wrap
from agentos_core.goal import EVENTS, ROBOT, Condition, Fact, Goal, Stage, at, description_in
from agentos_core.scene import Scene
from agentos_core.skill import InfeasibleError, Motion
from agentos_core.thing import NEVER
from agentos_eval.world.scoring.criteria import meanings
from agentos_eval.world.scoring.timeline import Timeline
from agentos_planner.search import propose
from agentos_planner.seeking import reports
from agentos_sim.script import moved
from agentos_sim.truth import Truth

_A_STEP_S = 6.0
"""Allowed for each step, its walking aside."""


def after_events(truth: Truth) -> Scene:
    """People who walk a round are left where it begins."""
    scene = truth.scene
    for event in sorted(truth.events, key=lambda event: event.time):
        thing, place = scene.things[event.thing], event.at
        if thing.kind == "person" and (beside := scene.things.get(str(place))):
            room = scene.site.room_at(beside.centre.xy, beside.floor) if beside.position else None
            place = room.name if room else None
        thing = thing if place is None else moved(thing, place, scene)
        status = thing.status if event.status is None else event.status
        scene = scene.with_things(replace(thing, state=event.state or thing.state, status=status))
    return scene


def exists(name: str, scene: Scene) -> bool:
    thing = scene.things.get(name)
    return name in scene.site.rooms or bool(thing and thing.position)


def fitting(argument: str, scene: Scene) -> list[str]:
    return [name for name in meanings(argument, scene) if exists(name, scene)]


def solve(goal: Goal, believed: Scene, true: Scene) -> Timeline:
    """Raises InfeasibleError."""
    solver = _Solver(true)
    for test, stages in itertools.groupby(goal.stages, lambda stage: stage.test):
        outcome = solver.test(test) if test else True
        for stage in stages:
            if stage.wanted == outcome:
                solver.do(stage.conditions)
    pairs = itertools.pairwise(frame.belief for frame in solver.frames)
    return Timeline(believed, true.belief, [(TRUTH, changes(*pair)) for pair in pairs])


class _Solver:
    def __init__(self, true: Scene) -> None:
        self.frames = [true]
        self._searched = False

    @property
    def _now(self) -> Scene:
        return self.frames[-1]

    def test(self, test: Condition) -> bool:
        test = self._bound(test)
        return self._look_at(test.args[0]) and not unmet(test, self._now)

    def do(self, conditions: Sequence[Condition]) -> None:
        looks = [c for c in conditions if c.predicate in ("found", "reported")]
        self._plan(*(self._bound(each) for each in conditions if each not in looks))
        for condition in looks:
            person, name = self._bound(condition).args[0], self._bound(condition).args[-1]
            there = self._look_at(name)
            if condition.predicate == "reported":
                self._plan(
                    Condition("told", (person, self._report(condition.args[1], name, there)))
                )

    def _bound(self, condition: Condition) -> Condition:
        described = filter(description_in, condition.names)
        return condition.renamed({d: name for d in described for name in fitting(d, self._now)})

    def _look_at(self, name: str) -> bool:
        """Whether it exists. To show that it does not takes a walk through the rooms."""
        scene = self._now
        if name != ROBOT and not exists(name, scene):
            self._search()
            return False
        inside = [
            at(ROBOT, thing.name)
            for thing in scene.belief.things
            if name in scene.site.rooms and thing.kind in ("item", "person")
            if not unmet(at(thing.name, name), scene)
        ]
        for visit in [at(ROBOT, name), *inside] * (name != ROBOT):
            self._plan(visit)
        return True

    def _search(self) -> None:
        site = self._now.site
        left = [room for room in site.rooms.values() if not room.keepout and not self._searched]
        while left:
            here = self._now.belief
            left.sort(key=lambda r: (r.floor != here.floor, math.dist(r.middle, here.pose.xy)))
            with suppress(InfeasibleError):
                self._plan(at(ROBOT, left.pop(0).name))
        self._searched = True

    def _report(self, argument: str, name: str, there: bool) -> str:
        scene, subject = self._now, reports.called(argument, self._now)
        if name in scene.site.rooms:
            return reports.of_room(name, scene, NEVER, whole=True)
        if name == ROBOT:
            return reports.of_the_robot(scene)
        if not there:
            return reports.of_absence(subject)
        return reports.of_thing(scene.things[name], subject, "", scene, NEVER)

    def _plan(self, *conditions: Condition) -> None:
        scene, stage = self._now.with_facts(), Stage(conditions)
        for name in stage.names:
            if name != ROBOT and not exists(name, scene):
                raise InfeasibleError(f"there is no {description_in(name) or name}")
        proposal = propose([stage], scene, -math.inf, {})
        for cause in proposal.left.values():
            raise InfeasibleError(cause)
        for call in proposal.calls:
            motion, scene = call.rehearse(scene)
            time = self._now.belief.time + _seconds(motion, scene)
            facts = tuple(Fact(each, time) for each in call.effects if each.predicate in EVENTS)
            self.frames.append(Scene(scene.site, replace(scene.belief, time=time, facts=facts)))


def _seconds(motion: Motion, scene: Scene) -> float:
    seconds = _A_STEP_S
    for walk in motion.walks:
        turns = sum(abs(wrap(b.yaw - a.yaw)) for a, b in itertools.pairwise(walk.route))
        seconds += route_length(walk.route) / walk.speed + turns / scene.site.profile.turn_rate
    return seconds
