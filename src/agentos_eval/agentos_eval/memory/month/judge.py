"""Whether a reply is right, and whether the record that it cites first bears it out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import dateutil.parser

from agentos_core.recall import Recollection
from agentos_eval.memory.month import home

Kind = Literal[
    "last_seen", "on_day", "who", "when", "door", "changes", "tasks", "conflict", "abstain"
]


@dataclass(frozen=True)
class Probe:
    """A question. `expected` has the names, day or record ids that its answer must give."""

    kind: Kind
    case: str
    text: str
    expected: frozenset[str] = frozenset()
    support: frozenset[str] = frozenset()
    """The records that show the answer."""
    tolerated: frozenset[str] = frozenset()
    """Things that may or may not have changed on the day in question."""


def is_right(probe: Probe, reply: Recollection) -> bool:
    if probe.kind == "abstain":
        return _abstains(probe, reply)
    if reply.status != ("conflict" if probe.kind == "conflict" else "answered"):
        return False
    return _given(probe, reply) - probe.tolerated == probe.expected


def is_supported(probe: Probe, reply: Recollection) -> bool:
    return bool(reply.evidence) and reply.evidence[0].id in probe.support


def _abstains(probe: Probe, reply: Recollection) -> bool:
    """To a "who", it may also say that it knows of nobody, and add what it does know."""
    knows_nobody = reply.answer.startswith("Nobody") and not reply.value
    return reply.status == "no_evidence" or (knows_nobody and "who" in probe.text.lower().split())


def _given(probe: Probe, reply: Recollection) -> set[str]:
    match probe.kind:
        case "who":
            return _named(home.PEOPLE, reply.value)
        case "when":
            return _day(reply.value)
        case "door":
            return _named(("yes", "no"), reply.answer.partition(" ")[0])
        case "changes":
            return _named(home.THINGS, reply.answer)
        case "tasks":
            return {each.id for each in reply.evidence}
        case "conflict":
            return _named(home.SURFACES, reply.answer)
    return _named(home.SURFACES, reply.value)


def _named(names: Iterable[str], text: str) -> set[str]:
    text = text.replace("_", " ")
    return {name for name in names if re.search(rf"\b{name}\b", text, re.IGNORECASE)}


def _day(text: str) -> set[str]:
    try:
        return {dateutil.parser.parse(text).date().isoformat()}
    except ValueError:
        return set()
