"""The main model's context: an opening, and turns that are only ever appended."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

CUE = ">"


@dataclass(frozen=True)
class Line:
    text: str
    about: str = ""
    """The room or thing that it describes."""
    bare: str = ""
    """The same without tags, aliases or looks."""
    instruction: bool = False


@dataclass
class Turn:
    move: str
    feedback: list[Line] = field(default_factory=list)


@dataclass
class Page:
    opening: list[Line]
    turns: list[Turn] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        turns = ((Line(f"{CUE} {turn.move}"), *turn.feedback) for turn in self.turns)
        return [*self.opening, *(line for turn in turns for line in turn)]

    @property
    def parts(self) -> list[str]:
        """The opening, then each turn from after its cue to the cue of the next."""
        turns = ([f" {t.move}", *(line.text for line in t.feedback), CUE] for t in self.turns)
        return ["\n".join(line.text for line in self.opening), *map("\n".join, turns)]

    def add(self, lines: Iterable[Line]) -> None:
        (self.turns[-1].feedback if self.turns else self.opening).extend(lines)

    def shrink(self, opening: list[Line], fits: Callable[["Page"], bool]) -> bool:
        """Start from a fresh opening, and keep half the turns at most. False if that is too long.

        A model on board must then read the page again, so it is better done seldom.
        """
        self.opening, self.turns = opening, self.turns[(len(self.turns) + 1) // 2 :] or self.turns
        while self.turns and not fits(self):
            del self.turns[0]
        return fits(self)
