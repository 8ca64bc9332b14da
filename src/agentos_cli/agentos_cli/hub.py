"""The commands that run a fleet hub and manage its tokens."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Argument, Context, Option, Typer

from agentos_cli import options
from agentos_core.errors import InputError

if TYPE_CHECKING:
    from agentos_cloud_sync.hub.database import Database

hub = Typer()

Db = Annotated[
    str,
    Option(
        help="An SQLite file or a PostgreSQL URL; by default a file under AGENTOS_HOME.",
        envvar="AGENTOS_HUB_DB",
        show_default=False,
    ),
]
Robot = Annotated[str, Argument(help="The robot's name at the hub.", show_default=False)]
Site = Annotated[str, Option(help="Robots share only within a site.", show_default=False)]


@hub.callback(invoke_without_command=True)
def serve(
    context: Context,
    db: Db = "",
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8470,
    cert: Annotated[str, Option(help="A TLS certificate, in PEM.", show_default=False)] = "",
    key: Annotated[str, Option(help="Its private key.", show_default=False)] = "",
    behind_proxy: Annotated[
        bool, Option("--behind-proxy", help="Allow plain HTTP on any host: a proxy does TLS.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Run the hub through which a fleet shares what is public, or manage its tokens."""
    if context.invoked_subcommand:
        return
    from agentos_cli.display import note, print_json
    from agentos_cloud_sync.hub.server import Server

    server = Server(db, host, port, cert=cert, key=key, behind_proxy=behind_proxy)
    with suppress(KeyboardInterrupt):
        if as_json:
            print_json({"url": server.url, "db": server.service.database.name})
        else:
            print(server.url, flush=True)
            note("hub", f"serving {server.service.database.name}; Ctrl-C stops it")
        server.run()


@hub.command()
def add(
    context: Context,
    robot: Robot,
    site: Site,
    out: Annotated[
        Path | None, Option(help="A new file for the token, in place of printing it.")
    ] = None,
    db: Db = "",
    as_json: options.Json = False,
) -> None:
    """Make a robot's token. It is shown once; the hub keeps only its hash."""
    from agentos_cli.display import print_json
    from agentos_cloud_sync.hub.tokens import add_robot

    with _opened(context) as database, _new_file(out) if out else nullcontext() as file:
        token = add_robot(database, robot, site)
        if file:
            print(token, file=file)
    if as_json:
        where = {"file": str(out)} if out else {"token": token}
        print_json({"robot": robot, "site": site, **where})
    else:
        print(f"the token of {robot} at {site} is in {out}" if out else token)


@hub.command()
def revoke(
    context: Context,
    robot: Robot,
    site: Site,
    withdraw: Annotated[
        bool, Option("--withdraw", help="Also take back all that it has shared.")
    ] = False,
    db: Db = "",
    as_json: options.Json = False,
) -> None:
    """End a robot's token at once."""
    from agentos_cli.display import print_json
    from agentos_cloud_sync.hub.tokens import revoke_robot

    with _opened(context) as database:
        withdrawn = revoke_robot(database, robot, site, withdraw=withdraw)
    if as_json:
        print_json({"robot": robot, "site": site, "withdrawn": withdrawn})
    else:
        print(f"revoked {robot} at {site}; {withdrawn} items withdrawn")


@hub.command("list")
def list_tokens(context: Context, db: Db = "", as_json: options.Json = False) -> None:
    """List the robots, with how much each shares."""
    from agentos_cli.display import print_json, print_table
    from agentos_cloud_sync.hub.tokens import list_robots

    with _opened(context) as database:
        robots = list_robots(database)
    if as_json:
        print_json({"robots": robots})
        return
    rows = [
        (each["site"], each["robot"], "revoked" if each["revoked"] else "valid", str(each["items"]))
        for each in robots
    ]
    print_table("Robots", ("site", "robot", "token", "items"), rows)


def _opened(context: Context) -> "Database":
    """--db may come before the command or after it; either outranks the variable."""
    from agentos_cloud_sync.hub.database import Database

    source = context.get_parameter_source("db")
    given = context if source and source.name == "COMMANDLINE" else context.parent or context
    return Database(given.params["db"])


@contextmanager
def _new_file(path: Path) -> Iterator[TextIO]:
    """Made before the token, which would be lost if it could not be; removed if that fails."""
    try:
        path.touch(0o600, exist_ok=False)
        try:
            with path.open("w") as file:
                yield file
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise InputError(f"--out: cannot write {path}: {error.strerror}") from None
