"""Work that a real robot cannot do or see for itself. A device or a person does it, and a person
or a sensor says that it is done."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, wait
from dataclasses import replace
from itertools import pairwise

import numpy as np

from agentos_core.conditions import on_floor
from agentos_core.geometry import Pose, rotate
from agentos_core.goal import Condition
from agentos_core.robot import (
    VERBS,
    Ask,
    Follow,
    Grasp,
    Operate,
    Progress,
    Question,
    Release,
    Report,
)
from agentos_core.scene import Scene
from agentos_core.sight import labels_in, labels_of
from agentos_core.skill import InfeasibleError
from agentos_core.thing import Thing
from agentos_robot.claims import aim_of, claim_about, is_it_so, once_done, spoken, thing_named
from agentos_robot.lookout import door_state
from agentos_robot.parts import Parts, Turn
from agentos_skills.assistance import wording

PATIENCE_S = 300.0
_POLL_S, _REPEAT_S, _SETTLE_S = 0.02, 1.0, 0.5
_FRAMES_A_LOOK, _FRAMES_TO_INSPECT, _LONGEST_WATCH_S = 2, 5, 15.0
_LONGEST_BLIND_STEP = 0.7
_NO = "the reply was no"


class Favours:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._open: tuple[str, Future[bool]] | None = None
        self._possible_floors: tuple[str, ...] = ()

    @property
    def floor_unknown(self) -> bool:
        return bool(self._possible_floors)

    def answer(self, question: str, yes: bool) -> bool:
        asked, answer = self._open or ("", None)
        if answer is None or question != asked:
            return False
        try:
            answer.set_result(yes)
        except InvalidStateError:
            return False
        return True

    def doubt_floor(self) -> None:
        """At a start, the robot may have been left on any floor, and floors look alike."""
        scene = self._parts.senses.scene
        floors = dict.fromkeys([scene.belief.floor, *scene.site.floors])
        self._possible_floors = tuple(floors) if len(floors) > 1 else ()

    def look_behind(self, walk: Follow, turn: Turn) -> Report | None:
        """Before backing up farther than a shuffle with no scan behind, a person has to look."""
        senses, legs = self._parts.senses, pairwise(walk.route)
        backwards = (-rotate(np.subtract(b.xy, a.xy), -b.yaw)[0] for a, b in legs)
        metres, sweep = max(backwards, default=0.0), senses.sweep()
        rear = sweep and sweep.seen_from(Pose(0.0, 0.0, math.pi - senses.pose().yaw))
        if metres <= _LONGEST_BLIND_STEP or (rear and not rear.blind):
            return None
        text = f"I will back up {metres:.1f} m, and cannot see behind me. Will it stay clear?"
        report = self._ask(Question(text), turn)
        return None if report.status == "ok" else report

    def settle_floor(self, turn: Turn) -> Report | None:
        """After a ride that was broken off, the scan cannot tell: the cabin fits every map."""
        for floor in self._possible_floors:
            claim = Question(f"Am I on the floor '{floor}'?", claim=on_floor(floor))
            if (report := self._ask(claim, turn)).status == "ok":
                self._arrive(floor)
                return None
            if report.message != _NO:
                return report
        return Report("declined", "the robot's floor is unknown") if self._possible_floors else None

    def run(self, command: Grasp | Release | Operate | Ask, scene: Scene, turn: Turn) -> Report:
        if isinstance(command, Ask):
            if not command.goal:
                return self._tell(command, turn)
            goal = command.goal
            # An arm must not move for a step that was approved as a person's.
            verb, key = VERBS.get(goal.predicate), scene.held.name if scene.held else ""
            by_device = Operate(verb, goal.args[0], key * (verb == "unlock")) if verb else None
            return self._have_done(command, goal, by_device, scene, turn)
        if isinstance(command, Operate) and command.verb not in VERBS.values():
            return self._operate(command, scene, turn)
        goal = aim_of(command, scene)
        release = command if isinstance(command, Release) else None
        person = goal.args[-1] if scene.kinds.get(goal.args[-1]) == "person" else ""
        favour = Ask(person, wording(goal, person, scene), goal, release)
        return self._have_done(favour, goal, command, scene, turn)

    def _operate(self, command: Operate, scene: Scene, turn: Turn) -> Report:
        if command.verb == "look":
            time.sleep(_SETTLE_S)
            return self._watch(_FRAMES_A_LOOK, turn) or Report("ok")
        if command.verb == "inspect":
            return self._inspect(thing_named(command.target, scene), scene, turn)
        if command.verb != "ride":
            raise InfeasibleError(f"a real robot does not {command.verb} as part of a plan")
        lift = spoken(command.target)
        text = f"Please take {lift} to the floor '{command.detail}', with me in it. Are we there?"
        self._possible_floors = thing_named(command.target, scene).floors
        report = self._parts.devices.run(command, turn)
        report = report or self._ask(Question(text, ride=command), turn)
        if report.status == "ok":
            self._arrive(command.detail)
        return report

    def _arrive(self, floor: str) -> None:
        self._possible_floors = ()
        if floor != self._parts.senses.scene.belief.floor:
            self._parts.senses.change_floor(floor)

    def _have_done(
        self,
        favour: Ask,
        goal: Condition,
        by_device: Grasp | Release | Operate | None,
        scene: Scene,
        turn: Turn,
    ) -> Report:
        after = once_done(goal, favour.release, scene)
        report = self._parts.devices.run(by_device, turn) if by_device else None
        if report is None:
            to = f"{favour.person.replace('_', ' ').capitalize()}: " * bool(favour.person)
            text = f"{to}{favour.message} Then step clear. Is that done?"
            report = self._ask(Question(text, favour=favour), turn)
        elif report.status == "ok" and not self._lidar_shows(goal, after):
            # A device's word is no proof.
            pressed = goal.predicate == "pressed"
            text = f"Has {spoken(after.name)} been pressed?" if pressed else is_it_so(after, scene)
            report = self._ask(Question(text, claim=goal), turn)
        if report.status == "ok":
            self._parts.evidence.saw(after)
            if goal.predicate == "pressed":
                self._parts.evidence.happened(goal)
        return report

    def _inspect(self, thing: Thing, scene: Scene, turn: Turn) -> Report:
        is_door, evidence = thing.kind == "door", self._parts.evidence
        recognisable = labels_of(thing, labels_in(evidence.camera.facts))
        if recognisable and (report := self._inspect_by_camera(thing.name, turn)):
            return report
        if is_door and self._lidar_shows(Condition("open", (thing.name,)), thing):
            report, thing = Report("ok"), replace(thing, state="open")
        else:
            report = self._ask(
                Question(is_it_so(thing, scene), claim=claim_about(thing, scene)), turn
            )
        if report.status == "ok":
            evidence.saw(replace(thing, felt=is_door or thing.felt))
            evidence.happened(Condition("inspected", (thing.name,)))
        elif report.message == _NO and thing.kind == "item":
            evidence.saw(replace(thing, position=None, at=""))
        return report

    def _inspect_by_camera(self, name: str, turn: Turn) -> Report | None:
        """None if the camera cannot tell."""
        evidence, began = self._parts.evidence, time.monotonic()

        def settled() -> Thing | None:
            thing = evidence.things.get(name)
            return thing if thing and thing.seen_at > began else None

        if interruption := self._watch(_FRAMES_TO_INSPECT, turn, settled):
            return interruption
        if (thing := settled()) and thing.position:
            evidence.happened(Condition("inspected", (name,)))
            return Report("ok")
        return Report("failed", f"{name} is not where it was believed to be") if thing else None

    def _watch(self, frames: int, turn: Turn, enough: Callable[[], object] = bool) -> Report | None:
        """Wait for that many new frames, if a camera works. A report only if it is interrupted."""
        camera, began = self._parts.evidence.camera, time.monotonic()
        while camera.facts and camera.looks_since(began) < frames and not enough():
            if (interruption := turn.interruption()) or time.monotonic() - began > _LONGEST_WATCH_S:
                return interruption
            time.sleep(_POLL_S)
        return None

    def _tell(self, command: Ask, turn: Turn) -> Report:
        if not command.person:
            return Report("ok")
        text = f'A message for {command.person}: "{command.message}". Has it been passed on?'
        report = self._ask(Question(text, favour=command), turn)
        if report.status == "ok":
            self._parts.evidence.happened(Condition("told", (command.person, command.message)))
        return report

    def _lidar_shows(self, goal: Condition, door: Thing) -> bool:
        if goal.predicate not in ("open", "closed"):
            return False
        time.sleep(_SETTLE_S)
        senses = self._parts.senses
        sweep = None if senses.problem() else senses.sweep()
        return sweep is not None and door_state(door, sweep) == goal.predicate

    def _ask(self, question: Question, turn: Turn) -> Report:
        answer: Future[bool] = Future()
        asked_at, said_at = time.monotonic(), 0.0
        progress = Progress(asked_at, self._parts.senses.pose(), 0.0, question.text)
        self._open = question.text, answer
        self._parts.announce(question)
        try:
            while not answer.done():
                now = time.monotonic()
                if interruption := turn.interruption():
                    return interruption
                if now - asked_at > PATIENCE_S:
                    return Report("declined", f"nobody replied within {PATIENCE_S:g} s")
                if now - said_at > _REPEAT_S:
                    said_at = now
                    turn.on_progress(progress)
                wait([answer], _POLL_S)
        finally:
            self._open = None
            self._parts.announce(Question(""))
        return Report("ok") if answer.result() else Report("declined", _NO)
