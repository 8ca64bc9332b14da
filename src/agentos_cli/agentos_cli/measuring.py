"""The commands that measure and train."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from agentos_cli import options
from agentos_core.paths import home

Quick = Annotated[bool, Option("--quick", help="A short run, to see that it works.")]

bench = Typer(help="Run a benchmark.", no_args_is_help=True)
train = Typer(help="Train an on-board model. Needs the 'train' extra.", no_args_is_help=True)


@bench.command()
def decide(
    scene: Annotated[
        str | None, Option(help="By default ../shared/scenes/house.yaml, or else the demo scene.")
    ] = None,
    ros: Annotated[bool, Option("--ros", help="Measure on ROS nodes.")] = False,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """Time from a sentence to an approved plan, physics included."""
    from agentos_cli.display import note
    from agentos_eval.decide import bench_decide, default_scene

    chosen = scene or str(default_scene())
    metrics = bench_decide(
        chosen, ros=ros, seed=seed, quick=quick, progress=lambda text: note("bench", text)
    )
    _report({"benchmark": "decide", "scene": chosen, "seed": seed}, metrics, as_json)


@train.command()
def language(
    out: Annotated[
        Path | None, Option(help="Where to write; by default under AGENTOS_HOME.")
    ] = None,
    data: Annotated[Path | None, Option(help="A folder of public sentences to add.")] = None,
    threads: Annotated[int, Option(min=1, help="Processor threads.")] = os.cpu_count() or 1,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """Fine-tune the adapter that turns sentences into goals. An interrupted run resumes."""
    from agentos_cli.display import note
    from agentos_learning.language import train_language

    folder = out or home() / "training" / "language"
    metrics = train_language(
        folder,
        data=data,
        seed=seed,
        quick=quick,
        threads=threads,
        progress=lambda text: note("train", text),
    )
    _report({"out": str(folder), "seed": seed}, metrics, as_json)


def _report(facts: Mapping[str, object], metrics: Mapping[str, float], as_json: bool) -> None:
    from agentos_cli.display import print_json

    if as_json:
        print_json({**facts, "metrics": metrics})
        return
    for name, value in {
        **facts,
        **{name: f"{value:.4g}" for name, value in metrics.items()},
    }.items():
        print(f"{name:<24} {value}")
