"""The commands on what may leave the robot, and on what has."""

import json
from contextlib import closing
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from agentos_cli import options
from agentos_cli.choosing import Real, Robot, Scene
from agentos_cli.remembering import Batch
from agentos_core.errors import InputError

if TYPE_CHECKING:
    from agentos_cloud_sync.sync import Sync
    from agentos_core.settings import Settings

privacy = Typer(help="Ask the privacy gate.", no_args_is_help=True)
sync = Typer(help="See and steer what a robot shares with its fleet hub.", no_args_is_help=True)

_MOST_KEPT_SHOWN = 20


@privacy.command()
def check(
    text: Annotated[str, Argument(help="The text of a memory.", show_default=False)] = "",
    batch: Batch = None,
    as_json: options.Json = False,
) -> None:
    """May a memory with this text leave the robot? Exits 0 either way."""
    from agentos_cli.display import line, output, print_json
    from agentos_core.recall import read_texts
    from agentos_models.privacy import shared_gate

    if bool(text) == bool(batch):
        raise InputError("give a text, or --batch FILE")
    for each in read_texts(batch) if batch else [text]:
        judged = shared_gate().judge(each)
        if as_json or batch:
            print_json(vars(judged))
        else:
            heading, colour = ("public", "green") if judged.share else ("private", "yellow")
            output.print(line(heading, judged.reason, colour))


@sync.command()
def preview(
    context: Context,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    as_json: options.Json = False,
) -> None:
    """Show exactly what the next sync would send, what stays private, and why. Nothing is sent."""
    from agentos_cli.display import line, output, print_json
    from agentos_cli.recollections import printable
    from agentos_cloud_sync.sync import wanted

    with closing(_opened(context, look_only=True)) as opened:
        decisions, by_kind = opened.review()
        planned = opened.ledger.planned(wanted(decisions))
    by_key, sent = {each.key: each for each in decisions}, {key for key, _ in planned}
    gone = "It is no longer shared: it turned private, changed, expired or was forgotten."
    send = [
        {
            "about": by_key[key].about if key else None,
            "reason": by_key[key].reason if key else gone,
            "item": item.model_dump(mode="json", exclude_none=True),
        }
        for key, item in planned
    ]
    rest = [
        (d.knowledge, {"about": d.about, "reason": d.reason})
        for d in decisions
        if d.key not in sent
    ]
    shared = [entry for knowledge, entry in rest if knowledge]
    private = [entry for knowledge, entry in rest if not knowledge]
    private += [{"about": f"{n} records", "reason": reason} for reason, n in by_kind.items()]
    if as_json:
        print_json({"send": send, "shared": shared, "private": private})
        return
    for each, (_, item) in zip(send, planned, strict=True):
        told = f"{each['about'] or item.id}: {each['reason']}\n{json.dumps(each['item'])}"
        output.print(line("send" if item.knowledge else "withdraw", printable(told), "green"))
    for heading, entries in (("shared", shared), ("private", private)):
        for entry in entries[-_MOST_KEPT_SHOWN:]:
            output.print(line(heading, printable(f"{entry['about']}: {entry['reason']}"), "yellow"))
        if more := len(entries[:-_MOST_KEPT_SHOWN]):
            output.print(line(heading, f"and {more} more, which --json lists", "yellow"))
    if not send:
        output.print(line("send", "nothing", "green"))


@sync.command()
def log(
    context: Context,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    limit: Annotated[int, Option(min=1, help="How many of the latest events.")] = 50,
    as_json: options.Json = False,
) -> None:
    """Show what was uploaded, withdrawn and downloaded, and what failed."""
    from agentos_cli.display import print_json
    from agentos_cli.recollections import printable, show_counts

    with closing(_opened(context, look_only=True)) as opened:
        events, state = opened.ledger.log(limit), opened.ledger.state()
    if as_json:
        print_json({**state, "events": events})
        return
    for event in events:
        facts = (event.get(name) for name in ("count", "topic", "text", "cause"))
        said = "  ".join(str(fact) for fact in facts if fact)
        print(printable(f"{_when(event['time'])}  {event['event']:<10}  {said}"))
    state["last_success"] = state["last_success"] and _when(state["last_success"])
    show_counts({name: value for name, value in state.items() if value is not None}, as_json)


@sync.command("now")
def sync_now(
    context: Context,
    hub: options.Hub,
    hub_token: options.HubToken = "",
    hub_ca: options.HubCa = "",
    withdraw_all: Annotated[
        bool, Option("--withdraw-all", help="Take back all that this robot has shared.")
    ] = False,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    as_json: options.Json = False,
) -> None:
    """Sync once, for a robot that is not running."""
    from agentos_cli.recollections import show_counts
    from agentos_cloud_sync.sync import hub_client

    with closing(hub_client(_settings(context)[0])) as client, closing(_opened(context)) as opened:
        show_counts(opened.now(client, withdraw_all=withdraw_all)._asdict(), as_json)


def _settings(context: Context) -> "tuple[Settings, bool]":
    """Also whether the robot is simulated."""
    from agentos_core.files import validate
    from agentos_core.registry import find
    from agentos_core.settings import DEFAULT_NAME, Settings

    given = context.params
    scene, name, simulated = given["scene"], given["robot"] or DEFAULT_NAME, not given["real"]
    if not scene:
        entry = find(given["robot"] or None)
        scene, name, simulated = entry.scene, entry.name, entry.mode == "SIM"
    return validate(
        Settings, options.settings(context, scene=scene, name=name), "options"
    ), simulated


def _opened(context: Context, *, look_only: bool = False) -> "Sync":
    from agentos_cloud_sync.sync import Sync

    settings, simulated = _settings(context)
    return Sync(settings, simulated=simulated, look_only=look_only)


def _when(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M:%S}"
