"""What the model is told of a scene: the names that bear on the matter, within a token budget."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from agentos_core.goal import ROBOT, ROOM, USER, Goal, description_in
from agentos_core.language import Name, Situation
from agentos_models.embedder import shared_embedder
from agentos_planner.cloud.clearance import is_grammar
from agentos_planner.cloud.masking import Mask, split

MOST_NAMES = 24
_NEAREST_TO_SENTENCE = 3
_NEAREST_TO_WORD, _SYNONYM_LIKENESS = 2, 0.5
_MOST_ALIASES = 4
_RELATIONS = {ROOM: "in ", "person": "held by ", ROBOT: "held by "}
_LINE_TOKENS = 80
# Lists of names, with their underscores and commas, come near this.
_BYTES_A_TOKEN = 2.5


def tokens(text: str) -> int:
    """An estimate, since the endpoint's tokeniser is unknown. Prose takes about four bytes."""
    return math.ceil(len(text.encode()) / _BYTES_A_TOKEN)


def clipped(text: str, budget: int) -> str:
    """Clip only what has been masked: half a name would not be recognised."""
    if tokens(text) <= budget:
        return text
    return (
        text.encode()[: max(0, int(_BYTES_A_TOKEN * budget) - 4)].decode(errors="ignore") + " ..."
    )


def listing(names: Iterable[str], describe: Callable[[str], str], budget: int) -> dict[str, str]:
    """A line for each of the first names, as many as fit."""
    lines: dict[str, str] = {}
    for name in dict.fromkeys(names):
        line = clipped(describe(name), _LINE_TOKENS)
        budget -= tokens(line + "\n")
        if budget < 0 or len(lines) == MOST_NAMES:
            break
        lines[name] = line
    return lines


def names_in(goal: Goal | None) -> list[str]:
    stages = goal.stages if goal else ()
    about = (c.args[1] for stage in stages for c in stage.conditions if c.predicate == "asked")
    names = (*(name for stage in stages for name in stage.names), *about)
    return [name for name in names if not description_in(name)]


class Catalogue:
    """The names of a situation, ranked and described.

    A secluded one is left out, unless it is `needed` or the `sentence` has a word of it.
    """

    def __init__(
        self, situation: Situation, mask: Mask, needed: Iterable[str], sentence: str = ""
    ) -> None:
        self._spots, self._mask = situation.spots, mask
        said = self._said(sentence)
        self._unlisted = (
            mask.secluded
            - {USER, *needed}
            - {
                n.name
                for n in situation.names
                if said & _stems(n.name, *n.aliases) - _stems(n.kind)
            }
        )
        self.names = {
            n.name: Name(n.name, n.kind) if n.name in mask.secluded else n
            for n in situation.names
            if n.name not in self._unlisted
        }
        self._by_alias = [
            n.name
            for n in situation.names
            if n.name in mask.secluded and said & _stems(*n.aliases) - _stems(n.kind)
        ]

    def within(self, name: str) -> tuple[str, ...]:
        places = self._spots[name].within if name in self._spots else ()
        return tuple(place for place in places if place not in self._unlisted)

    def describe(self, name: str, *, aliases: bool = True, tags: bool = True) -> str:
        entry, mask = self.names[name], self._mask
        facts = [entry.kind, *map(mask.text, entry.tags if tags else ())]
        if name in self._spots and self._spots[name].state:
            facts.append(self._spots[name].state)
        if within := self.within(name):
            holder = self.names[within[0]].kind if within[0] in self.names else ROBOT
            facts.append(_RELATIONS.get(holder, "on ") + " in ".join(map(mask.name, within[:2])))
        if aliases and (others := mask.aliases(entry)[-_MOST_ALIASES:]):
            facts.append("also called " + " or ".join(others))
        return f"{mask.name(name)}: {', '.join(facts)}"

    def mentioned(self, text: str) -> list[str]:
        """Names that share a word with the text. A rare word counts for more."""
        said = self._said(text)
        own = {n.name: _stems(n.name, *n.aliases, *n.tags) for n in self.names.values()}
        spread = Counter(stem for stems in own.values() for stem in stems)
        weights = {
            name: sum(1 / spread[stem] for stem in said & stems) + (_stems(name) <= said)
            for name, stems in own.items()
            if said & stems
        }

        def rank(name: str) -> tuple[float, float]:
            return -weights[name], -sum(weights.get(place, 0) for place in self.within(name))

        return sorted(weights, key=rank)

    def shortlist(
        self, text: str, recent: Sequence[str], guesses: int = _NEAREST_TO_SENTENCE
    ) -> list[str]:
        """Most relevant first. What a place holds is there for "everything on the desk"."""
        mentioned = self.mentioned(text)
        first, rest = mentioned[: MOST_NAMES // 2], mentioned[MOST_NAMES // 2 :]
        alike = self._alike(text, guesses)
        ranked = [USER, *self._by_alias, *first, *recent, *alike, *rest, *self.contents(mentioned)]
        return [name for name in dict.fromkeys(ranked) if name in self.names]

    def contents(self, places: Sequence[str]) -> list[str]:
        items = (name for name, entry in self.names.items() if entry.kind == "item")
        return [name for name in items if not set(places).isdisjoint(self.within(name))]

    def _said(self, text: str) -> set[str]:
        return _stems(text, *map(self._mask.meant, split(text)))

    def _alike(self, text: str, guesses: int) -> list[str]:
        names = [name for name, entry in self.names.items() if entry.kind != "person"]
        if not names:
            return []
        said = [word for word in dict.fromkeys(split(text)) if not is_grammar(word)]
        embedder = shared_embedder()
        vectors = embedder.embed([name.replace("_", " ") for name in names])
        whole, *each = embedder.embed([text, *said]) @ vectors.T
        synonyms = sorted(
            (-row[index], index)
            for row in each
            for index in np.argsort(-row)[:_NEAREST_TO_WORD]
            if row[index] > _SYNONYM_LIKENESS
        )
        nearest = np.argsort(-whole)[:guesses]
        return [names[index] for index in (*(index for _, index in synonyms), *nearest)]


def _stems(*texts: str) -> set[str]:
    said = (word for text in texts for word in split(text) if not is_grammar(word))
    return {word.removesuffix("s").removesuffix("e") for word in said}
