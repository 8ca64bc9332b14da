"""Getting the models into the cache."""

from pathlib import Path

import numpy as np
import pytest

from agentos_core import paths
from agentos_core.errors import UnavailableError
from agentos_models import sources, store
from agentos_models.embedder import Embedder


@pytest.fixture
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty folder of models, and an empty cache."""
    monkeypatch.setattr(paths, "cache", lambda: tmp_path / "cache")
    monkeypatch.setenv("AGENTOS_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


def fill(folder: Path, source: sources.Source, content: str) -> None:
    for name in source.files:
        (folder / source.name / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / source.name / name).write_text(content)


def test_only_what_is_missing_is_prepared_and_only_once(folder: Path) -> None:
    store.language_model_file().parent.mkdir(parents=True)
    store.language_model_file().write_text("kept")
    store.language_tokenizer_file().write_text("kept")
    fill(folder, sources.EMBEDDER, "first")
    said: list[str] = []
    store.prepare(said.append)
    fill(folder, sources.EMBEDDER, "second")
    store.prepare(said.append)
    assert len(said) == 2
    assert store.language_model_file().read_text() == "kept"
    assert store.embedder_file().read_text() == "first"
    with pytest.raises(UnavailableError, match="delete it"):
        Embedder()


@pytest.mark.usefixtures("folder")
def test_an_incomplete_folder_names_what_it_lacks() -> None:
    with pytest.raises(UnavailableError, match=r"SmolLM2-135M-Instruct lacks config\.json"):
        store.prepare(store.to_stderr)


def test_a_failed_conversion_leaves_no_model_behind(folder: Path) -> None:
    fill(folder, sources.LANGUAGE_MODEL, "{}")
    with pytest.raises(UnavailableError, match="not an intact copy"):
        store.prepare(store.to_stderr)
    assert not store.language_model_file().exists()


def test_a_failed_download_names_the_offline_way(monkeypatch: pytest.MonkeyPatch) -> None:
    def unreachable(*_: object, **__: object) -> str:
        raise ConnectionError("no route")

    monkeypatch.delenv("AGENTOS_MODELS", raising=False)
    monkeypatch.setattr("huggingface_hub.snapshot_download", unreachable)
    with pytest.raises(UnavailableError, match=r"no route.*AGENTOS_MODELS"):
        sources.fetch(sources.EMBEDDER)


def test_embeddings_are_unit_vectors_that_follow_meaning() -> None:
    store.prepare(store.to_stderr)
    sofa, couch, wrench = Embedder().embed(["sofa", "couch", "wrench"])
    assert np.linalg.norm(sofa) == pytest.approx(1, abs=1e-5)
    assert sofa @ couch > sofa @ wrench + 0.3
