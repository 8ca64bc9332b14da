"""The models in the user's cache, ready to load."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from agentos_core import paths
from agentos_core.errors import UnavailableError
from agentos_models.sources import EMBEDDER, LANGUAGE_MODEL, Source, fetch

SHIPPED_ADAPTER = Path(__file__).parent / "adapters" / "language.gguf"


def language_model_file() -> Path:
    return _folder() / f"{LANGUAGE_MODEL.name}.q8_0.gguf"


def language_tokenizer_file() -> Path:
    return _folder() / f"{LANGUAGE_MODEL.name}.tokenizer.json"


def embedder_file() -> Path:
    return _folder() / f"{EMBEDDER.name}.int8.onnx"


def embedder_tokenizer_file() -> Path:
    return _folder() / f"{EMBEDDER.name}.tokenizer.json"


def prepare(progress: Callable[[str], None]) -> None:
    """Download and convert whatever is missing. With nothing missing, use no network."""
    recipes: list[tuple[Path, Source, str, Callable[[Path, Path], object]]] = [
        (language_model_file(), LANGUAGE_MODEL, ".", _quantise),
        (language_tokenizer_file(), LANGUAGE_MODEL, "tokenizer.json", shutil.copyfile),
        (embedder_file(), EMBEDDER, "onnx/model_quantized.onnx", shutil.copyfile),
        (embedder_tokenizer_file(), EMBEDDER, "tokenizer.json", shutil.copyfile),
    ]
    if all(target.exists() for target, *_ in recipes):
        return
    from filelock import FileLock

    try:
        _folder().mkdir(parents=True, exist_ok=True)
        with FileLock(_folder() / "prepare.lock"):
            for target, source, original, make in recipes:
                if not target.exists():
                    progress(f"Preparing {target.name} from {source.repository} (first use only)")
                    partial = target.with_suffix(".part")
                    make(fetch(source) / original, partial)
                    partial.replace(target)
    except OSError as error:
        raise UnavailableError(f"cannot store the models in {_folder()}: {error}") from error


def to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def damaged(file: Path) -> UnavailableError:
    return UnavailableError(f"cannot load {file}; delete it, and the next run prepares it again")


def _folder() -> Path:
    return paths.cache() / "models"


def _quantise(folder: Path, out: Path) -> None:
    from safetensors import SafetensorError

    from agentos_models.convert import convert_model

    try:
        convert_model(folder, out)
    except (SafetensorError, KeyError, ValueError) as error:
        raise UnavailableError(
            f"{folder} is not an intact copy of {LANGUAGE_MODEL.repository}: {error}"
        ) from error
