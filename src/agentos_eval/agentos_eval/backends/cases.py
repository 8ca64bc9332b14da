"""Rollouts whose outcome is known."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from agentos_core.goal import parse_goal
from agentos_core.paths import find_scene
from agentos_core.plan import plan_from
from agentos_core.scene import Scene, Site
from agentos_core.scene_file import load_scene
from agentos_simgate.candidate import Candidate
from agentos_simgate.rollout import Job, Outcome
from agentos_simgate.worlds import NOMINAL


@dataclass(frozen=True)
class Case:
    name: str
    job: Job
    site: Site
    fail: str
    """Words of the problem that must be found. Without any, the plan must survive."""

    def kept_by(self, outcome: Outcome) -> bool:
        return self.fail in outcome.problem if self.fail else not outcome.problem


def cases() -> Iterator[Case]:
    for name, case in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items():
        with TemporaryDirectory() as temporary:
            folder, layers = Path(temporary), [case.get(key, {}) for key in ("things", "truly")]
            believed, real = (_scene(folder, case.get("robot", {}), *layers[:n]) for n in (1, 2))
        plan = plan_from({"steps": case["steps"]})
        candidate = Candidate(plan, parse_goal(case["goal"]), believed)
        job = replace(candidate.job(NOMINAL, math.inf), belief=real.belief)
        yield Case(name, job, real.site, case.get("fail", ""))


def _scene(folder: Path, robot: Mapping[str, Any], *amendments: Mapping[str, Any]) -> Scene:
    works = find_scene("works")
    scene = yaml.safe_load(works.read_bytes())
    scene["floors"] = {name: str(works.with_name(file)) for name, file in scene["floors"].items()}
    scene["robot"] |= robot
    for things in amendments:
        for name, fields in things.items():
            scene["things"].setdefault(name, {}).update(fields)
    (folder / "scene.yaml").write_text(json.dumps(scene))
    return load_scene(folder / "scene.yaml")
