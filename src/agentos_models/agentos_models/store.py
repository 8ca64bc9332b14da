"""The models in the user's cache, ready to load."""

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from agentos_core import paths
from agentos_core.errors import UnavailableError
from agentos_models.sources import EMBEDDER, LANGUAGE_MODEL, Source, fetch

SHIPPED_ADAPTER = Path(__file__).parent / "adapters" / "language.gguf"
SHIPPED_POLICY = SHIPPED_ADAPTER.with_name("policy.gguf")
SFT_POLICY = SHIPPED_ADAPTER.with_name("policy-sft.gguf")
"""The policy as it was before RL, for the benchmark."""


class Recipe(NamedTuple):
    """How a file of the cache is made: `make(original, out)`, from a path within the source."""

    target: Path
    source: Source
    original: str
    make: Callable[[Path, Path], object] = shutil.copyfile


def folder() -> Path:
    return paths.cache() / "models"


def language_model_file() -> Path:
    return folder() / f"{LANGUAGE_MODEL.name}.q8_0.gguf"


def language_tokenizer_file() -> Path:
    return folder() / f"{LANGUAGE_MODEL.name}.tokenizer.json"


def embedder_file() -> Path:
    return folder() / f"{EMBEDDER.name}.int8.onnx"


def embedder_tokenizer_file() -> Path:
    return folder() / f"{EMBEDDER.name}.tokenizer.json"


def prepare(progress: Callable[[str], None]) -> None:
    """Provide the language model and the embedder."""
    recipes = [
        Recipe(language_model_file(), LANGUAGE_MODEL, ".", _quantise),
        Recipe(language_tokenizer_file(), LANGUAGE_MODEL, "tokenizer.json"),
        Recipe(embedder_file(), EMBEDDER, "onnx/model_quantized.onnx"),
        Recipe(embedder_tokenizer_file(), EMBEDDER, "tokenizer.json"),
    ]
    provide(recipes, progress)


def provide(recipes: Sequence[Recipe], progress: Callable[[str], None]) -> None:
    """Download and convert whatever is missing. With nothing missing, use no network."""
    if all(target.exists() for target, *_ in recipes):
        return
    from filelock import FileLock

    try:
        folder().mkdir(parents=True, exist_ok=True)
        with FileLock(folder() / "prepare.lock"):
            for target, source, original, make in recipes:
                if not target.exists():
                    progress(f"Preparing {target.name} from {source.repository} (first use only)")
                    partial = target.with_suffix(".part")
                    make(fetch(source) / original, partial)
                    partial.replace(target)
    except OSError as error:
        raise UnavailableError(f"cannot store the models in {folder()}: {error}") from error


def to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def damaged(file: Path) -> UnavailableError:
    return UnavailableError(f"cannot load {file}; delete it, and the next run prepares it again")


@contextmanager
def reading_checkpoint(original: Path, source: Source) -> Iterator[None]:
    from safetensors import SafetensorError

    try:
        yield
    except (SafetensorError, KeyError, ValueError) as error:
        raise UnavailableError(
            f"{original} is not an intact copy of {source.repository}: {error}"
        ) from error


def _quantise(original: Path, out: Path) -> None:
    from agentos_models.convert import convert_model

    with reading_checkpoint(original, LANGUAGE_MODEL):
        convert_model(original, out)
