"""Mem-Gallery: a user's sessions with an assistant, in words and pictures."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from agentos_core.errors import InputError
from agentos_core.files import MAX_BATCH_BYTES, read_json, validate
from agentos_core.moments import normalised
from agentos_core.recall import Record
from agentos_eval.memory.sets.episodes import Episode, Question
from agentos_eval.memory.sets.published import OwnPath, Published, located

_Picture = Annotated[OwnPath, BeforeValidator(lambda path: str(path).removeprefix("../image/"))]


class _Profile(Published):
    name: str


class _Round(Published):
    round: str
    user: str
    assistant: str
    # These are lists, but no round has more than one picture.
    input_image: Annotated[list[_Picture], Field(max_length=1)] = []
    image_id: list[str] = []
    image_caption: list[str] = []


class _Session(Published):
    session_id: str
    date: Annotated[str, BeforeValidator(normalised)]
    dialogues: list[_Round]


class _Question(Published):
    question: str
    answer: str
    point: Literal["FR", "VS", "TTL", "TR", "VR", "MR", "KR", "CD", "AR"]
    clue: tuple[str, ...] = ()
    question_image: _Picture = ""
    image_caption: str = ""


class _Scenario(Published):
    character_profile: _Profile
    multi_session_dialogues: list[_Session]
    # Keys are read in lower case.
    questions: list[_Question] = Field(alias="human-annotated qas")


def read_mem_gallery(folder: Path) -> list[Episode]:
    """`folder` has dialog/ and image/, itself or under data/."""
    dialogues = located(folder, "dialog", "data/dialog")
    files = sorted(dialogues.glob("*.json"))
    if not files:
        raise InputError(f"{dialogues}: expected a JSON file for each scenario")
    return [_episode(file, dialogues.parent / "image") for file in files]


def _episode(file: Path, images: Path) -> Episode:
    scenario = read_json(_Scenario, file, MAX_BATCH_BYTES)
    questions = tuple(
        Question(
            asked.question,
            asked.point,
            asked.answer,
            asked.clue,
            image=images / asked.question_image if asked.question_image else None,
            caption=asked.image_caption,
        )
        for asked in scenario.questions
    )
    return Episode(file.stem, tuple(_records(scenario, file)), questions, folder=images)


def _records(scenario: _Scenario, file: Path) -> Iterator[Record]:
    for session in scenario.multi_session_dialogues:
        for said in session.dialogues:
            fields = {
                "id": said.round,
                "text": f"{said.user}\nAssistant: {said.assistant}",
                "speaker": scenario.character_profile.name,
                "session": session.session_id,
                "time": session.date,
                "image": "".join(said.input_image),
                # Some questions are answered with the id of a picture.
                "caption": ": ".join((*said.image_id, *said.image_caption)),
            }
            yield validate(Record, fields, file, said.round)
