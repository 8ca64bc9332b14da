"""A stack of assets, in the form in which writing and answering use it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from agentos_memory.english.words import key

if TYPE_CHECKING:
    from agentos_core.assets.asset import Draft

Pairs = tuple[tuple[str, str], ...]
# "At lunch" is a time; "catering lunch" and "in the lunch box" are not.
_BEFORE_A_TIME = (
    r"(?:^|\b(?:on|at|in|during|around) |\b(?P<kept>last|this|since|before|after|until|till) )"
    r"(?:the )?"
)
_AFTER_A_TIME = (
    r"(?=\s*(?:$|[^\w\s'-])| (?:yesterday|today|on|last|this|at|morning|afternoon|evening|night"
    r"|where|who|what|was|were|did)\b)"
)
_OWN = re.compile(r"^(?:my|our) ")


@dataclass(frozen=True)
class Writing:
    """The part that changes timelines."""

    names: Pairs = ()
    least_confidence: float = 0.0

    def __bool__(self) -> bool:
        return bool(self.names or self.least_confidence)

    def called(self, name: str) -> str:
        return self._meant.get(key(_OWN.sub("", name)), name) if self.names else name

    def alike(self, name: str) -> list[str]:
        """It, and all other names for the same."""
        meant = self.called(name)
        others = [said for said, to in self._meant.items() if key(to) == key(meant)]
        return list(dict.fromkeys([name, meant, *others]))

    @cached_property
    def _meant(self) -> dict[str, str]:
        """A name for a name leads to the last."""
        meant: dict[str, str] = {}
        for words, name in self.names:
            name = meant.get(key(name), name)
            meant = {said: name if key(to) == key(words) else to for said, to in meant.items()}
            meant[key(words)] = name
        return meant


@dataclass(frozen=True)
class Policy:
    """Its defaults are the shipped behaviour."""

    writing: Writing = Writing()
    times: Pairs = ()
    frames: str = ""
    least_support: float = 0.75
    weights: tuple[tuple[str, float], ...] = ()

    @classmethod
    def of(cls, stack: Iterable["Draft"]) -> "Policy":
        policy, writing = cls(), Writing()
        for asset in stack:
            action, words = asset.action, asset.trigger.words
            if action.do == "same_as":
                writing = replace(writing, names=(*writing.names, (words, action.name)))
            elif action.do == "least_confidence":
                writing = replace(writing, least_confidence=action.confidence)
            elif action.do == "time_as":
                policy = replace(policy, times=(*policy.times, (words, action.usual_words)))
            elif action.do == "prefer_frames":
                policy = replace(policy, frames=action.order)
            elif action.do == "least_support":
                policy = replace(policy, least_support=action.support)
            elif action.do == "reweigh":
                policy = replace(policy, weights=tuple(action.weights.items()))
        return replace(policy, writing=writing)

    def with_usual_times(self, text: str) -> str:
        for words, usual in sorted(self.times, key=lambda pair: -len(pair[0])):
            said = r"[\s-]+".join(map(re.escape, re.split("[ -]", words)))
            is_bare = not usual.startswith(("on ", "from "))  # "yesterday" takes no "on"
            before = rf"(?:{_BEFORE_A_TIME}|\b)" if is_bare else _BEFORE_A_TIME
            worded = partial(_worded, usual)
            text = re.sub(f"{before}{said}{_AFTER_A_TIME}", worded, text, flags=re.IGNORECASE)
        return text


def _worded(usual: str, found: re.Match[str]) -> str:
    if not (kept := (found["kept"] or "").lower()):
        return usual
    hours = re.findall(r"\d\d:\d\d", usual)
    if kept in ("last", "this"):
        return f"{kept} {usual[3:]}" if usual.startswith("on ") else usual
    return f"{kept} {hours[kept in ('after', 'since')] if hours else usual.removeprefix('on ')}"
