"""Labelled sentences and words, from the model-written phrasebook."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from agentos_models.privacy.lexicon import WORD, Lexicon, among, tidy, word_classes
from agentos_models.privacy.reader import NOT_PUBLIC, TOPICS

_PHRASEBOOK = Path(__file__).with_name("phrasebook")
_SLOT = re.compile(r"\{(\w+)\}")
_ARTICLE = re.compile(r"\bthe(?= )", re.IGNORECASE)
_SYMBOLS = "0123456789012345!#xqzKV"
_PIECE = re.compile(rf"\[[^\]]*\]|{WORD.pattern}")
_PUBLIC = {"{public}": 4000, "{public}. {public}": 2000, "{public}, {public}": 2000}
_PRIVATE, _ORDERS, _SCRAMBLED, _INTRUDED = 11000, 1500, 2000, 3000
_RARE, _CODED, _OWN_LINES = 7000, 1000, 1500
_WRITTEN_REPEATS = 4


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
        slots = ("obstacle", "fixture", "item", "part", "rare")
        self._nouns = {each.split()[-1] for slot in slots for each in self._choices[slot]}
        self._nouns |= set(self._things)
        self._written = list(_written())
        self._public = [example for example in self._written if example.topic != NOT_PUBLIC]
        self._topic = NOT_PUBLIC
        names = {name for slot in ("first", "last", "wordlike") for name in self._choices[slot]}
        self._ordinary = sorted(word for word in Lexicon().stems - names if len(word) > 4)

    def examples(self) -> Iterator[Example]:
        for example in self._cased():
            lower = self._random.random() < 0.3
            yield replace(example, text=example.text.lower()) if lower else example

    def _cased(self) -> Iterator[Example]:
        yield from self._written * _WRITTEN_REPEATS
        for template, count in _PUBLIC.items():
            for _ in range(count):
                text = self._fill(template)
                yield _example(text, self._topic)
        for template in self._random.choices(self._choices["private"], k=_PRIVATE):
            yield _example(self._fill(template), NOT_PUBLIC)
        yield from (self._with_rare_word() for _ in range(_RARE))
        for _ in range(_OWN_LINES):
            yield _example(self._fill("{own_line}"), TOPICS.index("roadblock"))
        yield from (self._coded() for _ in range(_CODED))
        yield from (self._intruded() for _ in range(_INTRUDED))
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
        return Example(text, example.topic, names)

    def _with_rare_word(self) -> Example:
        """A public report stays public with one kind of thing in place of another."""
        example = self._random.choice(self._public)
        words = example.text.split()
        things = [i for i, word in enumerate(words) if word.lower().strip(".,") in self._nouns]
        for index in self._random.sample(things, min(len(things), 1)):
            rare = self._fill("{rare}")
            rare = rare.capitalize() if words[index].istitle() else rare
            words[index] = WORD.sub(rare, words[index], 1)
        return _example(" ".join(words), example.topic)

    def _coded(self) -> Example:
        symbols = self._random.choices(_SYMBOLS, k=self._random.randint(2, 6))
        code = self._fill(self._random.choice(["{rare}", "{syllable}", ""])) + "".join(symbols)
        lead = self._random.choice(["pw", "pwd", "login", "key", "code", "pass", "admin", "pin"])
        return _example(f"{self._fill('{public}')}, {lead} {code}", NOT_PUBLIC)

    def _intruded(self) -> Example:
        """A report in which one thing or place is somebody's."""
        text = self._random.choice(self._public).text
        articles = list(_ARTICLE.finditer(text))
        if not articles:
            return _example(self._fill(f"{{name}}: {text.replace('{', '')}"), NOT_PUBLIC)
        at = self._random.choice(articles)
        owner = self._fill(self._random.choice(["{name}'s", "{name}'s", "{name}s", "{who}'s"]))
        return _example(text[: at.start()] + owner + text[at.end() :], NOT_PUBLIC)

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
        ordinary |= {*self._random.sample(self._ordinary, 1000), *self._choices["rare"]}
        yield from (_example(f"[{name}]", None) for name in sorted(names))
        yield from (_example(word, None) for word in sorted(ordinary) if len(word) > 3)

    def _fill(self, template: str) -> str:
        return _SLOT.sub(lambda slot: self._filler(slot[1]), template)

    def _filler(self, slot: str) -> str:
        chance = self._random.random()
        if slot == "name":
            kinds = ["{first}", "{last}", "{wordlike}", "{first} {last}", self._invented_name()]
            return f"[{self._fill(self._random.choices(kinds, (6, 4, 6, 1, 2))[0])}]"
        if slot == "public" and chance < 0.75:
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
