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
from support import COMMAND, FETCH, ROOT, command, command_here, write_plan, write_scene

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
    finished = command_here(
        "run", "bring me the box", "--scene", write_scene(tmp_path, BOXES), "--json"
    )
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


# A node refuses a broken map as it does a broken scene: while it starts.
@pytest.mark.parametrize(
    ("broken", "how"),
    [("scene", []), ("map", []), ("goal", []), ("scene", ["--ros"]), ("goal", ["--ros"])],
)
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
    finished = command_here("check", plan, "--scene", scene, "--goal", "at(box, user)", "--json")
    assert (finished.returncode, json.loads(finished.stdout)["layer"]) == (code, layer)


def test_understand_reads_a_batch_as_windows_saves_it(tmp_path):
    things = {"Mug": {"kind": "item"}, "hall": {"kind": "room"}}
    lines = [json.dumps({"text": text, "things": things}) for text in ("Go to the hall", "sing")]
    (tmp_path / "batch").write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")
    readings = map(
        json.loads, command_here("understand", "--batch", tmp_path / "batch").stdout.splitlines()
    )
    assert [(each["decision"], each["goal"]) for each in readings] == [
        ("act", "at(robot, hall)"),
        ("unsupported", None),
    ]


def test_chat_holds_a_conversation():
    said = "where is the mug?\nbring me the box\nthe red one\n\n/status\nput it back\n" + "x" * 501
    chat = command_here("chat", "--scene", "flat", "--speed", 0, input=said)
    headings = [line.split()[0] for line in chat.stdout.splitlines() if line[0] != " "]
    assert [each for each in headings if each != "step"] == [
        *("SIM", "answer", "question", "goal", "done", "SIM", "goal", "done", "error")
    ]
    assert "at(red_box, bedroom)" in chat.stdout
    assert command_here("chat", "--seed", 1).returncode == 2


def test_a_partial_run_is_audited_and_taken_up():
    goal = "at(mug, user) and at(kettlebell, user)"
    first = command_here("run", "--scene", "flat", "--goal", goal, "--json")
    folder = Path(json.loads(first.stdout)["run_dir"])
    assert (first.returncode, command_here("audit", "verify", folder).returncode) == (3, 0)
    assert (
        command_here(
            "run", "--scene", "flat", "--profile", "diffdrive", "--handoff", folder
        ).returncode
        == 0
    )
    (folder / "audit" / "gate.jsonl").write_text("")
    assert command_here("audit", "verify", folder).returncode == 4
    assert command_here("audit", "verify", folder / "audit").returncode == 2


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
