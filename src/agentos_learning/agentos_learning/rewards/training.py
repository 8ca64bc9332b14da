"""Evolving a file of rubrics on planted faults."""

from collections.abc import Callable, Sequence
from pathlib import Path

from agentos_core.settings import ModelSettings
from agentos_eval.memory.answering.client import Client
from agentos_eval.report import Findings, Table
from agentos_learning.policy.draws import draws
from agentos_learning.policy.teacher import by_the_agent
from agentos_learning.rewards.evolving import Revision, evolve
from agentos_learning.rewards.judge import Judge
from agentos_learning.rewards.model_judge import ModelJudge
from agentos_learning.rewards.planting import Trial, planted
from agentos_learning.rewards.rubrics import Rubrics, save_rubrics
from agentos_learning.sandbox.world import Level

LEVELS: tuple[Level, ...] = ("hard", "medium", "hard", "easy")
"""Most faults can be planted only where something goes wrong."""
WORLDS, QUICK_WORLDS = 300, 48
# Each edit costs a model one request for every trajectory of the validation set.
_MODEL_WORLDS, _QUICK_MODEL_WORLDS = 24, 4
_MODEL_EDITS, _QUICK_MODEL_EDITS = 10, 2


def practice_worlds(count: int, seed: int) -> list[list[Trial]]:
    return planted(by_the_agent(draws("rubrics", seed, count, LEVELS)), seed)


def train_rewards(
    rubrics: Rubrics,
    out: Path,
    settings: ModelSettings,
    *,
    seed: int,
    quick: bool,
    progress: Callable[[str], None],
) -> Findings:
    """A model is the judge if the settings name an endpoint."""
    client = Client(settings, progress) if settings.cloud_url else None
    judge, count, limits = Judge(rubrics), QUICK_WORLDS if quick else WORLDS, {}
    if client:
        judge, count = ModelJudge(client, rubrics), _QUICK_MODEL_WORLDS if quick else _MODEL_WORLDS
        limits = {"most_edits": _QUICK_MODEL_EDITS if quick else _MODEL_EDITS}
    progress(f"planting faults in {count} worlds")
    result = evolve(judge, practice_worlds(count, seed), progress=progress, **limits)
    save_rubrics(result.judge.rubrics, out)
    metrics = {
        "agreement_before": result.first.agreement,
        "agreement": result.current.agreement,
        "quality_before": result.first.quality,
        "quality": result.current.quality,
        "edits_kept": sum(not each.objection for each in result.revisions),
        "edits_rolled_back": sum(bool(each.objection) for each in result.revisions),
    }
    if client:
        metrics |= {"requests": client.asked.total(), "requests_failed": client.failed.total()}
    return Findings(metrics, [_table(result.revisions)] if result.revisions else [])


def _table(revisions: Sequence[Revision]) -> Table:
    rows = [[r.cause, r.change, f"{r.agreement:.3f}", r.outcome] for r in revisions]
    return Table("Edits", ["low-quality cases", "edit", "agreement", "outcome"], rows)
