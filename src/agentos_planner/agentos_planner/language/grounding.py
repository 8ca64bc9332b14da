"""Turn a sketch into a goal over the scene's names, and settle its open questions."""

from collections.abc import Sequence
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
class _Mention:
    """A phrase is asked about once as a thing, and once as a destination."""

    phrase: str
    is_destination: bool = False


@dataclass(frozen=True)
class _Question:
    message: str
    mention: _Mention
    link: Link
    candidates: Sequence[Name]


class Grounding:
    """One sketch of one sentence, and the answers given about it so far."""

    def __init__(self, linker: Linker, text: str, sketch: Sketch, names: Sequence[Name]) -> None:
        self._linker, self._text, self._sketch, self._names = linker, text, sketch, names
        self._settled: dict[_Mention, Name] = {}
        self._questions: list[_Question] = []
        self._objections: list[str] = []
        self.reading = self._read()

    def settle(self, answer: str) -> bool:
        """Apply an answer to the question in `reading`. False if it does not settle it."""
        question = self._questions[0]
        choices = question.link.choices
        if len(choices) == 1 and is_yes(answer):
            chosen: Name | None = choices[0]
        else:
            offered = choices if question.link.resembling else ()
            chosen = self._linker.choose(answer, offered, question.candidates)
        if chosen:
            self._settled[question.mention] = chosen
            self.reading = self._read()
        return chosen is not None

    def _read(self) -> Reading:
        self._questions, self._objections = [], []
        stages = [dict.fromkeys(map(self._condition, stage)) for stage in self._sketch]
        if self._objections or not stages:
            return Reading("unsupported", None, (self._objections or [wording.UNSUPPORTED])[0])
        goal = Goal.of(*stages)
        if self._questions:
            guessable = all(question.link.guessable for question in self._questions)
            return Reading("ask", goal if guessable else None, self._questions[0].message)
        return Reading("act", goal, wording.read_back(goal, self._names))

    def _condition(self, clause: Clause) -> Condition:
        if clause.verb == "come":
            return at(ROBOT, self._user(self._names))
        subject = _Mention(clause.phrases[0])
        if clause.verb == "go":
            place = _Mention(subject.phrase, is_destination=True)
            return at(ROBOT, self._name(place, self._names, ROOM, break_ties=False))
        if clause.verb in _ONE_KIND_ONLY:
            predicate, kind = _ONE_KIND_ONLY[clause.verb]
            fitting = [name for name in self._names if name.kind == kind]
            self._check_kind(clause, fitting, kind)
            message = (as_written(words, self._text) for words in clause.phrases[1:])
            return Condition(predicate, (self._name(subject, fitting, kind), *message))
        things = [name for name in self._names if name.kind != ROOM and name.name != USER]
        self._check_kind(clause, things, "thing")
        if clause.verb == "inspect":
            return Condition("inspected", (self._name(subject, things, "item", break_ties=False),))
        thing = self._name(subject, things, "item")
        if clause.verb == "take":
            return at(thing, ROBOT)
        places = [name for name in self._names if name.name != thing]
        if clause.verb == "give":
            return at(thing, self._user(places))
        place = _Mention(clause.phrases[1], is_destination=True)
        return at(thing, self._name(place, places, "surface"))

    def _check_kind(self, clause: Clause, fitting: Sequence[Name], kind: str) -> None:
        """No answer can help with "open the mug" or "bring me the kitchen"."""
        link = self._linker.link(clause.phrases[0], self._names)
        if link.sure and link.choices[0] not in fitting:
            other = self._linker.link(clause.phrases[0], fitting)
            if not (other.sure or other.ambiguous):
                self._objections.append(wording.wrong_kind(clause.verb, link.choices[0], kind))

    def _name(
        self, mention: _Mention, names: Sequence[Name], kind: str, *, break_ties: bool = True
    ) -> str:
        if self._settled.get(mention) in names:
            return self._settled[mention].name
        link = self._linker.link(mention.phrase, names, kind, break_ties=break_ties)
        if not link.sure:
            message = wording.question(mention.phrase, link)
            self._questions.append(_Question(message, mention, link, names))
        return link.choices[0].name if link.choices else ""

    def _user(self, places: Sequence[Name]) -> str:
        mention = _Mention(USER, is_destination=True)
        if self._settled.get(mention) in places:
            return self._settled[mention].name
        if all(place.name != USER for place in places):
            nobody = Link((), guessable=False)
            self._questions.append(_Question(wording.NO_USER, mention, nobody, places))
        return USER
