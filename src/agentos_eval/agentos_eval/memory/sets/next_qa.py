"""NExT-QA's validation split: short videos, with five choices a question."""

import csv
from collections import defaultdict
from io import StringIO
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from agentos_core.errors import InputError
from agentos_core.files import validate
from agentos_eval.memory.sets.episodes import Episode, Footage, Question
from agentos_eval.memory.sets.published import OwnPath, Published, located, read_text

_KEYFRAMES = 24
_CATEGORIES = {"C": "causal", "T": "temporal", "D": "descriptive"}


class _Row(Published):
    video: OwnPath
    question: str
    answer: Annotated[int, Field(ge=0, le=4)]
    type: Literal["CW", "CH", "TN", "TP", "TC", "DC", "DL", "DO"]
    a0: str
    a1: str
    a2: str
    a3: str
    a4: str


def read_next_qa(folder: Path) -> list[Episode]:
    """The videos may lie anywhere in the folder, since copies of the set differ in that."""
    asked = defaultdict(list)
    for row in _rows(located(folder, "val.csv", "dataset/nextqa/val.csv")):
        choices = (row.a0, row.a1, row.a2, row.a3, row.a4)
        category = _CATEGORIES[row.type[0]]
        asked[row.video].append(
            Question(row.question, category, choices[row.answer], choices=choices)
        )
    # The first level is listed apart, as rglob does not follow a link to a folder.
    places = (folder, *filter(Path.is_symlink, folder.iterdir()))
    found = {video.stem: video for place in places for video in place.rglob("*.mp4")}
    episodes = []
    for name, questions in asked.items():
        footage = Footage(found.get(name, folder / f"{name}.mp4"), _KEYFRAMES)
        episodes.append(Episode(name, (), tuple(questions), (footage,)))
    return episodes


def _rows(file: Path) -> list[_Row]:
    table = csv.DictReader(StringIO(read_text(file), newline=""))
    try:
        return [validate(_Row, row, f"{file}: line {table.line_num}") for row in table]
    except csv.Error as error:
        raise InputError(f"{file}: not valid CSV: {error}") from None
