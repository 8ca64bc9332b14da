"""What goes into the lifelong memory, and what comes out."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from agentos_core.errors import InputError
from agentos_core.files import AnyCase, Schema, read_json_lines, validate
from agentos_core.moments import normalised

MAX_RECORDS_BYTES = 250_000_000
MAX_TEXT_CHARS = 20_000
MAX_QUERY_CHARS = 2_000
MAX_DETECTIONS = 2_000
MAX_EVIDENCE = 1_000
THIS_RUN = "."
"""As the session of a record that is given to a robot: the session that it is in."""


def _storable(text: str) -> str:
    # SQLite's text functions stop at a NUL. Undecodable bytes in a command line are surrogates.
    return text.encode(errors="replace").decode().replace("\0", " ").strip()


Label = Annotated[str, Field(max_length=200), AfterValidator(_storable)]
Text = Annotated[str, Field(max_length=MAX_TEXT_CHARS), AfterValidator(_storable)]
Confidence = Annotated[float, Field(ge=0, le=1)]
RecordKind = Literal["", "dialogue", "observation", "image", "keyframe", "task", "experience"]


class _Entry(Schema):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Detection(_Entry):
    """A thing `at` a place or with a person, in a `state`, or `gone` from there.

    `room` is what lies around `at`, and `by` is who put it there or made it so.
    """

    name: Annotated[Label, Field(min_length=1)]
    kind: Annotated[Label, AnyCase] = ""
    at: Label = ""
    room: Label = ""
    state: Annotated[Label, AnyCase] = ""
    by: Label = ""
    gone: bool = False
    confidence: Confidence = 1.0


class Record(_Entry):
    """Something said, seen or done. Without a `time` it is taken to be from now."""

    id: Annotated[Label, Field(min_length=1)]
    text: Text = ""
    time: Annotated[str, BeforeValidator(normalised)] = ""
    session: Label = ""
    speaker: Label = ""
    place: Label = ""
    image: Annotated[str, Field(max_length=4096)] = ""
    caption: Text = ""
    video: Label = ""
    detections: Annotated[tuple[Detection, ...], Field(max_length=MAX_DETECTIONS)] = ()
    kind: Annotated[RecordKind, AnyCase] = ""
    confidence: Confidence = 1.0

    @model_validator(mode="after")
    def _has_content(self) -> "Record":
        if not self.id or not (self.text or self.caption or self.image or self.detections):
            raise ValueError("a record needs an id, and a text, caption, image or detections")
        return self


Records = Iterable[Record | Mapping[str, Any]]


def checked(records: Records) -> list[Record]:
    return [
        each if isinstance(each, Record) else validate(Record, each, f"record {number}")
        for number, each in enumerate(records, 1)
    ]


def read_records(path: Path) -> list[Record]:
    records = read_json_lines(Record, path, MAX_RECORDS_BYTES)
    seen: dict[tuple[str, str, str], Record] = {}
    for record in records:
        if seen.setdefault((record.id, record.session, record.time), record) != record:
            raise InputError(f"{path}: the id {record.id!r} is given to two different records")
    return records


class _Line(Schema):
    # Data sets carry labels beside it.
    model_config = ConfigDict(extra="ignore")

    text: str


class _Query(_Line):
    model_config = ConfigDict(str_strip_whitespace=True)

    text: Annotated[str, Field(min_length=1, max_length=MAX_QUERY_CHARS)]


def read_texts(path: Path) -> list[str]:
    return [line.text for line in read_json_lines(_Line, path)]


def read_queries(path: Path) -> list[str]:
    return [line.text for line in read_json_lines(_Query, path)]


def query_text(text: str, k: int) -> str:
    """The text as it is searched for. Raises InputError."""
    if not text.strip() or len(text) > MAX_QUERY_CHARS:
        raise InputError(f"query: empty, or past the limit of {MAX_QUERY_CHARS} characters")
    if not 1 <= k <= MAX_EVIDENCE:
        raise InputError(f"k: must be from 1 to {MAX_EVIDENCE}, not {k}")
    return _storable(text)


@dataclass(frozen=True)
class Counts:
    """Of the records given, some were `added` as evidence and the rest `merged` into older ones."""

    records: int = 0
    added: int = 0
    merged: int = 0
    facts: int = 0
    superseded: int = 0
    images: int = 0
    images_not_found: int = 0


@dataclass(frozen=True)
class Evidence:
    """`id` is the source record's, and `node` its number in the graph."""

    id: str
    text: str
    time: str
    kind: str
    speaker: str = ""
    place: str = ""
    session: str = ""
    caption: str = ""
    image: str = ""
    refers_to: str = ""
    """The days that its words such as "yesterday" mean."""
    source: str = ""
    confidence: float = 1.0
    score: float = 0.0
    node: int = 0


@dataclass(frozen=True)
class Score:
    """A part of a node's score. One that came along an edge has the `origin` of that edge."""

    node: int
    signal: str
    value: float
    origin: int = 0


@dataclass(frozen=True)
class TraceStage:
    name: str
    ms: float
    nodes: int
    note: str = ""
    scores: tuple[Score, ...] = ()


@dataclass(frozen=True)
class Recollection:
    """The evidence for a query, best first; for a question, also the answer that cites it."""

    evidence: tuple[Evidence, ...]
    trace: tuple[TraceStage, ...]
    status: Literal["", "answered", "conflict", "no_evidence"] = ""
    answer: str = ""
    value: str = ""
    """The gist of an answer that rests on a fact: a place, a person, a state or a time."""
    message: str = ""
    """Why there is no answer."""

    def as_json(self) -> dict[str, Any]:
        found = {
            "evidence": [vars(each) for each in self.evidence],
            "trace": [asdict(stage) for stage in self.trace],
        }
        said = {name: getattr(self, name) or None for name in ("answer", "value", "message")}
        return {**said, "status": self.status, **found} if self.status else found
