"""A back end beside MuJoCo: does it keep the contract, how closely does it agree, and how fast?"""

import math
import random
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace

from agentos_core.errors import UnavailableError
from agentos_core.settings import GateSettings
from agentos_eval.backends.cases import Case, cases
from agentos_eval.report import Findings, Table, share
from agentos_simgate.gate import Judge, judge_for
from agentos_simgate.rollout import Outcome, roll_out
from agentos_simgate.worlds import drawn

_COPIES, _QUICK_COPIES = (1, 2, 4, 8, 16), (1, 2)
_KEPT = {True: "kept", False: "BROKEN"}


def bench_backend(
    settings: GateSettings, *, seed: int, quick: bool, progress: Callable[[str], None]
) -> Findings:
    judge, suite = judge_for(settings), list(cases())
    rows, kept, agreed, gaps = [], [], [], []
    for case in suite:
        ours, theirs = roll_out(case.job, case.site), _begin(judge, case).result()
        if case is suite[0] and not theirs.moments:
            raise UnavailableError(theirs.problem)
        progress(f"{case.name}: {theirs.problem or 'survives'}")
        kept.append(case.kept_by(theirs))
        agreed.append(_verdict(ours) == _verdict(theirs))
        gaps.append(_gap(ours, theirs))
        times = f"{ours.robot_s:.1f} / {theirs.robot_s:.1f}"
        verdicts = _verdict(ours), _verdict(theirs)
        rows.append((case.name, *verdicts, times, f"{gaps[-1]:.2f}", _KEPT[kept[-1]]))

    walk, chance, speeds = suite[0], random.Random(f"copies {seed}"), []
    duties = {
        "Past its deadline, it says no": "deadline" in _begin(judge, walk, -1).result().problem,
        "Once cancelled, it says no": bool(_begin(judge, walk, cancelled=True).result().problem),
    }
    for count in _QUICK_COPIES if quick else _COPIES:
        progress(f"{count} side by side")
        several = judge_for(settings.model_copy(update={"workers": count}))
        several.pool.await_workers()
        jobs = [replace(walk.job, trial=drawn("drawn", chance)) for _ in range(count)]
        outcomes, seconds = _together(several, [replace(walk, job=job) for job in jobs])
        duties[f"{count} at once, in drawn worlds, survive"] = all(map(walk.kept_by, outcomes))
        speeds.append((count, count / seconds, sum(each.robot_s for each in outcomes) / seconds))
    mixed = suite[-3:] + suite[:1] if quick else suite
    outcomes, _ = _together(several, mixed)
    duties["Cases side by side end as alone"] = all(map(Case.kept_by, mixed, outcomes))

    metrics = {
        "cases": len(suite),
        "broken": [*kept, *duties.values()].count(False),
        "agreement": share(agreed),
        "largest_end_gap_m": max(filter(math.isfinite, gaps)),
        **{f"rollouts_per_s_{count}": speed for count, speed, _ in speeds},
    }
    columns = "Case", "MuJoCo", settings.gate, "Robot's s", "End gap, m", "Contract"
    scaling = [(str(count), f"{speed:.2f}", f"{real:.1f}") for count, speed, real in speeds]
    tables = [
        Table("Agreement", columns, rows),
        Table("Duties", ("Duty", "Contract"), [(duty, _KEPT[ok]) for duty, ok in duties.items()]),
        Table(
            f"Speed of '{walk.name}'", ("Copies", "Rollouts a second", "Times real time"), scaling
        ),
    ]
    return Findings(metrics, tables)


def _begin(
    judge: Judge, case: Case, patience: float = 1, *, cancelled: bool = False
) -> "Future[Outcome]":
    """`patience` is in deadlines of the back end's own."""
    job = replace(case.job, deadline=time.monotonic() + patience * judge.deadline_s)
    signal = threading.Event()
    if cancelled:
        signal.set()
    return judge.pool.submit(job, case.site, signal)


def _together(judge: Judge, suite: Sequence[Case]) -> tuple[list[Outcome], float]:
    began, rollouts = time.perf_counter(), [_begin(judge, case, len(suite)) for case in suite]
    return [each.result() for each in rollouts], time.perf_counter() - began


def _verdict(outcome: Outcome) -> str:
    return f"no, at step {outcome.step}" if outcome.problem else "yes"


def _gap(*outcomes: Outcome) -> float:
    ends = [each.moments[-1].pose.xy for each in outcomes if each.moments]
    return math.dist(*ends) if len(ends) == len(outcomes) else math.nan
