"""A position in a sentence, from which noun phrases are read and pronouns resolved."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from agentos_memory.english.phrases import Determiner, Phrase, is_label, person
from agentos_memory.english.tokens import Sentence
from agentos_memory.english.vocabulary import (
    ABSENT,
    ADVERBS,
    CONCRETE,
    FUNCTION_WORDS,
    JOINTS,
    PREPOSITIONS,
    QUALITIES,
    STATES,
    VERBS,
)
from agentos_memory.english.words import listed, read_as, singular

if TYPE_CHECKING:
    from agentos_memory.english.places import Place

ROBOT = "robot"
AUXILIARIES = listed("auxiliaries")
_DEFINITE = frozenset({"the", "this", "that", "these", "those", "our", "their", "its"})
_INDEFINITE = frozenset({"a", "an", "some", "another", "several", *read_as("numbers")} - {"couple"})
_UNKNOWN_PEOPLE = frozenset({"we", "someone", "somebody"})
_AMOUNTS, _PARTS = listed("amounts"), listed("parts")
_ALSO_ADJECTIVES = frozenset({"back", "right", "other", "first", "last", "upstairs", "downstairs"})
_LONGEST_NAME, _LONGEST_LIST = 6, 12


@dataclass
class Mentions:
    """Whom and what the pronouns of a text stand for."""

    speaker: str
    addressee: str = ""
    person: Phrase | None = None
    place: "Place | None" = None
    things: list[Phrase] = field(default_factory=list)

    def note(self, phrases: list[Phrase]) -> None:
        if things := [each for each in phrases if not each.is_person]:
            self.things = things
        for each in phrases:
            if each.is_person and each.name not in ("", ROBOT, self.speaker):
                self.person = each


class Reader:
    def __init__(self, sentence: Sentence, mentions: Mentions) -> None:
        self.sentence, self.mentions = sentence, mentions
        self.at, self._words = 0, dict(enumerate(sentence.words))

    def peek(self, ahead: int = 0) -> str:
        return self._words.get(self.at + ahead, "")

    def take(self, words: Container[str]) -> str:
        word = self.peek()
        if word not in words:
            return ""
        self.at += 1
        return word

    def skip_adverbs(self) -> list[str]:
        start = self.at
        while self.peek() in ADVERBS:
            self.at += 1
        return self.sentence.words[start : self.at]

    @property
    def at_joint(self) -> bool:
        return not self.peek() or self.peek() in JOINTS

    def phrases(self, *, as_subject: bool = False, is_list: bool = False) -> list[Phrase]:
        """Such as "the mug, the pen and the book". Without "and", only like things are a list."""
        found = self._pronoun() or self._one()
        complete, end = list(found), self.at
        while found and len(found) < _LONGEST_LIST and self.peek() in (",", "and", "as well as"):
            self.take([","])
            closes = self.take(("and", "as well as"))
            more = self._pronoun() or self._one()
            if not more or more[0].name in QUALITIES - CONCRETE:
                break
            if not as_subject and self._starts_predicate():
                break
            found = [*found, *more]
            is_alike = (each.is_thing and each.determiner == more[0].determiner for each in found)
            is_placed = self.peek() in PREPOSITIONS and (found[0].is_handy or not as_subject)
            if closes or is_list or (is_placed and all(is_alike)):
                complete, end = found, self.at
        self.at = end
        return complete

    def phrase(self) -> Phrase | None:
        found = self._pronoun() or self._one()
        return found[0] if len(found) == 1 else None

    def _starts_predicate(self) -> bool:
        word = self.peek(1) if self.peek() in ADVERBS else self.peek()
        is_state = word in STATES and self.peek(1) in ("", *JOINTS)  # "the door and gate locked"
        return word in AUXILIARIES or (word in VERBS and not is_state)

    def _pronoun(self) -> list[Phrase]:
        word, mentions = self.peek(), self.mentions
        found: list[Phrase] = []
        if word in ("i", "me", "you"):
            found = [person((mentions.addressee if word == "you" else mentions.speaker) or ROBOT)]
        elif word in _UNKNOWN_PEOPLE:
            found = [person("")]
        elif word in ("he", "she", "him") or (word == "her" and not self._is_plain(1)):
            found = [mentions.person] if mentions.person else []
        elif word in ("it", "they", "them") and mentions.things:
            is_plural = len(mentions.things) > 1 or mentions.things[0].is_plural
            if is_plural == (word != "it"):
                found = [replace(each, determiner="the") for each in mentions.things]
        self.at += bool(found)
        return found

    def _one(self) -> list[Phrase]:
        start = self.at
        phrase = self._named()
        # Two levels cover "a pile of boxes of screws".
        for _ in range(2):
            if not phrase or self.peek() != "of":
                break
            self.at += 1
            inner = self._named()
            if not inner:
                phrase = None
            elif phrase.head in _AMOUNTS or phrase.head in _PARTS:
                phrase = replace(inner, determiner=inner.determiner or phrase.determiner)
            else:
                words = (*phrase.words, "of", *inner.words)
                phrase = Phrase(f"{phrase.name} of {inner.name}", words, phrase.determiner)
        if not phrase:
            self.at = start
        return [phrase] if phrase else []

    def _named(self) -> Phrase | None:
        self.take(("all", "both"))
        owner, determiner = self._determiner()
        if owner is None:
            return None
        if self.peek() in ("object", "item") and singular(self.peek(1)) in CONCRETE:
            self.at += 1
        start = self.at
        while self.at - start < _LONGEST_NAME and self._continues(self.at - start, determiner):
            self.at += 1
        words, written = (
            each[start : self.at] for each in (self.sentence.words, self.sentence.written)
        )
        if not words:
            return None
        if words[-1] in ("one", "ones") and words[0] in QUALITIES and self.mentions.things:
            words[-1] = written[-1] = self.mentions.things[-1].words[-1]
        owned = max(
            (i + 1 for i, word in enumerate(words[:-1]) if word.endswith(("'s", "'"))), default=0
        )
        if owned == 1 and not determiner and singular(words[0][:-2]) not in CONCRETE:
            self.mentions.note([person(written[0].removesuffix("'s").removesuffix("'"))])
        name = " ".join([f"{owner}'s", *written] if owner else written)
        return Phrase(name, tuple(words[owned:]), "the" if owned else determiner)

    def _determiner(self) -> tuple[str | None, Determiner]:
        """With the owner that it stands for, which is None if that is unknown."""
        mentions = self.mentions
        if word := self.take(("my", "your")):
            return (mentions.speaker if word == "my" else mentions.addressee), "the"
        if self.take(("his", "her")):
            return (mentions.person.name if mentions.person else None), "the"
        is_definite = self.take(_DEFINITE)
        is_count = self.peek().isdecimal() and len(self.peek()) < 4 and not is_definite
        if (is_count or self.peek() in _INDEFINITE) and self._is_plain(1):
            self.at += 1
            self.take(["few"])
            return "", "the" if is_definite else "a"
        return "", "the" if is_definite else ""

    def _is_plain(self, ahead: int) -> bool:
        word = self.peek(ahead)
        if word == "it":  # "the IT office"
            return self.peek(ahead - 1) == "the"
        if word in _ALSO_ADJECTIVES or word == "can":
            nouns = (singular(self.peek(ahead + step)) for step in (1, 2))
            is_modifier = self.peek(ahead + 1) not in FUNCTION_WORDS and not CONCRETE.isdisjoint(
                nouns
            )
            return is_modifier or word == "can"
        return bool(word) and word not in FUNCTION_WORDS

    def _continues(self, length: int, determiner: Determiner) -> bool:
        """Whether the next word belongs to a name that has `length` words so far."""
        word, before = self.peek(), self.peek(-1)
        opens = not length or before in QUALITIES or before.endswith("'s")
        if length and self.at in self.sentence.periods:
            return False
        if len(word) == 1 and word.isalpha() and length:
            return word not in "ai" or not (self._is_plain(1) or word == "i")
        if word == "can":
            return bool(length or determiner) and self.peek(1) not in (*VERBS, "be", "not", "you")
        if not self._is_plain(0) or (word in _ALSO_ADJECTIVES and not opens):
            return False
        has_more = self._is_plain(1) and self.peek(1) not in STATES
        if word in STATES or word in ABSENT:
            is_order = not length and not determiner and word in VERBS
            return opens and has_more and not is_order
        verb = VERBS.get(word)
        if opens and (length or determiner):
            return not verb or verb.form != "past" or has_more or word == "saw"
        if singular(word) in CONCRETE:
            is_after_name = length == 1 and not determiner and before not in CONCRETE
            return not (is_after_name and verb and verb.form == "third")  # "Anna works"
        if verb and not length and self.peek(1) in ("found", "saw", "detected", "spotted"):
            return True  # "Patrol found"
        if verb:
            is_compound = verb.form == "base" and singular(before) == before and bool(determiner)
            is_modifier = not length and singular(self.peek(1)) in CONCRETE
            is_modifier &= verb.form == "ing" or before == "of"  # "a pair of work boots"
            return is_modifier or (is_compound and word not in ("put", "set"))
        if not length:
            return True
        following = VERBS.get(self.peek(1))
        has_more &= not (following and following.form == "past")  # "the flu jabs went"
        is_inflected = word.endswith(("ed", "ly")) or (singular(word) != word and has_more)
        return not is_inflected and not (is_label(before) and length > 1 and not has_more)
