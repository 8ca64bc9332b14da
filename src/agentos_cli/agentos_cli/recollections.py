"""Evidence and answers in the terminal."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from agentos_cli.display import line, output, print_json
from agentos_core.errors import InputError
from agentos_core.recall import Evidence, Recollection

if TYPE_CHECKING:
    from PIL.Image import Image

    from agentos_memory.learned.feedback import Feedback

_LONGEST = 300
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_HEADINGS = {"answered": ("answer", "green"), "conflict": ("conflict", "yellow")}


def show_recollection(found: Recollection) -> None:
    if found.status:
        heading, colour = _HEADINGS.get(found.status, ("unknown", "yellow"))
        output.print(line(heading, printable(found.answer or found.message), colour))
    elif not found.evidence:
        output.print(line("unknown", "Nothing was found.", "yellow"))
    for number, evidence in enumerate(found.evidence, 1):
        output.print(line(f"[{number}]", printable(_described(evidence))))


def show_feedback(feedback: "Feedback", as_json: bool) -> None:
    if as_json:
        print_json(feedback.model_dump(exclude_defaults=True))
        return
    right = feedback.answer or feedback.confirmed or "there is no answer"
    output.print(line("noted", printable(f"{feedback.text} {right}"), "green"))


def show_counts(counts: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print_json(dict(counts))
        return
    for name, value in counts.items():
        shown = ", ".join(value) if isinstance(value, tuple) else value
        print(printable(f"{name.replace('_', ' '):<17}{shown}"))


def save_picture(picture: "Image", out: Path) -> None:
    try:
        picture.save(out)
    except (OSError, ValueError) as error:
        raise InputError(f"--out: cannot write {out}: {error}") from None


def printable(text: str) -> str:
    """Without the characters that would command a terminal."""
    return _CONTROL.sub(" ", text)


def _described(evidence: Evidence) -> str:
    about = (evidence.id, evidence.time[:16].replace("T", " "), evidence.speaker, evidence.place)
    said = " ".join(f"{evidence.text} {evidence.caption and f'[{evidence.caption}]'}".split())
    return f"{', '.join(filter(None, about))}\n{said[:_LONGEST]}{'...' * (len(said) > _LONGEST)}"
