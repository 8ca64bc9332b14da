"""The gate alone, and the tools that a plan may use."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agentos_core.assets.of_skills import Composite
from agentos_core.files import validate
from agentos_core.goal import parse_goal
from agentos_core.plan import load_plan
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.verdict import Verdict
from agentos_planner.learned.composites import described, expanded
from agentos_planner.learned.know_how import is_built_in
from agentos_planner.learned.logbook import Logbook
from agentos_skills.catalogue import describe, offered


def check(plan: str | Path, scene: str | Path, goal: str, **settings: Any) -> Verdict:
    """Judge a plan file against a goal, in the scene as believed. Nothing moves."""
    from agentos_simgate.gate import judge_for

    chosen = validate(Settings, settings | {"scene": str(scene)}, "settings")
    given, wanted = load_plan(Path(plan)), parse_goal(goal)
    if not all(is_built_in(step.tool) for step in given.steps):
        given = expanded(given, _composites(chosen))
    return judge_for(chosen)([given], wanted, scene_for(chosen))[0]


def tools(scene: str | Path, profile: str = "") -> list[dict[str, Any]]:
    """The skills that this robot is equipped for, and that this scene has a use for.

    After them come those that the simulated robot which remembers this scene has learned.
    """
    chosen = validate(Settings, {"scene": str(scene), "profile": profile}, "settings")
    shipped = [describe(skill) for skill in offered(scene_for(chosen))]
    return [*shipped, *(described(*each) for each in _composites(chosen).items())]


def _composites(settings: Settings) -> Mapping[str, Composite]:
    logbook = Logbook(settings)
    return logbook.know_how().composites if logbook.file and logbook.file.exists() else {}
