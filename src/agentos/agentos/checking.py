"""The gate alone, and the tools that a plan may use."""

from pathlib import Path
from typing import Any

from agentos_core.files import validate
from agentos_core.goal import parse_goal
from agentos_core.plan import load_plan
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.verdict import Verdict
from agentos_skills.catalogue import describe, offered


def check(plan: str | Path, scene: str | Path, goal: str, **settings: Any) -> Verdict:
    """Judge a plan file against a goal, in the scene as believed. Nothing moves."""
    from agentos_simgate.gate import Judge

    chosen = validate(Settings, settings | {"scene": str(scene)}, "settings")
    plans, wanted = [load_plan(Path(plan))], parse_goal(goal)
    believed = scene_for(chosen)
    return Judge(chosen.draws, chosen.workers)(plans, wanted, believed)[0]


def tools(scene: str | Path, profile: str = "") -> list[dict[str, Any]]:
    """The skills that this robot is equipped for, and that this scene has a use for."""
    chosen = validate(Settings, {"scene": str(scene), "profile": profile}, "settings")
    return [describe(skill) for skill in offered(scene_for(chosen))]
