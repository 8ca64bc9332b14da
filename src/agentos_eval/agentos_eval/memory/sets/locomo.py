"""LoCoMo: conversations between two people, over months."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from agentos_core.files import validate
from agentos_core.moments import normalised
from agentos_core.recall import Record
from agentos_eval.memory.sets.episodes import Episode, Question
from agentos_eval.memory.sets.published import Published, located, read_list

ADVERSARIAL = "adversarial"
# The numbers are those of the set's evaluation code. Its paper lists them in another order.
_CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop", 5: ADVERSARIAL}
_SESSION = re.compile(r"session_(\d+)")
# Some are written as "D8:6; D9:17", "D:11:26" or "D30:05".
_TURN_ID = re.compile(r"D:?(\d+):0*(\d+)")


class _Turn(Published):
    dia_id: str
    speaker: str
    text: str
    blip_caption: str = ""


class _Session(Published):
    date_time: Annotated[str, BeforeValidator(normalised)]
    turns: list[_Turn]


class _Question(Published):
    question: str
    category: Annotated[int, Field(ge=1, le=len(_CATEGORIES))]
    answer: str = ""
    evidence: list[str] = []

    @model_validator(mode="after")
    def _has_answer(self) -> "_Question":
        if not self.answer and _CATEGORIES[self.category] != ADVERSARIAL:
            raise ValueError("only an adversarial question may lack an answer")
        return self


class _Sample(Published):
    sample_id: str
    conversation: dict[str, Any]
    qa: list[_Question]


def read_locomo(path: Path) -> list[Episode]:
    """`path` is the JSON file, or a folder with locomo10.json."""
    if path.is_dir():
        path = located(path, "locomo10.json", "data/locomo10.json")
    episodes = []
    for sample in read_list(_Sample, path):
        records = tuple(_records(sample.conversation, f"{path}: {sample.sample_id}"))
        ids = {record.id for record in records}
        questions = tuple(_question(asked, ids) for asked in sample.qa)
        episodes.append(Episode(sample.sample_id, records, questions))
    return episodes


def _records(conversation: dict[str, Any], source: str) -> Iterator[Record]:
    numbers = {key: int(match[1]) for key in conversation if (match := _SESSION.fullmatch(key))}
    for key in sorted(numbers, key=numbers.__getitem__):
        parts = {"date_time": conversation.get(f"{key}_date_time"), "turns": conversation[key]}
        session = validate(_Session, parts, source, key)
        for turn in session.turns:
            said = {"text": turn.text, "speaker": turn.speaker, "caption": turn.blip_caption}
            when = {"time": session.date_time, "session": key}
            yield validate(Record, {"id": turn.dia_id, **said, **when}, source, turn.dia_id)


def _question(asked: _Question, ids: set[str]) -> Question:
    cited = (f"D{session}:{turn}" for session, turn in _TURN_ID.findall(" ".join(asked.evidence)))
    evidence = tuple(each for each in dict.fromkeys(cited) if each in ids)
    return Question(asked.question, _CATEGORIES[asked.category], asked.answer, evidence)
