"""Training sentences and their sketches, drawn from the phrasebook."""

import random
import re
import string
from collections import UserDict
from dataclasses import dataclass
from pathlib import Path

import yaml

from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause, Sketch

PHRASEBOOK = Path(__file__).parent / "phrasebook"
TYPO_SHARE = 0.1

_CHOICE = re.compile(r"\(([^()]*)\)")
_RULE = re.compile(r"<(\w+)>")
_WHOLE_SENTENCE = "!"  # marks a form that takes no opener such as "could you"
# "and" after one of these means "then": the robot cannot be in two places at once.
_PASSING = {"go", "come", "take", "open"}


@dataclass(frozen=True)
class Example:
    text: str
    sketch: Sketch


def generate(count: int, rng: random.Random) -> list[Example]:
    writer = _Writer(rng)
    return [writer.example() for _ in range(count)]


class _Slots(UserDict[str, str]):
    """The words of one clause, each drawn when first used."""

    def __init__(self, words: dict[str, list[str]], rng: random.Random) -> None:
        super().__init__()
        self._words, self._rng = words, rng

    def __missing__(self, slot: str) -> str:
        shapes = _SHAPES.get(slot.rstrip("23"), {slot: 1})
        shape = self._rng.choices(list(shapes), list(shapes.values()))[0]
        value = re.sub(r"[a-z_]+", lambda kind: self._draw(kind[0]), shape).lower()
        self[slot] = misspell(value, self._rng) if self._rng.random() < 0.03 else value
        return self[slot]

    def _draw(self, kind: str) -> str:
        if kind == "invented":  # teaches copying of words that the model has never met
            syllables = range(self._rng.randint(2, 3))
            return "".join(
                self._rng.choice("bdfgklmnprstvz") + self._rng.choice("aeiou") for _ in syllables
            )
        return self._rng.choice(self._words[kind])


# How each slot is built: lower-case words name a list in words.yaml, capitals stand for themselves.
_SHAPES: dict[str, dict[str, float]] = {
    "x": {
        "item": 58,
        "quality item": 22,
        "numbered_item label": 6,
        "person'S item": 2,
        "item numbered_item": 3,
        "invented": 2,
        "surface": 3,
        "item THAT IS quality": 1,
        "quality ONE": 0.7,
        "IT": 0.7,
        "ALL THE item": 0.7,
    },
    "s": {"surface": 4, "position surface": 1},
    "r": {"room": 1},
    "w": {
        "surface": 33,
        "room": 30,
        "position surface": 11,
        "position room": 3,
        "numbered_place label": 15,
        "person'S surface": 2,
        "quality item": 2,
        "item surface": 3,
        "invented": 1,
    },
    "source": {"surface": 6, "room": 3, "numbered_place label": 1, "FLOOR": 0.5},
    "p": {"person": 7, "THE role": 2, "invented": 1},
    "d": {"door": 5, "room DOOR": 4, "DOOR TO THE room": 1, "DOOR OF THE room": 0.5},
    "b": {"button": 4, "room BUTTON": 1},
    "m": {
        "news": 5,
        "THE item IS ON THE surface": 1,
        "TO COME TO THE room": 1,
        "TO BRING THE item": 0.5,
    },
}


class _Writer:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._book = yaml.safe_load((PHRASEBOOK / "templates.yaml").read_text())
        lists = yaml.safe_load((PHRASEBOOK / "words.yaml").read_text())
        self._words = {kind: words.split(", ") for kind, words in lists.items()}

    def example(self) -> Example:
        writers = {self._single: 61, self._sequence: 11, self._no_request: 21, self._spoiled: 7}
        example = self._rng.choices(list(writers), list(writers.values()))[0]()
        text = example.text
        if self._rng.random() < 0.1:
            text = f"{self._say('<address>')} {text}"
        if self._rng.random() < 0.14:
            text = f"{text} {self._say('<closer>')}"
        if self._rng.random() < TYPO_SHARE:
            text = self._with_typo(text, example.sketch)
        return Example(" ".join(text.split()), example.sketch)

    def _single(self) -> Example:
        request = self._request()
        if request.text.startswith(_WHOLE_SENTENCE):
            return Example(request.text[1:], request.sketch)
        return Example(self._opened(request.text), request.sketch)

    def _sequence(self) -> Example:
        first, second = self._short_order(), self._short_order()
        one, two = first.text, second.text
        stages = first.sketch + second.sketch
        style = self._rng.random()
        if style < 0.35:
            verbs = {first.sketch[-1][-1].verb, second.sketch[0][0].verb}
            if not verbs & _PASSING:
                stages = (
                    *first.sketch[:-1],
                    first.sketch[-1] + second.sketch[0],
                    *second.sketch[1:],
                )
            return Example(
                self._opened(f"{one} {self._say('(and|and|, and|and also)')} {two}"), stages
            )
        if style < 0.78:
            return Example(self._opened(self._say(f"(first|||) {one} <then> {two}")), stages)
        if style < 0.83:
            third = self._short_order()
            text = self._say(f"{one} <then> {two} (<then>|and finally) {third.text}")
            return Example(text, stages + third.sketch)
        orders = [
            f"{one} before you {two}",
            f"before you {two} , {one}",
            f"after you {one} , {two}",
            f"{two} after you {one}",
            f"{two} , but first {one}",
        ]
        return Example(self._rng.choice(orders), stages)

    def _no_request(self) -> Example:
        if self._rng.random() < 0.5:
            return Example(
                self._opened(self._say(self._rng.choice(self._book["other_orders"]))), ()
            )
        return Example(self._say(self._rng.choice(self._book["other_sentences"])), ())

    def _spoiled(self) -> Example:
        """A good request that must not be carried out as it stands, or only in part."""
        order, other = self._short_order().text, self._rng.choice(self._book["other_orders"])
        forms = {
            f"<negation> {order}": 11,
            f"{order} <and> {other}": 3,
            f"{other} <and> {order}": 2,
            f"<condition> , {order}": 1,
            f"{order} (<condition>|<restriction>)": 2,
        }
        return Example(self._say(self._rng.choices(list(forms), list(forms.values()))[0]), ())

    def _short_order(self) -> Example:
        while True:
            request = self._request()
            if not request.text.startswith(_WHOLE_SENTENCE) and len(request.text.split()) <= 8:
                return request

    def _request(self) -> Example:
        requests = self._book["requests"]
        key = self._rng.choices(list(requests), [each["weight"] for each in requests.values()])[0]
        slots = _Slots(self._words, self._rng)
        text = self._expand(self._rng.choice(requests[key]["forms"])).format_map(slots)
        stages = ([clause.split() for clause in stage.split("&")] for stage in key.split("|"))
        return Example(
            text,
            tuple(
                tuple(
                    Clause(verb, tuple(_copied(slot, slots[slot]) for slot in used))
                    for verb, *used in stage
                )
                for stage in stages
            ),
        )

    def _opened(self, order: str) -> str:
        if self._rng.random() < 0.65:
            return order
        opener = self._say("<opener>")
        asks = opener.startswith(("can", "could", "would", "will")) and self._rng.random() < 0.6
        return f"{opener} {order}{'?' if asks else ''}"

    def _say(self, form: str) -> str:
        return self._expand(form).format_map(_Slots(self._words, self._rng))

    def _expand(self, form: str) -> str:
        while _RULE.search(form):
            form = _RULE.sub(lambda rule: self._rng.choice(self._book["rules"][rule[1]]), form)
        while _CHOICE.search(form):
            form = _CHOICE.sub(lambda choice: self._rng.choice(choice[1].split("|")), form)
        return form

    def _with_typo(self, text: str, wanted: Sketch) -> str:
        """Misspell one word that the sketch does not copy."""
        copied = " ".join(p for stage in wanted for clause in stage for p in clause.phrases)
        words = sketch.pieces(text)
        free = [i for i, word in enumerate(words) if len(word) > 2 and word not in copied]
        for index in self._rng.sample(free, min(1, len(free))):
            words[index] = misspell(words[index], self._rng)
        return " ".join(words)


def misspell(text: str, rng: random.Random) -> str:
    """Swap, drop, double or replace one letter."""
    spots = [i for i in range(1, len(text) - 1) if text[i - 1 : i + 2].isalpha()]
    if not spots:
        return text
    i = rng.choice(spots)
    this, after = text[i], text[i + 1]
    slips = [
        after + this,
        after + this,
        after,
        this * 2 + after,
        rng.choice(string.ascii_lowercase) + after,
    ]
    return text[:i] + rng.choice(slips) + text[i + 2 :]


def _copied(slot: str, value: str) -> str:
    return value if slot == "m" else value.removeprefix("the ")
