"""Turn a sketch into a goal over the scene's names, spending answers on its open questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from agentos_core.goal import ROBOT, ROOM, USER, Condition, Goal, at
from agentos_core.language import Name, Reading
from agentos_planner.language import wording
from agentos_planner.language.linker import Link, Linker
from agentos_planner.language.sketch import Clause, Sketch, as_written
from agentos_planner.language.words import is_yes

_ONE_KIND_ONLY = {
    "open": ("open", "door"),
    "close": ("closed", "door"),
    "press": ("pressed", "button"),
    "tell": ("told", "person"),
}


@dataclass(frozen=True)
class Answer:
    text: str
    phrases: Callable[[], Sequence[str]]
    """The things that it mentions, should it be a whole sentence."""


class Grounding:
    """One attempt at one sketch."""

    def __init__(
        self, linker: Linker, text: str, names: Sequence[Name], answers: Iterator[Answer]
    ) -> None:
        self._linker, self._text, self._names, self._answers = linker, text, names, answers
        self._settled: dict[str, Name] = {}
        self._questions: list[str] = []
        self._objections: list[str] = []
        self._guessable = True

    def read(self, sketch: Sketch) -> Reading:
        stages = [dict.fromkeys(map(self._condition, stage)) for stage in sketch]
        if self._objections or not stages:
            return Reading("unsupported", None, (self._objections or [wording.UNSUPPORTED])[0])
        goal = Goal.of(*stages)
        if self._questions:
            return Reading("ask", goal if self._guessable else None, self._questions[0])
        kinds = {name.name: name.kind for name in self._names}
        return Reading("act", goal, wording.read_back(goal, kinds))

    def _condition(self, clause: Clause) -> Condition:
        if clause.verb == "come":
            return at(ROBOT, self._user(besides=ROBOT))
        phrase = clause.phrases[0]
        if clause.verb == "go":
            return at(ROBOT, self._name(phrase, self._names, ROOM, break_ties=False))
        if clause.verb in _ONE_KIND_ONLY:
            predicate, kind = _ONE_KIND_ONLY[clause.verb]
            fitting = [name for name in self._names if name.kind == kind]
            self._object_to_kind(clause, fitting, kind)
            message = (as_written(words, self._text) for words in clause.phrases[1:])
            return Condition(predicate, (self._name(phrase, fitting, kind), *message))
        things = [name for name in self._names if name.kind != ROOM]
        self._object_to_kind(clause, things, "thing")
        if clause.verb == "inspect":
            return Condition("inspected", (self._name(phrase, things, "item", break_ties=False),))
        thing = self._name(phrase, [name for name in things if name.name != USER], "item")
        if clause.verb == "take":
            return at(thing, ROBOT)
        if clause.verb == "give":
            return at(thing, self._user(besides=thing))
        return at(thing, self._name(clause.phrases[1], self._all_but(thing), "surface"))

    def _object_to_kind(self, clause: Clause, fitting: Sequence[Name], kind: str) -> None:
        """No answer can help with "open the mug" or "bring me the kitchen"."""
        link = self._linker.link(clause.phrases[0], self._names)
        if link.sure and link.choices[0] not in fitting:
            other = self._linker.link(clause.phrases[0], fitting)
            if not (other.sure or other.ambiguous):
                verb = "carry" if clause.verb in ("put", "give") else clause.verb
                self._objections.append(wording.wrong_kind(verb, link.choices[0], kind))

    def _name(self, phrase: str, names: Sequence[Name], kind: str, break_ties: bool = True) -> str:
        if self._settled.get(phrase) in names:
            return self._settled[phrase].name
        link = self._linker.link(phrase, names, kind, break_ties=break_ties)
        if link.sure:
            return link.choices[0].name
        if chosen := self._ask(wording.question(phrase, link), link, names):
            self._settled[phrase] = chosen
            return chosen.name
        self._guessable &= bool(link.choices) and link.resembling
        return link.choices[0].name if link.choices else ""

    def _user(self, besides: str) -> str:
        if any(name.name == USER for name in self._names):
            return USER
        others = self._all_but(besides)
        if self._settled.get(USER) in others:
            return self._settled[USER].name
        if chosen := self._ask(wording.NO_USER, Link(()), others):
            self._settled[USER] = chosen
            return chosen.name
        self._guessable = False
        return USER

    def _ask(self, question: str, link: Link, names: Sequence[Name]) -> Name | None:
        """Spend answers until one settles the question; when they run out, it stays open."""
        offered = link.choices if link.resembling else ()
        for answer in self._answers:
            if len(link.choices) == 1 and is_yes(answer.text):
                return link.choices[0]
            if chosen := self._linker.choose(answer.text, offered, names):
                return chosen
            said = {self._linker.choose(p, offered, link.choices) for p in answer.phrases()} - {
                None
            }
            if len(said) == 1:
                return said.pop()
        self._questions.append(question)
        return None

    def _all_but(self, thing: str) -> list[Name]:
        return [name for name in self._names if name.name != thing]
