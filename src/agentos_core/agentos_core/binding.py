"""Matching a plan's step to its skill and to the scene's names."""

from collections.abc import Iterable
from dataclasses import replace

from agentos_core.errors import unknown
from agentos_core.plan import Step
from agentos_core.scene import Scene
from agentos_core.skill import HELD, RETRIES, Call, InfeasibleError, Skill


def find_skill(step: Step, skills: Iterable[Skill]) -> Skill:
    offered = [skill for skill in skills if skill.tool == step.tool]
    if not offered:
        raise InfeasibleError(unknown("tool", step.tool, {skill.tool for skill in skills}))
    if offered[0].name == step.tool:
        return offered[0]
    chosen = str(step.args.get("skill", "")).strip().lower()
    for skill in offered:
        if skill.name == chosen:
            return skill
    raise InfeasibleError(unknown("skill", chosen, (skill.name for skill in offered)))


def bind(step: Step, skills: Iterable[Skill], scene: Scene) -> Call:
    """Raises InfeasibleError if the step makes no sense in this scene."""
    skill = find_skill(step, skills)
    written = [name for name in (*skill.parameters, *skill.words) if name != HELD]
    valid = [*(["skill"] if skill.name != skill.tool else []), *written, *skill.options]
    args, options = {}, {}
    for key, value in step.args.items():
        if key not in (*valid, RETRIES):
            raise InfeasibleError(unknown("argument", key, valid))
        if key in (*skill.options, RETRIES):
            if isinstance(value, str):
                raise InfeasibleError(f"'{key}' must be a number, not {value!r}")
            options[key] = float(value)
        elif key in written:
            text = value if isinstance(value, str) else f"{value:g}"
            args[key] = text.strip().lower() if key in skill.parameters else text
    for name in written:
        if name not in args and name not in skill.optional:
            raise InfeasibleError(f"{skill.name} needs the argument '{name}'")
    if HELD in skill.parameters:
        if scene.held is None:
            raise InfeasibleError(f"the robot holds nothing to {skill.name}")
        args[HELD] = scene.held.name
    return replace(skill.call(scene, **args), options=options)
