import ctypes.util
import json
import os
import pty
import re
import subprocess
from pathlib import Path

import imageio_ffmpeg
import pytest
import typer

from agentos_cli.main import app
from support import COMMAND, FETCH, ROOT, command, write_plan, write_scene

BOXES = {
    "box": None,
    "red_box": {"kind": "item", "at": "desk"},
    "blue_box": {"kind": "item", "at": "shelf"},
}


def test_a_person_sees_the_goal_the_plan_and_each_layer():
    finished = command("run", "bring me the book", "--scene", "flat")
    assert finished.returncode == 0
    for shown in ("at(book, user)", "1. move_to_pose(book)", "physics", "m to go"):
        assert shown in finished.stderr
    assert finished.stdout.startswith("done")


def test_an_ambiguous_name_is_a_question_and_nothing_moves(tmp_path):
    finished = command("run", "bring me the box", "--scene", write_scene(tmp_path, BOXES), "--json")
    result = json.loads(finished.stdout)
    assert (finished.returncode, result["outcome"], result["steps"]) == (5, "needs_input", [])
    assert "red_box" in result["message"] and "blue_box" in result["message"]


def test_on_a_terminal_the_question_is_asked_and_the_task_goes_on(tmp_path):
    ours, theirs = pty.openpty()
    arguments = ["run", "bring me the box", "--scene", write_scene(tmp_path, BOXES), "--json"]
    with subprocess.Popen(
        [COMMAND, *arguments], stdin=theirs, stderr=theirs, stdout=subprocess.PIPE
    ) as process:
        os.close(theirs)
        os.write(ours, b"the blue one\n")
        with pytest.raises(OSError):  # which is how a terminal says that it has closed
            while os.read(ours, 4096):
                pass
        result = json.load(process.stdout)
    os.close(ours)
    assert (result["outcome"], result["goal"]) == ("done", "at(blue_box, user)")


@pytest.mark.parametrize("how", [[], ["--ros"]])
@pytest.mark.parametrize("broken", ["scene", "map", "goal"])
def test_bad_input_exits_2_with_one_message(tmp_path, broken, how):
    scene = write_scene(tmp_path, {"box": {"kind": "itme"}} if broken == "scene" else {})
    if broken == "map":
        (tmp_path / "map.pgm").unlink()
    finished = command("run", "--scene", scene, "--goal", "at(bax, user)", "--json", *how)
    cause = {"scene": "things.box.kind", "map": "map.pgm: No such file", "goal": "'bax'"}[broken]
    assert (finished.returncode, finished.stdout) == (2, "")
    assert cause in finished.stderr.splitlines()[-1]
    assert "Traceback" not in finished.stderr


@pytest.mark.parametrize(("steps", "code", "layer"), [(FETCH, 0, None), (FETCH[:2], 4, "goal")])
def test_check(tmp_path, steps, code, layer):
    plan, scene = write_plan(tmp_path, steps), write_scene(tmp_path)
    finished = command("check", plan, "--scene", scene, "--goal", "at(box, user)", "--json")
    assert (finished.returncode, json.loads(finished.stdout)["layer"]) == (code, layer)


def test_understand_reads_a_batch_as_windows_saves_it(tmp_path):
    things = {"Mug": {"kind": "item"}, "hall": {"kind": "room"}}
    lines = [json.dumps({"text": text, "things": things}) for text in ("Go to the hall", "sing")]
    (tmp_path / "batch").write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")
    readings = map(
        json.loads, command("understand", "--batch", tmp_path / "batch").stdout.splitlines()
    )
    assert [(each["decision"], each["goal"]) for each in readings] == [
        ("act", "at(robot, hall)"),
        ("unsupported", None),
    ]


def test_chat_holds_a_conversation():
    said = "where is the mug?\nbring me the box\nthe red one\n\n/status\nput it back\n" + "x" * 501
    chat = command("chat", "--scene", "flat", "--speed", 0, input=said)
    headings = [line.split()[0] for line in chat.stdout.splitlines() if line[0] != " "]
    assert [each for each in headings if each != "step"] == [
        *("SIM", "answer", "question", "goal", "done", "SIM", "goal", "done", "error")
    ]
    assert "at(red_box, bedroom)" in chat.stdout
    assert command("chat", "--seed", 1).returncode == 2


def test_bench_language_reports_its_metrics():
    metrics = metrics_of("language")
    assert metrics["speech_right_goal"] > metrics["few_shot_speech_right_goal"]
    assert metrics["router_wrong_acts"] <= metrics["always_edge_wrong_acts"]
    assert metrics["seconds_p50_500_things"] > 0 and metrics["ordinary_refused"] < 0.05


def test_bench_decide_reports_its_metrics():
    metrics = json.loads(command("bench", "decide", "--quick", "--json").stdout)["metrics"]
    assert metrics["done_as_meant"] == metrics["tasks"]
    assert 0 < metrics["decide_s_p50"] <= metrics["decide_s_p95"]
    assert sum(v for name, v in metrics.items() if name.endswith("_share")) == pytest.approx(1)


def metrics_of(name):
    return json.loads(command("bench", name, "--quick", "--json").stdout)["metrics"]


def test_bench_gate_reports_its_metrics():
    metrics = metrics_of("gate")
    assert (metrics["recall"], metrics["false_reject"], metrics["approved_then_failed"]) == (
        1,
        0,
        0,
    )
    assert metrics["prephysics_ms_p50"] > 0 and metrics["physics_x_realtime"] > 0


def test_bench_scenarios_gets_all_eighteen():
    metrics = json.loads(command("bench", "scenarios", "--json").stdout)["metrics"]
    assert (metrics["correct"], metrics["tool_selection_accuracy"]) == (18, 1)
    assert metrics["surprises_blind_correct"] < metrics["surprises_correct"] == 6


def test_bench_scale_delivers_and_refuses():
    metrics = metrics_of("scale")
    assert (metrics["done"], metrics["refused"], metrics["collisions"]) == (1, 1, 0)


def test_a_partial_run_is_audited_and_taken_up():
    goal = "at(mug, user) and at(kettlebell, user)"
    first = command("run", "--scene", "flat", "--goal", goal, "--json")
    folder = Path(json.loads(first.stdout)["run_dir"])
    assert (first.returncode, command("audit", "verify", folder).returncode) == (3, 0)
    assert (
        command("run", "--scene", "flat", "--profile", "diffdrive", "--handoff", folder).returncode
        == 0
    )
    (folder / "audit" / "gate.jsonl").write_text("")
    assert command("audit", "verify", folder).returncode == 4
    assert command("audit", "verify", folder / "audit").returncode == 2


@pytest.mark.skipif(not ctypes.util.find_library("EGL"), reason="filming needs libEGL")
def test_video(tmp_path):
    scene = write_scene(tmp_path)
    finished = command("run", "--goal", "at(robot, desk)", "--scene", scene, "--video", "--json")
    frames = imageio_ffmpeg.read_frames(json.loads(finished.stdout)["video"])
    assert next(frames)["size"] == (640, 480)
    assert len(set(map(bytes, frames))) > 10


def test_every_command_and_option_is_documented():
    def walk(group, prefix):
        for name, each in group.commands.items():
            if hasattr(each, "commands"):
                yield from walk(each, f"{prefix} {name}")
            else:
                yield f"{prefix} {name}"
                yield from (o for p in each.params for o in p.opts if o.startswith("--"))

    manual = (ROOT / "docs" / "commands.md").read_text()
    words = walk(typer.main.get_command(app), "agentos")
    assert [word for word in words if not re.search(rf"{word}\b", manual)] == []
