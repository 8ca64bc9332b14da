"""The benchmarks' commands. Where a quick run would still be long, it is given fewer cases."""

import json

import pytest

from agentos_eval import decide, scale
from agentos_eval.doors import bench as doors
from agentos_eval.doors.workload import Size
from agentos_eval.language import bench as language
from support import command, command_here


def metrics_of(*arguments, run=command_here):
    return json.loads(run("bench", *arguments, "--json").stdout)["metrics"]


def test_bench_language_reports_its_metrics(monkeypatch):
    for name, count in (("_QUICK_ROWS", 10), ("_QUICK_FEW_SHOT_ROWS", 3), ("_QUICK_TIMED", 2)):
        monkeypatch.setattr(language, name, count)
    metrics = metrics_of("language", "--quick")
    assert metrics["speech_right_goal"] > metrics["few_shot_speech_right_goal"]
    assert metrics["router_wrong_acts"] <= metrics["always_edge_wrong_acts"]
    assert metrics["seconds_p50_500_things"] > 0 and metrics["ordinary_refused"] < 0.05


def test_bench_decide_reports_its_metrics(monkeypatch):
    monkeypatch.setattr(decide, "_QUICK_TASKS", 3)
    metrics = metrics_of("decide", "--quick")
    assert metrics["done_as_meant"] == metrics["tasks"]
    assert 0 < metrics["decide_s_p50"] <= metrics["decide_s_p95"]
    assert sum(v for name, v in metrics.items() if name.endswith("_share")) == pytest.approx(1)


def test_bench_gate_reports_its_metrics():
    metrics = metrics_of("gate", "--quick", run=command)
    rates = metrics["recall"], metrics["false_reject"], metrics["approved_then_failed"]
    assert rates == (1, 0, 0)
    assert metrics["prephysics_ms_p50"] > 0 and metrics["physics_x_realtime"] > 0


def test_bench_scenarios_gets_all_eighteen():
    metrics = metrics_of("scenarios")
    assert (metrics["correct"], metrics["tool_selection_accuracy"]) == (18, 1)
    assert metrics["surprises_blind_correct"] < metrics["surprises_correct"] == 6


def test_bench_scale_delivers_and_refuses(monkeypatch):
    monkeypatch.setattr(scale, "_DELIVERIES", 1)
    metrics = metrics_of("scale", "--quick")
    assert (metrics["done"], metrics["refused"], metrics["collisions"]) == (1, 1, 0)


def test_bench_all_reaches_every_door():
    size = Size(rooms=(4, 2), memories=20)
    times, _ = doors._measure(size, ["status", "memory ask"], 1, seed=0, quick=True)
    assert {door for _, door in times} == {"Python", "CLI", "ROS", "console"}
    assert len(times) == 8 and min(times.values()) > 0


def test_bench_endurance_finds_no_violation():
    metrics = metrics_of("endurance", "--quick", run=command)
    assert metrics["done"] >= 5
    violations = ("false_done", "unapproved_motion", "lost_memories", "hangs")
    assert [metrics[name] for name in violations] == [0] * 4
