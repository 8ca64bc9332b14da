"""Which of the scene's things a phrase refers to, given where they are and what was said before."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agentos_core.goal import ROBOT, ROOM, USER
from agentos_core.language import Name, Situation
from agentos_planner.language import wording
from agentos_planner.language.description import Description, describe, plain
from agentos_planner.language.focus import Focus
from agentos_planner.language.linker import Link, Linker
from agentos_planner.language.matching import Grade
from agentos_planner.language.places import SPEAKER, Places
from agentos_planner.language.sketch import Phrase, word_before
from agentos_planner.language.words import is_plural


@dataclass(frozen=True)
class Wanted:
    """What a verb needs of a phrase: one of `pool`, probably of `kind`."""

    pool: Sequence[Name]
    kind: str
    break_ties: bool = True
    several: bool = False
    carried: bool = False
    hint: str = ""
    """A place that the sentence sends the robot to first. It only settles a tie."""
    sought: bool = False
    """It may be something that the robot has never seen."""
    anywhere: bool = False
    """The robot is to find out where it is, so a place that belief denies raises no question."""

    def allows(self, stand_in: Name) -> bool:
        """Whether a description of that kind would do."""
        if self.kind in ("door", "button"):
            return False
        return not self.carried if stand_in.kind == "person" else self.kind != "person"


@dataclass(frozen=True)
class Referent:
    link: Link
    question: str = ""
    """In place of the one that the link would give."""
    look_at: str = ""
    """A place that has not been seen, where a look might settle it."""


class Referents:
    def __init__(self, linker: Linker, situation: Situation, sentence: str, focus: Focus) -> None:
        self._linker, self._sentence, self._focus = linker, sentence, focus
        self._spots, self._places = situation.spots, Places(linker, situation, focus)

    def find(self, phrase: Phrase, wanted: Wanted) -> Referent:
        named = self._linker.fitting(phrase.words, wanted.pool, Grade.EXACT)
        if not named and (pointed := self._pointed_at(phrase, wanted)):
            return pointed
        said = (plain if named else describe)(phrase, self._sentence)
        if said.nounless and self._linker.fitting(said.words, wanted.pool, Grade.COVERED):
            said = replace(said, nounless=phrase.words != said.words)  # "the glass", "the orange"
        link = Link(())
        if said.nounless:
            matches = self._without_noun(said, wanted)
        else:
            link = self._linker.link(
                said.words, wanted.pool, wanted.kind, break_ties=wanted.break_ties
            )
            covered = self._linker.fitting(said.words, wanted.pool, Grade.COVERED)
            if covered and link.ambiguous and not named and self._means_all(said, phrase):
                said = replace(said, every=wanted.several)
            matches = self._with_noun(said, link, covered, wanted)
            if not matches:
                return Referent(link)
        if not (link.sure and not said.every) and not said.place:
            matches = [n for n in matches if wanted.hint in self._places.within(n.name)] or matches
        if not (said.narrows or said.nounless):
            settled = link.ambiguous and len(matches) == 1
            return Referent(Link((matches[0],), sure=True) if settled else link)
        return self._narrow(matches, said, link, phrase, wanted)

    def _pointed_at(self, phrase: Phrase, wanted: Wanted) -> Referent | None:
        """For words that name nothing by themselves."""
        pool = wanted.pool
        if phrase.words in SPEAKER:
            return _one_of([name for name in pool if name.name == USER], phrase, wanted)
        if phrase.words == ROOM:  # "the room where the mug is"; alone, it names none
            around = {
                room for a in self._places.anchors(phrase.place) for room in self._places.within(a)
            }
            return _one_of([n for n in pool if n.kind == ROOM and n.name in around], phrase, wanted)
        pool = [*pool, *filter(wanted.allows, self._focus.stand_ins.values())]
        if (meant := self._focus.pronoun(phrase.words, pool, wanted.kind)) is None:
            return None
        found = [n for n in meant[0] if not wanted.carried or n.kind in ("item", "obstacle")]
        if phrase.excepted:
            return self._narrow(
                found,
                Description("", every=meant[1], excepted=phrase.excepted),
                Link(()),
                phrase,
                wanted,
            )
        return _one_of(found, phrase, wanted, several=meant[1])

    def _means_all(self, said: Description, phrase: Phrase) -> bool:
        some = word_before(phrase.words, self._sentence) in ("some", "few", "of", "several")
        return is_plural(said.words.split()[-1]) and not (said.any or some)

    def _with_noun(
        self, said: Description, link: Link, covered: list[Name], wanted: Wanted
    ) -> list[Name]:
        found = [name for name in covered if wanted.break_ties and name.kind == wanted.kind]
        if covered or not (link.sure or link.ambiguous):
            tagged = (
                self._linker.bearing(said.words, wanted.pool) if said.every and not covered else []
            )
            return found or covered or tagged
        # "All the empty totes": nothing says which are empty.
        return [] if said.every and link.ambiguous else list(link.choices)

    def _without_noun(self, said: Description, wanted: Wanted) -> list[Name]:
        for noun in self._focus.nouns() if said.stands_in else ():
            found = self._linker.fitting(f"{said.words} {noun}", wanted.pool, Grade.COVERED)
            if len(found) > said.other:
                return found
        if said.other and not said.words:
            return []
        likely = [name for name in wanted.pool if name.kind == wanted.kind]
        return self._linker.bearing(said.words, likely) if said.words else likely

    def _narrow(
        self, matches: list[Name], said: Description, link: Link, phrase: Phrase, wanted: Wanted
    ) -> Referent:
        everything, certain = matches, True
        if said.other:
            before = (*self._focus.group, *self._focus.places[-1:])
            matches = [name for name in matches if name.name not in before]
            certain = len(matches) < len(everything)
        if said.excepted:
            for words in said.excepted.split(" and "):
                ruled_out = self._ruled_out(words, everything)
                certain &= bool(ruled_out) or not (said.every or said.any)
                matches = [name for name in matches if name not in ruled_out]
        if said.place and matches:
            placed = self._places.select(matches, said)
            # People move about, so a name counts for more than a place.
            loose = wanted.anywhere or matches[0].kind == "person"
            if placed == [] and not (loose and link.sure and not said.every):
                missed = self._not_there(matches, said, phrase)
                # With nowhere left to look first, what has no known place is searched for.
                lost = link.sure and self._spots[link.choices[0].name].point is None
                searched = lost and not (missed.look_at or said.every)
                return Referent(link) if searched else missed
            certain &= placed is not None or not (said.every or said.nounless or said.any)
            matches = placed or matches
        if said.any and not said.every and matches:
            matches = [min(matches, key=lambda name: self._places.distance(name.name, ROBOT))]
        if link.sure and not said.every and link.choices[0] in matches:
            matches = list(link.choices)  # the box, and not the tool box beside it
        elif link.choices and not (link.sure or link.ambiguous or said.every):
            certain &= bool(said.place and self._spots)
        bare = said.nounless and not (said.words or said.place or said.stands_in or said.excepted)
        if matches and said.count not in (0, len(matches)):
            question = wording.another_count(phrase.words, matches)
            return Referent(Link(tuple(matches), ambiguous=len(matches) > 1), question)
        if matches and (bare or not certain):
            return Referent(Link(tuple(matches), ambiguous=len(matches) > 1))
        return _one_of(matches, phrase, wanted, several=said.every)

    def _ruled_out(self, words: str, matches: list[Name]) -> list[Name]:
        said = describe(Phrase(words), self._sentence)
        if said.place:
            return self._places.select(matches, said) or []
        if self._focus.pronoun(words, matches, "item") is not None:
            return [name for name in matches if name.name in self._focus.latest]
        catalogue = self._linker.catalogue
        exact = self._linker.fitting(said.words, catalogue.names, Grade.EXACT)
        found = (
            [n for n in exact if n in matches]
            if exact
            else self._linker.bearing(said.words, matches)
        )
        anchors = self._places.anchors(said.words)
        found = found or [name for name in matches if name.name in anchors]
        if found or any(a != ROBOT and catalogue.by_name[a].kind == "item" for a in anchors):
            return found
        at_place = Description("", nounless=True, every=True, place=said.words)
        return [n for n in self._places.select(matches, at_place) or () if n.kind == "item"]

    def _not_there(self, matches: list[Name], said: Description, phrase: Phrase) -> Referent:
        anchors = self._places.anchors(said.place)
        lost = any(self._spots[name.name].point is None for name in matches)
        unseen = len(anchors) == 1 and not self._spots[anchors[0]].seen
        look_at = anchors[0] if unseen and (lost or (said.nounless and not said.words)) else ""
        question = wording.not_there(phrase.words, said.place, [] if said.nounless else matches)
        link = Link(tuple(matches), resembling=not said.nounless, guessable=not said.nounless)
        return Referent(link, question, look_at)


def _one_of(
    found: Sequence[Name], phrase: Phrase, wanted: Wanted, *, several: bool = False
) -> Referent:
    if not found:
        likely = tuple(name for name in wanted.pool if name.kind == wanted.kind)
        link = Link(likely, resembling=False, guessable=False)
        return Referent(
            link, wording.what_is_meant(phrase.words, likely * (wanted.kind != "surface"))
        )
    sure = len(found) == 1 or (several and wanted.several)
    return Referent(Link(tuple(found), sure=sure, ambiguous=not sure))
