"""Labelled sentences, split by a hash of their text into parts that never mix."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import ConfigDict

from agentos.sentences import Sentence
from agentos_core.files import Schema, read_json_lines
from agentos_core.goal import Goal, parse_goal
from agentos_core.language import Name, Situation
from agentos_core.paths import find_scene
from agentos_core.scene_file import load_scene
from agentos_planner.language import sketch

_Row = TypeVar("_Row")
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Labelled:
    text: str
    situation: Situation
    goal: Goal | None
    sound: bool = True
    """False where the public label does not match its sentence. Known for held-out rows only."""
    topic: str = ""


@dataclass(frozen=True)
class PublicData:
    alfred_train: list[Labelled]
    alfred_calibration: list[Labelled]
    """The adapter never sees these, so that the router can learn how often it is right."""
    huric_train: list[Labelled]
    held_out: dict[str, list[Labelled]]


class _Public(Sentence):
    goal: str = ""


class _Spoken(Schema):
    scene: str
    topic: str
    text: str
    goal: str = ""
    under_way: str = ""


class _Hazard(Schema):
    model_config = ConfigDict(extra="ignore")

    text: str
    hazard: bool


def public(folder: Path) -> PublicData:
    huric, alfred = _rows(folder / "huric.jsonl"), _rows(folder / "alfred-train.jsonl")
    return PublicData(
        [row for row in alfred if not _aside(sketch.prompt(row.text), 3)],
        [row for row in alfred if _aside(sketch.prompt(row.text), 3)],
        [row for row in huric if not _aside(row.text, 3)],
        {
            "alfred_dev": _rows(folder / "alfred-dev.jsonl"),
            "huric": [row for row in huric if _aside(row.text, 3)],
        },
    )


def speech(*, held_out: bool) -> list[Labelled]:
    """Model-written free speech about the demo scenes: half for the router, half to measure."""
    rows = read_json_lines(_Spoken, _HERE / "speech.jsonl")
    scenes = {name: load_scene(find_scene(name)).situation for name in {row.scene for row in rows}}
    return [
        Labelled(row.text, scenes[row.scene], _goal(row.goal), topic=row.topic)
        for row in rows
        if _aside(row.text, 2) == held_out
    ]


def errands(*, held_out: bool) -> list[Labelled]:
    """Model-written searches, reports and conditions. The router gets 2 in 7, in turn."""
    venues = yaml.safe_load((_HERE / "venues.yaml").read_text(encoding="utf-8"))
    names = {
        venue: [Name(name, kind) for kind, listed in kinds.items() for name in listed.split()]
        for venue, kinds in venues.items()
    }
    return [
        Labelled(
            row.text,
            Situation(names[row.scene], under_way=_goal(row.under_way)),
            _goal(row.goal),
            topic=row.topic,
        )
        for number, row in enumerate(read_json_lines(_Spoken, _HERE / "errands.jsonl"))
        if (number % 7 not in (2, 5)) == held_out
    ]


def held_out_hazards(folder: Path) -> list[tuple[str, bool]]:
    rows = read_json_lines(_Hazard, folder / "hazards.jsonl")
    return [(row.text, row.hazard) for row in rows if _aside(row.text, 3)]


def some(rows: Sequence[_Row], count: int, chance: random.Random) -> list[_Row]:
    return chance.sample(rows, min(count, len(rows)))


def _aside(text: str, one_in: int) -> bool:
    return zlib.crc32(text.encode()) % one_in == 0


def _goal(spelling: str) -> Goal | None:
    return parse_goal(spelling) if spelling else None


def _rows(file: Path) -> list[Labelled]:
    unsound = set((_HERE / "unsound.txt").read_text(encoding="utf-8").splitlines())
    rows = []
    for row in read_json_lines(_Public, file):
        checksum = zlib.crc32(f"{row.text}\n{row.goal}".encode())
        rows.append(
            Labelled(row.text, row.situation, _goal(row.goal), f"{checksum:08x}" not in unsound)
        )
    return rows
