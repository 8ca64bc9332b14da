"""What in a sentence is for the memory by its form alone, whatever a model would make of it."""

import re
from datetime import datetime

from agentos_core.goal import ROBOT, USER
from agentos_core.language import Form
from agentos_memory.english.statements import Claim, read_claims
from agentos_memory.graph.facts import USUAL
from agentos_memory.recall.questions import read_question

_TO_REMEMBER = re.compile(
    r"\W*(?:(?:please|robot|and|also|just|ok|okay)\W+)*"
    r"(?:remember|note|(?:keep|bear) in mind|fyi|for your information)\W+(?!to\b)"
    r"(?=that \w+ \w+|(?:i|we) \w+ \w|.*\b(?:is|are|was|were|has|have|likes?|prefers?)\b)"
    r"(?!.* (?:to be|needs?|must|should)\b)",
    re.IGNORECASE,
)
_OF_A_USUAL = re.compile(r"\b(?:usual|favou?rite)(?: \w+)? is\b", re.IGNORECASE)
_AN_ORDER_TOO = re.compile(
    r"(?:^|[,;.!] *|\b(?:and|then|so|now) )(?:please |just )?"
    r"(?:bring|fetch|get|give|grab|take|put|go|come|open|close|can you|could you|would you)\b",
    re.IGNORECASE,
)
_AN_ERRAND = re.compile(
    r"\W*(?:please |go (?:and )?)*(?:ask|check|find (?!out)|look|search|inspect)", re.IGNORECASE
)
_SECOND_CLAUSE = re.compile(r"\w[,;.!?]\s+\w|\b(?:and|then|so|but)\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"(?<=\w)(?:[;.!?]|,(?! \d))\s+(?=\w)")
_ASKING = re.compile(r"\b(?:wh(?:o|at|ere|en|ich)s?|how|w(?:as|ere)|did|has)\b", re.IGNORECASE)
_STATING = re.compile(
    r"(?:\b(?:is|are)|['\u2019](?:s|re)) (?:now |still |back )?"
    r"(?:in|on|at|under|by|with|next to|locked|unlocked)\b"
    r"|\bi(?:['\u2019]ve| have)? (?:just )?(?:left|put|moved|dropped|locked|unlocked)\b"
    r"|\b(?:usual|favou?rite)(?: \w+)? is\b",
    re.IGNORECASE,
)
_SUPPOSING = re.compile(
    r"\b(?:if|unless|whether|while|until|till|once|when|where|sure|check|see|such that|in order)\b"
    r"|\bso (?:that |it|they|the \w+(?: \w+)? (?:is|are))",
    re.IGNORECASE,
)
_OF_THE_PRESENT = ("where", "is_at", "state", "contents", "who_has")
_LONGEST_NAME, _LONGEST_LEAD_IN = 5, 3


def form_of(text: str) -> Form:
    *before, last = _CLAUSE_END.split(text)
    only_asks = _ASKING.search(last) and len(" ".join(before).split()) <= _LONGEST_LEAD_IN
    if (
        only_asks
        and not _AN_ERRAND.match(text)
        and (question := read_question(last, datetime.now().astimezone()))
    ):
        of_another = question.actor.partition(" ")[0] not in ("", "i", "we", "you", ROBOT)
        of_the_past = question.ask not in _OF_THE_PRESENT or question.period or of_another
        if of_the_past and len(f"{question.subject} {question.place}".split()) <= _LONGEST_NAME:
            return "question"
    if states_a_usual(text):
        return "" if _AN_ORDER_TOO.search(text) else "remark"
    lead_in = _TO_REMEMBER.match(text)
    return "remark" if lead_in and not _SECOND_CLAUSE.search(text, lead_in.end()) else ""


def states_a_fact(text: str) -> bool:
    """Beyond doubt, even beside an order: "shoes on the rack" may be a wish."""
    return bool(_STATING.search(text) and not _SUPPOSING.search(text) and claims(text))


def states_a_usual(text: str) -> bool:
    stated = _OF_A_USUAL.search(text) and not _ASKING.search(text)
    return bool(stated) or any(claim.slot.startswith(USUAL) for claim in claims(text))


def claims(text: str) -> list[Claim]:
    return read_claims(text, USER, datetime.now().astimezone())
