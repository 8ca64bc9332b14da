"""Scenes and commands for the tests."""

import io
import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
import yaml
from PIL import Image

import agentos
from agentos_cli.main import main

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
COMMAND = str(Path(sys.executable).with_name("agentos"))
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is missing")

# Two rooms of 4 m by 4 m, with a doorway of 1.2 m between them at (4, 2).
DIVIDER = [(3.95, 0, 4.05, 1.4), (3.95, 2.6, 4.05, 4)]
ROOMS = {
    "office": {"polygon": [[0, 0], [4, 0], [4, 4], [0, 4]]},
    "lab": {"polygon": [[4, 0], [8, 0], [8, 4], [4, 4]]},
}
THINGS = {
    "shelf": {"kind": "surface", "at": [7, 3.3]},
    "desk": {"kind": "surface", "at": [2.5, 3.4], "size": [1.0, 0.5, 0.7]},
    "box": {"kind": "item", "at": "shelf"},
    "user": {"kind": "person", "at": [0.7, 0.7]},
}
DOOR = {"kind": "door", "at": [4, 2], "size": [0.1, 1.2, 2]}
CRATE = {"kind": "obstacle", "at": [4, 2], "size": [0.6, 0.8, 0.5], "mass": 4}
KEY = {"kind": "item", "at": "desk", "size": [0.08, 0.04, 0.02], "mass": 0.05}
LOCKED = {"door": DOOR | {"state": "locked", "key": "key"}, "key": KEY}
FETCH = [
    {"tool": "move_to_pose", "args": {"target": "box"}},
    {"tool": "execute_skill", "args": {"skill": "pick", "target": "box"}},
    {"tool": "move_to_pose", "args": {"target": "user"}},
    {"tool": "execute_skill", "args": {"skill": "place", "target": "user"}},
]


def write_map(path, walls=(), size=(8, 4), **fields):
    """A map at 5 cm whose walls are (west, south, east, north)."""
    pixels = np.full((round(size[1] * 20), round(size[0] * 20)), 254, np.uint8)
    for wall in walls:
        west, south, east, north = (round(edge * 20) for edge in wall)
        pixels[south:north, west:east] = 0
    Image.fromarray(pixels[::-1]).save(path.with_suffix(".pgm"))
    spec = {"image": f"{path.stem}.pgm", "resolution": 0.05, "origin": [0, 0, 0], "negate": 0}
    path.write_text(yaml.dump(spec | {"free_thresh": 0.196, "occupied_thresh": 0.65} | fields))
    return path


def write_scene(folder, things=None, walls=DIVIDER, **fields):
    """The two rooms. `things` are added to the usual ones; None removes one."""
    write_map(folder / "map.yaml", walls)
    merged = {name: thing for name, thing in (THINGS | (things or {})).items() if thing}
    scene = {"map": "map.yaml", "robot": {"at": [2, 1.8]}, "rooms": ROOMS, "things": merged}
    path = folder / "scene.yaml"
    path.write_text(yaml.dump(scene | fields, sort_keys=False))
    return path


def write_plan(folder, steps):
    path = folder / "plan.json"
    path.write_text(json.dumps({"steps": steps}))
    return path


def run(tmp_path, goal="at(box, user)", seed=0, settings=None, **scene):
    with agentos.simulate(write_scene(tmp_path, **scene), seed=seed, **(settings or {})) as agent:
        return agent.run(goal=goal).as_json()


def tools(result):
    return [(step["args"].get("skill", step["tool"]), step["ok"]) for step in result["steps"]]


def where(result, name="box"):
    return result["simulator"]["things"][name]["at"]


def assert_done(result):
    assert result["outcome"] == "done", result["message"]
    assert result["simulator"]["collisions"] == 0


def used(result):
    """The tools that worked, in order, but for walking."""
    return [name for name, ok in tools(result) if ok and name != "move_to_pose"]


def check(tmp_path, steps=FETCH, goal="at(box, user)", settings=None, **scene):
    plan = write_plan(tmp_path, steps)
    return agentos.check(plan, write_scene(tmp_path, **scene), goal, **(settings or {}))


def step(tool, **args):
    return {"tool": tool, "args": args}


def move(target, **options):
    return step("move_to_pose", target=target, **options)


def command(*arguments, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=180, **options
    )


def command_here(*arguments, input=""):
    """As `command`, in this process, where the libraries and the models are loaded already."""
    words, out, err = [COMMAND, *map(str, arguments)], io.StringIO(), io.StringIO()
    with ExitStack() as restoring, redirect_stdout(out), redirect_stderr(err):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            restoring.callback(signal.signal, number, signal.getsignal(number))
        restoring.enter_context(patch.multiple(sys, argv=words, stdin=io.StringIO(input)))
        with pytest.raises(SystemExit) as ended:
            main()
    return subprocess.CompletedProcess(words, ended.value.code or 0, out.getvalue(), err.getvalue())


def eventually(probe, limit_s=90):
    """The first true value of `probe`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + limit_s
    while not (value := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
