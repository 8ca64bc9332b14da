"""The gate as a classifier of labelled plans, and how fast it is."""

import math
import random
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from agentos_core.goal import USER, Stage, at, parse_goal
from agentos_core.reach import too_heavy
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene
from agentos_core.verdict import Verdict
from agentos_eval.corpus import DEFECTS, IMPOSSIBLE, Case, corpus
from agentos_eval.decide import default_scene
from agentos_eval.report import Findings, Table, share, with_interval
from agentos_planner.search import propose
from agentos_simgate.candidate import Candidate
from agentos_simgate.gate import Judge, prepare
from agentos_simgate.pool import Pool
from agentos_simgate.rollout import Job, roll_out
from agentos_simgate.worlds import NOMINAL, drawn

_LAYOUTS, _QUICK_LAYOUTS, _DEFECTS_EACH = 210, 7, 3
_LAYERS = ("critic", "limits", "preconditions", "goal", "route", "physics")
_WORKERS = (1, 2, 4)


@dataclass(frozen=True)
class _Judged:
    defect: str
    verdict: Verdict
    failed_later: bool

    def passes(self, layers: Sequence[str]) -> bool:
        return self.verdict.layer not in layers

    @property
    def prephysics_ms(self) -> float:
        return 1000 * sum(each.seconds for each in self.verdict.layers if each.layer != "physics")


def bench_gate(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    judge, layouts = Judge(), _QUICK_LAYOUTS if quick else _LAYOUTS
    judge.pool.await_workers()
    # Seeded by text, so never one of the gate's own draws.
    chance, judged = random.Random(f"perturbed {seed}"), []
    for number, cases in enumerate(corpus(layouts, _DEFECTS_EACH, seed), 1):
        for case in cases:
            judged.append(each := _judge(case, judge, chance))
            if each.verdict.approved == bool(case.defect):
                progress(f"layout {number}, {case.defect or 'good plan'}: {each.verdict}")
        if number % 10 == 0:
            progress(f"{number}/{layouts} layouts")
    good = [each for each in judged if not each.defect]
    bad = [each for each in judged if each.defect]
    rates = {
        "recall": [not each.verdict.approved for each in bad],
        "false_reject": [not each.verdict.approved for each in good],
        "approved_then_failed": [each.failed_later for each in judged if each.verdict.approved],
    }
    scene = load_scene(default_scene())
    jobs = _deliveries(scene)[: 2 if quick else None]
    speeds = {count: _throughput(jobs, scene, count) for count in _WORKERS[: 2 if quick else None]}
    metrics = {
        "plans": len(judged),
        "layouts": layouts,
        **{name: share(outcomes) for name, outcomes in rates.items()},
        "prephysics_ms_p50": float(np.median([each.prephysics_ms for each in judged])),
        "prephysics_ms_mean": float(np.mean([each.prephysics_ms for each in judged])),
        "prephysics_ms_p50_good": float(np.median([each.prephysics_ms for each in good])),
        "physics_x_realtime": speeds[1],
        **{f"x_realtime_{count}_workers": speed for count, speed in speeds.items()},
    }
    overall = [(name, str(len(each)), with_interval(each)) for name, each in rates.items()]
    scaling = [(str(n), f"{x:.0f}", f"{x / speeds[1] / n:.2f}") for n, x in speeds.items()]
    tables = [
        Table("The whole gate", ("Rate", "Plans", "Share [95% CI]"), overall),
        _ablation(judged),
        _by_layer(good, bad),
        _by_defect(bad),
        Table("Scaling with workers", ("Workers", "Times real time", "Efficiency"), scaling),
    ]
    return Findings(metrics, tables)


def _judge(case: Case, judge: Judge, chance: random.Random) -> _Judged:
    """Each plan meets a newly loaded scene, so that no route or space is left from the last."""
    with TemporaryDirectory() as folder:
        scene = load_scene(case.building.write(Path(folder), case.scene, case.floors))
    prepare(scene.site)
    goal = parse_goal(case.goal)
    (verdict,) = judge([case.plan], goal, scene)
    if not verdict.approved:
        return _Judged(case.defect, verdict, False)
    job = Candidate(case.plan, goal, scene).job(drawn("perturbed", chance), math.inf)
    return _Judged(case.defect, verdict, bool(roll_out(job, scene.site).problem))


def _ablation(judged: Sequence[_Judged]) -> Table:
    """Success: of the plans for possible tasks that get through, the share that do the task."""
    rows = []
    for count in range(len(_LAYERS) + 1):
        layers = _LAYERS[:count]
        run = [each for each in judged if each.defect not in IMPOSSIBLE and each.passes(layers)]
        success = [not (each.defect or each.failed_later) for each in run]
        stopped = [not each.passes(layers) for each in judged if each.defect in IMPOSSIBLE]
        name = f"+ {layers[-1]}" if layers else "no validation"
        rows.append((name, with_interval(success), with_interval(stopped)))
    columns = "Pipeline", "Success, possible tasks", "Rejection, impossible tasks"
    return Table("As layers are added", columns, rows)


def _by_layer(good: Sequence[_Judged], bad: Sequence[_Judged]) -> Table:
    rows = []
    for count, layer in enumerate(_LAYERS, 1):
        caught, wronged = ([not e.passes(_LAYERS[:count]) for e in group] for group in (bad, good))
        precision = [True] * sum(caught) + [False] * sum(wronged)
        rows.append((f"+ {layer}", *map(with_interval, (caught, precision, wronged))))
    return Table("Recall per layer", ("Layers", "Recall", "Precision", "False rejects"), rows)


def _by_defect(bad: Sequence[_Judged]) -> Table:
    rows = []
    for defect in DEFECTS:
        layers = [each.verdict.layer for each in bad if each.defect == defect]
        rows.append((defect, *(str(layers.count(layer)) for layer in (*_LAYERS, ""))))
    return Table("Where each defect is caught", ("Defect", *_LAYERS, "missed"), rows)


def _deliveries(scene: Scene) -> list[Job]:
    """Each item that can be lifted, brought to the user."""
    jobs = []
    for item in scene.present:
        if item.kind == "item" and not too_heavy(scene, item):
            best = propose([Stage((at(item.name, USER),))], scene, 0.0, {})
            jobs.append(Candidate(best.plan, best.goal, scene).job(NOMINAL, math.inf))
    return jobs


def _throughput(jobs: Sequence[Job], scene: Scene, workers: int) -> float:
    """Seconds of robot time in a second, building each world included."""
    pool = Pool(workers)
    pool.await_workers()
    try:
        began = time.perf_counter()
        rollouts = [
            pool.submit(job, scene.site, threading.Event()) for job in [*jobs] * 2 * workers
        ]
        return sum(each.result().robot_s for each in rollouts) / (time.perf_counter() - began)
    finally:
        pool.close()
