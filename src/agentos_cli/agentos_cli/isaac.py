"""The commands on Isaac Sim."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from agentos_cli import measuring, options
from agentos_core.errors import InputError


def isaac(
    python: Annotated[
        Path, Argument(help="Isaac Sim's python.sh, or its venv's python.", show_default=False)
    ],
    isaac_domain: options.IsaacDomain = 59,
    window: Annotated[bool, Option("--window", help="Show the stage.")] = False,
) -> None:
    """Start your Isaac Sim 6.0 with AgentOS's script, on loopback in a ROS domain of its own."""
    from agentos_core.files import validate
    from agentos_core.settings import GateSettings
    from agentos_isaac.starting import start

    validate(GateSettings, {"gate": "isaac", "isaac_domain": isaac_domain}, "options")
    python = python.expanduser().absolute()
    if not python.is_file() or not os.access(python, os.X_OK):
        raise InputError(f"{python}: not a program; give Isaac Sim's python.sh")
    start(python, isaac_domain, window=window)


def bench_backend(
    context: Context,
    gate: options.Gate = "mujoco",
    isaac_domain: options.IsaacDomain = 59,
    isaac_deadline: options.IsaacDeadline = 300,
    seed: options.Seed = 0,
    quick: measuring.Quick = False,
    as_json: options.Json = False,
) -> None:
    """The contract that a back end of the gate must keep. Exits 0 if it does, and 4 if not."""
    from agentos_core.settings import GateSettings
    from agentos_eval.backends.bench import bench_backend

    chosen = options.validated(GateSettings, context)
    found = bench_backend(chosen, seed=seed, quick=quick, progress=measuring.progress)
    facts = {"benchmark": "backend", "gate": chosen.gate, "seed": seed}
    measuring.report(facts, found.metrics, as_json, found.tables)
    raise Exit(4 if found.metrics["broken"] else 0)
