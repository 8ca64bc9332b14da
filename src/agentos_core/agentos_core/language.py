"""What goes into the language front end, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from agentos_core.goal import Goal

MAX_SENTENCE_CHARS = 500

Decision = Literal["act", "ask", "refuse", "unsupported", "answer"]


@dataclass(frozen=True)
class Name:
    """A thing or a room that a sentence may mention."""

    name: str
    kind: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """`goal` is the best reading, if there is one. Only `act` may start a task."""

    decision: Decision
    goal: Goal | None
    message: str


class Language(Protocol):
    def understand(self, text: str, names: Sequence[Name], answers: Sequence[str] = ()) -> Reading:
        """Read a sentence. `answers` are the replies, in order, to the questions it raised."""
