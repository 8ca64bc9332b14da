"""Language alone: what a sentence would be read as. Nothing moves."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from agentos_core.files import validate
from agentos_core.language import MAX_SENTENCE_CHARS, Reading, Situation
from agentos_core.paths import find_scene
from agentos_core.scene_file import load_scene
from agentos_core.settings import ModelSettings
from agentos_planner.cloud import Cloud
from agentos_planner.cloud.trail import cloud_trail
from agentos_planner.language import Interpreter
from agentos_planner.place_naming import naming_read


def understand(text: str, scene: str | Path, **settings: Any) -> Reading:
    """Read one sentence in a scene. The models stay loaded for the next."""
    (reading,) = understand_each([(text, load_scene(find_scene(scene)).situation)], **settings)
    return reading


def understand_each(
    sentences: Iterable[tuple[str, Situation]], **settings: Any
) -> Iterator[Reading]:
    interpreter, cloud = _models(validate(ModelSettings, settings, "settings"))
    with cloud_trail("sentences were read; nothing moved") as log:

        def ask(text: str, situation: Situation, messages: Sequence[str]) -> Reading | None:
            return cloud.read(text, situation, log, messages) if cloud else None

        for text, situation in sentences:
            opinion = ask if cloud and cloud.available else None
            naming = len(text) <= MAX_SENTENCE_CHARS and naming_read(text, situation.names)
            yield naming or interpreter.hear(text, situation, opinion).reading


@lru_cache(1)
def _models(settings: ModelSettings) -> tuple[Interpreter, Cloud | None]:
    return Interpreter(settings), Cloud(settings) if settings.cloud_url else None
