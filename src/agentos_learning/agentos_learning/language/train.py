"""Train the adapter that turns sentences into sketches, then the router that judges it."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from agentos_core.errors import InputError
from agentos_core.extras import require_extra
from agentos_core.files import make_output_folder
from agentos_eval.language.data import PublicData, some, speech
from agentos_eval.language.data import errands as spoken_errands
from agentos_eval.language.data import public as public_data
from agentos_eval.language.scores import hear, scores
from agentos_learning.language import public, routing
from agentos_learning.language.chains import chains, singles
from agentos_learning.language.errands import errands
from agentos_learning.language.generate import Example, generate, written
from agentos_models import sources, store
from agentos_models.convert import convert_adapter
from agentos_models.embedder import Embedder
from agentos_planner.language import Interpreter, calibration, sketch


@dataclass(frozen=True)
class _Pass:
    """The most sentences from each source, and the peak learning rate."""

    generated: int
    written: int
    alfred: int
    huric: int
    rate: float = 1.2e-3
    sets: str = "12"
    """Those that `written` draws from."""
    errands: int = 0
    written_errands: int = 0
    singles: int = 0
    chains: int = 0


@dataclass(frozen=True)
class _Recipe:
    passes: tuple[_Pass, ...]
    routing: int
    measured: int


_HURIC_REPEATS = 3  # the set is small, and the only one that was spoken
# Templates teach the spelling first; then free speech gets the larger share.
# The next two passes do the same for errands, with enough of the rest that it is not forgotten.
# The last teaches idioms, and several errands in one go.
_FULL = _Recipe(
    (
        _Pass(28000, 4000, 1400, 1000, sets="1"),
        _Pass(9000, 20000, 1400, 1000, 9e-4),
        _Pass(600, 900, 150, 60, 8e-4, errands=4000),
        _Pass(800, 2300, 500, 200, 7e-4, errands=1000, written_errands=4400),
        _Pass(
            1100, 1900, 450, 200, 7e-4, errands=650, written_errands=1700, singles=7000, chains=7000
        ),
    ),
    1600,
    300,
)
_QUICK = _Recipe(
    (
        _Pass(200, 20, 30, 10, sets="1"),
        _Pass(60, 80, 30, 10, errands=30, written_errands=30, singles=10, chains=10),
    ),
    40,
    30,
)


def train_language(
    out: Path,
    *,
    data: Path | None,
    seed: int,
    quick: bool,
    threads: int,
    progress: Callable[[str], None],
) -> dict[str, float]:
    """Write the adapter and its router, and return held-out metrics. The same call resumes."""
    require_extra("train")
    from agentos_learning.language import lora
    from agentos_learning.tuning import ALPHA

    if threads < 1:
        raise InputError(f"threads: must be at least 1, not {threads}")
    corpus = public_data(data) if data else None
    make_output_folder(out)
    store.prepare(progress)
    base, recipe = sources.fetch(sources.LANGUAGE_MODEL), _QUICK if quick else _FULL
    rng, factors, seen = random.Random(seed), None, set()
    for number, each in enumerate(recipe.passes, 1):
        examples = _examples(corpus, each, random.Random(f"{seed} {number}"))
        progress(f"pass {number} of {len(recipe.passes)}: {len(examples)} sentences")
        pairs = [(sketch.prompt(one.text), sketch.spell(one.sketch)) for one in examples]
        seen |= {prompt for prompt, _ in pairs}
        factors = lora.fit(
            pairs,
            base,
            out / f"checkpoint-{number}.pt",
            start=factors,
            rate=each.rate,
            seed=seed,
            threads=threads,
            progress=progress,
        )
    assert factors
    adapter = out / store.SHIPPED_ADAPTER.name
    notes = {sketch.FORMAT_KEY: sketch.FORMAT, "agentos.base": sources.LANGUAGE_MODEL.repository}
    convert_adapter(factors, ALPHA, base, notes, adapter)

    progress(f"wrote {adapter}; training the router")
    unseen = [e for e in _for_the_router(recipe.routing, rng) if sketch.prompt(e.text) not in seen]
    train_router(adapter, corpus, unseen, rng)
    progress("measuring on held-out sentences")
    interpreter = Interpreter(adapter=adapter)
    metrics: dict[str, float] = {}
    held_out = {**(corpus.held_out if corpus else {}), "speech": speech(held_out=True)}
    held_out["errands"] = spoken_errands(held_out=True)
    for name, rows in held_out.items():
        found = scores(hear(interpreter, some(rows, recipe.measured, rng)))
        metrics |= {f"{name}_{key}": value for key, value in found.items()}
    (out / "metrics.json").write_text(json.dumps(metrics, indent=2) + "\n")
    return metrics


def train_router(
    adapter: Path, corpus: PublicData | None, unseen: list[Example], rng: random.Random
) -> None:
    """Write the router beside the adapter. Every other source is kept to the size of `unseen`."""
    rows = [*routing.staged(unseen, rng), *some(speech(held_out=False), len(unseen), rng)]
    rows += some(spoken_errands(held_out=False), len(unseen), rng)
    if corpus:
        aside = {sketch.prompt(row.text) for part in corpus.held_out.values() for row in part}
        fresh = [row for row in corpus.alfred_calibration if sketch.prompt(row.text) not in aside]
        rows += some(fresh, len(unseen), rng)
    trained = routing.fit(hear(Interpreter(adapter=adapter), rows))
    adapter.with_name(calibration.FILE).write_text(trained.model_dump_json() + "\n")


def _for_the_router(count: int, rng: random.Random) -> list[Example]:
    """Held-out templates show how the model fares with wording that is new to it."""
    new = singles(count // 2, rng, held_out=True) + chains(count // 4, rng, held_out=True)
    return generate(count // 2, rng) + errands(count // 4, rng) + new


def _examples(corpus: PublicData | None, size: _Pass, rng: random.Random) -> list[Example]:
    examples = generate(size.generated, rng) + some(written(size.sets, rng), size.written, rng)
    examples += errands(size.errands, rng)
    if size.written_errands:
        examples += some(written("3", rng), size.written_errands, rng)
    if corpus:
        embedder = Embedder()
        examples += some(public.examples(corpus.alfred_train, embedder), size.alfred, rng)
        huric = public.examples(corpus.huric_train, embedder) * _HURIC_REPEATS
        examples += some(huric, size.huric, rng)
    if size.singles or size.chains:
        examples += singles(size.singles, rng) + chains(size.chains, rng)
    held_out = corpus.held_out.values() if corpus else ()
    aside = {sketch.prompt(row.text) for rows in held_out for row in rows}
    return [example for example in examples if sketch.prompt(example.text) not in aside]
