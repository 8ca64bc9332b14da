"""The gate alone."""

from pathlib import Path

from agentos_core.goal import parse_goal
from agentos_core.paths import find_scene
from agentos_core.plan import load_plan
from agentos_core.scene_file import load_scene
from agentos_core.verdict import Verdict
from agentos_simgate.gate import judge


def check(plan: str | Path, scene: str | Path, goal: str) -> Verdict:
    """Judge a plan file against a goal, in the scene as believed. Nothing moves."""
    return judge(load_plan(Path(plan)), parse_goal(goal), load_scene(find_scene(scene)))
