"""The words that fill a template's slots."""

import random
import re
import string
from collections import UserDict
from pathlib import Path

import yaml

from agentos_planner.language.sketch import Phrase

PHRASEBOOK = Path(__file__).parent / "phrasebook"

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
