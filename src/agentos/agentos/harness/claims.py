"""Checking a message that the model wrote against what the robot has seen in this task.

Code can check names, places, states, counts and weights. It cannot check anything else.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agentos.harness.view import View, states_of
from agentos_core.conditions import unmet
from agentos_core.goal import ROOM, USER, at
from agentos_core.thing import Thing
from agentos_planner.cloud.masking import split
from agentos_planner.cloud.portraits import portraits_in
from agentos_planner.language.appearance import fits
from agentos_planner.language.words import singular

_CLAUSE = re.compile(
    r"[.!?;](?!\d)|,? but |,? and (?=(?:the |\w+ )?(?:\w+ )?(?:is|are|was|were|weighs)\b)"
)
_NEGATION = re.compile(r"\b(?:not|never|no longer|cannot|missing)\b|n['\u2019]t\b")
_LOOKING = re.compile(r"\b(?:find|found|see|seen|saw|missing)\b")
_PLACING = re.compile(r"\b(?:in|inside|on|at|with|by|near|beside|next to) (?:the |an? |your )?$")
_STATES = ("open", "closed", "shut", "locked", "unlocked", "on", "off", "empty", "full")
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_VALUES = {word: value for value, word in enumerate(_NUMBERS.split())} | {"zero": 0}
_COUNT = re.compile(
    rf"(?<!the )\b(\d+(?:\.\d+)?|{'|'.join(_VALUES)})(?![^\W\dk]|k[^gi]) ?"
    r"((?:(?!(?:in|on|at|are|is|were|was|and|there|here)\b)[a-z]+ ?){0,3})"
)
_NOBODY = re.compile(r"\b(?:nobody|no[ -]one)\b")
_WEIGHING = re.compile(r"\b(light|heavi)(?:er|est)\b")
# Not a bare "hear", since "if you hear that it is open" passes nothing on.
_TELLING = (
    *("tell", "say", "know", "inform", "remind", "message", "ask", "warn", "pass", "announce"),
    *("notify", "hears", "to hear"),
)
_ASKING = ("if", "whether", "unless", "how", "what", "where", "which", "who", "check", "when")
_CUE = re.compile(rf"(?<!\S)(?:{'|'.join((*_TELLING, *_ASKING))})(?!\S)")


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    name: str
    """Empty for a description that nothing seen fits."""
    place: bool


def is_relayed(message: str, instructions: Sequence[str]) -> bool:
    """The user's own words to pass on. "Tell me if the gate is open" has none."""
    wanted = split(message)
    for words in map(split, instructions if wanted else ()):
        for start in range(len(words)):
            cues = _CUE.findall(" ".join(words[:start]))
            if words[start : start + len(wanted)] == wanted and cues and cues[-1] in _TELLING:
                return True
    return False


def unfounded(message: str, listener: str, view: View) -> str:
    """The first thing in it that the robot did not observe, or ""."""
    subject = ""
    for text in _CLAUSE.split(_NOBODY.sub("0 people", " ".join(message.lower().split()))):
        clause = _Clause(text, view, subject)
        if problem := next(clause.problems(listener), ""):
            return problem
        subject = clause.subject_before(len(text))
    return ""


class _Clause:
    def __init__(self, text: str, view: View, earlier_subject: str) -> None:
        self._view, self._earlier = view, earlier_subject
        self._seen = {thing.name: thing for thing in view.seen}
        self._mentions: list[_Mention] = []
        self._rest = self._without_mentions(text.replace("_", " "))
        self._negated = bool(_NEGATION.search(self._rest))
        self._places = [each.name for each in self._mentions if each.place]

    def subject_before(self, position: int) -> str:
        before = [each.name for each in self._mentions if each.start < position and not each.place]
        return before[-1] if before else self._earlier

    def problems(self, listener: str) -> Iterator[str]:
        subjects = [each.name for each in self._mentions if not each.place]
        rooms = {room for name in self._seen for room in self._view.within(name)}
        known = {*self._seen, *self._view.visited, *(rooms if subjects else ())}
        absent = self._negated and _LOOKING.search(self._rest)
        for name in self._places if absent else (*self._places, *subjects):
            if name not in known and name not in (listener, USER):
                yield f"the robot has not seen {name or 'anyone like that'}"
        if not subjects and re.search(r"\b(?:it|he|she|they)\b", self._rest):
            subjects = [self._earlier]
        for name in filter(self._seen.__contains__, subjects):
            there = [self._is_at(name, place) for place in self._places]
            if absent and all(there):
                yield f"the robot did see {name}"
            elif there and all(there) == self._negated:
                yield f"that is not where {name} was seen"
        if not absent:
            yield from self._states()
            yield from self._weights(subjects)
        yield from self._numbers()

    def _without_mentions(self, text: str) -> str:
        names, rest = self._view.scene.names, text
        forms = {" ".join(split(form)): n.name for n in names for form in (*n.aliases, n.name)}
        words = {word for n in names if n.kind != "person" for word in split(n.name)}
        for portrait in portraits_in(text, words):
            if not _COUNT.search(portrait):
                fitting = (thing.name for thing in self._seen.values() if fits(portrait, thing))
                forms.setdefault(portrait, next(fitting, ""))
        for form in sorted(filter(None, forms), key=len, reverse=True):
            for match in re.finditer(rf"\b{re.escape(form)}\b", rest) if form in rest else ():
                start, end = match.span()
                # A number before it makes it a count, as in "no mug".
                if not re.search(rf"\b(?:\d+|{'|'.join(_VALUES)}) $", rest[:start]):
                    room = self._view.scene.kinds.get(forms[form]) == ROOM
                    place = room or bool(_PLACING.search(text[:start]))
                    self._mentions.append(_Mention(start, end, forms[form], place))
                    rest = rest[:start] + "#" * len(form) + rest[end:]
        self._mentions.sort(key=lambda mention: mention.start)
        return rest

    def _is_at(self, name: str, place: str) -> bool:
        if not place:
            return False
        return place in self._view.within(name) or not unmet(at(name, place), self._view.scene)

    def _states(self) -> Iterator[str]:
        statuses = {thing.status.lower() for thing in self._view.scene.belief.things} - {""}
        states = "|".join(map(re.escape, sorted({*_STATES, *statuses})))
        # "On the desk" and "open the gate" state nothing.
        for match in re.finditer(rf"\b({states})\b(?! (?:the|an?|your|my|#))", self._rest):
            name, state = self.subject_before(match.start()), match[1]
            if state == "empty" and self._places and not name:
                if (
                    any(self._in_the_places(thing) for thing in self._seen.values())
                    != self._negated
                ):
                    yield f"the robot did not see that {self._places[0]} is so"
            elif name in self._seen:
                past = re.search(r"\bw(?:as|ere)(?:n.t)?(?: \w+)? $", self._rest[: match.start()])
                seen = self._view.states[name] if past else states_of(self._seen[name])
                if not seen or (state in seen) == self._negated:
                    yield f"{name} was seen {' and '.join(sorted(seen)) or 'in no such state'}"
            elif state not in ("on", "off") or self._rest[match.end() :].strip() == "":
                yield f"name a thing that was seen to be {state}"

    def _weights(self, subjects: Sequence[str]) -> Iterator[str]:
        if (match := _WEIGHING.search(self._rest)) and subjects:
            felt = {name: t.mass or 0.0 for name, t in self._seen.items() if t.felt and t.mass}
            first, *others = subjects
            others = others or [name for name in felt if name != first]
            if not others or not felt.keys() >= {first, *others}:
                yield "the robot has not weighed them"
            sign = 1 if match[1] == "heavi" else -1
            if all(sign * (felt[first] - felt[other]) > 0 for other in others) == self._negated:
                yield f"{first} was felt to weigh {felt[first]:.2g} kg"

    def _numbers(self) -> Iterator[str]:
        for match in _COUNT.finditer(self._rest):
            value, words = float(_VALUES.get(match[1], match[1])), match[2].split()
            if words[:1] and words[0].startswith(("kg", "kilo")):
                thing = self._seen.get(self.subject_before(match.start()))
                if not (thing and thing.felt and abs((thing.mass or 0) - value) <= 0.051):
                    yield f"the robot has felt no weight of {value:g} kg"
            elif words or match[1] != "no":
                noun = " ".join("person" if word == "people" else singular(word) for word in words)
                counted = [t for t in self._seen.values() if noun and fits(noun, t)]
                count = sum(map(self._in_the_places, counted))
                if not noun:
                    yield f"say what the number {value:g} counts"
                elif count != value and noun != "longer":
                    yield f"the robot has seen {count} of those"

    def _in_the_places(self, thing: Thing) -> bool:
        return all(place in self._view.within(thing.name) for place in self._places)
