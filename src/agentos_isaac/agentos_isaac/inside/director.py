"""Gives the stage its orders, a tick each frame, and keeps the contacts of each tick."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from agentos_isaac import wire


class Director:
    def __init__(self) -> None:
        self.failure = ""
        """Once anything has gone wrong, no tick counts until the simulation is stopped."""
        self._due: deque[wire.Orders] = deque()
        self._begun = self._stepped = False
        self._touching: set[tuple[str, str]] = set()
        self._played: list[wire.Contacts] = []

    def clear(self) -> None:
        self.failure, self._begun, self._stepped = "", False, False
        for kept in (self._due, self._touching, self._played):
            kept.clear()

    def order(self, ticks: Iterable[wire.Orders]) -> None:
        self._due.extend(ticks)

    def stepped(self) -> None:
        self._stepped = True

    def touched(self, first: str, second: str) -> None:
        """A contact in a frame that had no orders counts in the tick before, or else the next."""
        self._touching.add((first, second))

    def collect(self) -> list[wire.Contacts]:
        played, self._played = self._played, []
        if played and not self._begun:
            played[-1] += self._touching
            self._touching = set()
        return played

    def between_frames(self, stage: Any) -> None:
        if self.failure:
            return
        if self._begun and self._stepped:
            self._played.append(sorted(self._touching))
            self._touching, self._begun = set(), False
        self._stepped = False
        if self._due and not self._begun:
            self._begun = True
            for path, value in self._due.popleft().items():
                if attribute := stage.GetAttributeAtPath(path):
                    attribute.Set(_typed(attribute, value))
                else:
                    self.failure = f"the stage has no {path}"


def _typed(attribute: Any, value: wire.Value) -> Any:
    kind = attribute.GetTypeName()
    return value if isinstance(value, bool) or kind.isArray else kind.type.pythonClass(*value)
