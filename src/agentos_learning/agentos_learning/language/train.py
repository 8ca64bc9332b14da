"""Train the adapter that turns sentences into sketches, from data to measured GGUF file."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from agentos_core.errors import InputError, UnavailableError
from agentos_learning.language import evaluate, public
from agentos_learning.language.generate import Example, generate
from agentos_models import sources, store
from agentos_models.convert import convert_adapter
from agentos_models.embedder import Embedder
from agentos_models.language_model import LanguageModel
from agentos_planner.language import Interpreter, sketch


@dataclass(frozen=True)
class _Size:
    generated: int
    alfred: int
    huric: int
    measured: int


_Row = TypeVar("_Row")
_FULL = _Size(generated=24000, alfred=1400, huric=1000, measured=300)
_QUICK = _Size(generated=400, alfred=60, huric=20, measured=30)


def train_language(
    out: Path,
    *,
    data: Path | None,
    seed: int,
    quick: bool,
    threads: int,
    progress: Callable[[str], None],
) -> dict[str, float]:
    """Write `out/language.gguf` and return its held-out metrics. The same call again resumes."""
    try:
        from agentos_learning.language import lora
    except ImportError as error:
        raise UnavailableError(
            f'training needs the training extra ({error}); run: pip install ".[train]"'
        ) from error
    if threads < 1:
        raise InputError(f"threads: must be at least 1, not {threads}")
    corpus = public.load(data) if data else None
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"{out}: cannot be used as the output folder ({error.strerror})"
        ) from error
    store.prepare(progress)
    base, size, rng = (
        sources.fetch(sources.LANGUAGE_MODEL),
        _QUICK if quick else _FULL,
        random.Random(seed),
    )

    examples, unseen = _examples(corpus, size, rng)
    progress(f"training on {len(examples)} sentences")
    pairs = [(sketch.prompt(example.text), sketch.spell(example.sketch)) for example in examples]
    factors = lora.fit(
        pairs, base, out / "checkpoint.pt", seed=seed, threads=threads, progress=progress
    )
    adapter = out / store.SHIPPED_ADAPTER.name
    notes = {sketch.FORMAT_KEY: sketch.FORMAT, "agentos.base": sources.LANGUAGE_MODEL.repository}
    convert_adapter(factors, lora.ALPHA, base, notes, adapter)

    progress(f"wrote {adapter}; measuring it on held-out sentences")
    metrics = {"generated_right_sketch": evaluate.right_sketches(LanguageModel(adapter), unseen)}
    interpreter = Interpreter(adapter)
    for name, rows in (corpus.held_out if corpus else {}).items():
        scores = evaluate.score(interpreter, _some(rows, size.measured, rng))
        metrics |= {f"{name}_{key}": value for key, value in scores.items()}
    (out / "metrics.json").write_text(json.dumps(metrics, indent=2) + "\n")
    return metrics


def _examples(
    corpus: public.PublicData | None, size: _Size, rng: random.Random
) -> tuple[list[Example], list[Example]]:
    """Examples to train on, and generated ones to measure with. No sentence is in both."""
    examples = generate(size.generated, rng)
    if corpus:
        embedder = Embedder()
        examples += _some(public.examples(corpus.alfred_train, embedder), size.alfred, rng)
        examples += _some(public.examples(corpus.huric_train, embedder), size.huric, rng)
        aside = {sketch.prompt(row.text) for rows in corpus.held_out.values() for row in rows}
        examples = [example for example in examples if sketch.prompt(example.text) not in aside]
    seen = {sketch.prompt(example.text) for example in examples}
    fresh = generate(size.measured, rng)
    return examples, [example for example in fresh if sketch.prompt(example.text) not in seen]


def _some(rows: list[_Row], count: int, rng: random.Random) -> list[_Row]:
    return rng.sample(rows, min(count, len(rows)))
