"""Facts in words."""

import re
from datetime import datetime

from agentos_core.goal import ROBOT, USER
from agentos_memory.english.words import key, singular
from agentos_memory.graph.facts import LOCATION, STATE, Fact, moment
from agentos_memory.graph.nodes import Node

MOST_LISTED = 12
_DAY = re.compile(r"\d\d? ")
_NO_ARTICLE = ("home", "work", "school", "here", "there", "upstairs", "downstairs", "outside")


def on(time: datetime) -> str:
    """Midnight is what a record that has only a date is given."""
    day = f"on {time:%A} {time.day} {time:%B %Y}"
    return day if time.time() == datetime.min.time() else f"{day} at {time:%H:%M}"


def began(fact: Fact) -> str:
    if fact.period:
        return f"{'on' if _DAY.match(fact.period) else 'in'} {fact.period}"
    return "in a record added " * fact.undated + on(moment(fact.since, fact.zone))


def name(words: str, *, person: bool = False, subject: bool = False) -> str:
    words = words.replace("_", " ")
    if key(words) in (ROBOT, USER):
        return "you" if key(words) == USER else "I" if subject else "me"
    if words.lower().startswith(f"{USER}'s "):
        return f"your {words.partition(' ')[2]}"
    last = words.rpartition(" ")[2]
    is_label = " " in words and (len(last) == 1 or last.isdecimal())
    if person or is_label or "'s " in words or words in _NO_ARTICLE:
        return words[:1].upper() + words[1:] if person else words
    return f"the {words}"


def subject_of(node: Node) -> str:
    return name(node.label, person=node.kind == "person", subject=True)


def holds(fact: Fact) -> str:
    """Such as "on the desk in the study", or "locked"."""
    if fact.slot != LOCATION and not fact.gone:
        return fact.value if fact.slot == STATE else name(fact.value)
    if not fact.value:
        return (
            ("missing" if fact.slot == LOCATION else "withdrawn")
            if fact.gone
            else "somewhere that I was not told"
        )
    place = f"{fact.preposition} {name(fact.value, person=fact.preposition == 'with')}".strip()
    room = f" in {name(fact.room)}" if fact.room else ""
    return f"{'no longer ' * fact.gone}{place}{room}"


def basis(fact: Fact) -> str:
    when = began(fact) if fact.period else on(moment(fact.until, fact.zone))
    if fact.undated and not fact.period:
        when = f"in a record added {when}"
    if not fact.speaker:
        return f"last seen so {when}"
    speaker = name(fact.speaker, person=True, subject=True)
    return f"{when}, as {speaker} said" if fact.period else f"{speaker} said so {when}"


def be(subject: str, *, past: bool = False) -> str:
    """The subject with its verb."""
    last = subject.lower().rpartition(" ")[2]
    plural = subject == "you" or singular(last) != last
    present = "am" if subject == "I" else "are" if plural else "is"
    return f"{subject} {('were' if plural else 'was') if past else present}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '!', '?')) else '.'}"


def listed(parts: list[str], joint: str = "; ", most: int = MOST_LISTED) -> str:
    more = len(parts) - most
    return joint.join([*parts[:most], *([f"and {more} more"] if more > 0 else [])])
