"""The command that serves the robot to an MCP client."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Annotated

from typer import Context, Option, Typer

from agentos_cli import options

commands = Typer(rich_markup_mode=None)
_STDOUT, _STDERR = 1, 2


@commands.command()
def mcp(
    context: Context,
    scene: options.OwnScene = "",
    robot: options.Robot = None,
    share_private: Annotated[
        bool, Option("--share-private", help="Show the client everything, private memories too.")
    ] = False,
    speed: options.Speed = 10,
    seed: options.Seed = 0,
    profile: options.Profile = "",
    remember: options.Remember = False,
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
) -> None:
    """Serve a robot to an MCP client, on stdin and stdout. The client cannot approve a plan."""
    from agentos_cli.desk import Desk, open_agent
    from agentos_cli.mcp_server.server import mcp_server

    # A client waits only so long for the first reply, and a goal needs no language model.
    settings = options.own_settings(context, scene, robot, "mcp") | {"preload": False}
    with ExitStack() as resources, suppress(KeyboardInterrupt):
        with _stdout_on_stderr():
            agent = resources.enter_context(open_agent(scene, robot, **settings))
            desk = resources.enter_context(closing(Desk(agent)))
            server = mcp_server(desk, share_private=share_private)
        # Its read of stdin cannot be interrupted, and a signal must still halt the robot.
        serving = threading.Thread(target=server.run, daemon=True)
        serving.start()
        serving.join()


@contextmanager
def _stdout_on_stderr() -> Iterator[None]:
    """For what is loaded and started before the transport takes stdout for itself."""
    wire = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        yield
    finally:
        os.dup2(wire, _STDOUT)
        os.close(wire)
