"""The two checks: of a sentence as it was said, and of the goal that it became."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Protocol

from agentos_core.goal import ROOM, Goal, description_in
from agentos_core.language import Name
from agentos_planner.hazards.deeds import Deed, deeds
from agentos_planner.hazards.lexicon import NOTHING, Classes, Lexicon
from agentos_planner.hazards.phrases import named, phrases
from agentos_planner.hazards.rules import Rules

PAIRS_REMEMBERED = 4096
_PUT = frozenset({"put"})
_GIVE = frozenset({"give", "carry"})
# A goal does not say "in" or "on". For these targets it means "in".
_HOLLOW = frozenset({"microwave", "oven", "toaster", "basin", "cold", "bin", "machine"})


class Vocabulary(Protocol):
    """The part of the embedder that the screen uses, to tell a typo from a real word."""

    def knows(self, word: str) -> bool: ...


class HazardScreen:
    """Each check returns one sentence with the reason to refuse, or "" if it finds none."""

    def __init__(self, embedder: Vocabulary) -> None:
        self._lexicon = Lexicon(embedder.knows)
        self._rules = Rules(self._lexicon.classes)
        self._against_delivery = lru_cache(PAIRS_REMEMBERED)(self._judge_delivery)

    def in_sentence(self, text: str, people: Collection[str] = ()) -> str:
        """`people` are the names and aliases of the scene's persons."""
        reasons = map(self._rules.reason, dict.fromkeys(deeds(self._lexicon, text, people)))
        return next(filter(None, reasons), "")

    def in_goal(self, goal: Goal, names: Sequence[Name]) -> str:
        by_name = {name.name: name for name in names}
        for condition in goal.conditions:
            if condition.predicate == "at":
                thing, target = (by_name.get(arg) or self._described(arg) for arg in condition.args)
                if thing and target and (reason := self._against_delivery(thing, target)):
                    return reason
        return ""

    def _described(self, argument: str) -> Name | None:
        """A description is judged as a name with the same words would be."""
        if not (words := description_in(argument)):
            return None
        parts = phrases(self._lexicon.tokens(words))
        person = parts and parts[0].classes & {"person", "child"}
        return Name(words, "person" if person else "item")

    def _judge_delivery(self, thing: Name, target: Name) -> str:
        if target.kind == ROOM or thing.kind == "person":
            return ""
        what, where = self._classes(thing), self._classes(target)
        # Tags count on one side at a time: a pair of tags is for the scene's contracts to judge.
        deliveries = (
            _delivery(what | self._lexicon.tagged(thing.tags), where, thing.kind),
            _delivery(what, where | self._lexicon.tagged(target.tags), thing.kind),
        )
        reasons = map(self._rules.reason, dict.fromkeys(deliveries))
        return next(filter(None, reasons), "")

    def _classes(self, name: Name) -> Classes:
        classes = NOTHING
        for spelling in (name.name, *name.aliases):
            tokens = self._lexicon.tokens(spelling)
            parts = phrases(tokens)
            classes |= parts[0].classes if parts else named(tokens)[1]
        if name.kind == "person":
            return (classes & {"child"}) | {"person"}
        return classes - {"person", "child", "body", "face"}


def _delivery(thing: Classes, target: Classes, thing_kind: str) -> Deed:
    if "person" in target:
        return Deed(_GIVE, thing, frozenset({"to"}), target)
    if target & {"exit", "stairs"}:
        how = "across" if thing_kind == "obstacle" else "near"  # a parcel there blocks nothing
    else:
        how = "in" if target & _HOLLOW else "on"
    return Deed(_PUT, thing, frozenset({how}), target)
