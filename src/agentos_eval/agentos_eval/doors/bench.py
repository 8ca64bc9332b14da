"""The headline speeds, and how each feature's time grows with its job."""

import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from functools import partial
from statistics import median

import psutil

import agentos
from agentos_core.paths import find_scene
from agentos_core.scene_file import load_scene
from agentos_eval import errands as everyday
from agentos_eval.decide import bench_decide, default_scene
from agentos_eval.doors.features import DOORS, ROBOT
from agentos_eval.doors.processes import command, lasting
from agentos_eval.doors.workload import LARGER, Size, Workload, errands
from agentos_eval.homes import own_home
from agentos_eval.memory.speed.timing import milliseconds
from agentos_eval.report import Findings, Table

Times = dict[tuple[str, str], float]
"""Seconds, by feature and interface."""

_OF_A_SITE = ("check", "task", "cold task", "scene check", "scene export", "status")
# In the order of timing. A check needs the mug where it began, and a stop ends all work.
_GROWS_WITH = {
    "cells": _OF_A_SITE,
    "things": (*_OF_A_SITE, "understand"),
    "steps": ("check",),
    "memories": ("task", "memory search", "memory ask", "memory add"),
    "robots": ("task", "status", "stop all"),
}
_FEATURES = (
    *_OF_A_SITE,
    *("understand", "memory search", "memory ask", "memory add"),
    *("privacy check", "audit verify", "stop all"),
)
_REPEATS, _IDLE_S, _QUICK_IDLE_S = 3, 20.0, 2.0


def bench_all(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    repeats, measure = 1 if quick else _REPEATS, partial(_measure, seed=seed, quick=quick)
    with own_home():
        metrics = _headlines(seed, quick, repeats, progress)
    progress("the usual size")
    usual, metrics["idle_core_share"] = measure(Size(), _FEATURES, repeats)
    rows = [(name, *(_shown(usual.get((name, door))) for door in DOORS)) for name in _FEATURES]
    tables, growths = (
        [Table("At the usual size, seconds", ("Feature", *DOORS), rows)],
        list[float](),
    )
    for dimension in ["steps"] if quick else LARGER:
        progress(f"ten times the {dimension}")
        larger, _ = measure(LARGER[dimension], _GROWS_WITH[dimension], repeats)
        growth = {key: seconds / usual[key] for key, seconds in larger.items()}
        growths += growth.values()
        rows = [
            (name, *(_shown(larger.get((name, door)), growth.get((name, door))) for door in DOORS))
            for name in _GROWS_WITH[dimension]
        ]
        tables.append(Table(f"Ten times the {dimension}", ("Feature", *DOORS), rows))
    return Findings(metrics | {"worst_growth": max(growths)}, tables)


def _headlines(
    seed: int, quick: bool, repeats: int, progress: Callable[[str], None]
) -> dict[str, float]:
    house = default_scene()
    sentences = [each.sentence for each in everyday.errands(load_scene(find_scene(house)), 6, seed)]
    decided = bench_decide(str(house), ros=False, seed=seed, quick=True, progress=progress)
    cold = [
        partial(command, "run", each, "--scene", house) for each in sentences[: 1 if quick else 6]
    ]
    return {
        "help_s": _seconds(partial(command, "--help"), 3 * repeats),
        "cold_run_s": median(_seconds(run, 1) for run in cold),
        "decide_s_p50": decided["decide_s_p50"],
    }


def _measure(
    size: Size, features: Collection[str], repeats: int, *, seed: int, quick: bool
) -> tuple[Times, float]:
    """Also the share of a core that one robot's nodes take while they are idle."""
    with own_home() as home, ExitStack() as resources:
        work, orders = Workload(home, size, seed), errands()
        with agentos.open_memory(work.scene) as memory:
            memory.add(work.records(size.memories))
        names = [ROBOT, *(f"robot_{number}" for number in range(1, size.robots))]
        up = partial(lasting, "up", "--scene", work.scene, "--speed", 0, "--name")
        first, *_ = (resources.enter_context(up(name))[0] for name in names)
        idle = _idle_share(first, _QUICK_IDLE_S if quick else _IDLE_S) if size == Size() else 0.0
        doors = {door: offer(work, resources, orders) for door, offer in DOORS.items()}
        times = {}
        for feature in features:
            for door, offered in doors.items():
                if call := offered.get(feature):
                    # A command starts afresh each time; the others have loaded what they need.
                    if door != "CLI":
                        call()
                    times[feature, door] = _seconds(call, repeats)
        return times, idle


def _idle_share(pid: int, seconds: float) -> float:
    def used() -> float:
        total, root = 0.0, psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:2])
        return total

    time.sleep(_QUICK_IDLE_S)
    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def _seconds(call: Callable[[], object], repeats: int) -> float:
    return median(milliseconds(call) for _ in range(repeats)) / 1000


def _shown(seconds: float | None, growth: float | None = None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.2g}" + (f" (x{growth:.1f})" if growth else "")
