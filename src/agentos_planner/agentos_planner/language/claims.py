"""What a condition says of its subject: "isn't in the kitchen", "has been left on"."""

from dataclasses import dataclass
from itertools import dropwhile
from typing import Literal

from agentos_planner.language.words import FAMILIES, listed

_NEGATIONS, _IDLE = listed("negations"), listed("idle_in_a_test")
_FINDING, _THERE, _STATES = listed("finding"), listed("there"), listed("visible_states")
_PREPOSITIONS = listed("at_words") - {"from", "off"} | {"with", "by", "near", "beside", "next"}
_LINKS = _PREPOSITIONS | {"to", "the", "a", "an", "my", "our", "its", "his", "her", "their"}
_ONLY_OF_FINDING = frozenset(["missing", "gone", "lost", "can", "ca", "cannot"])
_SPELLINGS = {"shut": "closed", "ajar": "open", "opened": "open"}


@dataclass(frozen=True)
class Claim:
    sort: Literal["found", "state", "place", "there", "holds"]
    words: str = ""
    """The state, the place, or the thing that is held."""
    true: bool = True


def read_claim(predicate: str) -> Claim | None:
    """None if no look could settle it."""
    said = predicate.replace("n't", " not").replace("turns out", "turns").split()
    rest = list(dropwhile(lambda word: word in _IDLE | _NEGATIONS, said))
    lead_in = said[: len(said) - len(rest)]
    true = sum(word in _NEGATIONS for word in lead_in) % 2 == 0
    gist = " ".join(_SPELLINGS.get(word, word) for word in rest if word not in _IDLE)
    if gist in _FINDING or not (gist or _ONLY_OF_FINDING.isdisjoint(lead_in)):
        return Claim("found", true=true)
    if gist in _THERE:
        return Claim("there", true=true)
    if gist in _STATES or FAMILIES.get(gist) == "colour":
        return Claim("state", gist, true)
    if gist == "here":
        return Claim("place", gist, true)
    named = " ".join(dropwhile(_LINKS.__contains__, rest))
    if named and rest[0] in _PREPOSITIONS:
        return Claim("place", named, true)
    if named and rest[0] in _LINKS and lead_in[-1:] in (["has"], ["have"]):
        return Claim("holds", named, true)
    return None
