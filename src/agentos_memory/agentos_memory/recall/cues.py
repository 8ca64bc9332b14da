"""What a query says besides its topic: whom it is about, when, where, and what kind of answer."""

import re
from dataclasses import dataclass
from datetime import datetime

from agentos_memory.english.periods import Period, find_periods
from agentos_memory.english.words import STOP_WORDS
from agentos_memory.graph import cards
from agentos_memory.graph.nodes import EACH, Graph, as_json, name_keys
from agentos_memory.graph.stems import terms

_LONGEST_NAME = 3
FROM_NOW = re.compile(r"\b(?:today|tonight|yesterday|tomorrow|ago|last|this|next|past)\b", re.I)
_WORD = re.compile(r"[^\W_]+")
_EXPECTED = {
    cards.DATED: r"^\W*(?:\w+ )?(?:when|how long|(?:which|what) (?:year|month|day|date))\b",
    cards.NAMES: r"\b(?:where|who|which|names?|called)\b",
    cards.PICTURED: r"\b(?:photo|picture|image|pic|frame|video)s?\b",
    cards.TASK: r"\b(?:tasks?|errands?|did you|have you)\b",
}


@dataclass(frozen=True)
class Cues:
    period: Period | None
    speakers: tuple[int, ...]
    """Those that the query names, in its order."""
    places: tuple[int, ...]
    expected: int
    """The flags of the kinds of evidence that would answer it."""
    terms: dict[str, str]
    """Of its topic: without the time and the speakers."""
    time_terms: dict[str, str]
    names: dict[str, str]
    """The terms of the speakers' names."""
    as_said: str
    """In the first person, as a speaker would have said it."""


def read_cues(text: str, now: datetime, graph: Graph, speakers: set[int]) -> Cues:
    periods = find_periods(text, now)
    named = named_in(text, graph)
    who: dict[int, str] = {}
    as_said, done = "", 0
    for (start, end), node, _ in named:
        if node in speakers and start >= done:
            owns = text[end : end + 2] in ("'s", "\u2019s")
            who[node] = text[start:end]
            as_said, done = as_said + text[done:start] + ("my" if owns else "I"), end + 2 * owns
    topic = as_said = as_said + text[done:]
    in_other_days = ""
    for period in periods:
        topic = topic.replace(period.words, " ")
        # "A year ago" may also be the words of whoever said it, long before now.
        in_other_days += f" {period.words}" if FROM_NOW.search(period.words) else ""
    return Cues(
        periods[0] if periods else None,
        tuple(who),
        tuple(node for _, node, type in named if type == "place"),
        sum(flag for flag, sign in _EXPECTED.items() if re.search(sign, text, re.IGNORECASE)),
        terms(topic),
        terms(in_other_days),
        terms(" ".join(who.values())),
        as_said if terms(as_said) else text,
    )


def named_in(text: str, graph: Graph) -> list[tuple[tuple[int, int], int, str]]:
    """The stretches that name a node, each with that node and its type; longer ones first."""
    found = list(_WORD.finditer(text))
    spans = [
        (first.start(), last.end())
        for index, first in enumerate(found)
        for last in found[index : index + _LONGEST_NAME][::-1]
        if first[0].lower() not in STOP_WORDS or first[0].istitle()
    ]
    keys = {span: name_keys(text[slice(*span)]) for span in spans}
    query = f"SELECT key, id, type FROM nodes WHERE key IN {EACH}"
    wanted = as_json([each for pair in keys.values() for each in pair])
    known = {row[0]: row[1:] for row in graph.store.run(query, [wanted])}
    nodes = {span: known.get(person) or known.get(thing) for span, (person, thing) in keys.items()}
    return [(span, node[0], node[1]) for span, node in nodes.items() if node]
