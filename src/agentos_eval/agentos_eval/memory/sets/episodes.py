"""The shape that every public set is read into."""

from dataclasses import dataclass

from agentos_core.recall import Record


@dataclass(frozen=True)
class Question:
    """Without an `answer`, the right reply is to abstain. `evidence` has the ids of records."""

    text: str
    category: str
    answer: str = ""
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Episode:
    """What one memory is built from, and what it is then asked."""

    name: str
    records: tuple[Record, ...]
    questions: tuple[Question, ...]
