"""What the loop needs of a thing that learns: cases that can be tried again under other assets."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from agentos_core.assets.asset import Draft, Stack
from agentos_core.assets.terms import Layer

LOW_SCORE = 0.5


@dataclass(frozen=True)
class Case:
    id: int
    split: int
    category: str
    """Each is protected, but for the empty one."""
    lesson: Hashable
    """Cases that only repeat each other have the same. An asset needs two different ones."""
    weight: float = 1.0


class Mark(NamedTuple):
    score: float
    """From 0 to 1."""
    result: Hashable
    """What was answered or done. An asset's target is the cases in which it changes this."""


class Proposal(NamedTuple):
    draft: Draft
    cases: tuple[Case, ...]
    """Those that it was made for."""


class Exam(Protocol):
    @property
    def cases(self) -> Sequence[Case]: ...

    @property
    def layers(self) -> Sequence[Layer]: ...

    def marks(self, stack: Stack, cases: Sequence[Case]) -> list[Mark]:
        """How each would have gone under these assets. It changes nothing, and moves nothing."""

    def diagnose(self, stack: Stack) -> Mapping[Case, Layer]:
        """The cause of each failure."""

    def propose(self, stack: Stack, cases: Sequence[Case]) -> Iterable[Proposal]:
        """At most one on a topic, from the feedback on these cases and on no others."""

    def objection(self, draft: Draft) -> str:
        """Why it must not be used here, whatever it scores; or nothing."""
