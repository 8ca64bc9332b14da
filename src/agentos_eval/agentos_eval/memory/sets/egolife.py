"""EgoLifeQA: a week through one person's glasses, with four choices a question."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from agentos_core.errors import InputError
from agentos_core.files import validate
from agentos_core.recall import Record
from agentos_eval.memory.sets.episodes import FIRST_DAY, Episode, Footage, Question
from agentos_eval.memory.sets.published import Published, located, read_list, read_text

# The only wearer whose questions are published.
_WEARER = "A1_JAKE"
_KEYFRAMES_A_CLIP = 4
_FILE_NAME = re.compile(r".*DAY(\d)_(?:.*_)?(\d{8})")
_CUE = re.compile(r"(\d\d):(\d\d):(\d\d)[,.]\d+ *-->.*((?:\n.*\S.*)*)")


class _Moment(Published):
    date: Annotated[str, Field(pattern=r"^(?i)DAY\d$")]
    time: Annotated[str, Field(pattern=r"^\d{8}$")]


class _Question(Published):
    query_time: _Moment
    type: str
    question: str
    choice_a: str
    choice_b: str
    choice_c: str
    choice_d: str
    answer: Literal["A", "B", "C", "D"]


def read_egolife(folder: Path) -> list[Episode]:
    """The transcripts stand in for the sound. The dense captions are annotations, so unread."""
    file = located(folder, f"EgoLifeQA/EgoLifeQA_{_WEARER}.json")
    questions = tuple(map(_question, read_list(_Question, file)))
    transcripts = _daily(located(folder, f"EgoLifeCap/Transcript/{_WEARER}"), "srt")
    records = tuple(record for transcript in transcripts for record in _speech(transcript))
    clips = _daily(located(folder, _WEARER, f"train/{_WEARER}"), "mp4")
    footage = tuple(Footage(clip, _KEYFRAMES_A_CLIP, _start(clip)) for clip in clips)
    return [Episode(_WEARER, records, questions, footage)]


def _question(asked: _Question) -> Question:
    choices = (asked.choice_a, asked.choice_b, asked.choice_c, asked.choice_d)
    answer = choices["ABCD".index(asked.answer)]
    time = _moment(asked.query_time.date[-1], asked.query_time.time)
    return Question(asked.question, asked.type, answer, choices=choices, time=time)


def _daily(folder: Path, suffix: str) -> list[Path]:
    files = sorted(folder.glob(f"DAY*/*.{suffix}"))
    if not files:
        raise InputError(f"{folder}: expected DAY1/*.{suffix} and so on")
    return files


def _speech(transcript: Path) -> Iterator[Record]:
    """A cue counts from the hour in the file's name. Its last line is the English one."""
    start, text = _start(transcript), read_text(transcript).replace("\r", "")
    cues = _CUE.findall(text)
    if text.strip() and not cues:
        raise InputError(f"{transcript}: expected subtitles in the SRT format")
    for number, (hours, minutes, seconds, lines) in enumerate(cues, 1):
        line = lines.rpartition("\n")[2]
        speaker, said = line.split(":", 1) if ":" in line else ("", line)
        if said.strip():
            fields = {
                "id": f"{transcript.stem}:{number}",
                "text": said,
                "speaker": speaker,
                "session": transcript.stem,
                "time": start + _span(hours, minutes, seconds),
            }
            yield validate(Record, fields, f"{transcript}: cue {number}")


def _start(file: Path) -> datetime:
    if not (match := _FILE_NAME.fullmatch(file.stem)):
        raise InputError(f"{file}: expected a day and a time in the name, as DAY1 and 11093000")
    return _moment(match[1], match[2])


def _moment(day: str, clock: str) -> datetime:
    """`clock` is HHMMSS, then two digits that count frames."""
    return FIRST_DAY + timedelta(days=int(day) - 1) + _span(clock[:2], clock[2:4], clock[4:6])


def _span(hours: str, minutes: str, seconds: str) -> timedelta:
    return timedelta(hours=int(hours), minutes=int(minutes), seconds=int(seconds))
