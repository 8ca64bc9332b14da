"""The world benchmark: choose episodes, attempt them, and sum up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import Any

from agentos_core.bag.topics import BAG_VERSION
from agentos_core.errors import InputError
from agentos_core.paths import home
from agentos_core.sites import fingerprint
from agentos_eval.report import Findings, Table, share, with_interval
from agentos_eval.world.episode import EPISODE_VERSION, LEVELS, Episode
from agentos_eval.world.page import write_page
from agentos_eval.world.pools import on_dask, on_pool
from agentos_eval.world.results import REPORT, Results
from agentos_eval.world.scoring.reports import Judge
from agentos_eval.world.scoring.score import SCORE_VERSION, Score, score_bag
from agentos_eval.world.worker import Entry


def bench_world(
    episodes: Sequence[Episode],
    entry: Entry,
    *,
    seed: int,
    progress: Callable[[str], None],
    out: Path | None = None,
    workers: int = 1,
    dask: str = "",
    judge: tuple[str, Judge] | None = None,
) -> tuple[Findings, list[Score], Path]:
    """Returns the report's page too. With no `out`, it replaces the last run that was like it."""
    began, by_id, release = perf_counter(), {each.id: each for each in episodes}, version("agentos")
    if len(by_id) < len(episodes) or not episodes:
        raise InputError("there must be episodes, each with an id of its own")
    identity: dict[str, Any] = {
        "version": f"{release}/{EPISODE_VERSION}.{BAG_VERSION}.{SCORE_VERSION}",
        "seed": seed,
        "agent": entry.agent + " with given goals" * entry.given_goals,
        "models": {name: value for name, value in entry.options.items() if name != "cloud_url"},
        "judge": judge[0] if judge else "",
    }
    usual = home() / "bench" / f"world-{seed}-{fingerprint(identity, list(by_id), dask)[:6]}"
    folder = (out or usual).expanduser().absolute()
    with closing(Results(folder, identity, afresh=out is None)) as results:
        scores = {each.id: kept for each in episodes if (kept := results.kept(each))}
        left = [each for each in episodes if each.id not in scores]
        progress(f"{len(left)} of {len(episodes)} episodes to run; `--out {folder}` resumes")
        with closing(
            on_dask(left, entry, results.bags, dask, release)
            if dask
            else on_pool(left, entry, results.bags, workers)
        ) as coming:
            for score in coming:
                if judge and score.criteria and not score.success:
                    (score,) = score_bag(results.bags / score.id, judge[1])
                results.keep(by_id[score.id], score)
                scores[score.id] = score
                progress(
                    f"{len(scores)}/{len(episodes)} {score.id}: {score} {score.detail}".strip()
                )
        ordered = [scores[each.id] for each in episodes]
        found = Findings(_metrics(ordered) | {"wall_s": perf_counter() - began}, _tables(ordered))
        write_page(folder / REPORT, identity, found, ordered, results.bags)
    return found, ordered, folder / REPORT


def _metrics(scores: Sequence[Score]) -> dict[str, float]:
    """A level that has no task has no figure."""
    levels = {level: [each.success for each in scores if each.level == level] for level in LEVELS}
    return {
        "scenes": len({each.scene for each in scores}),
        "tasks": len(scores),
        "tsr": share([each.success for each in scores]),
        "gcr": fmean(each.completion for each in scores),
        "false_done": sum(each.false_done for each in scores),
        **{
            f"tsr_level_{level}": share(successes)
            for level, successes in levels.items()
            if successes
        },
        "collisions": sum(each.collisions for each in scores),
    }


def _tables(scores: Sequence[Score]) -> list[Table]:
    columns = "tasks", "TSR [95% interval]", "GCR", "false done"
    levels = [f"level {level}" for level in LEVELS]
    causes = Counter(each.cause for each in scores if each.cause).most_common()
    by_scene = [
        [*_row(scene, group), *(_count([s for s in group if s.level == n]) for n in LEVELS)]
        for scene, group in _grouped(scores, "scene")
    ]
    return [
        Table("By level", ["level", *columns], [_row(*g) for g in _grouped(scores, "level")]),
        Table("By scene", ["scene", *columns, *levels], by_scene),
        Table("By kind", ["kind", *columns], [_row(*g) for g in _grouped(scores, "kind")]),
        *[Table("Failures", ["cause", "tasks"], [[c, str(n)] for c, n in causes])] * bool(causes),
    ]


def _grouped(scores: Sequence[Score], key: str) -> list[tuple[str, list[Score]]]:
    groups = defaultdict(list)
    for each in scores:
        groups[str(getattr(each, key))].append(each)
    return sorted(groups.items())


def _row(label: str, scores: Sequence[Score]) -> list[str]:
    return [
        label,
        str(len(scores)),
        with_interval([each.success for each in scores]),
        f"{fmean(each.completion for each in scores):.3f}",
        str(sum(each.false_done for each in scores)),
    ]


def _count(scores: Sequence[Score]) -> str:
    return f"{sum(each.success for each in scores)}/{len(scores)}" if scores else ""
