"""The commands on the small agent."""

import os
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from agentos_cli import measuring, options
from agentos_core.paths import home

_CORES = os.cpu_count() or 1

Workers = Annotated[int, Option(min=1, help="Processes that play episodes.")]
Dask = Annotated[str, Option(help="A scheduler's address, to play on a cluster.")]


def train_policy(
    context: Context,
    out: Annotated[
        Path | None, Option(help="Where to write; by default under AGENTOS_HOME.")
    ] = None,
    base: Annotated[
        str, Option(help="A Llama-architecture model: a folder, or its name on the hub.")
    ] = "HuggingFaceTB/SmolLM2-135M-Instruct",
    device: Annotated[str, Option(help="As torch names it, such as 'cuda'.")] = "cpu",
    episodes: Annotated[int, Option(min=0, help="The teacher's; 0 for the usual number.")] = 0,
    checks: Annotated[int, Option(min=0, help="End SFT after so many; 0 for its plateau.")] = 0,
    rounds: Annotated[int, Option(min=0, help="Of RL; 0 for the usual number.")] = 0,
    rubrics: Annotated[Path | None, Option(help="Your own, for the judge.")] = None,
    threads: Annotated[int, Option(min=1, help="Processor threads for learning.")] = _CORES,
    workers: Workers = _CORES,
    dask: Dask = "",
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 60,
    seed: options.Seed = 0,
    quick: measuring.Quick = False,
    as_json: options.Json = False,
) -> None:
    """Distil the agent or a cloud model into a small one, then improve it by RL."""
    from dataclasses import replace

    from agentos_core.extras import require_extra
    from agentos_learning.rewards import Judge, load_rubrics

    require_extra("train")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")  # read when transformers is imported
    from agentos_learning.policy.train import FULL, QUICK, Recipe, train_policy

    recipe = QUICK if quick else FULL
    folder = out or home() / "training" / ("policy-quick" if quick else "policy")
    imitation = replace(recipe.imitation, most_checks=checks or recipe.imitation.most_checks)
    practice = replace(recipe.practice, rounds=rounds or recipe.practice.rounds)
    metrics = train_policy(
        folder,
        Recipe(episodes or recipe.episodes, recipe.watched, imitation, practice),
        base=base,
        device=device,
        threads=threads,
        workers=workers,
        dask=dask,
        teacher=options.endpoint(context),
        judge=Judge(load_rubrics(rubrics)),
        seed=seed,
        progress=measuring.training_progress,
    )
    measuring.report({"out": str(folder), "seed": seed}, metrics, as_json)


def bench_policy(
    adapters: Annotated[
        Path | None, Option(help="What `train policy` wrote; by default the shipped ones.")
    ] = None,
    model: Annotated[Path | None, Option(help="The GGUF of their base, if it is another.")] = None,
    worlds: Annotated[int, Option(min=3, help="How many to play.")] = 900,
    workers: Workers = _CORES,
    dask: Dask = "",
    seed: options.Seed = 0,
    quick: measuring.Quick = False,
    as_json: options.Json = False,
) -> None:
    """The base model, SFT and RL on unseen sandbox tasks; the judge on planted faults."""
    from agentos_learning.policy.bench import QUICK_WORLDS, bench_policy
    from agentos_learning.rewards.bench import bench_judge

    count, progress = QUICK_WORLDS if quick else worlds, measuring.progress
    policies = bench_policy(
        adapters, model, count=count, workers=workers, dask=dask, seed=seed, progress=progress
    )
    judge = bench_judge(seed=seed, quick=quick, progress=progress)
    metrics, tables = {**policies.metrics, **judge.metrics}, [*policies.tables, *judge.tables]
    measuring.report({"benchmark": "policy", "seed": seed}, metrics, as_json, tables)
