"""The commands that measure and train."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option, Typer

from agentos_cli import options
from agentos_core.errors import InputError, unknown
from agentos_core.paths import home

if TYPE_CHECKING:
    from agentos_eval.report import Table

Quick = Annotated[bool, Option("--quick", help="A short run, to see that it works.")]
Locomo = Annotated[
    Path | None, Option(help="A LoCoMo file; by default ../shared/data/memory/locomo5.json.")
]

bench = Typer(help="Run a benchmark.", no_args_is_help=True)
train = Typer(help="Train an on-board model.", no_args_is_help=True)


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
    from agentos_eval.decide import bench_decide, default_scene

    chosen = scene or str(default_scene())
    metrics = bench_decide(chosen, ros=ros, seed=seed, quick=quick, progress=progress)
    report({"benchmark": "decide", "scene": chosen, "seed": seed}, metrics, as_json)


@bench.command()
def scenarios(seed: options.Seed = 0, quick: Quick = False, as_json: options.Json = False) -> None:
    """physgate's 18 scenarios in physics, with the analyst and with blind replanning."""
    from agentos_eval.scenarios import bench_scenarios

    found = bench_scenarios(seed=seed, quick=quick, progress=progress)
    report({"benchmark": "scenarios", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command()
def gate(seed: options.Seed = 0, quick: Quick = False, as_json: options.Json = False) -> None:
    """The gate's recall, false rejections and speed, on generated plans."""
    from agentos_eval.gate import bench_gate

    found = bench_gate(seed=seed, quick=quick, progress=progress)
    report({"benchmark": "gate", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command()
def scale(seed: options.Seed = 0, quick: Quick = False, as_json: options.Json = False) -> None:
    """Planning among 500 things and 20 doors."""
    from agentos_eval.scale import bench_scale

    found = bench_scale(seed=seed, quick=quick, progress=progress)
    report({"benchmark": "scale", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command("all")
def bench_all(seed: options.Seed = 0, quick: Quick = False, as_json: options.Json = False) -> None:
    """Each feature through Python, the commands, ROS and the console, at two sizes."""
    from agentos_eval.doors.bench import bench_all

    found = bench_all(seed=seed, quick=quick, progress=progress)
    report({"benchmark": "all", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command()
def endurance(
    tasks: Annotated[int, Option(min=0, help="How many; 0 for 500.")] = 0,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """Tasks on one ROS graph, while its nodes are frozen, killed and started again."""
    from agentos_eval.endurance import QUICK_TASKS, TASKS, bench_endurance

    count = max(tasks or (QUICK_TASKS if quick else TASKS), QUICK_TASKS)
    found = bench_endurance(tasks=count, seed=seed, progress=progress)
    report({"benchmark": "endurance", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command("language")
def bench_language(
    data: Annotated[
        Path | None, Option(help="The public sentences; by default ../shared/data/language.")
    ] = None,
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """Held-out sentences and hazards, the router, and speed; beside the base model, few-shot."""
    from agentos_core.files import validate
    from agentos_core.settings import ModelSettings
    from agentos_eval.language.bench import bench_language

    settings = validate(ModelSettings, {"model": model, "gpu_layers": gpu_layers}, "options")
    found = bench_language(data, settings, seed=seed, quick=quick, progress=progress)
    report({"benchmark": "language", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command()
def memory(
    context: Context,
    data: Locomo = None,
    answers: Annotated[
        list[str] | None,
        Option(metavar="NAME=PATH", help="Also score answers on this download of a public set."),
    ] = None,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 120,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """Recall and speed beside mem0 and BM25, and a month of robot life; with a model, answers."""
    from agentos_eval.memory.answers import SETS, score_answers
    from agentos_eval.memory.bench import LOCOMO, bench_memory
    from agentos_eval.report import beside_checkout

    settings = options.endpoint(context)
    locomo = data or beside_checkout(LOCOMO)
    sets = {"locomo": locomo} if cloud_url and locomo else {}
    for name, _, path in (each.partition("=") for each in answers or ()):
        if name.lower() not in SETS or not path:
            raise InputError(f"--answers: write NAME=PATH; {unknown('set', name, SETS)}")
        sets[name.lower()] = Path(path).expanduser()
    if sets and not cloud_url:
        raise InputError("--answers needs a model to answer and to judge; give --cloud-url")
    common: dict[str, Any] = {"seed": seed, "quick": quick, "progress": progress}
    scored = [score_answers(name, path, settings, **common) for name, path in sets.items()]
    found = [bench_memory(locomo, **common), *scored]
    metrics = {name: value for each in found for name, value in each.metrics.items()}
    tables = [table for each in found for table in each.tables]
    report({"benchmark": "memory", "seed": seed}, metrics, as_json, tables)


@bench.command()
def evolve(
    data: Locomo = None,
    plot: Annotated[
        Path | None, Option(help="The picture to write; by default under AGENTOS_HOME.")
    ] = None,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """Static against evolving, split by split: on LoCoMo, on robot life, and on errands."""
    from agentos_learning.evolution.bench import bench_evolve

    plot = plot or home() / "bench" / "evolve.png"
    found = bench_evolve(data, plot, seed=seed, quick=quick, progress=progress)
    facts = {"benchmark": "evolve", "seed": seed, "plot": str(plot)}
    report(facts, found.metrics, as_json, found.tables)


@bench.command()
def privacy(
    data: Annotated[
        Path | None, Option(help="Personal sentences; by default those in ../shared/data/privacy.")
    ] = None,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """Leaks, public items shared, and speed of the privacy gate, on held-out items."""
    from agentos_eval.privacy import bench_privacy

    found = bench_privacy(data, seed=seed, quick=quick, progress=progress)
    report({"benchmark": "privacy", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command()
def stop(
    nav2: Annotated[bool, Option("--nav2", help="Through the launch file, with Nav2.")] = False,
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """How fast the stand-in Go2 is stopped after each kind of fault, with every core busy."""
    from agentos_eval.stopping.bench import bench_stop

    found = bench_stop(seed=seed, quick=quick, nav2=nav2, progress=progress)
    report({"benchmark": "stop", "seed": seed}, found.metrics, as_json, found.tables)


@bench.command()
def fleet(
    db: Annotated[str, Option(help="An empty database; by default a temporary file.")] = "",
    seed: options.Seed = 0,
    quick: Quick = False,
    as_json: options.Json = False,
) -> None:
    """A hundred robots sync through a hub that is killed and restarted."""
    from agentos_eval.fleet import bench_fleet

    found = bench_fleet(seed=seed, quick=quick, progress=progress, db=db)
    report({"benchmark": "fleet", "seed": seed}, found.metrics, as_json, found.tables)


@train.command("privacy")
def train_privacy(
    out: Annotated[
        Path | None, Option(help="Where to write; by default under AGENTOS_HOME.")
    ] = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Train the privacy gate's weights from the sentences that ship with it."""
    from agentos_learning.privacy import train_privacy

    folder = out or home() / "training" / "privacy"
    metrics = train_privacy(folder, seed=seed, progress=training_progress)
    report({"out": str(folder), "seed": seed}, metrics, as_json)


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
    """Train the adapter that reads sentences, and its router. Needs the 'train' extra."""
    from agentos_learning.language import train_language

    folder = out or home() / "training" / "language"
    metrics = train_language(
        folder,
        data=data,
        seed=seed,
        quick=quick,
        threads=threads,
        progress=training_progress,
    )
    report({"out": str(folder), "seed": seed}, metrics, as_json)


def progress(text: str) -> None:
    from agentos_cli.display import note

    note("bench", text)


def training_progress(text: str) -> None:
    from agentos_cli.display import note

    note("train", text)


def report(
    facts: Mapping[str, object],
    metrics: Mapping[str, float],
    as_json: bool,
    tables: "Sequence[Table]" = (),
) -> None:
    from agentos_cli.display import print_json, print_table

    if as_json:
        print_json({**facts, "metrics": metrics, "tables": [vars(table) for table in tables]})
        return
    for table in tables:
        print_table(table.title, table.columns, table.rows)
    for name, value in {**facts, **{n: f"{value:.4g}" for n, value in metrics.items()}}.items():
        print(f"{name:<40} {value}")
