"""Training sentences that search, ask, report or have a condition, alone or with other orders."""

import random
import re

import yaml

from agentos_learning.language.generate import Example, Writer
from agentos_learning.language.slots import PHRASEBOOK, Slots
from agentos_planner.language import sketch
from agentos_planner.language.readers import MOST_PIECES

_SKETCHED = re.compile(r"\[([^\]]*)\]")
_PARTS = {1: 70, 2: 21, 3: 7, 4: 2}
_OPEN_ENDED = ("conditional", "doubtful_search")
_SPOILED_SHARE, _PLAIN_ORDER_SHARE = 0.03, 0.4


def errands(count: int, rng: random.Random) -> list[Example]:
    writer, found = _ErrandWriter(rng), list[Example]()
    while len(found) < count:
        example = writer.example()
        if len(sketch.pieces(example.text)) <= MOST_PIECES:
            found.append(example)
    return found


class _ErrandWriter(Writer):
    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        own = yaml.safe_load((PHRASEBOOK / "errands.yaml").read_text())
        self._parts: dict[str, float] = own["parts"]
        self._book["rules"] |= own["rules"]
        self._words["room"] += self._words["venue"]
        self._words["news"] += self._words["notice"]

    def example(self) -> Example:
        count = self._rng.choices(list(_PARTS), list(_PARTS.values()))[0]
        kinds = self._rng.choices(list(self._parts), list(self._parts.values()), k=count)
        kinds[1:] = ["message" if kind == "change" else kind for kind in kinds[1:]]
        errand = self._rng.randrange(count)
        text, joiner, stages = "", "", sketch.Sketch()
        for index, kind in enumerate(kinds):
            plain = index != errand and self._rng.random() < _PLAIN_ORDER_SHARE
            part = self._short_order() if plain else self._part(kind)
            text, stages = f"{text} {self._say(joiner)} {part.text}", stages + part.sketch
            # After a condition, "and" would leave it open whether the next part hangs on it too.
            joiner = "<next>" if plain or kind in _OPEN_ENDED else "(<next>|<next>|, and|and|.)"
        if self._rng.random() < _SPOILED_SHARE and count == 1:
            spoiled = self._rng.choice([f"<unknowable> , {text}", f"{text} , <unknowable>"])
            return Example(self._say(spoiled), sketch.alone("none"))
        takes_opener = kinds[0] in ("message", "check_and_report") and self._rng.random() < 0.7
        return self._decorated(Example(self._opened(text) if takes_opener else text, stages))

    def _part(self, kind: str) -> Example:
        marked = self._expand(f"<{kind}>").format_map(Slots(self._words, self._rng))
        spelling = " ".join(" ".join(_SKETCHED.findall(marked)).replace(";", "|").split())
        # As everywhere, a phrase is copied without its article.
        spelling = re.sub(r"\b(ask|inform|tell|check|find|go|if|unless) the ", r"\1 ", spelling)
        spelling = re.sub(r"(put [^|&>]*>) the ", r"\1 ", spelling)
        found = sketch.read(sketch.spell(sketch.read(spelling)))
        return Example(_SKETCHED.sub(" ", marked), found)
