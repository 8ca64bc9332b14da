"""The training data, and training itself where torch is installed."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from agentos_core.errors import InputError, UnavailableError
from agentos_core.goal import check_names, parse_goal
from agentos_core.language import Name, Situation
from agentos_eval.language import data
from agentos_learning.language import public, routing, train, train_language
from agentos_learning.language.chains import chains, singles
from agentos_learning.language.errands import errands
from agentos_learning.language.generate import generate, written
from agentos_models import store
from agentos_models.embedder import Embedder
from agentos_planner.language import sketch
from agentos_planner.language.readers import MOST_PIECES

DATA = Path(__file__).parents[3] / "shared" / "data" / "language"


def test_generation_is_seeded() -> None:
    assert generate(50, random.Random(1)) == generate(50, random.Random(1))
    assert generate(50, random.Random(1)) != generate(50, random.Random(2))


def test_generated_sketches_are_ones_that_the_grammar_allows() -> None:
    examples = generate(3000, random.Random(0)) + written("123", random.Random(0))
    examples += errands(500, random.Random(0))
    counts = sketch.ORDERS | sketch.ALONE
    verbs = set()
    for example in examples:
        assert not set(example.text) & set("<{}|")
        assert sketch.is_copied_from(example.sketch, example.text)
        for clause in (clause for stage in example.sketch for clause in stage):
            verbs.add(clause.verb)
            missing = counts[clause.verb] - len(clause.phrases)
            assert missing == 0 or (missing == 1 and clause.verb in sketch.REPORTS)
    assert verbs == set(counts)
    assert (
        0.15
        < sum(each.sketch[0][0].verb in sketch.ALONE for each in examples) / len(examples)
        < 0.4
    )


def test_chains_copy_their_phrases_and_hold_several_errands() -> None:
    alone, joined = singles(300, random.Random(0)), chains(200, random.Random(0))
    for example in alone + joined:
        assert not set(example.text) & set("<{}|[%")
        assert sketch.is_copied_from(example.sketch, example.text)
    lengths = [len(sketch.clauses(each.sketch)) for each in joined]
    assert sum(length >= 3 for length in lengths) > len(joined) / 2
    assert max(len(sketch.pieces(each.text)) for each in joined) <= MOST_PIECES


def test_public_sentences_get_phrases_unless_the_label_is_off() -> None:
    store.prepare(store.to_stderr)
    names = (Name("soap_bar", "item"), Name("sofa", "surface"))
    rows = [
        data.Labelled(text, Situation(names), parse_goal("at(soap_bar, sofa)"))
        for text in ("Move a bar of soap from the sofa to the red couch.", "Put a pen on the sofa")
    ]
    found = public.examples(rows, Embedder())
    assert [sketch.spell(each.sketch) for each in found] == [
        " put bar of soap @ sofa > red couch\n"
    ]


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the public sentences in ../shared/data")
def test_held_out_sentences_are_never_trained_on() -> None:
    store.prepare(store.to_stderr)
    corpus = data.public(DATA)
    examples = train._examples(corpus, train._Pass(500, 0, 5000, 5000), random.Random(0))
    aside = {sketch.prompt(row.text) for rows in corpus.held_out.values() for row in rows}
    assert len(aside) > 200 and len(examples) > 1400
    assert aside.isdisjoint(sketch.prompt(example.text) for example in examples)


def test_the_benchmarks_errands_are_never_trained_on() -> None:
    trained = {sketch.prompt(each.text) for each in written("123", random.Random(0))}
    held_out = data.errands(held_out=True)
    assert len(held_out) >= 200
    assert [row.text for row in held_out if sketch.prompt(row.text) in trained] == []


def test_the_routers_samples_have_things_that_are_missing_from_their_scene() -> None:
    rng = random.Random(0)
    orders = [each for each in generate(300, rng) if each.sketch[0][0].verb == "give"]
    rows = list(routing.staged(orders, rng))
    assert 0.2 < sum(row.goal is None for row in rows) / len(rows) < 0.6
    for row in rows:
        if row.goal:
            check_names(row.goal, {name.name: name.kind for name in row.situation.names})


def test_a_wrong_data_folder_is_bad_input(tmp_path: Path) -> None:
    with pytest.raises(InputError, match=r"huric\.jsonl"):
        data.public(tmp_path)


def test_importing_the_trainer_does_not_import_torch() -> None:
    code = "import sys, agentos_learning.language; print('torch' in sys.modules)"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"False\n"


def test_a_missing_extra_gives_the_pip_command(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setitem(sys.modules, "peft", None)
    with pytest.raises(UnavailableError, match=r"pip install '\.\[train\]'"):
        train_language(tmp_path, data=None, seed=0, quick=True, threads=1, progress=print)


def test_interrupted_training_resumes_and_writes_a_working_adapter(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    pytest.importorskip("peft", reason="needs the training extra")
    monkeypatch.setattr(train, "_QUICK", train._Recipe((train._Pass(4, 0, 0, 0),) * 2, 2, 1))
    monkeypatch.setattr("agentos_learning.language.lora.BATCH_SIZE", 2)
    monkeypatch.setattr("agentos_learning.language.lora.STEPS_PER_CHECKPOINT", 1)

    def interrupt(message: str) -> None:
        if message.startswith("step 1 "):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_language(tmp_path, data=None, seed=0, quick=True, threads=1, progress=interrupt)
    said: list[str] = []
    metrics = train_language(
        tmp_path, data=None, seed=0, quick=True, threads=1, progress=said.append
    )
    assert "resuming after step 1 of 2" in said
    assert (tmp_path / "language.gguf").stat().st_size > 1_000_000
    assert (tmp_path / "router.json").is_file() and metrics["speech_sentences"] == 1
