"""Finding the agent that a name stands for."""

from functools import partial
from pkgutil import resolve_name

from agentos_core.errors import InputError, unknown
from agentos_core.task import Cancellation, Request, Result
from agentos_eval.world.agents import AGENTS, DefaultAgent
from agentos_eval.world.episode import Briefing, Entrant, Episode


def find_entrant(name: str) -> Entrant:
    """One that comes with the benchmark, or a user's own as `module:attribute`."""
    if ":" not in name:
        if name.lower() not in AGENTS:
            raise InputError(f"--agent: {unknown('agent', name, AGENTS)}; or give module:attribute")
        return AGENTS[name.lower()]
    try:
        entrant: Entrant = resolve_name(name)
    except Exception as error:  # importing runs the user's code
        raise InputError(f"--agent: cannot load {name}: {type(error).__name__}: {error}") from None
    if not callable(entrant):
        raise InputError(f"--agent: {name} must be a class or a function that takes a Briefing")
    return entrant


def given_goal(episode: Episode) -> tuple[Episode, Entrant]:
    """The default agent, spared the reading. The goal has the interruptions in it already."""
    if not episode.meant:
        raise InputError(f"--given-goals: {episode.id} has no goal")
    return episode.model_copy(update={"interruptions": ()}), partial(_GivenGoal, episode.meant)


class _GivenGoal(DefaultAgent):
    def __init__(self, goal: str, briefing: Briefing) -> None:
        super().__init__(briefing)
        self._goal = goal

    def run(self, instruction: str) -> Result:
        return self._planner.run(Request(goal=self._goal), lambda _: None, Cancellation())
