"""Phrases that describe a thing or a person in place of naming one of the scene's."""

import re
from dataclasses import replace

from agentos_core.goal import MAX_DESCRIPTION_CHARS, ROOM, described, description_in
from agentos_core.language import Name
from agentos_planner.language import appearance, sketch
from agentos_planner.language.description import describe
from agentos_planner.language.focus import Focus, is_pronoun
from agentos_planner.language.linker import Linker
from agentos_planner.language.matching import Grade
from agentos_planner.language.referents import Wanted
from agentos_planner.language.sketch import Phrase
from agentos_planner.language.words import listed

_PREPOSITION = re.compile(r" (?=(?:in|at|on|by|near|from|with|wearing|carrying|holding) )")
_ARTICLE = re.compile(r"^(?:the|an?|my|our|some) ")
# What someone did or wants cannot be seen.
_STORY = re.compile(
    r" (?:, )?who (?!(?:is|was) (?:wearing|dressed|carrying|holding|in)|has|wears).*"
)
_HAVING = re.compile(r" (?:with|wearing|carrying|holding|pushing) ")
_CONTRACTION = re.compile(r"'(?:s|re)$")
_PRONOUN_SPAN = 6  # words from a phrase to the pronoun that shows it to be a person
_ANYWHERE = listed("anywhere")
_SEEKING = "|".join(listed("seeking"))


class Descriptions:
    def __init__(self, linker: Linker, sentence: str, focus: Focus) -> None:
        self._linker, self._sentence, self._focus = linker, sentence, focus
        self._said = f" {' '.join(sketch.pieces(sentence))} "

    def tidied(self, phrase: Phrase) -> Phrase:
        """With its clothes among its words and its room as its place, however it was sketched."""
        words = self._completed(_CONTRACTION.sub("", phrase.words))
        if phrase.place and appearance.is_of_a_person(words) and not self._is_place(phrase.place):
            ends = map(re.escape, (words, phrase.place))
            whole = re.search(r"{} (?:\S+ ){{1,3}}{}".format(*ends), self._said)
            if whole and (appearance.is_worn(phrase.place) or _HAVING.search(whole[0])):
                return replace(phrase, words=whole[0], place="")
        return replace(phrase, words=words)

    def stand_in(self, phrase: Phrase, wanted: Wanted) -> Name | None:
        """The description that the phrase is, or repeats. None if it is to be linked."""
        words = _ARTICLE.sub("", self._without_places(_STORY.sub("", phrase.words)))
        if is_pronoun(words) or self._linker.fitting(words, wanted.pool, Grade.EXACT):
            return None
        for earlier in reversed(self._focus.stand_ins.values()):
            if wanted.allows(earlier) and appearance.repeats(words, description_in(earlier.name)):
                return earlier
        person = appearance.is_of_a_person(words) or self._is_addressed(words, wanted)
        sought = wanted.sought or self._follows(f"(?:{_SEEKING})(?: the| an?| my)?", phrase)
        if not (sought or (person and appearance.says_how_they_look(words))):
            return None
        if self._is_known(words, phrase, wanted, person=person):
            return None
        spelled = sketch.as_written(words, self._sentence) if f" {words} " in self._said else words
        found = Name(described(spelled), "person" if person else "item")
        if len(spelled) > MAX_DESCRIPTION_CHARS or not wanted.allows(found):
            return None
        return self._focus.stand_ins.setdefault(found.name, found)

    def by_its_looks(self, phrase: Phrase, wanted: Wanted) -> Name | None:
        """ "Bring me the black folder" is a search where no folder of any colour is known."""
        known = self._linker.fitting(phrase.words, self._linker.catalogue.names, Grade.CLASHES)
        if known or wanted.kind != "item" or not appearance.is_of_a_coloured_thing(phrase.words):
            return None
        return self.stand_in(phrase, replace(wanted, sought=True))

    def is_new(self, phrase: Phrase) -> bool:
        """Whether the sentence brings it in as something that the hearer need not know."""
        return self._follows("an?", phrase)

    def _completed(self, words: str) -> str:
        """The sketch may copy "pressure" where the sentence names the pressure washer."""
        names = self._linker.catalogue.names
        following = set(re.findall(rf" {re.escape(words)} (?=(\S+) )", self._said))
        if len(following) != 1 or self._linker.fitting(words, names, Grade.COVERED):
            return words
        longer = f"{words} {following.pop()}"
        return longer if self._linker.fitting(longer, names, Grade.EXACT) else words

    def _is_known(self, words: str, phrase: Phrase, wanted: Wanted, *, person: bool) -> bool:
        said, names = describe(Phrase(words), self._sentence), self._linker.catalogue.names
        if not person and (said.nounless or said.every or said.other):
            return True
        head = appearance.head(words)
        if person and head != words and not appearance.is_of_a_person(head):
            words = head  # "Sam in the blue shirt"
        elif said.any:
            words = said.words
        if self._linker.fitting(words, names, Grade.COVERED):
            return True
        # "The green mug" is the one mug that is known. "A green mug" may well be another.
        return not self.is_new(phrase) and self._linker.link(words, names, wanted.kind).sure

    def _is_addressed(self, words: str, wanted: Wanted) -> bool:
        """Whatever the noun, "the barista with a mop" is a person if she is told something."""
        later = set(self._said.partition(f" {words} ")[2].split()[:_PRONOUN_SPAN])
        he_or_she = wanted.sought and later & {"her", "him", "she", "he"} and "it" not in later
        return appearance.head(words) != words and bool(wanted.kind == "person" or he_or_she)

    def _follows(self, lead_in: str, phrase: Phrase) -> bool:
        return bool(re.search(rf" {lead_in} {re.escape(phrase.words)} ", self._said))

    def _without_places(self, words: str) -> str:
        first, *rest = _PREPOSITION.split(words)
        return " ".join([first, *(p for p in rest if not self._is_place(p.partition(" ")[2]))])

    def _is_place(self, words: str) -> bool:
        places = [n for n in self._linker.catalogue.names if n.kind in (ROOM, "surface")]
        anywhere = _ARTICLE.sub("", words) in _ANYWHERE
        return anywhere or bool(self._linker.fitting(words, places, Grade.COVERED))
