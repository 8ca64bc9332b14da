"""Every fault, while each core is busy planning."""

import math
import os
import random
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import numpy as np
import psutil

from agentos_core.errors import UnavailableError
from agentos_core.paths import home
from agentos_core.settings import LOOPBACK
from agentos_eval.report import Findings, Table
from agentos_eval.stopping import trials
from agentos_eval.stopping.faults import FAULTS, Fault
from agentos_eval.stopping.rig import Mode, Rig
from agentos_eval.stopping.trials import Trial
from agentos_robot.go2.sdk import require_sdk

_ROUNDS, _ESTOP_ROUNDS, _ROUNDS_THAT_RESTART = 5, 25, 2
_ALSO_WHEN_QUICK = ("driver killed", "NaN", "amcl frozen")


class _Bench:
    def __init__(self, scene: Path, load: list[psutil.Process], mode: Mode) -> None:
        self._scene, self._load, self._mode = scene, load, mode
        self.name = f"bench_{secrets.token_hex(4)}"
        self._rig: Rig | None = None

    def rig(self, mode: Mode | None = None) -> Rig:
        mode = mode or self._mode
        if self._rig and self._rig.whole and self._rig.mode == mode:
            return self._rig
        self.close()
        with self._rested():
            self._rig = Rig(self._scene, mode, name=self.name, private=False)
        return self._rig

    def close(self) -> None:
        if self._rig:
            self._rig.close()
        self._rig = None

    @contextmanager
    def _rested(self) -> Iterator[None]:
        """Only so that the nodes start sooner."""
        for process in self._load:
            process.suspend()
        yield
        for process in self._load:
            process.resume()


def bench_stop(*, seed: int, quick: bool, nav2: bool, progress: Callable[[str], None]) -> Findings:
    require_sdk(LOOPBACK)
    if nav2 and not shutil.which("ros2"):
        raise UnavailableError("--nav2 needs a sourced ROS install with Nav2")
    chance, found = random.Random(seed), defaultdict[str, list[Trial]](list)
    with ExitStack() as resources:
        folder = Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="agentos-")))
        load = [_planning(resources) for _ in os.sched_getaffinity(0)]
        bench = _Bench(trials.write_hall(folder), load, "nav2" if nav2 else "direct")
        resources.callback((home() / "robots" / f"{bench.name}.stop").unlink, missing_ok=True)
        resources.enter_context(closing(bench))
        for _ in range(1 if quick else _ROUNDS):
            found["early cancel"].append(trials.cancelled_early(bench.rig()))
            found["stray commands"].append(trials.stray_commands(bench.rig()))
        bench.rig().agent.stop()
        bench.close()
        found["restart while stopped"].append(trials.still_stopped(bench.rig()))
        for fault in FAULTS:
            for _ in range(_rounds(fault, quick) if nav2 or fault.only != "nav2" else 0):
                trial = trials.at_full_speed(bench.rig(fault.only), fault, chance.random() / 10)
                progress(f"{fault.name}: {trial.milliseconds:.0f} ms, {trial.metres:.2f} m")
                found[fault.name].append(trial)
                if fault.ends_the_nodes:
                    bench.close()
    return _findings(found)


def _rounds(fault: Fault, quick: bool) -> int:
    if quick:
        return int(not fault.ends_the_nodes or fault.name in _ALSO_WHEN_QUICK)
    if fault.ends_the_nodes:
        return _ROUNDS_THAT_RESTART
    return _ESTOP_ROUNDS if fault.kind == "estop" else _ROUNDS


def _planning(resources: ExitStack) -> psutil.Process:
    process = resources.enter_context(
        subprocess.Popen([sys.executable, "-m", "agentos_eval.stopping.load"])
    )
    resources.callback(process.kill)
    return psutil.Process(process.pid)


def _findings(found: dict[str, list[Trial]]) -> Findings:
    def of(kind: str) -> list[Trial]:
        return [
            trial for fault in FAULTS if fault.kind == kind for trial in found.get(fault.name, [])
        ]

    metrics: dict[str, float] = {}
    for kind in ("estop", "watchdog", "command"):
        times = [trial.milliseconds for trial in of(kind)]
        metrics[f"{kind}_ms_p50"] = float(np.median(times))
        metrics[f"{kind}_ms_p99"] = float(np.percentile(times, 99, method="higher"))
    metrics |= {
        "moved_after_stop": sum(trial.moved for each in found.values() for trial in each),
        "faults_tried": len(found),
        "trials": sum(map(len, found.values())),
        "estop_m": max(trial.metres for trial in of("estop")),
        "watchdog_m": max(trial.metres for trial in of("watchdog")),
        "lost_link_coast_m": max(trial.metres for trial in of("link")),
    }
    rows = [
        [name, str(len(each)), *_worst(each), str(sum(trial.moved for trial in each))]
        for name, each in found.items()
    ]
    columns = ["fault", "trials", "slowest, ms", "farthest, m", "moved after"]
    return Findings(metrics, [Table("Stopping from 0.5 m/s", columns, rows)])


def _worst(each: list[Trial]) -> list[str]:
    worst = (max(t.milliseconds for t in each), ".0f"), (max(t.metres for t in each), ".2f")
    return [format(value, form) if math.isfinite(value) else "" for value, form in worst]
