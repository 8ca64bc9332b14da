import json
import random

import numpy as np
import pytest
from PIL import Image

from agentos_core.settings import ModelSettings
from agentos_learning.policy.draws import draws
from agentos_learning.policy.teacher import by_the_agent
from agentos_learning.policy.traces import messages, read_traces, tools, write_traces
from agentos_learning.rewards import Judge
from agentos_learning.sandbox import Sandbox
from agentos_models.sources import LANGUAGE_MODEL
from agentos_planner.student.model import Student

torch = pytest.importorskip("torch", reason="needs the training extra")

from agentos_learning.policy import rl, train  # noqa: E402
from agentos_learning.policy.rollouts import base_folder  # noqa: E402
from agentos_learning.policy.scoring import Asking, Scorer  # noqa: E402
from agentos_learning.policy.sft import Imitation  # noqa: E402


@pytest.fixture(scope="module")
def scorer():
    return Scorer(base_folder(LANGUAGE_MODEL.repository), seed=0, threads=1, device="cpu")


@pytest.fixture(scope="module")
def view():
    return Sandbox(draws("test", 0, 3)[2].world()).view


def test_traces_are_chats_with_tool_calls_and_can_be_played_again(tmp_path):
    episodes = by_the_agent(worlds := draws("test", 1, 6))
    write_traces(tmp_path / "t.jsonl", zip(worlds, episodes, strict=True))
    assert list(read_traces(tmp_path / "t.jsonl")) == episodes
    offered = {tool["function"]["name"]: tool["function"]["parameters"] for tool in tools()}
    system, user, *chat = messages(episodes[-1])
    assert (system["role"], user["role"]) == ("system", "user")
    for asked, told in zip(chat[::2], chat[1::2], strict=True):
        (call,) = asked["tool_calls"]
        schema, given = offered[call["function"]["name"]], json.loads(call["function"]["arguments"])
        assert set(schema["required"]) <= set(given) <= set(schema["properties"])
        assert (told["role"], told["tool_call_id"]) == ("tool", call["id"])


def test_the_tree_scores_an_option_as_if_it_had_been_written_out(scorer, view):
    spelled, (chances,) = scorer.spell(view), scorer.chances([view])
    forks = spelled.forks()
    for number in np.argsort(-chances)[:3]:
        option, expected = spelled.options[number], 0.0
        with torch.inference_mode(), scorer.tuning.computing():
            logits = scorer.tuning.model(torch.tensor([spelled.prompt + option])).logits[0].float()
        for length, token in enumerate(option):
            if rivals := forks.get(option[:length]):
                shares = logits[len(spelled.prompt) - 1 + length, rivals].log_softmax(-1)
                expected += float(shares[rivals.index(token)])
        assert np.log(chances[number]) == pytest.approx(expected, abs=0.2)


def test_an_update_favours_the_option_with_the_advantage(scorer, view):
    (before,) = scorer.chances([view])
    worse, better = np.argsort(-before)[:2].tolist()
    lessons = {
        view: [rl.Lesson(worse, before[worse], -1.0), rl.Lesson(better, before[better], 1.0)]
    }
    rl._learn(scorer, lessons, rl.Practice(temperature=1), 1e-3, random.Random(0))
    with torch.inference_mode():
        after = scorer.log_chances([Asking(scorer.spell(view), [worse, better])]).exp()
    assert after[0] < before[worse] and after[1] > before[better]


def test_the_whole_chain_resumes_and_gives_adapters_that_run_on_board(tmp_path, view, monkeypatch):
    monkeypatch.setattr(rl, "_LEVELS", ("easy",))
    imitation = Imitation(batch=4, steps_between_checks=2, most_checks=2)
    recipe = train.Recipe(5, 1, imitation, rl.Practice(rounds=2, worlds=1, group=3, batch=8))
    said = []

    def run(stop_at=None):
        def progress(text):
            said.append(text)
            if stop_at and text.startswith(stop_at):
                raise KeyboardInterrupt

        computer = {"device": "cpu", "threads": 1, "workers": 1, "dask": ""}
        parts = {"base": LANGUAGE_MODEL.repository, "teacher": ModelSettings(), "judge": Judge()}
        return train.train_policy(tmp_path, recipe, **computer, **parts, seed=0, progress=progress)

    for stop_at in ("sft: step 2", "rl: step 1"):
        with pytest.raises(KeyboardInterrupt):
            run(stop_at)
    metrics = run()
    assert {"sft: resuming after step 2", "rl: resuming after step 1"} <= set(said)
    assert sum(text.startswith("teacher") for text in said) == 1
    assert (metrics["sft_step"], metrics["rl_step"]) == (4, 2)
    assert len(json.loads((tmp_path / "curves.json").read_text())["rl"]) == 2
    assert Image.open(tmp_path / "curves.png").size == (1100, 600)
    assert (tmp_path / "policy.gguf").read_bytes() != (tmp_path / "policy-sft.gguf").read_bytes()
    assert Student(tmp_path / "policy.gguf").action(view) in view.options
