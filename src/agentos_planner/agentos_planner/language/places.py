"""Which things are at, near or far from a place, as far as the robot believes."""

import math
from collections.abc import Sequence

from agentos_core.goal import ROBOT, ROOM, USER
from agentos_core.language import Name, Situation
from agentos_planner.language.description import Description
from agentos_planner.language.focus import Focus
from agentos_planner.language.linker import Linker
from agentos_planner.language.words import FAMILIES, listed, term

NEAR_M = 2.0
CLEARLY_NEARER_M = 0.5
SPEAKER = listed("speaker")
_FLOOR = ("floor", "ground")


class Places:
    def __init__(self, linker: Linker, situation: Situation, focus: Focus) -> None:
        self._linker, self._names, self._spots = linker, situation.names, situation.spots
        self._focus = focus

    def anchors(self, place: str) -> list[str]:
        """The names that the words for a place could mean."""
        if not place:
            return []
        if place in SPEAKER or place == "you":
            return [name for name in [ROBOT if place == "you" else USER] if name in self._spots]
        if place == ROOM:
            return list(self.within(USER)[-1:])
        if pronoun := self._focus.pronoun(place, self._names, "surface"):
            return [name.name for name in pronoun[0]]
        for words in (place, place.removesuffix(" floor")):
            link = self._linker.link(words, self._names)
            if words not in _FLOOR and (link.sure or link.ambiguous):
                return [name.name for name in link.choices]
        return []

    def select(self, matches: Sequence[Name], said: Description) -> list[Name] | None:
        """Those that fit the description's place; None if nothing is known that could tell."""
        anchors = self.anchors(said.place)
        named_floor = any("floor" in anchor for anchor in anchors)
        if self._spots and said.place.rpartition(" ")[2] in _FLOOR and not named_floor:
            matches = [name for name in matches if self._holder(name) in ("", ROOM)]
            if not anchors:
                return matches
        if not self._spots or not anchors:
            if self._spots and term(said.place).labels:
                return []  # there is no "shelf 9", so this is not what was meant
            by_words = [] if said.nounless else self._linker.bearing(said.place, matches)
            return by_words if by_words and said.place not in FAMILIES else None
        kinds = {self._kind(anchor) for anchor in anchors}
        away = {
            name: min(self.distance(name.name, anchor) for anchor in anchors)
            for name in matches
            if name.name not in anchors
        }
        known = sorted((name for name in away if away[name] < math.inf), key=away.__getitem__)
        if said.relation == "at":
            inside = [name for name in matches if set(anchors) & set(self.within(name.name))]
            inside = inside or [name for name in matches if self._on_its_way(name)]
            vague = said.every or said.nounless
            if inside or kinds & {ROOM, "person", ROBOT} or (vague and kinds & {"surface", "item"}):
                return inside
            # "At the desk" may be on the floor beside it, but not on the next shelf.
            loose = [n for n in known if "surface" not in kinds or self._holder(n) != "surface"]
            return [name for name in loose if away[name] < NEAR_M]
        if said.every or (said.nounless and not said.stands_in):
            known = [name for name in known if (away[name] > NEAR_M) == (said.relation == "far")]
        if said.every or not known:
            return known if said.every or said.nounless else None
        best = away[known[-1 if said.relation == "far" else 0]]
        return [name for name in known if abs(away[name] - best) < CLEARLY_NEARER_M]

    def within(self, name: str) -> tuple[str, ...]:
        return self._spots[name].within if name in self._spots else ()

    def distance(self, name: str, other: str) -> float:
        a, b = self._spots.get(name), self._spots.get(other)
        if a and b and a.point and b.point and a.floor == b.floor:
            return math.dist(a.point, b.point)
        return math.inf

    def _kind(self, name: str) -> str:
        return self._linker.catalogue.by_name[name].kind if name != ROBOT else ROBOT

    def _holder(self, name: Name) -> str:
        """The kind of what it lies directly in or on."""
        return next(map(self._kind, self.within(name.name)), "")

    def _on_its_way(self, name: Name) -> bool:
        """The place may be where it was picked up, or where this sentence will have put it."""
        return name.name in self._focus.moved or ROBOT in self.within(name.name)
