"""Which sketch a sentence has, and how probable the model finds what that sketch means."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from agentos_planner.language import mending, sketch
from agentos_planner.language.sketch import Sketch

Read = Callable[[str], Mapping[Sketch, float]]
Meaning = Callable[[Sketch], Hashable]
"""Equal for sketches that ask for the same."""

_BEYOND_DOUBT = 0.7
_UNSEEN_RIVAL = 0.02  # about what a rival may have, and still go unexplored
_NEXT = (
    r"(?:and )?(?:then|next(?: up)?(?! to| door)|afterwards?|(?:after|following) that|finally"
    r"|lastly|last(?: thing| of all)?(?=,)|from there(?=,)|with that done"
    r"|(?:when|once|after) (?:that(?:'s| is)|you(?:'ve|'re| have| are)? (?:done|finish|through))"
    r"[\w ]{0,20}(?=,))\b"
)
_BREAK = re.compile(rf"(?<=[.?!;]) +(?={_NEXT})|, +(?=(?:and )?(?:then|after that)\b)", re.I)
_LEAD_IN = re.compile(rf"^{_NEXT}[, ]*", re.I)
_OPEN_CONDITION = re.compile(r"\b(?:if|unless|when|once|should)\b[^,.?!;]*$", re.I)


class Vote(NamedTuple):
    sketch: Sketch = ()
    probability: float = 0.0
    share: float = 0.0
    """Its part among the readings that came up. Much of the rest is lost to misspelling."""


def likeliest(text: str, read: Read, meaning: Meaning) -> Vote:
    """A long instruction is read errand by errand, since the model errs less on short ones."""
    by_parts = _by_parts(parts(text), read, meaning)
    if by_parts.probability >= _BEYOND_DOUBT:
        return by_parts
    whole = _counted(_mended(read, text), meaning)
    return max(whole, by_parts, key=lambda vote: vote.probability)


def parts(text: str) -> list[str]:
    """The text cut where it says that something comes next; empty if it says that nowhere."""
    found: list[str] = []
    start = 0
    for gap in _BREAK.finditer(text):
        if not _OPEN_CONDITION.search(text[start : gap.start()]):  # "if it is open, then..."
            found.append(text[start : gap.start()])
            start = gap.end()
    return [_LEAD_IN.sub("", part) for part in (*found, text[start:])] if found else []


def _by_parts(texts: Sequence[str], read: Read, meaning: Meaning) -> Vote:
    options = [_mended(read, text) for text in texts]
    chosen = [next(iter(each), ()) for each in options]
    if not chosen or not all(map(_can_be_joined, chosen)):
        return Vote()
    votes = []
    for index, each in enumerate(options):

        def in_its_place(part: Sketch, index: int = index) -> Hashable:
            whole = sum([*chosen[:index], part, *chosen[index + 1 :]], ())
            return meaning(whole) if _can_be_joined(part) else part

        votes.append(vote := _counted(each, in_its_place))
        if not _can_be_joined(vote.sketch):
            return Vote()
        chosen[index] = vote.sketch
    return Vote(
        sum(chosen, ()),
        math.prod(vote.probability for vote in votes),
        min(vote.share for vote in votes),
    )


def _can_be_joined(part: Sketch) -> bool:
    verbs = {clause.verb for clause in sketch.clauses(part)}
    return bool(part) and verbs.isdisjoint((*sketch.ALONE, *sketch.LEANING))


def _mended(read: Read, text: str) -> dict[Sketch, float]:
    found: defaultdict[Sketch, float] = defaultdict(float)
    for written, probability in read(text).items():
        found[mending.mended(written, text)] += probability
    return found


def _counted(options: Mapping[Sketch, float], meaning: Meaning) -> Vote:
    """Sketches that differ only in their spelling vote together."""
    votes: dict[Hashable, Vote] = {}
    for found, probability in options.items():
        key = meaning(found) if len(options) > 1 else None
        first, so_far, _ = votes.get(key, Vote(found))
        votes[key] = Vote(first, so_far + probability)
    best = max(votes.values(), key=lambda vote: vote.probability, default=Vote())
    return best._replace(share=best.probability / (sum(options.values()) + _UNSEEN_RIVAL))
