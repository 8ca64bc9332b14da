"""What a message in plain English claims about a thing or a room."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from agentos_eval.world.scoring.mentions import COPULAS, Mention, Mentions, Unit, words_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PAIRS = (
    ("open opened ajar", "closed shut"),
    ("locked", "unlocked"),
    ("on running lit active", "off unlit inactive idle"),
    ("full filled", "empty"),
    ("clean", "dirty"),
    ("wet", "dry"),
    ("free vacant available", "occupied busy"),
    ("working", "broken"),
)
_MEANING = {word: side.split()[0] for pair in _PAIRS for side in pair for word in side.split()}
OPPOSITE = {a.split()[0]: b.split()[0] for pair in _PAIRS for a, b in (pair, pair[::-1])}
NEGATIONS = _set("not no never neither nor nothing nobody none unable failed")
_JOINS = _set(", ; : and but so although though because while then")
_ARTICLES = _set("the a an your my his her their its some any that this")
_WITHIN = _set("in on inside within atop")
_NEAR = _set("at by near beside with under behind outside next close top")
_PREPOSITIONS = _WITHIN | _NEAR | _set("to of from for into toward towards through about")
_PRONOUNS = _set("it he she they him them her one nothing nobody")
_SMALL = _PRONOUNS | _set(
    "there that which who this now still yes no also currently just right sorry has have had not "
    "may might could must maybe perhaps unfortunately actually however but and"
)
_HEDGES = _set("maybe might may perhaps possibly either or guess")
_FINDING = _set("find found see saw seen locate located spot spotted sign trace there anywhere")
_MISSING = _set("missing gone nowhere absent")
_PAST = _set("was were had been found saw did i we")
_HOLDING = _set("has have had holds holding carries carrying")


@dataclass(frozen=True)
class Claim:
    """`state` has a `word`; `in` and `near` have a `place`."""

    kind: Literal["state", "in", "near", "absent", "hedge"]
    word: str = ""
    place: Mention = frozenset()
    affirmed: bool = True
    past: bool = False


def meaning(state: str) -> str:
    return _MEANING.get(state, " ".join(words_of(state)))


def claims_about(name: str, text: str, mentions: Mentions, statuses: Iterable[str]) -> list[Claim]:
    """A message that names nothing, such as "It is shut", is taken to be about the thing."""
    states = {tuple(words_of(each)): meaning(each) for each in (*_MEANING, *statuses) if each}
    found: list[Claim] = []
    topic = about = True
    past = False
    for sentence in _statements(text):
        before: list[Claim] = []
        for clause in _clauses(mentions.units(sentence)):
            subjects = _subjects(clause)
            if before and before[-1].place and len(subjects) == len(_content(clause)) == 1:
                last = before[-1]  # "in the hall and the study"
                found.append(Claim(last.kind, "", subjects[0], last.affirmed, last.past))
                continue
            topic, about = _follow(name, clause, topic, about)
            if not _set("is are now remains").isdisjoint(clause):
                past = False
            elif not _PAST.isdisjoint(clause):
                past = True
            asserted = about and _set("if whether where").isdisjoint(clause)
            before = list(_claims(name, clause, states, past)) if asserted else []
            found += before
    return found


def contents_of(
    room: str, text: str, mentions: Mentions, rooms: Iterable[str]
) -> list[Mention] | None:
    """What is said to be in a room; None if the message does not say."""
    others = set(rooms) - {room}
    listed: list[Mention] = []
    about, said = True, False
    for sentence in _statements(text):
        units = mentions.units(sentence)
        named = {name for unit in units if not isinstance(unit, str) for name in unit}
        goes_on = units[0] in _set("i we there it also nothing nobody") or COPULAS.isdisjoint(units)
        about = room in named or (about and goes_on and others.isdisjoint(named))
        if not about:
            continue
        if not _HEDGES.isdisjoint(units) and NEGATIONS.isdisjoint(units):
            return None
        said |= not _set("nothing nobody empty anything").isdisjoint(units)
        for clause in _clauses(units):
            if NEGATIONS.isdisjoint(clause):
                listed += [each for each in _subjects(clause) if each.isdisjoint({room, *others})]
    return listed if listed or said else None


def _statements(text: str) -> list[str]:
    sentences = re.findall(r"[^.!?\n]+[.!?]?", text)
    return [each for each in sentences if words_of(each) and not each.endswith("?")]


def _clauses(units: Sequence[Unit]) -> Iterator[list[Unit]]:
    """A leading "In the hall," belongs to the clause after it."""
    clause: list[Unit] = []
    leading = units[0] in _PREPOSITIONS
    for unit in units:
        if unit not in _JOINS:
            clause.append(unit)
        elif leading and unit == "," and len(_content(clause)) == 2:
            leading = False
        elif clause:
            yield clause
            clause, leading = [], False
    if clause:
        yield clause


def _content(clause: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in clause if unit not in _ARTICLES]


def _preposition(clause: Sequence[Unit], index: int) -> str:
    before = _content(clause[:index])[-2:]
    if len(before) == 2 and before[1] in ("or", "nor") and not isinstance(before[0], str):
        return _preposition(clause, clause.index(before[0]))
    if before in (["next", "to"], ["close", "to"], ["top", "of"]):
        return "near"
    if before in (["sign", "of"], ["trace", "of"]) or before[-1:] == ["for"]:
        return ""
    return str(before[-1]) if before and before[-1] in _PREPOSITIONS else ""


def _subjects(clause: Sequence[Unit]) -> list[Mention]:
    mentions = ((index, unit) for index, unit in enumerate(clause) if not isinstance(unit, str))
    return [unit for index, unit in mentions if not _preposition(clause, index)]


def _verb(clause: Sequence[Unit]) -> int:
    return next((index for index, unit in enumerate(clause) if unit in COPULAS), 0)


def _follow(name: str, clause: Sequence[Unit], topic: bool, about: bool) -> tuple[bool, bool]:
    """Whether a pronoun would now mean the thing, and whether this clause is about it."""
    subjects, pronoun = _subjects(clause), not _PRONOUNS.isdisjoint(clause)
    if any(name in each for each in subjects):
        return True, True
    if subjects and not (pronoun and not _HOLDING.isdisjoint(clause)):
        return False, False
    topic |= any(name in unit for unit in clause if not isinstance(unit, str))
    if "i" in clause or "we" in clause:
        return topic, topic and pronoun
    if not subjects and not _SMALL.issuperset(clause[: _verb(clause)]):
        return False, False  # something that the scene does not have
    return topic, topic and (pronoun or about)


def _claims(
    name: str, clause: Sequence[Unit], states: dict[tuple[str, ...], str], past: bool
) -> Iterator[Claim]:
    negated = not NEGATIONS.isdisjoint(clause)
    if not _HEDGES.isdisjoint(unit for unit in clause if not (negated and unit == "or")):
        yield Claim("hedge")
    own = next((i for i, u in enumerate(clause) if not isinstance(u, str) and name in u), -1)
    missing = not _MISSING.isdisjoint(clause) or (
        negated and (not _FINDING.isdisjoint(clause) or (own > 0 and clause[own - 1] == "no"))
    )
    placed, preposition = False, ""
    for index, unit in enumerate(clause):
        affirmed = not missing and NEGATIONS.isdisjoint(clause[:index])
        if isinstance(unit, str):
            after = clause[index + 1 : index + 2]
            places = bool(after) and (not isinstance(after[0], str) or after[0] in _ARTICLES)
            if not (unit in ("on", "off") and (places or after == ["top"])) and not missing:
                for words, state in states.items():
                    if tuple(clause[index : index + len(words)]) == words:
                        yield Claim("state", state, affirmed=affirmed, past=past)
        # In "the lamp in the hall is on", the hall only tells which lamp.
        elif name not in unit and not 0 <= own < index < _verb(clause):
            preposition = _preposition(clause, index) or preposition
            holder = not preposition and not _HOLDING.isdisjoint(clause)
            if holder or preposition in _WITHIN | _NEAR:
                placed = True
                kind: Literal["in", "near"] = "in" if preposition in _WITHIN else "near"
                yield Claim(kind, "", unit, affirmed and not (holder and negated), past)
    if missing and not placed:
        yield Claim("absent", affirmed=False, past=past)
