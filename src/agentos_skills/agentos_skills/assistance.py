"""Asking for help: a message, or a person's hands in place of an arm that the robot lacks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agentos_core.conditions import SITTING, locate, unmet
from agentos_core.errors import InputError
from agentos_core.footpaths import way_over
from agentos_core.goal import ROBOT, USER, Condition, at, check_names, parse_goal
from agentos_core.robot import VERBS, Ask, Report
from agentos_core.scene import Scene
from agentos_core.sight import SPOTTED
from agentos_core.skill import Act, Call, InfeasibleError, Motion, Skill

_PEOPLE_TRIED = 6


class RequestAssistance(Skill):
    """Say `message` to a person, or else to the operator. With `goal`, wait until it is done."""

    name = tool = "request_assistance"
    parameters = {"person": ("person",)}
    words = ("message", "goal")
    optional = ("person", "goal")

    def __init__(self, delegable: Sequence[Skill]) -> None:
        self._delegable = delegable

    def call(self, scene: Scene, **args: str) -> Call:
        call = super().call(scene, **args)
        if "goal" not in args:
            heard = "person" in args and not unmet(at(ROBOT, args["person"]), scene)
            told = (Condition("told", (args["person"], args["message"])),) if heard else ()
            return replace(call, effects=told)
        wanted = _one_condition(args["goal"], scene)
        deed = next(self._deeds(wanted, scene), None)
        if deed and ("person" in args or scene.kinds.get(USER) == "person"):
            return self._delegating(super().call(scene, **({"person": USER} | args)), deed)
        if "person" in args:
            raise InfeasibleError(
                f"{wanted} is not for a person to do: a plan relies on one only for a capability "
                f"that {scene.site.profile.name} lacks"
            )
        return call

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        if condition.predicate == "told":
            person, message = condition.args
            call = super().call(scene, message=message, person=person)
            yield replace(call, needs=(at(ROBOT, person),), effects=(condition,))
            return
        for deed in self._deeds(condition, scene):
            goal = deed.effects[0]
            sit = goal.predicate == "at" and "posture" in scene.site.profile.capabilities
            for person in _people_for(deed, scene):
                asked = super().call(scene, message=wording(goal, person, scene), person=person)
                call = self._delegating(
                    replace(asked, args={**asked.args, "goal": str(goal)}), deed
                )
                yield call.needing(SITTING) if sit else call

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        return call.delegated.skill.over_limit(call.delegated, scene) if call.delegated else None

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        if call.delegated is None:
            return super().rehearse(call, scene)
        person = scene.things[call.args["person"]]
        motion, after = call.delegated.skill.rehearse(
            replace(call.delegated, shunned=call.shunned), scene
        )
        if way_over(scene, person, call.effects[0], motion.release) is None:
            raise InfeasibleError(f"{person.name} cannot get to where the help is needed")
        return motion, after

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        goal = call.effects[0] if call.delegated else None
        return act(Ask(call.args.get("person", ""), call.args["message"], goal, motion.release))

    def approach(self, call: Call, scene: Scene) -> str:
        """Whoever has ignored one favour is not asked another."""
        if call.delegated and call.effects[0].args[1:] != (call.args["person"],):
            return f"help from {call.args['person']}"
        return super().approach(call, scene)

    def _deeds(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        causes = []
        for skill in self._delegable:
            if skill.capability not in scene.site.profile.capabilities:
                try:
                    yield from skill.ways(condition, scene)
                except InfeasibleError as error:
                    causes.append(error)
        if causes:
            raise causes[0]

    @staticmethod
    def _delegating(call: Call, deed: Call) -> Call:
        return replace(call, needs=deed.needs, effects=deed.effects, delegated=deed)


def _one_condition(text: str, scene: Scene) -> Condition:
    try:
        goal = parse_goal(text)
        check_names(goal, scene.kinds)
    except InputError as error:
        raise InfeasibleError(str(error)) from None
    if len(goal.conditions) > 1:
        raise InfeasibleError("a person is asked for one condition at a time")
    return goal.conditions[0]


def _people_for(deed: Call, scene: Scene) -> list[str]:
    """Whoever is to take or give the item; after them, those nearest the work."""
    # A passer-by whom the camera saw has not agreed to help.
    known = (thing for thing in scene.belief.things if SPOTTED not in thing.tags)
    people = [thing for thing in known if thing.kind == "person" and thing.position]
    if not people:
        profile, skill = scene.site.profile, deed.skill
        raise InfeasibleError(
            f"{profile.name} has no {skill.capability} for {skill.name}, "
            "and there is no person in the scene to ask"
        )
    where = next(need.args[1] for need in deed.needs if need.args[:1] == (ROBOT,) and need.args[1:])
    if scene.kinds[where] == "person":
        return [where]
    point, floor = locate(where, scene)
    holder = scene.things[where].at if where in scene.things else ""
    people.sort(key=lambda t: (t.name != holder, t.floor != floor, math.dist(t.centre.xy, point)))
    return [person.name for person in people[:_PEOPLE_TRIED]]


def wording(goal: Condition, person: str, scene: Scene) -> str:
    subject, where = (f"the {name.replace('_', ' ')}" for name in (goal.args[0], goal.args[-1]))
    if goal.predicate in VERBS:
        key = " with the key on my back" if goal.predicate == "unlocked" else ""
        return f"Please {VERBS[goal.predicate]} {subject}{key}."
    if goal.args[1] == ROBOT:
        return f"Please put {subject} on my back."
    if goal.args[1] == person:
        return f"Please take {subject} off my back."
    preposition = {"surface": "on", "room": "down in"}.get(scene.kinds[goal.args[1]], "next to")
    return f"Please take {subject} off my back and put it {preposition} {where}."
