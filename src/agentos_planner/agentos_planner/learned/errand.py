"""A finished task, as feedback to learn from."""

from contextlib import suppress

from agentos_core.errors import InputError
from agentos_core.files import Schema
from agentos_core.goal import Goal, parse_goal
from agentos_core.language import Meaning
from agentos_core.task import Attempt, Outcome

MOST_ATTEMPTS = 100


class Errand(Schema):
    said: str = ""
    dialogue: tuple[tuple[str, str], ...] = ()
    """Each question, with its answer."""
    meanings: tuple[Meaning, ...] = ()
    goal: str = ""
    """Empty if it was changed on the way."""
    outcome: Outcome = "done"
    attempts: tuple[Attempt, ...] = ()
    setbacks: tuple[tuple[str, str], ...] = ()
    """The analyst's root causes, each with its fix."""
    composite: str = ""
    """The one that the gate approved."""
    rejected: int = 0
    """How many plans the gate turned down, apart from composites."""

    @property
    def aim(self) -> Goal | None:
        with suppress(InputError):  # such as one that is too long to be given as text
            return parse_goal(self.goal) if self.goal else None
        return None
