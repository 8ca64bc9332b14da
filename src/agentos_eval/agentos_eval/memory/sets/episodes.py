"""The shape that every public set is read into."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from agentos_core.recall import Record

FIRST_DAY = datetime(2024, 1, 1)
"""Made up, for the sets that have no dates."""


@dataclass(frozen=True)
class Question:
    """Without an `answer`, the right reply is to abstain. `evidence` has the ids of records."""

    text: str
    category: str
    answer: str = ""
    evidence: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    """If there are any, `answer` is one of them."""
    image: Path | None = None
    caption: str = ""
    time: datetime | None = None
    """Nothing later may be in the memory when it is asked."""


@dataclass(frozen=True)
class Footage:
    """A video, or a folder of its frames, from which `keyframes` records are to be written."""

    path: Path
    keyframes: int
    start: datetime = FIRST_DAY


@dataclass(frozen=True)
class Episode:
    """What one memory is built from, and what it is then asked."""

    name: str
    records: tuple[Record, ...]
    questions: tuple[Question, ...]
    footage: tuple[Footage, ...] = ()
    folder: Path | None = None
    """Where the images of the records lie."""
    part: str = ""
    """A part of the set that is also scored by itself."""
