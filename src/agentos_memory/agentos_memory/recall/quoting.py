"""Answering by quoting a record, for questions that no timeline covers."""

import re
from datetime import datetime

from agentos_memory.graph.cards import text_of
from agentos_memory.graph.nodes import Node
from agentos_memory.graph.stems import terms
from agentos_memory.recall import telling
from agentos_memory.recall.answers import Answer
from agentos_memory.recall.cues import Cues
from agentos_memory.recall.questions import Question
from agentos_memory.recall.retrieval import Hit, Ranking

ENOUGH_COVERAGE = 0.6
_CONSIDERED = 5
_LONGEST_QUOTE = 400
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_SOMEWHERE = re.compile(r"\b(?:in|on|at|to|under|behind|near|beside|inside|by|from|into|onto)\b")
_ASKS_WHEN = re.compile(r"\W*(?:when|what (?:time|day|date))\b", re.IGNORECASE)


def quote(
    text: str, question: Question | None, ranking: Ranking, nodes: dict[int, Node]
) -> Answer | None:
    """Only a record that holds the question's subject, and speaks of the right person and time."""
    cues = ranking.cues
    if question and question.ask in ("tasks", "changes", "where_before"):
        return None
    for hit in ranking.hits[:_CONSIDERED]:
        node = nodes.get(hit.node)
        if node and _supports(hit, node, cues) and (not question or _fits(question, node)):
            return _quoted(node, cues, asks_when=bool(_ASKS_WHEN.match(text)))
    return None


def _supports(hit: Hit, node: Node, cues: Cues) -> bool:
    held = terms(text_of(node))
    only_asks = all(part.endswith("?") for part in _SENTENCE_END.split(text_of(node)))
    about_them = hit.by_named_speaker or not cues.speakers or _tells_of(cues, node)
    codes = {stem for stem in cues.terms if not stem.isalpha() or len(stem) == 1}
    if only_asks or not (about_them and codes <= held.keys() and _in_period(hit, node, cues)):
        return False
    return hit.coverage >= ENOUGH_COVERAGE if cues.terms else bool(cues.names)


def _tells_of(cues: Cues, node: Node) -> bool:
    """ "Thanks, Anna!" says nothing about Anna."""
    names = "|".join(map(re.escape, cues.names.values()))
    told = rf"(?<!, )(?<!hey )(?<!hi )(?<!thanks )\b(?:{names})\b(?![,!])"
    return bool(re.search(told, text_of(node), re.IGNORECASE))


def _in_period(hit: Hit, node: Node, cues: Cues) -> bool:
    period = cues.period
    if not period or period.words.lower() in text_of(node).lower():
        return True
    start, end = period.start.timestamp(), period.end.timestamp()
    return start <= node.time < end or (hit.refers_to[0] < end and hit.refers_to[1] > start)


def _fits(question: Question, node: Node) -> bool:
    """A question of a known form names its things exactly: a blue mug is not a red one."""
    text = text_of(node)
    held = terms(f"{text} {node.info.get('speaker', '')} {node.info.get('place', '')}").keys()
    place = "" if question.ask in ("state", "is_at") else question.place
    if not terms(f"{question.subject} {place}").keys() <= held:
        return False
    if question.ask == "who":
        return terms(question.verb).keys() <= held and not re.search(
            r"\b(?:was|were|been|got|someone|somebody)\b(?!.*\bby\b)", text, re.IGNORECASE
        )
    if question.ask == "usual":
        return bool(re.search(r"usual|favou?rite|prefer|always|love|like", text, re.IGNORECASE))
    if question.ask in ("where", "is_at", "contents"):
        return bool(_SOMEWHERE.search(text.lower()) or node.info.get("place"))
    return terms(question.verb or question.place).keys() <= held


def _quoted(node: Node, cues: Cues, *, asks_when: bool) -> Answer:
    info = node.info
    words = node.label or info.get("caption", "")
    if len(words) > _LONGEST_QUOTE:
        parts = _SENTENCE_END.split(words)
        words = max(parts, key=lambda part: len(cues.terms.keys() & terms(part)))[:_LONGEST_QUOTE]
    speaker = info.get("speaker") and telling.name(info["speaker"], person=True, subject=True)
    said = telling.on(datetime.fromisoformat(info["time"]))
    said += f" in {telling.name(info['place'])}" if info.get("place") else ""
    text = f'{f"{speaker} said" if speaker else "I noted"} {said}: "{words}"'
    text += f' (with a picture: "{info["caption"]}")' if node.label and info.get("caption") else ""
    meant = info.get("refers_to", "")
    text = f"{meant}. {text}" if asks_when and meant else text
    return Answer(
        text[:1].upper() + text[1:], (meant or info["time"]) * asks_when, evidence=(node,)
    )
