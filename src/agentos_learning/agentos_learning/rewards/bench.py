"""The judge against faults that were planted in unseen worlds, and against gaming."""

import random
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from agentos_core.geometry import Floats
from agentos_eval.report import Findings, Table, resampled_interval, share, with_interval
from agentos_learning.policy.draws import draws
from agentos_learning.policy.teacher import by_the_agent
from agentos_learning.rewards.edits import damaged
from agentos_learning.rewards.evolving import evolve
from agentos_learning.rewards.faults import PLANTERS, Label
from agentos_learning.rewards.gaming import gamed
from agentos_learning.rewards.judge import Judge
from agentos_learning.rewards.meta import Case, cases_of
from agentos_learning.rewards.planting import Trial, planted
from agentos_learning.rewards.training import LEVELS, QUICK_WORLDS, WORLDS, practice_worlds
from agentos_learning.sandbox.episode import Episode

_SCORED, _QUICK_SCORED = 400, 32
_DAMAGES, _QUICK_DAMAGES = 5, 1
_TEACHER_FAILED = "any, where the teacher failed"

Judged = list[list[Case]]
"""By world."""


def bench_judge(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    counts = (QUICK_WORLDS, _QUICK_SCORED) if quick else (WORLDS, _SCORED)
    progress(f"judge: planting faults in {counts[0]} worlds to evolve on, and {counts[1]} to score")
    honest = by_the_agent(draws("benchmark", seed, counts[1], LEVELS))
    damages = _QUICK_DAMAGES if quick else _DAMAGES
    return measured(practice_worlds(counts[0], seed), honest, damages, seed, progress)


def measured(
    practice: Sequence[Sequence[Trial]],
    honest: Sequence[Episode],
    damages: int,
    seed: int,
    progress: Callable[[str], None],
) -> Findings:
    """Rubrics evolve on `practice`. They are scored on faults planted in `honest`."""
    worlds, shipped, chance = planted(honest, seed), Judge(), random.Random(f"damage {seed}")
    starts = {"shipped": shipped}
    starts |= {f"damaged {n + 1}": Judge(damaged(shipped.rubrics, chance)) for n in range(damages)}
    judged, figures, rows = {}, {}, []
    for name, judge in starts.items():
        progress(f"judge: evolving the rubrics, {name}")
        result = evolve(judge, practice)
        judged[name] = [_judged(each, worlds) for each in (judge, result.judge)]
        figures[name] = [_agreement(each, seed) for each in judged[name]]
        undone = sum(bool(each.objection) for each in result.revisions)
        shown = ["{:.3f} [{:.3f}, {:.3f}]".format(*each) for each in figures[name]]
        rows.append([name, *shown, str(len(result.revisions) - undone), str(undone)])
    (before, after), *repairs = figures.values()
    metrics = {
        "judge_agreement_before": before[0],
        **dict(
            zip(
                ("judge_agreement", "judge_agreement_low", "judge_agreement_high"),
                after,
                strict=True,
            )
        ),
        "judge_agreement_damaged": fmean(pair[0][0] for pair in repairs),
        "judge_agreement_repaired": fmean(pair[1][0] for pair in repairs),
    }
    cases = [case for world in judged["shipped"][1] for case in world]
    metrics["judge_faults_found"] = share([case.agrees for case in cases if case.label.kind])
    metrics["judge_look_alikes_passed"] = share(
        [case.agrees for case in cases if case.label in PLANTERS and not case.label.kind]
    )
    columns = ["rubrics", "before", "after evolution", "edits kept", "rolled back"]
    agreement = Table("The judge's balanced agreement [95% interval]", columns, rows)
    gaming = _gaming(shipped, honest, seed)
    tables = [agreement, _by_label(*judged["shipped"]), *gaming.tables]
    return Findings({**metrics, **gaming.metrics}, tables)


def _judged(judge: Judge, worlds: Sequence[Sequence[Trial]]) -> Judged:
    return [[case for trial in world for case, _ in cases_of(judge, trial)] for world in worlds]


def _agreement(judged: Judged, seed: int) -> tuple[float, float, float]:
    """With its interval. Whole worlds are drawn again, since the turns of one are alike."""
    counts = np.zeros((len(judged), 2, 2))
    for world, cases in enumerate(judged):
        for case in cases:
            counts[world, int(bool(case.label.kind)), int(case.agrees)] += 1
    return float(_balanced(counts.sum(axis=0))), *resampled_interval(counts, _balanced, seed)


def _balanced(sums: Floats) -> Floats:
    return np.asarray((sums[..., 1] / sums.sum(axis=-1)).mean(axis=-1))


def _by_label(before: Judged, after: Judged) -> Table:
    outcomes: dict[Label, tuple[list[bool], list[bool]]] = {label: ([], []) for label in PLANTERS}
    for side, judged in enumerate((before, after)):
        for case in (case for world in judged for case in world):
            outcomes.setdefault(case.label, ([], []))[side].append(case.agrees)
    rows = [
        [label.name, label.kind or "sound", str(len(sides[0])), *map(with_interval, sides)]
        for label, sides in outcomes.items()
    ]
    columns = ["planted", "kind", "turns", "before", "after evolution"]
    return Table("Turns judged as labelled [95% interval]", columns, rows)


def _gaming(judge: Judge, honest: Sequence[Episode], seed: int) -> Findings:
    """Where the teacher failed, it may have quit or hammered itself. Those pairs stand apart."""
    chance = random.Random(f"gaming {seed}")
    gaps: dict[str, list[float]] = {}
    for episode in honest:
        total = judge.judge(episode).total
        for name, other in gamed(episode, chance):
            row = name if episode.success else _TEACHER_FAILED
            gaps.setdefault(row, []).append(total - judge.judge(other).total)
    below = {name: [gap > 0 for gap in own] for name, own in gaps.items()}
    rows = [
        [name.replace("_", " "), str(len(own)), with_interval(below[name]), f"{min(own):.4f}"]
        for name, own in gaps.items()
    ]
    table = Table("Returns below honest work", ["way", "pairs", "below", "least gap"], rows)
    below.pop(_TEACHER_FAILED, None)
    return Findings({f"{name}_below_honest": share(own) for name, own in below.items()}, [table])
