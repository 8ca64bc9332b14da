"""The agents that the benchmark comes with."""

from collections.abc import Mapping
from contextlib import ExitStack

from agentos.local import Makers, local_parts
from agentos_core.task import Cancellation, Request, Result
from agentos_eval.world.episode import Briefing, Entrant
from agentos_planner.planner import Planner


class DefaultAgent:
    def __init__(self, briefing: Briefing, makers: Makers | None = None) -> None:
        settings, self._resources = briefing.settings, ExitStack()
        parts = local_parts(
            settings, briefing.robot, briefing.brake, self._resources, makers or Makers()
        )
        parts.recall.add(briefing.memories)
        self._planner = Planner(parts, settings)

    def run(self, instruction: str) -> Result:
        return self._planner.run(Request(instruction), lambda _: None, Cancellation())

    def hear(self, instruction: str) -> None:
        self._planner.interject(instruction)

    def close(self) -> None:
        self._resources.close()


AGENTS: Mapping[str, Entrant] = {"default": DefaultAgent}
