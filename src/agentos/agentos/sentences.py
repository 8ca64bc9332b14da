"""A file of sentences to understand, each with the names that it may mention."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from agentos_core.files import AnyCase, Schema, read_json_lines
from agentos_core.language import MAX_SENTENCE_CHARS, Name, Situation
from agentos_core.scene_schema import MAX_ROOMS, MAX_THINGS, Identifier, Texts
from agentos_core.thing import Kind


class _Named(Schema):
    model_config = ConfigDict(extra="ignore")

    kind: Annotated[Literal[Kind, "room"], AnyCase]
    aliases: Texts = ()
    tags: Texts = ()


class Sentence(Schema):
    # Data sets carry labels beside these.
    model_config = ConfigDict(extra="ignore", str_strip_whitespace=True)

    text: Annotated[str, Field(min_length=1, max_length=MAX_SENTENCE_CHARS)]
    things: Annotated[dict[Identifier, _Named], Field(max_length=MAX_THINGS + MAX_ROOMS)] = {}

    @property
    def situation(self) -> Situation:
        return Situation([Name(name, t.kind, t.aliases, t.tags) for name, t in self.things.items()])


def read_sentences(path: Path, default: Situation) -> list[tuple[str, Situation]]:
    """`default` serves the lines that have no `things`."""
    lines = read_json_lines(Sentence, path)
    return [(line.text, line.situation if line.things else default) for line in lines]
