"""A file of sentences to understand, each with the names that it may mention."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from agentos_core.files import AnyCase, Schema, read_json_lines
from agentos_core.language import MAX_SENTENCE_CHARS, Name
from agentos_core.scene_schema import MAX_ROOMS, MAX_THINGS, Identifier, Texts
from agentos_core.thing import Kind


class _Named(Schema):
    model_config = ConfigDict(extra="ignore")

    kind: Annotated[Literal[Kind, "room"], AnyCase]
    aliases: Texts = ()


class _Sentence(Schema):
    # Data sets carry labels beside these.
    model_config = ConfigDict(extra="ignore", str_strip_whitespace=True)

    text: Annotated[str, Field(min_length=1, max_length=MAX_SENTENCE_CHARS)]
    things: Annotated[dict[Identifier, _Named], Field(max_length=MAX_THINGS + MAX_ROOMS)] = {}


def read_sentences(path: Path, default: Sequence[Name]) -> list[tuple[str, Sequence[Name]]]:
    """`default` serves the lines that have no `things`."""
    return [
        (line.text, [Name(name, t.kind, t.aliases) for name, t in line.things.items()] or default)
        for line in read_json_lines(_Sentence, path)
    ]
