"""Labelled sentences and words, from the model-written phrasebook."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from agentos_models.privacy.heads import NOT_PUBLIC, TOPICS
from agentos_models.privacy.lexicon import WORD, tidy, word_classes

_PHRASEBOOK = Path(__file__).with_name("phrasebook")
_SLOT = re.compile(r"\{(\w+)\}")
_PIECE = re.compile(rf"\[[^\]]*\]|{WORD.pattern}")
_SENTENCES = {"{public}": 5000, "{public}. {public}": 700, "{private}": 7500, "{order}": 1000}
_WRITTEN_REPEATS = 3


@dataclass(frozen=True)
class Example:
    """`names` says of each word whether it is one. Either label may be unknown."""

    text: str
    topic: int | None
    names: tuple[bool, ...] | None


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

    def examples(self) -> Iterator[Example]:
        yield from self._written * _WRITTEN_REPEATS
        for template, count in _SENTENCES.items():
            for _ in range(count):
                text = self._fill(template)
                known = {"{private}": NOT_PUBLIC, "{order}": None}
                yield _example(text, known.get(template, self._topic))
        for example in self._written:
            yield self._tucked(example)
        yield from self._single_words()

    def _tucked(self, example: Example) -> Example:
        """After a public report, which must not change its label."""
        report = self._fill("{public}").rstrip(".")
        joint = self._random.choice((", ", "; ", ". ", " and "))
        text = tidy(report + joint + example.text)
        return Example(text, example.topic, example.names and (False,) * len(WORD.findall(text)))

    def _single_words(self) -> Iterator[Example]:
        names = {*self._choices["first"], *self._choices["last"]}
        names |= {self._invented_name() for _ in range(500)}
        ordinary = {word for e in self._public for word in WORD.findall(e.text.lower())}
        ordinary = (ordinary | set(self._things)) - names - set(self._choices["wordlike"])
        yield from (_example(f"[{name}]", None) for name in sorted(names))
        yield from (_example(word, None) for word in sorted(ordinary) if len(word) > 3)

    def _fill(self, template: str) -> str:
        return _SLOT.sub(lambda slot: self._filler(slot[1]), template)

    def _filler(self, slot: str) -> str:
        chance = self._random.random()
        if slot == "name":
            kinds = ["{first}", "{last}", "{wordlike}", "{first} {last}", self._invented_name()]
            return f"[{self._fill(self._random.choices(kinds, (6, 4, 6, 1, 2))[0])}]"
        if slot == "public" and chance < 0.3:
            example = self._random.choice(self._public)
            self._topic = example.topic or 0
            return example.text.rstrip(".")
        if slot == "public":
            self._topic = self._random.randrange(len(TOPICS))
            slot = TOPICS[self._topic]
        elif slot in ("obstacle", "fixture", "item", "part") and chance < 0.25:
            return self._random.choice(self._things)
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
