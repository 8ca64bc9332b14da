"""The commands on the lifelong memory."""

import json
import sys
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from agentos_cli import options
from agentos_cli.choosing import File, Real, Robot, Scene, chosen_file, chosen_memory
from agentos_core.errors import AgentOSError, InputError

if TYPE_CHECKING:
    from agentos_core.recall import Recollection
    from agentos_memory.lifelong import LifelongMemory

memory = Typer(help="Work with a lifelong memory.", no_args_is_help=True)

Text = Annotated[str, Argument(help='Such as "where is the mug?".', show_default=False)]
Batch = Annotated[Path | None, Option(help='JSON Lines of {"text"}.', show_default=False)]
Most = Annotated[int, Option("-k", help="The most pieces of evidence.")]
Now = Annotated[str, Option(help='The time that "yesterday" counts from.', show_default=False)]


@memory.command()
def add(
    context: Context,
    paths: Annotated[
        list[Path],
        Argument(help='JSON Lines of {"id", "text"}; photos, videos, folders.', metavar="FILE..."),
    ],
    place: Annotated[
        str, Option(help="Where the photos and videos were taken.", show_default=False)
    ] = "",
    look: Annotated[
        bool, Option("--look", help="Describe a record's picture though it has a text.")
    ] = False,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    enrich: Annotated[
        bool, Option("--enrich", help="Have the cloud model read the public texts too.")
    ] = False,
    cloud_captions: Annotated[
        bool, Option("--cloud-captions", help="Send pictures without people to it, for captions.")
    ] = False,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 10,
    as_json: options.Json = False,
) -> None:
    """Add what was said, seen or done. Adding the same again changes nothing."""
    from agentos_cli.adding import add_files
    from agentos_cli.recollections import show_counts

    show_counts(vars(add_files(context, paths, lambda: chosen_memory(context, make=True))), as_json)


@memory.command()
def search(
    context: Context,
    text: Text = "",
    k: Most = 10,
    batch: Batch = None,
    depth: Annotated[int, Option(help="How many edges to follow from a seed: 0 to 2.")] = 2,
    tokens: Annotated[int, Option(min=1, help="The budget for the evidence.")] = 8000,
    now: Now = "",
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Find the evidence for a text, best first."""
    at = _moment("--now", now)
    _each_query(context, lambda opened, query: opened.search(query, k, at, depth, tokens))


@memory.command()
def ask(
    context: Context,
    text: Text = "",
    k: Most = 10,
    batch: Batch = None,
    now: Now = "",
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Answer a question and cite the evidence, or say that there is none."""
    at = _moment("--now", now)
    _each_query(context, lambda opened, query: opened.ask(query, k, at))


@memory.command()
def correct(
    context: Context,
    said: Annotated[
        str, Argument(help='Such as "no, it was in the kitchen", or "yes".', show_default=False)
    ] = "",
    question: Annotated[str, Option(help="By default the latest.", show_default=False)] = "",
    batch: Annotated[
        Path | None,
        Option(help='JSON Lines of {"text"} with "answer" or "evidence".', show_default=False),
    ] = None,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Say what an answer should have been, for `agentos evolve` to learn from."""
    from agentos_cli.recollections import show_feedback
    from agentos_memory.learned.feedback import read_feedback

    if bool(said) == bool(batch) or (batch and question):
        raise InputError("give what you would say of the answer, or --batch FILE")
    given = read_feedback(batch) if batch else []
    with chosen_memory(context, stored=True) as opened:
        opened.learning.add(given)
        given = given if batch else [opened.correct(said, question)]
    for feedback in given:
        show_feedback(feedback, as_json or bool(batch))


@memory.command()
def show(
    context: Context,
    text: Annotated[str, Argument(help="A question or a name.", show_default=False)],
    out: Annotated[Path, Option(help="The picture to write.")] = Path("evidence.png"),
    k: Most = 5,
    now: Now = "",
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Draw the evidence for a text, with the facts, things and places that it is linked to."""
    from agentos_cli.recollections import save_picture, show_counts

    with chosen_memory(context) as opened:
        picture = opened.draw(text, k, _moment("--now", now))
    save_picture(picture, out)
    show_counts({"picture": str(out)}, as_json)


@memory.command()
def export(
    context: Context,
    out: Annotated[
        Path | None, Argument(help="A new file, with pictures beside it; by default stdout.")
    ] = None,
    graph: Annotated[
        bool, Option("--graph", help="Every node, edge and trace, in place of the records.")
    ] = False,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Write the records as JSON Lines that `add` reads."""
    from agentos_cli.recollections import show_counts

    pictures = out and out.parent / f"{out.stem}_pictures"
    with (
        chosen_memory(context) as opened,
        closing(opened.export(graph=graph, pictures=pictures)) as exported,
    ):
        lines = (f"{json.dumps(line)}\n" for line in exported)
        if not out:
            sys.stdout.writelines(lines)
            return
        try:
            out.touch(0o600, exist_ok=False)
            with out.open("w") as written:
                count = sum(bool(written.write(line)) for line in lines)
        except OSError as error:
            raise InputError(f"cannot write {error.filename or out}: {error.strerror}") from None
    show_counts({"file": str(out), "lines": count}, as_json)


@memory.command()
def forget(
    context: Context,
    person: Annotated[str, Option(help="Whom to forget.", show_default=False)] = "",
    period: Annotated[
        str, Option(help="Such as 'yesterday' or 'May 2026'.", show_default=False)
    ] = "",
    start: Annotated[str, Option("--from", help="Or its first moment.", show_default=False)] = "",
    end: Annotated[str, Option("--to", help="Its last moment or day.", show_default=False)] = "",
    everywhere: Annotated[bool, Option("--all", help="In every memory that is stored.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only list what would go.")] = False,
    scene: Scene = "",
    robot: Robot = "",
    real: Real = False,
    file: File = "",
    as_json: options.Json = False,
) -> None:
    """Remove a person or a period for good: from rows, indexes, traces and pictures."""
    from agentos_cli.display import note
    from agentos_cli.recollections import show_counts
    from agentos_core.sites import ledger_file, memory_files
    from agentos_memory.graph.forgetting import Forgotten
    from agentos_memory.lifelong import LifelongMemory

    if [bool(person), bool(period), bool(start or end)].count(True) != 1:
        raise InputError("give one of --person, --period, or --from and --to")
    if everywhere and (scene or robot or file):
        raise InputError("give --all or one memory; not both")
    span, paths = (
        _span(period, start, end),
        memory_files() if everywhere else [chosen_file(context)],
    )
    if (scene or robot or file) and not paths[0].exists():
        raise InputError(f"{paths[0]}: there is no such memory; `agentos memory list` shows them")
    total, failures = vars(Forgotten(0, 0, 0, 0, ())), []
    for path in filter(Path.exists, paths):
        try:
            with LifelongMemory(path) as opened:
                gone = opened.forget(person, *span, dry_run=dry_run)
            total = {name: total[name] + value for name, value in vars(gone).items()}
        except AgentOSError as error:
            failures.append(error)
    if others := set(memory_files()) - set(paths):
        note("memory", f"{len(others)} other memories were left as they are; --all covers them")
    if not dry_run and any(ledger_file(path).exists() for path in paths):
        note("memory", "what was shared of it is withdrawn at the next sync")
    if len(failures) < len(paths) or not paths:
        show_counts(total if dry_run else {n: v for n, v in total.items() if n != "ids"}, as_json)
    if failures:
        raise type(failures[0])("; ".join(dict.fromkeys(map(str, failures))))


@memory.command("list")
def list_memories(as_json: options.Json = False) -> None:
    """List the memories that are stored."""
    from agentos_cli.display import print_json
    from agentos_core.sites import memory_files

    sizes = {str(path): path.stat().st_size for path in memory_files()}
    if as_json:
        print_json({"memories": [{"file": file, "bytes": size} for file, size in sizes.items()]})
        return
    for file, size in sizes.items():
        print(f"{size / 1e6:8.1f} MB  {file}")


def _each_query(context: Context, run: "Callable[[LifelongMemory, str], Recollection]") -> None:
    from agentos_cli.display import print_json
    from agentos_cli.recollections import show_recollection
    from agentos_core.recall import read_queries

    text, batch = context.params["text"], context.params["batch"]
    if bool(text) == bool(batch):
        raise InputError("give a text, or --batch FILE")
    queries = read_queries(Path(batch)) if batch else [text]
    with chosen_memory(context) as opened:
        for found in (run(opened, query) for query in queries):
            if context.params["as_json"] or batch:
                print_json(found.as_json())
            else:
                show_recollection(found)


def _span(period: str, start: str, end: str) -> tuple[datetime | None, datetime | None]:
    """Nothing can be brought back, so a period must be read in full or not at all."""
    from agentos_core.moments import local
    from agentos_memory.english.periods import find_periods

    if period:
        found = find_periods(f"in {period}" if period.isalnum() else period, local(datetime.now()))
        if len(found) != 1 or period.strip() not in found[0].words:
            raise InputError(f"--period: cannot read {period!r} as one period; use --from and --to")
        return found[0].start, found[0].end
    last = _moment("--to", end)
    if last:
        whole_day = ":" not in end and last.time() == datetime.min.time()
        last += timedelta(days=1) if whole_day else timedelta(microseconds=1)
    return _moment("--from", start), last


def _moment(option: str, written: str) -> datetime | None:
    from agentos_core.moments import read_moment

    try:
        return read_moment(written) if written else None
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None
