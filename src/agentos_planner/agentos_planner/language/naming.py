"""The names for the phrases of one sentence, and the questions that finding them raises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from agentos_core.goal import ROBOT, ROOM, USER
from agentos_core.language import Meaning, Name, Situation
from agentos_planner.language import wording
from agentos_planner.language.focus import Focus
from agentos_planner.language.habits import has_a_rival, may_mean
from agentos_planner.language.linker import Link, Linker
from agentos_planner.language.referents import Referent, Referents, Wanted
from agentos_planner.language.sketch import Phrase
from agentos_planner.language.sought import Descriptions

Mention = tuple[Phrase, bool]
"""A phrase is asked about once as a thing, and once (True) as a destination."""


@dataclass(frozen=True)
class Question:
    message: str
    mention: Mention
    referent: Referent
    wanted: Wanted


class Naming:
    """While a question is open, its first choice is given as the name."""

    def __init__(
        self,
        linker: Linker,
        situation: Situation,
        text: str,
        settled: Mapping[Mention, Sequence[Name]],
    ) -> None:
        self.linker, self.situation, self.text, self._settled = linker, situation, text, settled
        self.names, self.focus = situation.names, Focus(situation)
        self.things = [name for name in self.names if name.kind != ROOM and name.name != USER]
        self.descriptions = Descriptions(linker, text, self.focus)
        self._referents = Referents(linker, situation, text, self.focus)
        self.questions: list[Question] = []
        self.meanings: list[Meaning] = []
        self.objections: list[str] = []
        """Why no answer could make a goal of the sentence."""

    @property
    def known(self) -> Mapping[str, Name]:
        """The scene's names, and the descriptions so far."""
        return {**self.linker.catalogue.by_name, **self.focus.stand_ins}

    def of_kind(self, kind: str) -> Wanted:
        return Wanted([name for name in self.names if name.kind == kind], kind)

    def find(self, mention: Mention, wanted: Wanted) -> Sequence[Name]:
        phrase = mention[0]
        if self._is_settled(mention, wanted.pool):
            name, *more = chosen = self._settled[mention]
            if not more and self._may_mean(phrase, name, self._referent(phrase, wanted), wanted):
                self.meanings.append(Meaning(phrase.words, name.name, "answer"))
            return chosen
        referent = self._referent(phrase, wanted)
        usual = self.linker.catalogue.by_name.get(self.situation.habits.get(phrase.words, ""))
        if (
            usual
            and self._may_mean(phrase, usual, referent, wanted)
            and not has_a_rival(usual, referent, self.focus, self.situation)
        ):
            self.meanings.append(Meaning(phrase.words, usual.name, "habit"))
            return [usual]
        link = referent.link
        if not link.sure:
            message = referent.question or wording.question(phrase.words, link)
            self.questions.append(Question(message, mention, referent, wanted))
        return link.choices if link.sure else link.choices[:1]

    def named(self, phrase: Phrase) -> Sequence[Name]:
        """What the phrase could be, for a use that needs no question."""
        link = self._referent(phrase, Wanted(self.names, "item", several=True)).link
        return link.choices if link.sure or link.ambiguous else ()

    def subjects(self, verb: str, phrase: Phrase, wanted: Wanted, kind: str) -> list[str]:
        link = self.linker.link(phrase.words, self.names)
        if link.sure and link.choices[0] not in wanted.pool:
            other = self.linker.link(phrase.words, wanted.pool)
            if kind == "door" and self.linker.bearing(phrase.words, wanted.pool):
                phrase = replace(phrase, words=f"{phrase.words} door")  # "open the lab"
            elif not (other.sure or other.ambiguous):
                # No answer can help with "open the mug" or "bring me the kitchen".
                self.objections.append(wording.wrong_kind(verb, link.choices[0], kind))
        return [name.name for name in self.find((phrase, False), replace(wanted, several=True))]

    def destination(self, phrase: Phrase, wanted: Wanted) -> str:
        names = self.find((phrase, True), wanted)
        place = names[0].name if names else ""
        self.focus.note((), place)
        return place

    def origin(self, thing: str, places: Sequence[Name]) -> str:
        origin = self.focus.origin(thing)
        if origin and origin[0] != ROBOT:
            return origin[0]
        return self.asked(Phrase(thing), wording.no_origin(thing, self.names), places)

    def user(self, places: Sequence[Name]) -> str:
        if any(place.name == USER for place in places):
            return USER
        return self.asked(Phrase(USER), wording.NO_USER, places)

    def asked(self, about: Phrase, message: str, places: Sequence[Name]) -> str:
        """A name that only the user can give."""
        mention = (about, True)
        if self._is_settled(mention, places):
            return self._settled[mention][0].name
        nowhere = Referent(Link((), guessable=False))
        self.questions.append(Question(message, mention, nowhere, Wanted(places, "surface")))
        return ""

    def _referent(self, phrase: Phrase, wanted: Wanted) -> Referent:
        phrase = self.descriptions.tidied(phrase)
        if stand_in := self.descriptions.stand_in(phrase, wanted):
            return Referent(Link((stand_in,), sure=True))
        found = self._referents.find(phrase, wanted)
        unheard_of = self.situation.spots and not (found.link.sure or found.link.evidence)
        if unheard_of and (stand_in := self.descriptions.by_its_looks(phrase, wanted)):
            return Referent(Link((stand_in,), sure=True))
        return found

    def _may_mean(self, phrase: Phrase, name: Name, found: Referent, wanted: Wanted) -> bool:
        return may_mean(phrase, name, found, wanted, self.linker, self.text)

    def _is_settled(self, mention: Mention, pool: Sequence[Name]) -> bool:
        return mention in self._settled and all(name in pool for name in self._settled[mention])
