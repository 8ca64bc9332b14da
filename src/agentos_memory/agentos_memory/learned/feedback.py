"""What should have come of a question, and how well an answer agrees with that."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, model_validator

from agentos_core.files import AnyCase, Schema, read_json_lines
from agentos_core.moments import normalised
from agentos_core.recall import MAX_QUERY_CHARS, Label, Recollection, Text
from agentos_memory.english.periods import find_periods
from agentos_memory.graph.stems import terms
from agentos_memory.learned.policy import Writing

NO_ANSWER = 0.4
"""The score of saying so, where there is one. A wrong answer has none."""
CITED = 10
_MOST_EVIDENCE = 100


class Occasion(Schema):
    """When a question was asked, and how far the memory went then."""

    now: datetime
    last_node: int
    newest: float

    @property
    def known(self) -> tuple[int, float]:
        return self.last_node, self.newest


class Feedback(Schema):
    """What should have come of a question."""

    text: Annotated[Text, Field(min_length=1, max_length=MAX_QUERY_CHARS)]
    answer: Label = ""
    """Its gist: a place, a person, a state or a time."""
    evidence: Annotated[tuple[Label, ...], Field(max_length=_MOST_EVIDENCE)] = ()
    """The ids of the records that a search should find."""
    unanswerable: bool = False
    confirmed: Text = ""
    """A whole answer that was right, if it had no gist."""
    meant: Label = ""
    """Beside one of those: the name that should have been read for the question's thing."""
    time: Annotated[str, BeforeValidator(normalised)] = ""
    category: Annotated[Label, AnyCase] = ""

    @model_validator(mode="after")
    def _says_one_thing(self) -> "Feedback":
        if sum(map(bool, (self.answer, self.evidence, self.unanswerable, self.confirmed))) != 1:
            raise ValueError("give one of answer, evidence and unanswerable")
        return self


class Asked(Feedback):
    occasion: Occasion


def read_feedback(path: Path) -> list[Feedback]:
    return read_json_lines(Feedback, path)


def confirming(text: str, found: Recollection) -> Feedback:
    if not found.answer:
        return Feedback(text=text, unanswerable=True)
    if found.value and found.status == "answered":
        return Feedback(text=text, answer=found.value[:200])
    return Feedback(text=text, confirmed=found.answer[:20_000])


def score(asked: Asked, found: Recollection, names: Writing) -> float:
    """For evidence, the mean of the recall among the first one, two and so on up to ten."""
    if asked.evidence:
        ids = list(dict.fromkeys(each.id for each in found.evidence))[:CITED]
        credit = sum(CITED - place for place, id in enumerate(ids) if id in asked.evidence)
        return credit / CITED / len(set(asked.evidence))
    if asked.unanswerable:
        return float(not found.answer)
    if asked.confirmed and found.answer:
        then, now = terms(asked.confirmed).keys(), terms(found.answer).keys()
        return len(then & now) / (len(then | now) or 1)
    if found.status != "answered":
        return NO_ANSWER
    return float(any(_says(found, name, asked.occasion.now) for name in names.alike(asked.answer)))


def _says(found: Recollection, gist: str, now: datetime) -> bool:
    wanted = terms(gist).keys()
    if not found.value:
        return bool(wanted) and wanted <= terms(found.answer).keys()
    if times := find_periods(found.value, now):
        meant = find_periods(gist, now) or find_periods(f"on {gist}", now)
        if meant:
            return meant[0].start < times[0].end and times[0].start < meant[0].end
    # The desk that it is on may be in the study.
    value = re.escape(found.value.replace("_", " "))
    rooms = re.findall(rf"{value} in ([\w' ]+?)(?: on |[^\w' ]|$)", found.answer)[-1:]
    held = terms(" ".join([found.value, *rooms])).keys()
    return wanted <= held if wanted else gist.casefold() == found.value.casefold()
