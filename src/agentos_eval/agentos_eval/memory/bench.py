"""The lifelong memory: recall on LoCoMo, a month of robot life, and speed."""

from collections.abc import Callable
from pathlib import Path

from agentos_core.extras import require_extra
from agentos_eval.memory.month.bench import bench_month
from agentos_eval.memory.recall import bench_recall
from agentos_eval.memory.speed.bench import FULL, QUICK, bench_speed
from agentos_eval.report import Findings, Table, beside_checkout

LOCOMO = Path("shared", "data", "memory", "locomo5.json")
_DAYS = 30


def bench_memory(
    data: Path | None, *, seed: int, quick: bool, progress: Callable[[str], None]
) -> Findings:
    """`data` is a LoCoMo file. Without one, recall is left out."""
    require_extra("bench")
    if data := data or beside_checkout(LOCOMO):
        recall = bench_recall(data, seed=seed, quick=quick, progress=progress)
    else:
        reason = f"no LoCoMo file was given, and there is no ../{LOCOMO}"
        recall = Findings({}, [Table("Skipped", ["part", "reason"], [["recall", reason]])])
    parts = [
        recall,
        bench_month(_DAYS, seed=seed, progress=progress),
        bench_speed(QUICK if quick else FULL, seed=seed, progress=progress),
    ]
    return Findings(
        {name: value for part in parts for name, value in part.metrics.items()},
        [table for part in parts for table in part.tables],
    )
