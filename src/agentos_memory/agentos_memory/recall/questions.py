"""The questions that the timelines can answer, and what each is about."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Literal

import yaml

from agentos_core.goal import ROBOT
from agentos_memory.english.periods import Period, find_periods
from agentos_memory.english.words import STOP_WORDS
from agentos_memory.graph.stems import stem

Ask = Literal[
    "where", "where_before", "where_first", "where_found", "is_at", "state", "who", "who_has",
    "whether", "when_seen", "when", "contents", "changes", "tasks", "usual",
]  # fmt: skip

BOOK = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
_PARTS = BOOK["parts"]
_PATTERNS, _CUES = (
    [(ask, pattern.format_map(_PARTS)) for each in BOOK[table] for ask, pattern in each.items()]
    for table in ("forms", "cues")
)
_FRAME = STOP_WORDS | set(BOOK["frame"].split())
_CLAUSE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)[.,;:?!]\s| [-\u2013\u2014] ")
_PRONOUN = re.compile(r"\b(?:it|them|they|the one)\b(?! (?:that|who)\b)|\b(?:that|those)$")
_ONLY_A_NAME = re.compile(r"(?:the|my|our|that|those)(?: (?!is|are|was|were)\w+){1,3}")
_NO_NAME = re.compile(r"\b(?:it|them|they|you|is|are|was|were|did|has|have|before|after|when|if)\b")
_LEAD_IN, _IDLE = re.compile(BOOK["lead_in"]), re.compile(BOOK["idle"])
_DANGLING = re.compile(r" (?:on|in|at|during|as of|for)$")
# "What did you get up to yesterday" does not mean "until yesterday".
_UP_TO = re.compile(r"\b(get|got|been|were you) up to\b", re.IGNORECASE)
_LONGEST = 300
_SETS = re.compile(f"{_PARTS['sets']}|{_PARTS['state']}")
_STATE_OF = {"shut": "closed", "break": "broken", "fill": "full", "run": "on"} | {
    stem(state): state
    for state in _PARTS["state"][3:-1].split("|")
    if state not in ("shut", "running")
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
    """By the form of the whole, or of one clause; failing that, by its cue words."""
    if len(text) > _LONGEST:
        return None
    text = _UP_TO.sub(r"\1 done", text)
    periods = find_periods(text, now)
    for period in periods:
        text = text.replace(period.words, " ")
    clauses = [_plain(clause, bool(periods)) for clause in _CLAUSE_END.split(text)]
    clauses = list(filter(None, clauses))
    if len(clauses) > 1:
        named = [clause for clause in clauses if _ONLY_A_NAME.fullmatch(clause)]
        if len(topics := named or _topics(" ".join(clauses))) == 1:
            clauses = [_PRONOUN.sub(topics[0], clause) for clause in clauses]
    readings = chain(map(_by_form, clauses[::-1]), map(_by_cue, [" ".join(clauses), *clauses]))
    question = next(filter(None, readings), None)
    return question and replace(question, period=_meant(periods) if periods else None)


def _meant(periods: list[Period]) -> Period:
    """The first; or, as in "yesterday from 15:00 to 16:00", the next if it is a part of that."""
    first, part = periods[0], periods[:2][-1]
    return part if first.start <= part.start and part.end <= first.end else first


def _plain(clause: str, had_time: bool) -> str:
    plain = " ".join(re.findall(r"[^\W_]+", clause.casefold()))
    plain = re.sub(r"\b(wh(?:ere|at|o)) ?s\b", r"\1 is", _LEAD_IN.sub("", f"{plain} "))
    plain = re.sub(r"^(wh(?:ere|en|at|o)) ?d\b", r"\1 did", plain)
    plain = _IDLE.sub(lambda idle: "when" if idle[0].startswith("when") else "", plain)
    return _DANGLING.sub("", " ".join(plain.split())) if had_time else " ".join(plain.split())


def _by_form(plain: str) -> Question | None:
    """A name holds no further clause: one that seems to is a sign of some other question."""
    for ask, pattern in _PATTERNS:
        if found := re.fullmatch(pattern, plain):
            parts = {name: _as_name(words) for name, words in found.groupdict("").items()}
            if not _NO_NAME.search(parts.get("subject", "")):
                owner = f"{parts.get('actor')}'s "
                parts = {n: re.sub("^(?:his|her|their) ", owner, w) for n, w in parts.items()}
                return Question(ask, None, **parts)
    return None


def _by_cue(plain: str) -> Question | None:
    """With its cue and all idle words taken out, the name of one thing must be left."""
    for ask, cue in _CUES:
        if found := re.search(cue, plain):
            topics = _topics(re.sub(cue, " the ", plain))
            if len(topics) == 1:
                return Question(ask, None, _as_name(topics[0]), **found.groupdict(""))
    return None


def _topics(plain: str) -> list[str]:
    """The distinct runs of words that carry meaning."""
    words = re.sub(r"\b(?:wh\w+|it|that|there|let) s\b|\b\w+n t\b", "the", plain).split()
    kept: list[str] = []
    for word in words:
        goes_on = word in ("s", "can") and kept[-1:] not in ([], ["|"])  # "Anna's watering can"
        kept.append(word if goes_on or word not in _FRAME else "|")
    return list(dict.fromkeys(filter(None, map(str.strip, " ".join(kept).split("|")))))


def _as_name(words: str) -> str:
    return ROBOT if words == "you" else re.sub(r" s\b", "'s", words)
