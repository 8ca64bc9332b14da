"""The cloud model of one agent."""

from collections.abc import Callable, Sequence

from agentos_core.language import Reading, Situation
from agentos_core.settings import ModelSettings
from agentos_models import store
from agentos_planner.cloud.endpoint import Endpoint, Log
from agentos_planner.cloud.reading import reading_question


class Cloud:
    """Thread-safe. Make one only if `cloud_url` is set."""

    def __init__(self, settings: ModelSettings) -> None:
        if not settings.cloud_url:
            raise ValueError("no cloud endpoint is configured")
        store.prepare(store.to_stderr)
        self.endpoint = Endpoint(settings)

    @property
    def available(self) -> bool:
        """False for a while after the endpoint has failed."""
        return self.endpoint.available

    def read(
        self,
        text: str,
        situation: Situation,
        log: Log,
        messages: Sequence[str] = (),
        check_not_stopped: Callable[[], None] = lambda: None,
    ) -> Reading | None:
        """None on any failure. `messages` are stretches of the text to pass on to a person."""
        question = self.available and reading_question(text, situation, messages)
        return self.endpoint.ask(question, log, check_not_stopped) if question else None
