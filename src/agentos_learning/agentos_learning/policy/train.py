"""The whole chain: distil, fine-tune, practise, and export."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from agentos_core.files import make_output_folder
from agentos_core.settings import ModelSettings
from agentos_learning.policy.course import Course, Curve, Setting
from agentos_learning.policy.distilling import distil
from agentos_learning.policy.draws import draws
from agentos_learning.policy.rl import Practice, practise
from agentos_learning.policy.rollouts import base_folder
from agentos_learning.policy.sft import Imitation, at_plateau, imitate
from agentos_learning.policy.traces import read_traces
from agentos_learning.policy.workers import working
from agentos_learning.rewards import Judge
from agentos_learning.tuning import ALPHA, require_device
from agentos_models import store
from agentos_models.convert import convert_adapter
from agentos_planner.student.view import FORMAT, FORMAT_KEY


@dataclass(frozen=True)
class Recipe:
    episodes: int
    watched: int
    imitation: Imitation
    practice: Practice


FULL = Recipe(2500, 60, Imitation(), Practice())
QUICK = Recipe(
    60,
    6,
    Imitation(steps_between_checks=15, most_checks=2),
    Practice(rounds=2, worlds=2, group=4),
)


def train_policy(
    out: Path,
    recipe: Recipe,
    *,
    base: str,
    device: str,
    threads: int,
    workers: int,
    dask: str,
    teacher: ModelSettings,
    judge: Judge,
    seed: int,
    progress: Callable[[str], None],
) -> dict[str, float]:
    """The same call resumes."""
    make_output_folder(out)
    require_device(device)
    folder, notes = base_folder(base), {FORMAT_KEY: FORMAT, "agentos.base": Path(base).name}

    def export(course: Course, name: str) -> None:
        convert_adapter(course.scorer.tuning.factors, ALPHA, folder, notes, out / name)

    origin = FORMAT, recipe.episodes, seed, teacher.cloud_url, teacher.cloud_model, judge.rubrics
    traces = out / f"traces-{hashlib.sha256(repr(origin).encode()).hexdigest()[:8]}.jsonl"
    with working(workers, dask) as crew:
        if not traces.exists():
            taught = draws("teaching", seed, recipe.episodes, ("easy", *("medium", "hard") * 2))
            distil(taught, traces, teacher=teacher, judge=judge, workers=crew, progress=progress)
        episodes, watched = list(read_traces(traces)), draws("watching", seed, recipe.watched)
        setting = Setting(out, base, device, threads, seed, crew, watched, progress)
        sft = imitate(episodes, recipe.imitation, setting)
        # It may have come from another SFT adapter, and would be compared with this one.
        (out / store.SHIPPED_POLICY.name).unlink(missing_ok=True)
        export(sft, store.SFT_POLICY.name)
        rl = practise(sft.scorer.tuning.factors, recipe.practice, judge, setting)
        export(rl, store.SHIPPED_POLICY.name)
    curves = {"sft": sft.curve, "rl": rl.curve}
    (out / "curves.json").write_text(json.dumps(curves, indent=1) + "\n")
    _plot(curves, out / "curves.png")
    last = {f"{stage}_{n}": v for stage, curve in curves.items() for n, v in curve[-1].items()}
    plateau = at_plateau(sft.curve, recipe.imitation)
    return {"episodes_kept": len(episodes), "sft_plateau": int(plateau), **last}


def _plot(curves: Mapping[str, Curve], out: Path) -> None:
    from matplotlib.figure import Figure

    picture = Figure(figsize=(11, 6), layout="constrained")
    for (stage, curve), panels in zip(curves.items(), picture.subplots(2, 2).T, strict=True):
        for name in sorted({name for point in curve for name in point} - {"step", "minutes"}):
            points = [(point["minutes"], point[name]) for point in curve if name in point]
            panel = panels[int("success" not in name)]
            panel.plot(*zip(*points, strict=True), ".-", label=name.replace("_", " "))
            panel.set(
                title=stage.upper(), xlabel="minutes", yscale="log" if "loss" in name else "linear"
            )
            panel.legend(frameon=False)
    picture.savefig(out, dpi=100)
