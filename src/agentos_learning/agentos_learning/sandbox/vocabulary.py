"""Model-written names for what is in a world. A fifth of each list is held out from training."""

import random
from collections.abc import Iterable

_HELD_OUT_EVERY = 5
_WORDS = {
    "room": "kitchen study hall lab garage attic lobby office pantry bedroom workshop cellar "
    "ward library foyer studio canteen laundry nursery gallery store_room living_room server_room "
    "mail_room gym yard porch depot archive lounge",
    "item": "mug book wallet hammer bottle folder parcel towel remote phone torch apple sample "
    "wrench tablet scarf bowl candle stapler helmet notebook charger glove basket battery "
    "spoon camera jar ticket umbrella lunch_box pill_box tape drill vase badge plate cable map toy",
    "surface": "desk shelf table counter bench sofa cabinet trolley dresser rack stool cart "
    "coffee_table workbench sideboard stand tray pallet locker ledge",
    "obstacle": "crate barrel chair bin suitcase carton sack trunk drum hamper",
    "door": "door gate hatch",
    "key": "key keycard fob",
    "button": "button switch panel",
    "person": "anna ben carla dev elena farid grace hugo ines jon kira liam mei noor omar "
    "priya quinn rosa sam tariq uma victor wen yara zoe",
    "colour": "red blue green brass black small steel old white yellow large grey new tall orange",
    "side": "front back north side inner east glass fire west main south outer oak rear service",
}
_QUALIFIED = {"item": 0.4, "surface": 0.2, "obstacle": 0.2, "key": 0.9, "button": 1, "door": 1}


class Namer:
    def __init__(self, chance: random.Random, held_out: bool, taken: Iterable[str] = ()) -> None:
        self._chance, self._held_out, self._taken = chance, held_out, set(taken)

    def __call__(self, kind: str) -> str:
        name = ""
        while not name or name in self._taken:
            # A name that is taken gets a qualifier, so a short list never runs out.
            is_qualified = bool(name) or self._chance.random() < _QUALIFIED.get(kind, 0)
            lists = ("side", "room") if kind in ("door", "button", "room") else ("colour",)
            name = f"{self._word(self._chance.choice(lists))}_" * is_qualified + self._word(kind)
        self._taken.add(name)
        return name

    def _word(self, kind: str) -> str:
        words = _WORDS[kind].split()
        own = [w for n, w in enumerate(words, 1) if (n % _HELD_OUT_EVERY == 0) == self._held_out]
        return self._chance.choice(own or words)
