"""What a person sees in the terminal. Progress goes to stderr, and results to stdout."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from agentos_core.records import PICTURE
from agentos_core.task import Event, OnEvent, Result

_LABEL_WIDTH = 9
_OUTCOME_COLOURS = {
    "done": "green",
    "partial": "yellow",
    "question": "yellow",
    "cancelled": "yellow",
    "answer": "cyan",
}
_HEADINGS = {"answer": "answer", "ask": "question"}
# Without a terminal to redraw on, only one progress update in this many is printed.
_PROGRESS_THINNING = 20

progress = Console(stderr=True, soft_wrap=True)
output = Console(soft_wrap=True)


def line(label: str, text: str, colour: str = "cyan") -> Text:
    indented = text.replace("\n", "\n" + " " * _LABEL_WIDTH)
    return Text.assemble((f"{label:<{_LABEL_WIDTH - 1}} ", f"bold {colour}"), indented)


def note(label: str, text: str) -> None:
    progress.print(line(label, text))


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content), flush=True)


def print_table(title: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(*columns, title=title, title_justify="left", box=box.MARKDOWN)
    for row in rows:
        table.add_row(*map(Text, row))
    Console(width=max(output.width, 110)).print(table)


@contextmanager
def showing_events() -> Iterator[OnEvent]:
    updates = 0
    with (
        Live(Text(), console=progress, transient=True)
        if progress.is_terminal
        else nullcontext() as live
    ):

        def show(event: Event) -> None:
            nonlocal updates
            judged = event.phase in ("gate", "verify")
            text = f"{'ok  ' if event.ok else 'NO  '}{event.text}" if judged else event.text
            colour = "cyan" if event.ok else "red"
            updates = updates + 1 if event.phase == "progress" else 0
            if live:
                live.update(line("", text) if updates else Text())
            if not updates:
                progress.print(line(event.phase, text, colour))
            elif not live and updates % _PROGRESS_THINNING == 1:
                progress.print(line("", text))

        yield show


def label(result: Result) -> tuple[str, str, str]:
    """A heading, the message and a colour. To a person, an answer is no refusal."""
    heading = _HEADINGS.get(result.decision, result.outcome)
    return heading, result.message, _OUTCOME_COLOURS.get(heading, "red")


def show_result(
    result: Result, as_json: bool, film: Path | None = None, more: dict[str, Any] | None = None
) -> None:
    if as_json:
        print_json(result.as_json() | ({"video": str(film)} if film else {}) | (more or {}))
        return
    output.print(line(*label(result)))
    if result.timing.robot_s:
        timing = result.timing
        summary = f"decided in {timing.decide_s:.2f} s; {timing.robot_s:.0f} s of robot time"
        collisions = f"; {result.simulator.collisions} collisions" if result.simulator else ""
        output.print(line("", summary + collisions))
    if result.run_dir:
        output.print(line("picture", str(Path(result.run_dir) / PICTURE)))
    if result.handoff:
        output.print(line("handoff", result.handoff))
    if film:
        output.print(line("video", str(film)))
