"""What an agent did in a world, as a judge reads it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from agentos_core.plan import Step
from agentos_learning.sandbox.world import World
from agentos_planner.student.actions import Action
from agentos_planner.student.view import View

Status = Literal["ok", "invalid", "unready", "blocked", "missing", "failed", "declined", "needless"]


class Feedback(NamedTuple):
    """A tool's own account, which is all that the agent gets.

    `invalid` is a call that makes no sense, and `unready` one whose needs do not hold.
    """

    status: Status
    cause: str = ""

    def __str__(self) -> str:
        return self.cause if self.status != "ok" else f"ok{self.cause and f', {self.cause}'}"


class Turn(NamedTuple):
    view: View
    action: Action
    step: Step
    """The action as a whole tool call."""
    feedback: Feedback


@dataclass(frozen=True)
class Episode:
    world: World
    turns: tuple[Turn, ...]
    last_view: View
    met: float
    """The share of the goal's conditions that were truly reached."""
    success: bool
    """It finished with all of them met, or quit when help that it truly needed was refused."""
