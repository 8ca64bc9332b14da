"""The whole benchmark: two sets of questions, the controls, and repeated errands."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from agentos_core.assets.asset import Asset
from agentos_core.errors import InputError
from agentos_core.extras import require_extra
from agentos_eval.memory.bench import LOCOMO
from agentos_eval.memory.month.customs import Customs
from agentos_eval.memory.recall import answerable
from agentos_eval.memory.sets.locomo import read_locomo
from agentos_eval.report import Findings, Table, beside_checkout
from agentos_learning.evolution.bench.comparison import Comparison
from agentos_learning.evolution.bench.course import course, orders, rollback_is_exact, shuffled
from agentos_learning.evolution.bench.splits import Conversation, Life, Split
from agentos_learning.evolution.errands.bench import bench_errands

Progress = Callable[[str], None]
_TITLES = {"locomo": "LoCoMo, evidence recall at 10", "life": "Robot life, right answers"}
_COLUMNS = ["questions", "static", "evolving", "gain [95% interval]"]


@dataclass(frozen=True)
class Size:
    lives: int
    orders: int
    shuffled_runs: int


FULL, QUICK = Size(5, 10, 20), Size(2, 1, 1)


@dataclass(frozen=True)
class Measured:
    comparison: Comparison
    promoted: list[Asset]
    """In any order."""
    clean_runs: list[bool]
    rollback_exact: bool


def bench_evolve(
    data: Path | None, picture: Path, *, seed: int, quick: bool, progress: Progress
) -> Findings:
    """`data` is a LoCoMo file. Without one, that set is left out."""
    require_extra("bench")
    from agentos_learning.evolution.bench.plot import plot

    size, sets, skipped = QUICK if quick else FULL, {}, []
    if data := data or beside_checkout(LOCOMO):
        sets["locomo"] = measure(conversations(data, quick), size, seed, progress)
    else:
        reason = f"no LoCoMo file was given, and there is no ../{LOCOMO}"
        skipped = [Table("Skipped", ["part", "reason"], [["locomo", reason]])]
    sets["life"] = measure(lives(seed, size.lives), size, seed, progress)
    plot({_TITLES[name]: each.comparison for name, each in sets.items()}, picture)
    errands = bench_errands(seed=seed, quick=quick, progress=progress)
    tables = [table for name, each in sets.items() for table in _tables(_TITLES[name], each)]
    return Findings({**metrics(sets), **errands.metrics}, [*skipped, *tables, *errands.tables])


def conversations(data: Path, quick: bool) -> list[Split]:
    episodes = [each for each in map(answerable, read_locomo(data)) if each.questions]
    if len(episodes) < 2:
        raise InputError(f"{data}: each conversation is a split, so there must be two or more")
    shortest = sorted(episodes, key=lambda each: len(each.records))[:2]
    return list(map(Conversation, shortest if quick else episodes))


def lives(seed: int, count: int) -> list[Split]:
    customs = Customs(seed)
    return [Life(seed * 100 + number, customs) for number in range(count)]


def measure(splits: Sequence[Split], size: Size, seed: int, progress: Progress) -> Measured:
    chance, comparison = random.Random(seed), Comparison(splits, seed)
    promoted: list[Asset] = []
    for number, order in enumerate(orders(size.orders, splits, chance), 1):
        progress(f"order {number}: {', '.join(split.name for split in order)}")
        stacks = list(course([split.sittings for split in order[:-1]]))
        for position, (split, assets) in enumerate(zip(order, stacks, strict=True), 1):
            comparison.add(number, position, split, assets)
        promoted += {asset.id: asset for stack in stacks for asset in stack}.values()
    exact, clean = rollback_is_exact(order[-1], stacks[-1]), []
    for number, order in enumerate(orders(size.shuffled_runs, splits, chance), 1):
        progress(f"shuffled feedback: run {number}")
        clean.append(not any(course([shuffled(split, chance) for split in order[:-1]])))
    return Measured(comparison, promoted, clean, exact)


def metrics(sets: dict[str, Measured]) -> dict[str, float]:
    gains = {name: each.comparison.later() for name, each in sets.items()}
    categories = [f for each in sets.values() for f in each.comparison.by("category").values()]
    runs = list(zip(*(each.clean_runs for each in sets.values()), strict=True))
    found = {
        "gain_points": fmean(figure.gain for figure in gains.values()),
        "worst_protected_drop_points": max(0.0, *(-figure.gain for figure in categories)),
        "assets_promoted": sum(
            len(each.promoted) / len(each.comparison.by("order")) for each in sets.values()
        ),
        "shuffled_runs": len(runs),
        "shuffled_runs_with_nothing_promoted": sum(map(all, runs)),
        "rollback_exact": float(all(each.rollback_exact for each in sets.values())),
    }
    for name, figure in gains.items():
        own = {"static": figure.static, "evolving": figure.evolving, "gain_points": figure.gain}
        own |= {"gain_low": figure.low, "gain_high": figure.high}
        found |= {f"{name}_{part}": value for part, value in own.items()}
    return found


def _tables(title: str, measured: Measured) -> list[Table]:
    comparison = measured.comparison
    figures = {
        **{f"split {n}": figure for n, figure in comparison.by("position").items()},
        "later splits": comparison.later(),
        **{f"order {n}, later": figure for n, figure in comparison.by("order").items()},
        **{f"{name}, later": figure for name, figure in comparison.by("category").items()},
    }
    rows = [[name, *figure.cells()] for name, figure in figures.items()]
    times = Counter(f"{asset.layer}: {asset}" for asset in measured.promoted)
    promoted = [[asset, str(count)] for asset, count in times.most_common()]
    return [
        Table(title, ["part", *_COLUMNS], rows),
        Table(f"{title}: promoted", ["asset", "times, over all orders"], promoted),
    ]
