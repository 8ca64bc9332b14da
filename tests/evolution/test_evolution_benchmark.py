import json
import random

from PIL import Image

from agentos_eval.memory.month.customs import Customs
from agentos_eval.report import Findings
from agentos_learning.evolution.bench import bench_evolve, findings
from agentos_learning.evolution.bench.course import orders


def test_the_quick_run_reports_every_figure_and_draws(tmp_path, monkeypatch):
    """The errands have a test of their own."""
    monkeypatch.setattr(findings, "bench_errands", lambda **_: Findings({}))
    turns = [{"dia_id": "D1:1", "speaker": "Anna", "text": "I adopted a puppy."}]
    talk = {"session_1": turns, "session_1_date_time": "1:56 pm on 8 May, 2023"}
    asked = [{"question": "What did Anna adopt?", "answer": "a puppy", "category": 4}]
    sample = {"conversation": talk, "qa": [asked[0] | {"evidence": ["D1:1"]}]}
    data, picture = tmp_path / "locomo.json", tmp_path / "plots" / "evolve.png"
    data.write_text(json.dumps([sample | {"sample_id": name} for name in "ab"]))
    metrics = bench_evolve(data, picture, seed=0, quick=True, progress=lambda _: None).metrics
    assert metrics["locomo_static"] == metrics["locomo_evolving"] == 100
    assert metrics["gain_points"] == metrics["life_gain_points"] / 2 > 0
    assert metrics["life_gain_low"] <= metrics["life_gain_points"] <= metrics["life_gain_high"]
    assert metrics["assets_promoted"] >= 1 and metrics["worst_protected_drop_points"] <= 0.5
    assert metrics["shuffled_runs_with_nothing_promoted"] == metrics["rollback_exact"] == 1
    assert Image.open(picture).size == (1100, 396)


def test_each_split_has_each_position_equally_often():
    for position in zip(*orders(10, "abcde", random.Random(0)), strict=True):
        assert sorted(position) == sorted("abcde" * 2)


def test_each_seed_is_another_site():
    assert vars(Customs(1)) == vars(Customs(1)) != vars(Customs(2))
