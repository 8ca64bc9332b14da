"""A moment of the teacher's episode, seen with the hidden state that no judge gets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agentos_core.goal import ROBOT, at
from agentos_learning.sandbox import Sandbox
from agentos_learning.sandbox.episode import Turn
from agentos_learning.sandbox.facts import Facts
from agentos_planner.student.actions import Action


@dataclass(frozen=True)
class Spot:
    sandbox: Sandbox
    ahead: Sequence[Turn]
    """What the teacher did from here on."""

    @property
    def truth(self) -> Facts:
        return self.sandbox.controller.truth

    @property
    def belief(self) -> Facts:
        return self.sandbox.controller.belief

    @property
    def next(self) -> Action:
        return self.ahead[0].action

    @property
    def last(self) -> Action:
        """Empty unless it succeeded."""
        turns = self.sandbox.turns
        return turns[-1].action if turns and turns[-1].feedback.status == "ok" else Action("")

    @property
    def lost(self) -> bool:
        return any(not thing.at for thing in self.belief.things.values())

    @property
    def is_searching(self) -> bool:
        return self.next.verb in ("search", "ask")

    def failed(self, trigger: str) -> list[Action]:
        """The action that this kind of trigger has just made fail, if there is one."""
        return [
            turn.action
            for turn in self.sandbox.turns[-1:]
            for each in self.sandbox.world.triggers
            if turn.feedback.status == "failed" and each[:3] == (*turn.action, trigger)
        ]

    def times(self, action: Action) -> int:
        return sum(turn.action == action for turn in self.sandbox.turns)

    def named(self, *kinds: str) -> list[str]:
        names = (*self.sandbox.world.cells, *self.truth.things)
        return [n for n in names if self.truth.kind(n) in kinds and n != self.belief.held]

    def names_ahead(self) -> list[str]:
        return [turn.action.name for turn in self.ahead if turn.action.name]

    def is_at(self, name: str) -> bool:
        return self.truth.holds(at(ROBOT, name))

    def within_a_walk(self, names: Iterable[str]) -> list[str]:
        """Those that are elsewhere, where the robot believes, with nothing in the way."""
        return [
            name
            for name in names
            if (room := self.truth.room_of(name)) == self.belief.room_of(name)
            and not (self.truth.first_barrier(room)[1] or self.belief.first_barrier(room)[1])
            and not (self.is_at(name) or name in (self.truth.held, self.belief.held))
        ]

    def rooms_looked_at(self) -> set[str]:
        looks = (t for t in self.sandbox.turns if t.action.verb in ("query", "search"))
        return {t.action.name or t.view.room for t in looks if t.feedback.status == "ok"}
