"""The answers that a memory gives each evening, and the size of its file at the end."""

import random
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from agentos_core.recall import Recollection
from agentos_eval.memory.month.judge import Kind, Probe, is_right, is_supported
from agentos_eval.memory.month.life import MOVES, PATROLS, START, Delivery, live
from agentos_eval.memory.month.probes import Examiner
from agentos_eval.report import Findings, Table, share, with_interval
from agentos_memory.lifelong import LifelongMemory

_ASKED_AT_HOUR = 22


def bench_month(days: int, *, seed: int, progress: Callable[[str], None]) -> Findings:
    progress(f"{days} days of robot life: questions")
    accuracy = _accuracy(list(examine(seed, days)))
    progress(f"{days} days of robot life: the file's growth")
    growth = _growth(seed, days)
    return Findings(
        {**accuracy.metrics, **growth.metrics},
        [*accuracy.tables, *growth.tables],
    )


def examine(seed: int, days: int) -> Iterator[tuple[Probe, Recollection]]:
    deliveries, chance, count = live(seed, days), random.Random(f"questions {seed}"), 0
    with LifelongMemory() as memory:
        for day in range(days):
            now = START + timedelta(day, hours=_ASKED_AT_HOUR)
            delivered = [each for each in deliveries if each.arrives <= now]
            memory.add(each.record for each in delivered[count:])
            count = len(delivered)
            for probe in Examiner(delivered, now, chance).probes():
                yield probe, memory.ask(probe.text, now=now)


def _accuracy(replies: Sequence[tuple[Probe, Recollection]]) -> Findings:
    metrics: dict[str, float] = {"month_questions": len(replies)}
    rows = []
    for kind in get_args(Kind):
        judged = [(p.case, is_right(p, reply)) for p, reply in replies if p.kind == kind]
        metrics[f"{kind}_accuracy"] = share([right for _, right in judged])
        for case in sorted({case for case, _ in judged}):
            outcomes = [right for each, right in judged if each == case]
            rows.append([kind, case, str(len(outcomes)), with_interval(outcomes)])
    cited = [is_supported(p, reply) for p, reply in replies if p.support and is_right(p, reply)]
    metrics["citation_accuracy"] = share(cited)
    rows.append(["citation", "of the right answers", str(len(cited)), with_interval(cited)])
    columns = ["question", "case", "count", "right [95% interval]"]
    return Findings(metrics, [Table("Questions on robot life", columns, rows)])


def _growth(seed: int, days: int) -> Findings:
    lives = {
        "as lived": live(seed, days),
        "10x frames": live(seed, days, patrols=10 * PATROLS),
        "2x changes": live(seed, days, moves=2 * MOVES),
    }
    sizes = {name: _file_bytes(deliveries) for name, deliveries in lives.items()}
    growth = {name: size / sizes["as lived"] for name, size in sizes.items()}
    rows = [
        [name, str(len(lives[name])), f"{sizes[name] / 1000:.0f}", f"{growth[name]:.2f}"]
        for name in lives
    ]
    return Findings(
        {
            "month_file_kb": sizes["as lived"] / 1000,
            "file_growth_10x_frames": growth["10x frames"],
            "file_growth_2x_changes": growth["2x changes"],
        },
        [Table("The file after robot life", ["life", "records", "kB", "growth"], rows)],
    )


def _file_bytes(deliveries: Sequence[Delivery]) -> int:
    with TemporaryDirectory() as folder:
        path = Path(folder, "memory.sqlite")
        with LifelongMemory(path) as memory:
            memory.add(each.record for each in deliveries)
        return path.stat().st_size
