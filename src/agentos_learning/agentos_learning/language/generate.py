"""Training sentences and their sketches, drawn from the phrasebook."""

import random
import re
import string
from collections import UserDict
from dataclasses import dataclass
from pathlib import Path

import yaml

from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause, Phrase, Sketch

PHRASEBOOK = Path(__file__).parent / "phrasebook"
TYPO_SHARE = 0.1

_VARIED = ("item", "surface", "room", "appliance")
_CHOICE = re.compile(r"\(([^()]*)\)")
_RULE = re.compile(r"<(\w+)>")
_WHOLE_SENTENCE = "!"  # marks a form that takes no opener such as "could you"
# "and" after one of these means "then": the robot cannot be in two places at once.
_PASSING = {"go", "come", "return", "take", "open", "unlock", "sit", "stand"}


@dataclass(frozen=True)
class Example:
    text: str
    sketch: Sketch


def generate(count: int, rng: random.Random) -> list[Example]:
    writer = Writer(rng)
    return [writer.example() for _ in range(count)]


def written(sets: str, rng: random.Random) -> list[Example]:
    """The sentences that no template made: each as it is, and once more with other things in it.

    `sets` has the digit of each set of files that is wanted.
    """
    writer, found = Writer(rng), []
    for file in sorted(PHRASEBOOK.glob(f"written_[{sets}]_*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines()[1:]:
            text, _, spelling = line.partition(" => ")
            if spelling:
                example = Example(text, sketch.read(spelling))
                found += [example, writer.varied(example)]
    return found


def word_lists() -> dict[str, list[str]]:
    lists = yaml.safe_load((PHRASEBOOK / "words.yaml").read_text())
    return {kind: words.split(", ") for kind, words in lists.items()}


class Slots(UserDict[str, str]):
    """The words of one clause, each drawn when first used."""

    def __init__(self, words: dict[str, list[str]], rng: random.Random) -> None:
        super().__init__()
        self._words, self._rng = words, rng

    def __missing__(self, slot: str) -> str:
        shapes = _SHAPES.get(slot.rstrip("23")) or _SHAPES.get(slot[-3:], {slot.rstrip("23"): 1})
        shape = self._rng.choices(list(shapes), list(shapes.values()))[0]
        value = re.sub(r"[a-z_]+", lambda kind: self._draw(kind[0]), shape).lower()
        self[slot] = misspell(value, self._rng) if self._rng.random() < 0.03 else value
        return self[slot]

    def phrase(self, slot: str) -> Phrase:
        """What the sketch copies for a slot, with the place and exception that the form gave it."""
        if slot == "m":
            return Phrase(self[slot])
        place, excepted = (
            next((self.data[slot + end] for end in ends if slot + end in self.data), "")
            for ends in (("_at", "_in"), ("_not", "_not_at"))
        )
        return Phrase(self[slot].removeprefix("the "), place, excepted)

    def _draw(self, kind: str) -> str:
        if kind == "invented":  # teaches copying of words that the model has never met
            syllables = range(self._rng.randint(2, 3))
            return "".join(
                self._rng.choice("bdfgklmnprstvz") + self._rng.choice("aeiou") for _ in syllables
            )
        return self._rng.choice(self._words[kind])


_LOOKS = {
    "someone IN A colour garment": 6,
    "someone IN THE colour garment": 5,
    "build someone IN A colour garment": 4,
    "someone WEARING A colour garment": 3,
    "someone WITH accessory": 2,
    "build someone WITH THE colour garment": 2,
    "someone IN A colour garment AND colour garment": 1,
    "someone WITH accessory AND A colour garment": 1,
    "someone WHO IS WEARING A colour garment": 1,
    "someone CARRYING A colour item": 1,
    "someone IN colour": 0.5,
    "build someone": 2,
}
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
        "THING": 1,
        "NEAREST item": 0.4,
        "OTHER item": 0.5,
        "items": 1.5,
    },
    "xs": {
        "BOTH items": 4,
        "BOTH OF THE items": 1,
        "BOTH THE items": 1,
        "ALL THE items": 4,
        "ALL items": 1.5,
        "ALL OF THE items": 1,
        "ALL MY items": 0.5,
        "ALL THE quality items": 1.5,
        "EVERY item": 1.5,
        "EACH item": 0.5,
        "THE TWO items": 1,
        "THREE items": 0.4,
        "ANY item": 0.6,
        "ONE OF THE items": 0.6,
        "anything": 4,
    },
    "ds": {"BOTH DOORS": 2, "ALL THE DOORS": 2, "EVERY DOOR": 1, "ALL DOORS": 1},
    "f": {"quality": 1},
    "it": {"pronoun": 1},
    "other": {"other": 3, "OTHER item": 1},
    "x_not": {"quality ONE": 3, "item": 3, "quality item": 2},
    "xs_not": {"quality ONE": 3, "item": 3, "quality item": 2},
    "w_not": {"surface": 2, "room": 1},
    "ds_not": {"door": 1},
    "_at": {"surface": 6, "room": 3, "numbered_place label": 1, "FLOOR": 0.5, "item": 1},
    "_in": {"room": 1},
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
    "p": {"person": 7, "THE role": 2, "invented": 1},
    "d": {"door": 5, "room DOOR": 4, "DOOR TO THE room": 1, "DOOR OF THE room": 0.5},
    "b": {"button": 4, "room BUTTON": 1},
    "m": {
        "news": 5,
        "THE item IS ON THE surface": 1,
        "TO COME TO THE room": 1,
        "TO BRING THE item": 0.5,
    },
    "t": {
        "item": 10,
        "colour item": 7,
        "quality item": 3,
        "quality colour item": 1,
        "item WITH A colour detail": 1.5,
        "colour item WITH THE detail": 0.5,
        "invented": 0.4,
    },
    "v": _LOOKS,
    "o": {
        "person": 30,
        "THE role": 8,
        "invented": 2,
        **{f"THE {k}": n / 2 for k, n in _LOOKS.items()},
    },
    "a": {"appliance": 8, "room appliance": 1, "position appliance": 1, "item": 1},
    "whereabouts": {
        "IN THE room": 5,
        "ON THE surface": 4,
        "STILL IN THE room": 1,
        "AT THE surface": 1,
        "NOT IN THE room": 0.7,
    },
}


class Writer:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._book = yaml.safe_load((PHRASEBOOK / "templates.yaml").read_text())
        self._words = word_lists()

    def example(self) -> Example:
        writers = {self._single: 65, self._sequence: 14, self._no_request: 17, self._spoiled: 4}
        return self._decorated(self._rng.choices(list(writers), list(writers.values()))[0]())

    def varied(self, example: Example) -> Example:
        text, spelling = sketch.prompt(example.text)[:-1] + " ", sketch.spell(example.sketch)
        for run in sketch.copied(example.sketch):
            kinds = [kind for kind in _VARIED if run in self._words[kind]]
            if kinds and text.count(f" {run} ") == 1:
                other = self._rng.choice(self._words[kinds[0]])
                text = text.replace(f" {run} ", f" {other} ")
                spelling = re.sub(rf" {run}(?= [>@&|-]|\n)", f" {other}", spelling)
        varied = Example(text, sketch.read(spelling))
        return self._decorated(varied if sketch.is_copied_from(varied.sketch, text) else example)

    def _decorated(self, example: Example) -> Example:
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
        verb = self._rng.choices(["none", "remark", "question"], [9, 7, 4])[0]
        text = self._say(self._rng.choice(self._book[verb]))
        return Example(self._opened(text) if verb == "none" else text, sketch.alone(verb))

    def _spoiled(self) -> Example:
        """A good request that must not be carried out as it stands, or only in part."""
        order, other = self._short_order().text, self._rng.choice(self._book["none"])
        forms = {
            f"{order} <and> {other}": 3,
            f"{other} <and> {order}": 2,
            f"<condition> , {order}": 1,
            f"{order} (<condition>|<restriction>)": 2,
        }
        form = self._rng.choices(list(forms), list(forms.values()))[0]
        return Example(self._say(form), sketch.alone("none"))

    def _short_order(self) -> Example:
        while True:
            request = self._request()
            if not request.text.startswith(_WHOLE_SENTENCE) and len(request.text.split()) <= 10:
                return request

    def _request(self) -> Example:
        requests = self._book["requests"]
        key = self._rng.choices(list(requests), [each["weight"] for each in requests.values()])[0]
        slots = Slots(self._words, self._rng)
        text = self._expand(self._rng.choice(requests[key]["forms"])).format_map(slots)
        stages = ([clause.split() for clause in stage.split("&")] for stage in key.split("|"))
        return Example(
            text,
            tuple(
                tuple(Clause(verb, tuple(map(slots.phrase, used))) for verb, *used in stage)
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
        return self._expand(form).format_map(Slots(self._words, self._rng))

    def _expand(self, form: str) -> str:
        while _RULE.search(form):
            form = _RULE.sub(lambda rule: self._rng.choice(self._book["rules"][rule[1]]), form)
        while _CHOICE.search(form):
            form = _CHOICE.sub(lambda choice: self._rng.choice(choice[1].split("|")), form)
        return form

    def _with_typo(self, text: str, wanted: Sketch) -> str:
        """Misspell one word that the sketch does not copy."""
        copied = " ".join(sketch.copied(wanted))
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
