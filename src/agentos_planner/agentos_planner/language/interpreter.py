"""The parts that read a sentence, loaded once."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from agentos_core.audit import digest
from agentos_core.language import Name, Reading, Situation
from agentos_core.settings import ModelSettings
from agentos_models import store
from agentos_models.embedder import shared_embedder
from agentos_planner.hazards import HazardScreen
from agentos_planner.language import calibration
from agentos_planner.language.calibration import Calibration
from agentos_planner.language.exchange import Exchange
from agentos_planner.language.hearing import Faculties, SecondOpinion
from agentos_planner.language.linker import Linker
from agentos_planner.language.readers import Reader, adapter_file
from agentos_planner.language.router import Router

_SCENES_REMEMBERED = 4


class Interpreter:
    """Thread-safe. It keeps no conversation, only what its router learns."""

    def __init__(
        self,
        settings: ModelSettings | None = None,
        *,
        adapter: Path | None = None,
        journal: Path | None = None,
    ) -> None:
        store.prepare(store.to_stderr)
        adapter, embedder = adapter or adapter_file(), shared_embedder()
        settings = settings or ModelSettings.model_validate({})
        reader = Reader(settings, adapter)
        trained = adapter.with_name(calibration.FILE)
        if not trained.is_file():
            trained = store.SHIPPED_ADAPTER.with_name(calibration.FILE)

        @lru_cache(_SCENES_REMEMBERED)
        def linker(names: tuple[Name, ...]) -> Linker:
            return Linker(names, embedder)

        router = Router(
            Calibration.load(trained), journal, Path(settings.model).name or digest(adapter)[:12]
        )
        self._faculties = Faculties(reader, linker, HazardScreen(embedder), router)

    def hear(self, text: str, situation: Situation, cloud: SecondOpinion | None = None) -> Exchange:
        return Exchange(self._faculties, text, situation, cloud)

    def understand(self, text: str, situation: Situation, answers: Sequence[str] = ()) -> Reading:
        """`answers` are the replies, in order, to the questions that the sentence raises."""
        exchange = self.hear(text, situation)
        for answer in answers:
            exchange.answer(answer, situation)
        return exchange.reading
