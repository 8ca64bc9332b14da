"""What a user says of an answer, and how well another answer agrees with that."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, model_validator

from agentos_core.errors import InputError
from agentos_core.files import AnyCase, Schema, read_json_lines
from agentos_core.moments import normalised
from agentos_core.recall import MAX_QUERY_CHARS, Label, Recollection, Text
from agentos_memory.english.periods import find_periods
from agentos_memory.graph.stems import terms
from agentos_memory.learned.policy import Writing
from agentos_memory.recall.questions import BOOK, Question

NO_ANSWER = 0.4
"""The score of saying so, where there is one. A wrong answer has none."""
CITED = 10
_MOST_EVIDENCE = 100
_NO = r"(?:no|nope|nah|wrong|incorrect|not quite|actually|that(?:'s| is| was) (?:wrong|not \w+))"
_YES = r"(?:yes|yeah|yep|right|correct|exactly|that(?:'s| is| was) (?:right|correct|it))"
_CONFIRMS = re.compile(rf"(?:{_YES}\W*)+(?:thanks?(?: you)?\W*)?")
_DENIES = re.compile(rf"(?:{_NO}\b\W*)+")
_UNKNOWABLE = re.compile(r"there (?:is|was) no answer|you (?:can't|cannot|couldn't) know(?: that)?")
_PAST = re.compile(r"\b(?:was|were|did|had)\b", re.IGNORECASE)
_CORRECTS = re.compile(
    r"(?P<stated>(?:it|that|they|he|she|(?:the|my|our) (?P<subject>[\w' ]+?))"
    r"(?:'s|'re| is| are| was| were) (?:actually |now |still )?)?"
    rf"(?P<at>{BOOK['parts']['at'].replace('|to)', ')')} )?(?P<gist>[\w' :/-]+?)(?P<did> did)?"
    r"(?: now| actually)?(?:,? not .+)?"
)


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


def is_feedback(said: str) -> bool:
    """Beyond doubt: "no, bring the cup" is an order, and "no, the kitchen" may change one."""
    plain = _plain(said)
    denial = _DENIES.match(plain)
    found = denial and _CORRECTS.fullmatch(plain, denial.end())
    return bool(_CONFIRMS.fullmatch(plain) or (found and (found["stated"] or found["did"])))


def read_reply(said: str, text: str, found: Recollection) -> Feedback:
    """From words such as "no, it was in the kitchen", on the answer `found` for a `text`."""
    if _CONFIRMS.fullmatch(plain := _plain(said)):
        return confirming(text, found)
    if _UNKNOWABLE.fullmatch(rest := _DENIES.sub("", plain, 1) if _DENIES.match(plain) else plain):
        return Feedback(text=text, unanswerable=True)
    parts = _CORRECTS.fullmatch(rest) if len(rest) <= 200 else None
    if not (parts and parts["gist"].strip()) or re.match(r"not\b", parts["gist"]):
        raise InputError(
            'say what the right answer was, as in "no, it was in the kitchen", or "yes"'
        )
    return Feedback(text=text, answer=re.sub("^(?:the|an?) ", "", parts["gist"]))


def statement(said: str, asked: str, question: Question | None, found: Recollection) -> str:
    """The correction as a sentence that stands alone, if it tells a place or a state, and when."""
    parts = _CORRECTS.fullmatch(_DENIES.sub("", _plain(said), 1))
    if not (parts and question) or question.ask not in ("where", "is_at", "state"):
        return ""
    if not (parts["at"] or question.ask == "state"):
        return ""
    if not question.period and _PAST.search(asked):
        return ""
    subject = f"the {parts['subject']}" if parts["subject"] else question.subject
    if "your " not in found.answer.lower():  # "my mug" was taken as "the mug"
        subject = re.sub("^(?:my|our) ", "the ", subject)
    holds = f"{parts['at'] or ''}{parts['gist']}"
    then = question.period and f"{subject} was {holds} {question.period.words}."
    return then or f"{subject} is {holds} now."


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


def _plain(said: str) -> str:
    return " ".join(said.casefold().replace("\u2019", "'").split()).strip('.!"')
