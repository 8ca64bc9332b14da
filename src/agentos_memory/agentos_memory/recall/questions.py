"""The questions that the timelines can answer, and what each is about."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

import yaml

from agentos_core.goal import ROBOT
from agentos_memory.english.periods import Period, find_periods
from agentos_memory.graph.stems import stem

Ask = Literal[
    "where", "where_before", "is_at", "state", "who", "who_has", "when_seen", "when",
    "contents", "changes", "tasks", "usual",
]  # fmt: skip

_BOOK = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
_PARTS = _BOOK["parts"]
_PATTERNS: list[tuple[Ask, str]] = [
    (ask, pattern.format_map(_PARTS)) for form in _BOOK["forms"] for ask, pattern in form.items()
]
_LEAD_IN, _IDLE = re.compile(_BOOK["lead_in"]), re.compile(_BOOK["idle"])
_DANGLING = re.compile(r" (?:on|in|at|during|as of|for)$")
_LONGEST = 200
_SETS = re.compile(f"{_PARTS['sets']}|{_PARTS['state']}")
_STATE_OF = {"shut": "closed", "break": "broken", "fill": "full"} | {
    stem(state): state for state in _PARTS["state"][3:-1].split("|") if state != "shut"
}


@dataclass(frozen=True)
class Question:
    ask: Ask
    period: Period | None
    subject: str = ""
    place: str = ""
    """For "state" the state that is asked about, and for "usual" the kind of thing."""
    actor: str = ""
    verb: str = ""

    @property
    def state(self) -> str:
        """What its verb brings about; empty if it moves a thing."""
        return state_of(self.verb) if _SETS.fullmatch(self.verb) else ""


def state_of(word: str) -> str:
    last = word.rpartition(" ")[2]
    return _STATE_OF.get(stem(last), last)


def read_question(text: str, now: datetime) -> Question | None:
    if len(text) > _LONGEST:
        return None
    periods = find_periods(text, now)
    for period in periods:
        text = text.replace(period.words, " ")
    plain = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    plain = re.sub(r"^(wh(?:ere|at|o))s\b", r"\1 s", _LEAD_IN.sub("", plain))
    plain = _IDLE.sub(lambda idle: "when" if idle[0].startswith("when") else "", plain)
    plain = _DANGLING.sub("", " ".join(plain.split())) if periods else " ".join(plain.split())
    for ask, pattern in _PATTERNS:
        if found := re.fullmatch(pattern, plain):
            parts = {name: _as_name(words) for name, words in found.groupdict("").items()}
            return Question(ask, periods[0] if periods else None, **parts)
    return None


def _as_name(words: str) -> str:
    return ROBOT if words == "you" else re.sub(r" s\b", "'s", words)
