"""What one record states, the time that it means, and whether another contradicts it."""

import re
from datetime import datetime

from agentos_core.goal import ROBOT
from agentos_memory.english.periods import find_periods
from agentos_memory.graph.nodes import Node
from agentos_memory.graph.stems import terms
from agentos_memory.recall.cues import FROM_NOW
from agentos_memory.recall.questions import BOOK
from agentos_memory.recall.whereabouts import CONFLICT_S

_MOST_DISPUTED = 2
SENTENCE_END = re.compile(r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<=[.!?])\s+")
_VALUE = re.compile(r"\d+|(?<=[a-z,] )[A-Z]\w+|^(?!The|It|No)[A-Z]\w+")
SIGNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in BOOK["signs"].items()}


def stated_in(node: Node, *, conditions: bool = False) -> str:
    """Its sentences that neither ask nor suppose."""
    parts = [*SENTENCE_END.split(node.label), node.info.get("caption", "")]
    signs = ["supposing"] if conditions else ["supposing", "condition"]
    kept = (p for p in parts if not (p.endswith("?") or any(SIGNS[s].search(p) for s in signs)))
    return " ".join(kept).replace("_", " ").strip()


def time_meant(node: Node) -> str:
    """A bare date or hour is read as the last one, which is wrong for "it starts at 7 pm"."""
    if not (FROM_NOW.search(node.label) or SIGNS["past"].search(node.label)):
        periods = find_periods(node.label, datetime.fromisoformat(node.info["time"]))
        if periods and periods[0].end.timestamp() <= node.time:
            return ""
    return str(node.info.get("refers_to", ""))


def dispute(one: Node, other: Node) -> bool:
    """Two people say nearly the same at nearly the same time, but for a detail or a "not"."""
    speakers = {each.info.get("speaker", "").lower() for each in (one, other)} - {"", ROBOT}
    if len(speakers) < 2 or abs(one.time - other.time) > CONFLICT_S:
        return False
    first, second = (stated_in(each) for each in sorted((one, other), key=lambda each: each.time))
    if SIGNS["no_dispute"].search(f"{first} {second}") or SIGNS["news"].search(second):
        return False
    ours, theirs = terms(first).keys(), terms(second).keys()
    if bool(SIGNS["negation"].search(first)) != bool(SIGNS["negation"].search(second)):
        return ours == theirs
    details = (ours - theirs, theirs - ours)
    values = [set(_VALUE.findall(each)) for each in (first, second)]
    if any(values) and (values[0] <= values[1] or values[1] <= values[0]):
        return False  # the same figures and names in other words
    return all(0 < len(each) <= min(len(ours & theirs), _MOST_DISPUTED) for each in details)
