"""The agents that the benchmark comes with."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from agentos.agent import Agent
from agentos.harness import Harness
from agentos.local import Makers, local_parts
from agentos_core.settings import ModelSettings
from agentos_core.task import Cancellation, Request, Result
from agentos_eval.world.ablations import NoRecall, OneAttemptRunner, TrustingVerifier, open_gate
from agentos_eval.world.episode import Briefing, Entrant
from agentos_eval.world.react import ReAct
from agentos_planner.planner import Planner


class DefaultAgent:
    def __init__(
        self, briefing: Briefing, makers: Makers | None = None, remembers: bool = True
    ) -> None:
        settings, self._resources = briefing.settings, ExitStack()
        parts = local_parts(
            settings,
            briefing.robot,
            briefing.brake,
            self._resources,
            makers or Makers(),
            briefing.recorder,
        )
        if not remembers:
            parts = replace(parts, recall=self._resources.enter_context(closing(NoRecall())))
        parts.recall.add(briefing.memories)
        self._parts, self._planner = parts, Planner(parts, settings)

    def run(self, instruction: str) -> Result:
        return self._planner.run(Request(instruction), lambda _: None, Cancellation())

    def hear(self, instruction: str) -> None:
        self._planner.interject(instruction)

    def close(self) -> None:
        self._resources.close()


class ModelDriven(DefaultAgent):
    """The settings' model directs the default agent, which reads no sentence and asks no cloud."""

    def __init__(self, briefing: Briefing, controller: type[Harness]) -> None:
        settings = briefing.settings
        plain = settings.model_copy(update={"preload": False, "cloud_url": ""})
        super().__init__(replace(briefing, settings=plain))
        parts = self._parts
        agent = Agent(
            settings.name, "SIM", self._planner, parts.brake, None, parts.recall,
            verifier=parts.verifier, site=lambda: parts.site,
        )  # fmt: skip
        models = settings.model_dump(include=set(ModelSettings.model_fields))
        self._controller = controller(agent, tiny_model=True, **models)

    def run(self, instruction: str) -> Result:
        return self._controller.run(instruction)

    def hear(self, instruction: str) -> None:
        self._controller.hear(instruction)


AGENTS: Mapping[str, Entrant] = {
    "default": DefaultAgent,
    "harness": partial(ModelDriven, controller=Harness),
    "react": partial(ModelDriven, controller=ReAct),
    "no-verifier": partial(DefaultAgent, makers=Makers(verifier=TrustingVerifier)),
    "no-recovery": partial(DefaultAgent, makers=Makers(skills=OneAttemptRunner)),
    "no-memory": partial(DefaultAgent, remembers=False),
    "no-gate": partial(DefaultAgent, makers=Makers(gate=open_gate)),
}
