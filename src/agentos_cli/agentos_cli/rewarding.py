"""The command on the reward engine."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from agentos_cli import measuring, options
from agentos_core.paths import home


def train_rewards(
    context: Context,
    rubrics: Annotated[Path | None, Option(help="Your own; by default the shipped ones.")] = None,
    out: Annotated[
        Path | None, Option(help="The file to write; by default under AGENTOS_HOME.")
    ] = None,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 120,
    seed: options.Seed = 0,
    quick: measuring.Quick = False,
    as_json: options.Json = False,
) -> None:
    """Repair the judge's rubrics on planted faults. With an endpoint, a model is the judge."""
    from agentos_learning.rewards import load_rubrics
    from agentos_learning.rewards.training import train_rewards

    file = out or home() / "training" / "rubrics.yaml"
    found = train_rewards(
        load_rubrics(rubrics),
        file,
        options.endpoint(context),
        seed=seed,
        quick=quick,
        progress=measuring.training_progress,
    )
    measuring.report({"out": str(file), "seed": seed}, found.metrics, as_json, found.tables)
