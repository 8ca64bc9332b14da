"""The commands on what a robot learns from use."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from agentos_cli import options
from agentos_cli.choosing import File, Real, Robot, Scene, chosen_memory
from agentos_core.errors import InputError

evolve = Typer()


@evolve.callback(invoke_without_command=True)
def run_round(
    context: Context,
    propose: Annotated[
        Path | None, Option(help="A JSON file of your own assets, to gate.", show_default=False)
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would be promoted.")] = False,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 10,
    as_json: options.Json = False,
) -> None:
    """Learn from corrections and finished tasks, and keep what passes the gate."""
    if command := context.invoked_subcommand:
        if any((propose, dry_run, scene, robot, real, file, as_json)):
            raise InputError(f"write the options after the command: agentos evolve {command} ...")
        return
    from agentos_cli.assets import show_report
    from agentos_learning.evolution import evolve
    from agentos_learning.evolution.compiler import read_proposals

    proposals = read_proposals(propose) if propose else []
    with chosen_memory(context) as memory:
        report = evolve(memory, proposals, dry_run=dry_run, **options.settings(context))
    show_report(report, as_json, dry_run=dry_run)


@evolve.command("list")
def list_assets(
    context: Context,
    every: Annotated[
        bool, Option("--all", help="Also those retired, and those last refused.")
    ] = False,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """List the assets in use, and the versions."""
    from agentos_cli.assets import show_list

    with chosen_memory(context) as memory, memory.learning.reading() as ledger:
        show_list(ledger.assets() if every else ledger.in_use(), ledger.versions(), as_json)


@evolve.command()
def show(
    context: Context,
    id: Annotated[int, Argument(help="As `evolve list` gives it.", show_default=False)],
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Show an asset: what it does, where it came from, and what the gate found."""
    from agentos_cli.assets import show_asset

    with chosen_memory(context) as memory, memory.learning.reading() as ledger:
        show_asset(ledger.asset(id), ledger.versions()[-1], as_json)


@evolve.command()
def diff(
    context: Context,
    old: Annotated[int | None, Argument(help="By default the version before the new.")] = None,
    new: Annotated[int | None, Argument(help="By default the one in use.")] = None,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Compare two versions. Version 0 is the shipped behaviour."""
    from agentos_cli.assets import show_difference

    with chosen_memory(context) as memory, memory.learning.reading() as ledger:
        show_difference(ledger.difference(old, new), as_json)


@evolve.command()
def rollback(
    context: Context,
    version: Annotated[int | None, Argument(help="By default one step back.")] = None,
    asset: Annotated[
        int | None, Option(help="Take only this asset out of use.", show_default=False)
    ] = None,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Go back to the assets of an earlier version. A running robot follows at once."""
    from agentos_cli.assets import show_difference

    if version is not None and asset is not None:
        raise InputError("give a version or --asset; not both")
    with chosen_memory(context, stored=True) as memory, memory.learning.changing() as ledger:
        if asset is None:
            ledger.roll_back(version)
        else:
            ledger.withdraw(asset)
        difference = ledger.difference()
    show_difference(difference, as_json)
