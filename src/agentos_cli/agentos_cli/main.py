"""The agentos command. Each command imports what it needs when it runs, so that help is instant."""

import io
import os
import signal
import sys

import typer

from agentos_cli import (
    assistants,
    bags,
    camera,
    checkup,
    evolving,
    hub,
    isaac,
    measuring,
    nodes,
    remembering,
    rewarding,
    scenes,
    serving,
    sharing,
    solving,
    student,
    talking,
    tasks,
    voice,
)
from agentos_core.errors import AgentOSError, InputError
from agentos_core.nodes import ENVIRONMENT

app = typer.Typer(
    help="Tell a robot what you want. It plans, proves the plan in physics, and checks its work.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    tasks.run,
    tasks.check,
    tasks.tools,
    talking.understand,
    talking.chat,
    solving.solve,
    nodes.up,
    nodes.send,
    nodes.reply,
    nodes.status,
    nodes.approve,
    nodes.stop,
    nodes.resume,
    nodes.stand,
    nodes.env,
    checkup.doctor,
    isaac.isaac,
    bags.replay,
    bags.reindex,
):
    app.command()(command)
app.command("eval")(bags.evaluate)
measuring.train.command("policy")(student.train_policy)
measuring.bench.command("policy")(student.bench_policy)
measuring.bench.command("backend")(isaac.bench_backend)
measuring.train.command("rewards")(rewarding.train_rewards)
for module in (serving, voice, camera, assistants):
    app.add_typer(module.commands)
app.add_typer(scenes.scene, name="scene")
app.add_typer(remembering.memory, name="memory")
app.add_typer(evolving.evolve, name="evolve")
app.add_typer(sharing.privacy, name="privacy")
app.add_typer(sharing.sync, name="sync")
app.add_typer(hub.hub, name="hub")
app.add_typer(tasks.audit, name="audit")
app.add_typer(measuring.bench, name="bench")
app.add_typer(measuring.train, name="train")


def main() -> None:
    # Each of these ends a task as Ctrl-C does: the robot halts and the nodes are shut down.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    # So does a closed terminal or a lost SSH link, except under nohup.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    os.environ.update(ENVIRONMENT)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except AgentOSError as error:
        print(f"agentos: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
