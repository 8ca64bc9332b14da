"""The main model, which is on board unless an endpoint is configured."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from agentos.harness.moves import Choices
from agentos.harness.page import Page
from agentos.harness.primer import Primer
from agentos_core.scene import Scene
from agentos_core.settings import ModelSettings
from agentos_planner.cloud import Log


@dataclass(frozen=True)
class Prompt:
    page: Page
    choices: Choices
    scene: Scene
    log: Log
    check_not_stopped: Callable[[], None]


class Mind(Protocol):
    def fits(self, page: Page) -> bool: ...

    def move(self, prompt: Prompt) -> str:
        """Raises NonsenseError for a useless reply, and UnavailableError if none can come."""


def mind_for(settings: ModelSettings, primer: Primer) -> Mind:
    # Each of these is slow to import.
    if settings.cloud_url:
        from agentos.harness.hosted import Hosted

        return Hosted(settings, primer)
    if settings.model:
        from agentos.harness.on_board import on_board

        return on_board(settings.model, settings.gpu_layers, primer)
    from agentos.harness.pupil import Pupil

    return Pupil()
