"""The commands that work on a recorded run, and the benchmark that is scored from recordings."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from agentos_cli import measuring, options
from agentos_core.errors import InputError

if TYPE_CHECKING:
    from agentos_eval.world.scoring.reports import Judge
    from agentos_eval.world.scoring.score import Score

Bag = Annotated[Path, Argument(help="A folder that --bag recorded.", show_default=False)]
JudgeUrl = Annotated[
    str, Option(help="An OpenAI-compatible endpoint, to judge free text.", show_default=False)
]
JudgeModel = Annotated[str, Option(help="The judge's name at that endpoint.", show_default=False)]
_DIFFERS = 3


def evaluate(
    bag: Bag, judge_url: JudgeUrl = "", judge_model: JudgeModel = "", as_json: options.Json = False
) -> None:
    """Score each task in a bag, from the recording alone."""
    from agentos_cli.display import print_json
    from agentos_eval.world.scoring.score import SCORE_VERSION, score_bag

    if not (scores := score_bag(bag, _judge(judge_url, judge_model))):
        raise InputError(f"{bag}: it holds no task to score")
    for score in scores:
        if as_json:
            print_json({"version": SCORE_VERSION} | score.as_json())
        else:
            show_score(score)


def replay(
    bag: Bag,
    out: Annotated[Path | None, Option(help="Save this version's summary here.")] = None,
    against: Annotated[
        Path | None, Option(help="Compare with a saved summary, and not with the recording.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Feed a bag to the verifier and memory again. Exits 0 if they agree with it, and 3 if not."""
    from agentos_cli.display import line, output, print_json
    from agentos_core.files import MAX_BATCH_BYTES, read_json
    from agentos_core.records import save
    from agentos_eval.replay import Summary, differences, replay

    then, now = replay(bag)
    found = differences(read_json(Summary, against, MAX_BATCH_BYTES) if against else then, now)
    if out:
        save(out, now.model_dump(mode="json"))
    counts = {"observations": now.observations, "verdicts": len(now.verdicts)}
    if as_json:
        print_json({"same": not found, **counts, "differences": found})
    else:
        compared = "the last belief" if against or then.belief else "no recorded belief"
        text = f"{now.observations} observations, {len(now.verdicts)} verdicts and {compared}"
        heading, colour = ("differs", "red") if found else ("same", "green")
        output.print(line(heading, "\n".join((text, *found)), colour))
    raise Exit(_DIFFERS if found else 0)


def reindex(bag: Bag) -> None:
    """Finish a bag that a crash left open, so that ROS's own tools can read it."""
    from agentos_core.bag.reading import read_bag
    from agentos_core.bag.writing import finish

    count = len(read_bag(bag).entries)
    if not finish(bag if bag.is_dir() else bag.parent):
        raise InputError(f"{bag}: it is still being recorded")
    print(f"{bag} is finished, with {count} messages")


@measuring.bench.command()
def world(
    context: Context,
    agent: Annotated[
        str, Option(help="An agent's name, or yours as module:attribute.")
    ] = "default",
    sample: Annotated[
        int | None, Option(min=1, help="This many tasks, spread over levels and scenes.")
    ] = None,
    scene: Annotated[
        list[Path] | None, Option(help="A scene file of yours, in place of the shipped ones.")
    ] = None,
    only: Annotated[list[str] | None, Option(help="A task's id, a kind or a scene.")] = None,
    given_goals: Annotated[
        bool, Option("--given-goals", help="Give the default agent goals in place of words.")
    ] = False,
    workers: Annotated[
        int, Option(min=0, max=256, help="Episodes that run at once; 0 for one a core.")
    ] = 0,
    dask: Annotated[str, Option(help="A Dask scheduler's address.", show_default=False)] = "",
    out: Annotated[Path | None, Option(help="The folder for results; a run resumes there.")] = None,
    patience: Annotated[
        float, Option(min=1, max=86_400, help="Wall seconds after which an episode has hung.")
    ] = 600,
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 120,
    judge_url: JudgeUrl = "",
    judge_model: JudgeModel = "",
    seed: options.Seed = 0,
    quick: measuring.Quick = False,
    as_json: options.Json = False,
) -> None:
    """Long tasks in scenes that the robot cannot fully see, scored from their recordings."""
    from agentos_core.settings import ModelSettings
    from agentos_eval.world.bench import bench_world
    from agentos_eval.world.choosing import choose
    from agentos_eval.world.entrants import find_entrant
    from agentos_eval.world.generate import slots
    from agentos_eval.world.worker import Entry

    models = options.validated(ModelSettings, context)
    if model and not Path(models.model).is_file():
        raise InputError(f"--model: {model}: no such file")
    if given_goals and agent.lower() != "default":
        raise InputError("--given-goals is for the default agent")
    if ":" in agent:
        sys.path.append(str(Path.cwd()))
    find_entrant(agent)
    judge = _judge(judge_url, judge_model)
    measuring.progress("drawing the tasks")
    chosen = choose(slots(seed, quick, scene or ()), only or (), sample, seed)
    unused = set() if cloud_url else {"cloud_timeout"}
    used = models.model_dump(exclude_defaults=True, exclude=unused)
    found, _, page = bench_world(
        chosen,
        Entry(agent if ":" in agent else agent.lower(), given_goals, used, patience),
        seed=seed,
        progress=measuring.progress,
        out=out,
        workers=workers or len(os.sched_getaffinity(0)),
        dask=dask,
        judge=(judge_model or "a model", judge) if judge else None,
    )
    facts = {"benchmark": "world", "seed": seed, "agent": agent, "report": str(page)}
    measuring.report(facts, found.metrics, as_json, found.tables)


def show_score(score: "Score") -> None:
    from agentos_cli.display import line, output

    marks = (
        f"{'ok  ' if mark.met else 'NO  '}{mark.when} {mark.condition}{mark.why and ': '}{mark.why}"
        for mark in score.criteria
    )
    lines = filter(None, (f"{score.id or score.instruction}: {score}", score.detail, *marks))
    output.print(line("score", "\n".join(lines), "green" if score.success else "red"))


def _judge(url: str, model: str) -> "Judge | None":
    if not url:
        if model:
            raise InputError("--judge-model needs --judge-url")
        return None
    from agentos_core.files import validate
    from agentos_core.settings import ModelSettings
    from agentos_eval.world.scoring.judging import model_judge

    given = {"cloud_url": url, "cloud_model": model, "cloud_timeout": 120}
    return model_judge(validate(ModelSettings, given, "--judge-url"), measuring.progress)
