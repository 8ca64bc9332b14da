"""The command that serves the robot to a browser."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Context, Option, Typer

import agentos
from agentos_cli import options
from agentos_core.errors import InputError

commands = Typer(rich_markup_mode=None)


@commands.command()
def console(
    context: Context,
    scene: options.OwnScene = "",
    nav2_map: Annotated[
        str, Option("--map", help="Start in the editor, with this Nav2 map.", show_default=False)
    ] = "",
    robot: options.Robot = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8471,
    lan: Annotated[
        str, Option(help="Serve a phone over TLS, at this local address.", show_default=False)
    ] = "",
    cert: Annotated[str, Option(help="Your own TLS certificate.", show_default=False)] = "",
    key: Annotated[str, Option(help="The key of that certificate.", show_default=False)] = "",
    approval: Annotated[
        Literal["manual", "auto"],
        Option(help="With 'auto', no simulated plan waits.", case_sensitive=False),
    ] = "manual",
    speed: options.Speed = 4,
    seed: options.Seed = 0,
    profile: options.Profile = "",
    remember: options.Remember = False,
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 10,
    cloud_plans: options.CloudPlans = "needed",
) -> None:
    """Watch, instruct and stop a robot in a browser, and edit its scene. Ctrl-C leaves."""
    from agentos_cli.console import tls
    from agentos_cli.console.station import Station
    from agentos_core.occupancy import read_occupancy
    from agentos_core.paths import SHARE, find_scene
    from agentos_core.web import check_pair

    if scene and nav2_map:
        raise InputError("give --scene or --map; not both")
    settings = options.own_settings(context, scene or nav2_map, robot, "console")
    check_pair(cert, key)
    if lan:
        tls.check_local(lan)
        cert = cert or str(tls.own_certificate(lan))

    def simulate(file: Path) -> "agentos.Agent":
        return agentos.simulate(file, **settings)

    if nav2_map:
        opened = Path(nav2_map).expanduser()
        read_occupancy(opened)
        station = Station(None, simulate)
    elif scene:
        opened = find_scene(scene)
        station = Station(simulate(opened), simulate)
    else:
        from agentos_core.registry import find

        opened = Path(find(robot).scene)
        station = Station(agentos.connect(robot), None)
    opened = opened.absolute()
    folder = Path.cwd() if opened.is_relative_to(SHARE) else opened.parent
    # The station closes first: the robot must not walk on while slow requests are answered.
    with suppress(KeyboardInterrupt), ThreadPoolExecutor(1) as serving, closing(station):
        from agentos_cli.console.app import Console  # Slow to import; bad input is told before.

        server = Console(station, folder, opened, lan or "127.0.0.1", port, cert, key)
        try:
            served = serving.submit(server.run)
            print(server.address, flush=True)
            _guide(server.address, tls.fingerprint(Path(cert)) if lan else "")
            served.result()
        finally:
            server.stop()


def _guide(address: str, fingerprint: str) -> None:
    import sys

    from agentos_cli.display import note

    note("console", "Open that address. Whoever has it can command the robot. Ctrl-C leaves.")
    if fingerprint:
        import segno

        segno.make(address).terminal(sys.stderr, compact=True)
        note("console", f"If the phone warns, check the certificate's SHA-256: {fingerprint}")
