"""Labelled sentences and words, from the model-written phrasebook."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from agentos_models.privacy.heads import NOT_PUBLIC, TOPICS
from agentos_models.privacy.lexicon import WORD, Lexicon, among, tidy, word_classes

_PHRASEBOOK = Path(__file__).with_name("phrasebook")
_SLOT = re.compile(r"\{(\w+)\}")
_PIECE = re.compile(rf"\[[^\]]*\]|{WORD.pattern}")
_PUBLIC = {"{public}": 5000, "{public}. {public}": 700, "{public}, {public}": 700}
_PRIVATE, _ORDERS, _SCRAMBLED = 9000, 1000, 5000
_WRITTEN_REPEATS = 4


@dataclass(frozen=True)
class Example:
    """`names` says of each word whether it is one. Either label may be unknown.

    A `mixed` example is a public report with a private detail in it.
    """

    text: str
    topic: int | None
    names: tuple[bool, ...] | None
    mixed: bool = False


class Generator:
    """Names are kept in square brackets until an example is made."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        fillers = yaml.safe_load((_PHRASEBOOK / "fillers.yaml").read_text("utf-8"))
        self._choices = {slot: text.split(", ") for slot, text in fillers.items()}
        self._choices |= yaml.safe_load((_PHRASEBOOK / "templates.yaml").read_text("utf-8"))
        self._choices["who"] = ["{name}"] * 4 + ["the {role}", "the {role}", "a {role}", "{kin}"]
        self._things = sorted(word_classes()["things"])
        self._written = list(_written())
        self._public = [example for example in self._written if example.topic != NOT_PUBLIC]
        self._topic = NOT_PUBLIC
        names = {name for slot in ("first", "last", "wordlike") for name in self._choices[slot]}
        self._ordinary = sorted(word for word in Lexicon().stems - names if len(word) > 4)

    def examples(self) -> Iterator[Example]:
        yield from self._written * _WRITTEN_REPEATS
        for template, count in _PUBLIC.items():
            for _ in range(count):
                text = self._fill(template)
                yield _example(text, self._topic)
        for template in self._random.choices(self._choices["private"], k=_PRIVATE):
            mixed = not {"public", "name", "who"}.isdisjoint(_SLOT.findall(template))
            yield replace(_example(self._fill(template), NOT_PUBLIC), mixed=mixed)
        yield from (_example(self._fill("{order}"), None) for _ in range(_ORDERS))
        yield from (self._scrambled() for _ in range(_SCRAMBLED))
        for example in self._written:
            yield self._tucked(example)
        yield from self._single_words()

    def _tucked(self, example: Example) -> Example:
        """After a public report, which must not change its label."""
        report = self._fill("{public}").rstrip(".")
        joint = self._random.choice((", ", "; ", ". ", " and "))
        text = tidy(report + joint + example.text)
        names = example.names and (False,) * len(WORD.findall(text))
        return Example(text, example.topic, names, mixed=example.topic == NOT_PUBLIC)

    def _scrambled(self) -> Example:
        """With ordinary words swapped in, so that being out of place does not make a name."""
        words = self._fill("{public}").split()
        nouns = [index for index, word in enumerate(words) if not among(word.lower(), "grammar")]
        for index in self._random.choices(nouns, k=2):
            words[index] = self._random.choice(self._ordinary)
        return _example(" ".join(words), None)

    def _single_words(self) -> Iterator[Example]:
        names = {*self._choices["first"], *self._choices["last"]}
        names |= {self._invented_name() for _ in range(500)}
        ordinary = {word for e in self._public for word in WORD.findall(e.text.lower())}
        ordinary = (ordinary | set(self._things)) - names - set(self._choices["wordlike"])
        ordinary |= set(self._random.sample(self._ordinary, 1500))
        yield from (_example(f"[{name}]", None) for name in sorted(names))
        yield from (_example(word, None) for word in sorted(ordinary) if len(word) > 3)

    def _fill(self, template: str) -> str:
        return _SLOT.sub(lambda slot: self._filler(slot[1]), template)

    def _filler(self, slot: str) -> str:
        chance = self._random.random()
        if slot == "name":
            kinds = ["{first}", "{last}", "{wordlike}", "{first} {last}", self._invented_name()]
            return f"[{self._fill(self._random.choices(kinds, (6, 4, 6, 1, 2))[0])}]"
        if slot == "public" and chance < 0.6:
            example = self._random.choice(self._public)
            self._topic = example.topic or 0
            return example.text.rstrip(".")
        if slot == "public":
            self._topic = self._random.randrange(len(TOPICS))
            slot = TOPICS[self._topic]
        elif slot in ("obstacle", "fixture", "item", "part") and chance < 0.25:
            return self._random.choice(self._things)
        elif slot in ("obstacle", "fixture", "item", "part") and chance < 0.45:
            return self._fill("{look} " + self._random.choice(self._choices[slot]))
        return self._fill(self._random.choice(self._choices[slot]))

    def _invented_name(self) -> str:
        return "".join(
            self._random.choices(self._choices["syllable"], k=self._random.randint(2, 4))
        )


def _written() -> Iterator[Example]:
    for file in sorted(_PHRASEBOOK.glob("*.tsv")):
        for line in file.read_text("utf-8").splitlines():
            label, kind, text = line.split("\t")
            if label == "public":
                yield _example(text, list(map(str, TOPICS)).index(kind))
            else:
                yield Example(tidy(text), NOT_PUBLIC, None)


def _example(marked: str, topic: int | None) -> Example:
    marked = tidy(marked).replace("]s", "s]")
    pieces = _PIECE.findall(marked)
    names = tuple(piece.startswith("[") for piece in pieces for _ in WORD.findall(piece))
    return Example(re.sub(r"[\[\]]", "", marked), topic, names)
