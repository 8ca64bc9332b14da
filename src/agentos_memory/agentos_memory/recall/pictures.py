"""In which picture a thing was seen, when no fact says where that was."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from agentos_core.goal import ROBOT
from agentos_memory.english.words import key
from agentos_memory.graph import frames
from agentos_memory.graph.cards import text_of
from agentos_memory.graph.nodes import Node
from agentos_memory.graph.stems import terms
from agentos_memory.recall import telling
from agentos_memory.recall.enquiry import EVER, Answer, Enquiry
from agentos_memory.recall.naming import is_named, is_placed
from agentos_memory.recall.questions import BOOK
from agentos_memory.recall.remarks import stated_in

_MOMENT_S = 1e-3
_ARTICLE = re.compile(r"^(?:the|an?|any|some) ")
(_BACKGROUND,) = terms("background")
_MOST_CITED = 3
_LONGEST_QUOTE = 400
_ONLOOKERS = ("", ROBOT, "i", "we", "anyone", "anybody")


class _Showing(NamedTuple):
    frame: Node
    name: str
    detected: str
    """The detector's name for it; empty if only the caption has it."""


def pictured(enquiry: Enquiry, after: float = -EVER) -> Answer | None:
    """The latest that the detector found it in; failing that, the latest whose caption has it."""
    question = enquiry.question
    if question.ask not in ("where", "when_seen") or question.actor not in _ONLOOKERS:
        return None
    asked = _ARTICLE.sub("", question.subject)
    names = [asked, *next((group for group in BOOK["pictured_as"] if key(asked) in group), ())]
    start = max(enquiry.start, after + _MOMENT_S)
    found = [
        _Showing(frame, name, _detected_as(name, frame))
        for name in dict.fromkeys(names)
        for frame in frames.mentioning(enquiry.graph, name, start, enquiry.end)
        if _fits(frame, enquiry)
    ]
    found = [each for each in found if each.detected or _is_told_of(each.name, each.frame)]
    if not found:
        return None
    found.sort(key=_merit, reverse=True)
    if order := enquiry.policy.frames:
        found.sort(key=_ORDERS[order], reverse=True)
    best, name, detected = found[0]
    cited = tuple({each.frame.id: each.frame for each in found}.values())[:_MOST_CITED]
    value = best.info["time"] if question.ask == "when_seen" else best.info.get("place", "")
    return Answer(_told(detected or name, best), value, evidence=cited, is_near_miss=True)


def _merit(showing: _Showing) -> tuple[bool, bool, float, float]:
    """Pictures without a time have no order, so the one that is most about the thing wins.

    What a caption alone puts in the background is often made up.
    """
    frame = showing.frame
    said = list(terms(text_of(frame)))
    named_at = min((said.index(s) for s in terms(showing.name) if s in said), default=len(said))
    in_front = bool(showing.detected) or _BACKGROUND not in said[:named_at]
    time = EVER if frame.info.get("undated") else frame.time
    return bool(showing.detected), in_front, time, -named_at


def _sureness(showing: _Showing) -> float:
    own = (s for s in showing.frame.info.get("detections", ()) if s["name"] == showing.detected)
    return float(max((seen.get("confidence", 1) for seen in own), default=0))


_ORDERS: dict[str, Callable[[_Showing], float]] = {
    "surest": _sureness,
    "latest": lambda showing: -EVER if showing.frame.info.get("undated") else showing.frame.time,
}


def _fits(frame: Node, enquiry: Enquiry) -> bool:
    question = enquiry.question
    if frame.info.get("undated") and (question.period or question.ask == "when_seen"):
        return False
    return terms(question.place).keys() <= terms(frame.info.get("place", "")).keys()


def _detected_as(name: str, frame: Node) -> str:
    """A dining table is a table."""
    wanted = f" {key(name)}"
    return next((n for n in frames.detected(frame.info) if f" {key(n)}".endswith(wanted)), "")


def _is_told_of(name: str, frame: Node) -> bool:
    stated = (
        "" if "bare" in frame.info else stated_in(frame).replace(",", ".")
    )  # a comma ends a name
    return is_placed(name, stated, has_place=True) and is_named(name, stated)


def _told(name: str, frame: Node) -> str:
    info = frame.info
    parts = [f"I saw {telling.name(name)}"]
    parts += [f"in {telling.name(info['place'])}"] if "place" in info else []
    parts += [] if info.get("undated") else [telling.on(datetime.fromisoformat(info["time"]))]
    text = f"{' '.join(parts)}{',' * (len(parts) > 1)} in the picture {info['id']}"
    said = f"{'' if 'bare' in info else frame.label} {info.get('caption', '')}".strip()
    text += f': "{said[:_LONGEST_QUOTE]}"' if said else "."
    return text if "place" in info else f"{text} I was not told where it was taken."
