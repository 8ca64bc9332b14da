"""Sentences that are for the memory by their form alone, whatever a model would make of them."""

import re
from datetime import datetime

from agentos_core.goal import USER
from agentos_core.language import Form
from agentos_memory.english.statements import read_claims
from agentos_memory.recall.questions import read_question

_TO_REMEMBER = re.compile(
    r"\W*(?:(?:please|robot|and|also|just|ok|okay)\W+)*"
    r"(?:remember|note|(?:keep|bear) in mind|fyi|for your information)\W+"
    r"(?:that|my|our|the|i|we|\w+(?:['\u2019]s| is| has))\b",
    re.IGNORECASE,
)
_SECOND_CLAUSE = re.compile(r"\w[,;.!?]\s+\w|\b(?:and|then|so|but)\b", re.IGNORECASE)
_ASKING = re.compile(r"\b(?:wh(?:o|at|ere|en|ich)|how|w(?:as|ere)|did|has)\b", re.IGNORECASE)
_OF_THE_PRESENT = ("where", "is_at", "state", "contents", "who_has")


def form_of(text: str) -> Form:
    now = datetime.now().astimezone()
    question = read_question(text, now) if _ASKING.search(text) else None
    if question and (question.ask not in _OF_THE_PRESENT or question.period or question.actor):
        return "question"
    lead_in = _TO_REMEMBER.match(text)
    if _SECOND_CLAUSE.search(text, lead_in.end() if lead_in else 0):
        return ""  # it may hold an order too
    return "remark" if lead_in or read_claims(text, USER, now) else ""
