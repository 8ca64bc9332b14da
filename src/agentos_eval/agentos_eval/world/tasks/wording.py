"""Instructions as people would give them, composed from the phrasings in wording.yaml."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from agentos_core.files import Schema, read_yaml, validate

MOST_WORDS = 55
CHOICE = re.compile(r"\(([^()]*)\)")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] ))[a-z]")
_BREAK, _STOP = re.compile(r"[,.;:?]"), re.compile(r"[.;:?]")


class Message(NamedTuple):
    text: str
    words: tuple[str, ...]


class Phrasebook(Schema):
    phrasings: dict[str, tuple[str, ...]]
    messages: tuple[Message, ...]
    figures: dict[str, tuple[str, ...]]
    """By the pronoun that stands for them."""
    wearing: tuple[str, ...]
    garments: tuple[str, ...]
    colours: tuple[str, ...]
    objects: tuple[str, ...]
    opposites: tuple[tuple[str, str], ...]
    spare_people: tuple[str, ...]
    spare_items: tuple[str, ...]

    def pair(self, state: str) -> tuple[str, ...]:
        return next((pair for pair in self.opposites if state in pair), ())

    def opposite(self, state: str) -> str:
        """Empty if it has none."""
        return next((other for other in self.pair(state) if other != state), "")


@cache
def phrasebook() -> Phrasebook:
    path = Path(__file__).with_suffix(".yaml")
    return validate(Phrasebook, read_yaml(path), path)


@dataclass(frozen=True)
class Phrase:
    """Something to say, not yet put into words."""

    key: str
    slots: Mapping[str, str]

    def worded(self, chance: random.Random, suits: Callable[[str], object] = bool) -> str:
        template = chance.choice([t for t in phrasebook().phrasings[self.key] if suits(t)])
        chosen = CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), template)
        return chosen.format_map(self.slots)

    def clause(self, chance: random.Random) -> str:
        return self.worded(chance, _is_clause)

    def plain(self, chance: random.Random) -> str:
        """A clause that can stand within another."""
        return self.worded(chance, lambda template: not _BREAK.search(template))

    def sentences(self, chance: random.Random, frame: str = "opening") -> str:
        text = self.worded(chance)
        return _capitalised(_framed(text, frame, chance) if _is_clause(text) else text)


def in_order(phrases: Sequence[Phrase], chance: random.Random) -> str:
    first, *rest = phrases
    if not rest:
        return first.sentences(chance)
    *middle, last = [phrase.clause(chance) for phrase in rest]
    clauses = [first.clause(chance), *middle]
    if chance.random() < 0.4 and not _BREAK.search("".join([*clauses, last])):
        slots = {"clauses": ", then ".join(clauses), "clause": last}
        return Phrase("in_one_breath", slots).sentences(chance)
    later = [*(_framed(each, "next", chance) for each in middle), _framed(last, "last", chance)]
    return _capitalised(" ".join([first.sentences(chance, "first"), *later]))


def in_any_order(phrases: Sequence[Phrase], chance: random.Random) -> str:
    first, second = phrases
    slots = {"clauses": first.clause(chance), "clause": second.clause(chance)}
    return Phrase("any_order", slots).sentences(chance)


def with_article(words: str) -> str:
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _is_clause(text: str) -> bool:
    return not text.endswith((".", "?"))


def _framed(clause: str, frame: str, chance: random.Random) -> str:
    may_ask = not _STOP.search(clause)
    return Phrase(frame, {"clause": clause}).worded(chance, lambda t: may_ask or "?" not in t)


def _capitalised(text: str) -> str:
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
