"""The parts that assets are made of. None has room for code, a pattern or a sentence."""

import re
import unicodedata
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from agentos_core.files import AnyCase, Schema

Layer = Literal["writing", "evidence", "frames", "time", "entity", "answer", "skill", "name"]
"""The part of the agent that an asset changes, and that a failure is traced to."""

MOST_WORDS = 4
_WORDS = re.compile(rf"[^\W_]+(?:[ '-][^\W_]+){{0,{MOST_WORDS - 1}}}")


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    words = " ".join(text.replace("_", " ").replace("\u2019", "'").casefold().split())
    if words and not _WORDS.fullmatch(words):
        raise ValueError(f"give at most {MOST_WORDS} plain words; code and sentences are refused")
    return words


Phrase = Annotated[str, Field(max_length=60), AfterValidator(_plain)]
Identifier = Annotated[str, AnyCase, Field(pattern=r"^[\w-]{0,64}$")]


class Trigger(Schema):
    """When an asset applies. An empty one always does."""

    words: Phrase = ""
    """A question, a record or an instruction has these."""
    tool: Identifier = ""
    target: Identifier = ""


class Action(Schema):
    layer: ClassVar[Layer]
    triggers: ClassVar[tuple[str, ...]] = ()
    """The fields of a trigger that it needs. It may have no others."""

    def in_words(self, trigger: Trigger) -> str:
        raise NotImplementedError
