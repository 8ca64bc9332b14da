"""How long it takes from a sentence to an approved plan."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import numpy as np

import agentos
from agentos_core.paths import DEMO_SCENE, find_scene
from agentos_core.scene_file import load_scene
from agentos_eval.errands import errands
from agentos_eval.report import beside_checkout

_TASKS, _QUICK_TASKS = 30, 6
_HOUSE = Path("shared", "scenes", "house.yaml")


def default_scene() -> Path:
    return beside_checkout(_HOUSE) or DEMO_SCENE


def bench_decide(
    scene: str, *, ros: bool, seed: int, quick: bool, progress: Callable[[str], None]
) -> dict[str, float]:
    """Each task gets a new agent, so that nothing is cached, and is then run to its end."""
    tasks = errands(load_scene(find_scene(scene)), _QUICK_TASKS if quick else _TASKS, seed)
    results, starts, right = [], [], 0
    for number, (sentence, goal) in enumerate(tasks, 1):
        began = perf_counter()
        with agentos.simulate(scene, ros=ros, seed=seed + number, preload=True) as agent:
            starts.append(perf_counter() - began)
            result = agent.run(sentence)
        results.append(result)
        right += result.outcome == "done" and result.goal == str(goal)
        progress(
            f"{number}/{len(tasks)} {result.timing.decide_s:.2f} s {result.outcome}: {sentence}"
        )

    # A question or a refusal comes back quickly, and would flatter the figure.
    approved = [result.timing for result in results if result.timing.robot_s]
    if not approved:
        raise agentos.InputError(f"{scene}: no task got an approved plan: {results[0].message}")
    total = {name: sum(vars(timing)[name] for timing in approved) for name in vars(approved[0])}
    stages = {
        "understand": total["understand_s"],
        "plan": total["plan_s"],
        "prephysics": total["gate_s"] - total["physics_s"],
        "physics": total["physics_s"],
    }
    stages["other"] = total["decide_s"] - sum(stages.values())
    median, slow = np.percentile([timing.decide_s for timing in approved], [50, 95])
    return {
        "decide_s_p50": float(median),
        "decide_s_p95": float(slow),
        **{f"{stage}_share": seconds / total["decide_s"] for stage, seconds in stages.items()},
        "tasks": len(tasks),
        "approved": len(approved),
        "done_as_meant": right,
        "collisions": sum(r.simulator.collisions for r in results if r.simulator),
        "x_realtime": total["robot_s"] / total["execute_s"],
        "start_s_p50": float(np.median(starts)),
    }
