"""The models that sketch a sentence on board: the tuned one, or any chat model given examples."""

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from agentos_core.errors import UnavailableError
from agentos_core.settings import ModelSettings
from agentos_models import store
from agentos_planner.language import sketch
from agentos_planner.language.sketch import Sketch

if TYPE_CHECKING:
    from agentos_models.language_model import LanguageModel

ADAPTER_VARIABLE = "AGENTOS_ADAPTER"
MOST_PIECES = 80  # on sentences longer than it was trained on, the model drops clauses

_EXAMPLES = Path(__file__).parent / "few_shot.txt"
_TASK = (
    "Write a sketch of what was said to a robot. Copy phrases from the sentence. "
    "@ says where a thing is, > where it goes, - what is ruled out, & is 'and', | is 'then'. "
    "Write 'remark' for a statement, 'question' for a question, and 'none' for any other order."
)


def adapter_file() -> Path:
    return Path(os.environ.get(ADAPTER_VARIABLE) or store.SHIPPED_ADAPTER).expanduser()


@lru_cache(1)
def _tuned(files: tuple[Path, Path], written: tuple[int, ...], gpu_layers: int) -> "LanguageModel":
    """One for a process, as it keeps nothing between calls, until one of its files changes."""
    from agentos_models.language_model import LanguageModel

    return LanguageModel(files[0], gpu_layers=gpu_layers)


class Reader:
    def __init__(self, settings: ModelSettings, adapter: Path) -> None:
        # Imported here so that the sketch format can be used without loading llama.cpp.
        from agentos_models.language_model import LanguageModel

        self.few_shot = bool(settings.model)
        if self.few_shot:
            self._model = LanguageModel(model=Path(settings.model), gpu_layers=settings.gpu_layers)
            lines = (line.split(" => ") for line in _EXAMPLES.read_text("utf-8").splitlines())
            examples = [(sketch.prompt(said), f" {spelled}\n") for said, spelled in lines]
            self._model.set_examples(_TASK, examples, "Sketch:")
            return
        files = (adapter, store.language_model_file())
        written = tuple(file.stat().st_mtime_ns if file.is_file() else 0 for file in files)
        self._model = _tuned(files, written, settings.gpu_layers)
        if self._model.adapter_note(sketch.FORMAT_KEY) not in sketch.FORMATS_READ:
            raise UnavailableError(
                f"{adapter} was not trained for sketch format {sketch.FORMAT}; "
                "make a new adapter with `agentos train language`"
            )

    def sketches(self, text: str) -> dict[Sketch, float]:
        """Each likely sketch with its probability, likeliest first. None for too long a text."""
        count = len(sketch.pieces(text))
        if count == 0:
            return {sketch.alone("remark"): 1.0}
        found: dict[Sketch, float] = {}
        if count <= MOST_PIECES:
            for completion in self._model.complete(sketch.prompt(text), sketch.grammar(text)):
                found.setdefault(sketch.read(completion.text), completion.probability)
        return found
