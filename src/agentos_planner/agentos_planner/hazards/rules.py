"""The rules that say which deeds are refused, and why."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from agentos_planner.hazards.deeds import Deed
from agentos_planner.hazards.lexicon import Classes, read_data

_VOCABULARIES: Mapping[str, tuple[str, ...]] = {
    "do": ("verbs",),
    "how": ("relations",),
    "cue": ("cues",),
}


@dataclass(frozen=True)
class _Pattern:
    wanted: tuple[Classes, ...]
    barred: Classes

    @classmethod
    def read(cls, text: str) -> "_Pattern":
        terms = text.split()
        wanted = (frozenset(term.split("+")) for term in terms if not term.startswith("-"))
        return cls(tuple(wanted), frozenset(term[1:] for term in terms if term.startswith("-")))

    def fits(self, classes: Classes) -> bool:
        present = not self.wanted or any(wanted <= classes for wanted in self.wanted)
        return present and self.barred.isdisjoint(classes)


_Rule = tuple[str, Mapping[str, _Pattern]]


class Rules:
    """`classes` are the lexicon's. A rule that names another could never fire, and is an error."""

    def __init__(self, classes: Mapping[str, Classes]) -> None:
        self._rules: list[_Rule] = [
            (reason, {part: _Pattern.read(text) for part, text in rule.items()})
            for name in ("rules.yaml", "damage.yaml")
            for reason, rules in read_data(name).items()
            for rule in rules
        ]
        for reason, rule in self._rules:
            for part, pattern in rule.items():
                if unknown := _unknown(part, pattern, classes):
                    raise ValueError(f"hazard rule {reason!r}: {part} has no class {unknown[0]!r}")
        self._for_verb = cache(self._select)

    def reason(self, deed: Deed) -> str:
        """Why the deed is refused, or "" if it is not."""
        for reason, rule in self._for_verb(deed.do):
            if all(pattern.fits(getattr(deed, part)) for part, pattern in rule.items()):
                return reason
        return ""

    def _select(self, do: Classes) -> list[_Rule]:
        return [(why, rule) for why, rule in self._rules if "do" not in rule or rule["do"].fits(do)]


def _unknown(part: str, pattern: _Pattern, classes: Mapping[str, Classes]) -> list[str]:
    used = pattern.barred.union(*pattern.wanted)
    vocabularies = _VOCABULARIES.get(part, ("nouns", "qualities"))
    if part == "also":
        used = frozenset(name for mark in used for name in mark.split(":")) - {"any"}
        vocabularies = (*vocabularies, "verbs")
    return sorted(used.difference({"none"}, *(classes[name] for name in vocabularies)))
