"""Composite skills: read off a task that succeeded, and expanded to a plan's own steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, get_args

from pydantic import ValidationError

from agentos_core.assets.of_skills import THING, WHERE, Composite, Part, Purpose
from agentos_core.binding import bind
from agentos_core.conditions import assume, first_unmet, unmet
from agentos_core.goal import ROBOT, Condition, Goal
from agentos_core.plan import Plan, Step
from agentos_core.scene import Scene
from agentos_core.skill import RETRIES, InfeasibleError
from agentos_planner.learned.errand import Errand
from agentos_planner.learned.trials import is_walk, work_of
from agentos_skills.catalogue import MOVE, skills

_VERBS = {
    "at($thing, $where)": "deliver",
    "at($thing, robot)": "fetch",
    "at(robot, $where)": "reach",
}
_LONGEST_NAME = 64


def purpose_of(goal: Goal) -> tuple[str, dict[str, str]]:
    """The kind of a goal, and the name in each of its roles; nothing if no composite fits it."""
    if len(goal.conditions) != 1 or not goal.stages[0].settled:
        return "", {}
    condition = goal.conditions[0]
    roles = dict(zip((THING, WHERE), condition.args, strict=False))
    blanks = (ROBOT if name == ROBOT else role for role, name in roles.items())
    purpose = f"{condition.predicate}({', '.join(blanks)})"
    named = {role: name for role, name in roles.items() if name != ROBOT}
    return (purpose, named) if purpose in get_args(Purpose) else ("", {})


def composite_in(errand: Errand) -> Composite | None:
    """The steps that did a task, without its retries and dead ends."""
    if errand.outcome != "done" or not (goal := errand.aim):
        return None
    purpose, names = purpose_of(goal)
    roles = {name: role for role, name in names.items()}
    steps: list[Step] = []
    for step in (attempt.step for attempt in errand.attempts if attempt.ok):
        if not (steps and is_walk(step) and is_walk(steps[-1])):
            steps.append(step)
        elif work_of(step) != work_of(steps[-1]):
            steps[-1] = step
    parts = [{"tool": step.tool, "args": _in_roles(step, roles)} for step in steps]
    with suppress(ValidationError):  # such as a request for help, which holds a message
        return Composite.model_validate({"goal": purpose, "steps": parts})
    return None


def name_for(composite: Composite) -> str:
    verb = _VERBS.get(composite.goal) or f"get_{composite.goal.partition('(')[0]}"
    return "_via_".join((verb, *filter(None, _detours(composite))))[:_LONGEST_NAME]


def in_order(composites: Mapping[str, Composite], purpose: str) -> list[tuple[str, Composite]]:
    """Those for a kind of goal, as they are considered: the plainest comes last."""
    alike = [(name, each) for name, each in composites.items() if each.goal == purpose]
    return sorted(alike, key=lambda pair: (-len(pair[1].steps), pair[0]))


def plans_for(composites: Mapping[str, Composite], goal: Goal, scene: Scene) -> dict[str, Plan]:
    """The gate cannot tell a needless step, such as opening a door, so none is offered."""
    purpose, names = purpose_of(goal)
    plans: dict[str, Plan] = {}
    if not (purpose and unmet(goal.conditions[0], scene)):
        return plans
    for name, composite in in_order(composites, purpose):
        steps = [_filled(part, names) for part in composite.steps]
        shorter = ([_filled(part, names) for part in each] for each in _shortcuts(composite))
        if _each_has_a_use(steps, scene) and not any(
            _reaches(each, goal.conditions[0], scene) for each in shorter
        ):
            plans[name] = Plan(tuple(steps))
    return plans


def described(name: str, composite: Composite) -> dict[str, Any]:
    """As the catalogue describes a skill."""
    return {
        "tool": name,
        "skill": name,
        "arguments": [role.removeprefix("$") for role in _roles(composite)],
        "optional": [],
        "description": f"Learned, for {composite.goal}: {', '.join(map(str, composite.steps))}.",
    }


def expanded(plan: Plan, composites: Mapping[str, Composite]) -> Plan:
    """A step that calls a composite wrongly is left for the gate to refuse."""
    steps: list[Step] = []
    for step in plan.steps:
        composite = composites.get(step.tool)
        names = {f"${key}": str(value) for key, value in step.args.items()}
        if composite and names.keys() == set(_roles(composite)):
            steps += [_filled(part, names) for part in composite.steps]
        else:
            steps.append(step)
    return Plan(tuple(steps))


def _roles(composite: Composite) -> list[str]:
    return [role for role in (THING, WHERE) if role in composite.goal]


def _in_roles(step: Step, roles: Mapping[str, str]) -> dict[str, str | float]:
    return {
        key: value
        if key in ("skill", "direction", "target_floor")
        else roles.get(str(value), value)
        for key, value in step.args.items()
        if key not in (*MOVE.options, RETRIES)
    }


def _filled(part: Part, names: Mapping[str, str]) -> Step:
    return Step(part.tool, {key: names.get(value, value) for key, value in part.args.items()})


def _target(part: Part) -> str:
    return work_of(_filled(part, {})).target


def _detours(composite: Composite) -> list[str]:
    """What its steps work on, other than the goal's own names."""
    return [t for t in dict.fromkeys(map(_target, composite.steps)) if t not in (THING, WHERE)]


def _shortcuts(composite: Composite) -> Iterator[list[Part]]:
    """Its steps without all of its detours, and without each."""
    detours = tuple(_detours(composite))
    for skipped in filter(None, dict.fromkeys([detours, *zip(detours)])):
        yield [part for part in composite.steps if _target(part) not in skipped]


def _each_has_a_use(steps: Sequence[Step], scene: Scene) -> bool:
    """By the declarations alone, which is quick."""
    try:
        for step in steps:
            call = bind(step, skills(), scene)
            idle = call.effects and not is_walk(step) and not first_unmet(call.effects, scene)
            if idle or call.over_limit(scene) or first_unmet(call.needs, scene):
                return False
            scene = assume(call.effects, scene)
    except InfeasibleError:
        return False
    return True


def _reaches(steps: Sequence[Step], condition: Condition, scene: Scene) -> bool:
    try:
        for step in steps:
            _, scene = bind(step, skills(), scene).rehearse(scene)
    except InfeasibleError:
        return False
    return not unmet(condition, scene)
