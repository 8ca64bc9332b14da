"""Whatever is done to a good file, its reader gives a result or an InputError that names it.

AGENTOS_FUZZ sets the number of examples, for a longer run.
"""

import copy
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from agentos_core.contracts import load_contracts
from agentos_core.errors import InputError
from agentos_core.files import read_json_lines
from agentos_core.goal import parse_goal
from agentos_core.occupancy import read_occupancy
from agentos_core.paths import SHARE
from agentos_core.plan import load_plan
from agentos_core.profile import load_profile
from agentos_core.recall import Record
from agentos_core.scene_file import load_scene
from agentos_learning.evolution.compiler import read_proposals
from agentos_sim.truth import load_truth
from agentos_simgate.candidate import Candidate
from support import FETCH, LOCKED, write_map, write_scene

fuzzing = settings(max_examples=int(os.environ.get("AGENTOS_FUZZ", 60)))
ODD = [
    0,
    -1,
    1e-300,
    1e308,
    10**30,
    float("nan"),
    float("inf"),
    "",
    " ",
    "robot",
    "user",
    "\0",
    "/",
]
ODD += ["\ud800", "a" * 300, "..", None, True, [], {}, [0], [0, 0], [0, 0, 0], [[0, 0]] * 3]
VALUES = st.sampled_from(ODD) | st.floats(-12, 12) | st.text(max_size=5)
ASSETS = [
    {"layer": "entity", "trigger": {"words": "gizmo"}, "action": {"do": "same_as", "name": "mug"}},
    {
        "layer": "time",
        "trigger": {"words": "teatime"},
        "action": {"do": "time_as", "hours": [15, 16]},
    },
    {"layer": "writing", "action": {"do": "least_confidence", "confidence": 0.5}},
]
STEPS = [
    *FETCH,
    {"tool": "move_to_pose", "args": {"target": "door", "standoff": 0.3, "speed": 0.4}},
    {
        "tool": "request_assistance",
        "args": {"message": "Hi", "person": "user", "goal": "open(door)"},
    },
    {"tool": "push_object", "args": {"object_id": "box", "direction": "east", "distance": 1}},
]
RECORD = {"id": "1", "text": "Hello", "time": "2026-03-01T10:00", "confidence": 0.9}


def read_plan(path):
    """As far as the gate reads it before physics."""
    Candidate(
        load_plan(path), parse_goal("at(box, user)"), load_scene(path.with_name("scene.yaml"))
    )


def shipped(*parts):
    return yaml.safe_load(SHARE.joinpath(*parts).read_bytes())


@pytest.fixture(scope="module")
def readers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzzed")
    write_scene(folder, LOCKED)
    for name in ("works_map.yaml", "works_map.png"):
        shutil.copy(SHARE / "maps" / name, folder)
    return {
        "scene": (folder / "s.yaml", shipped("maps", "works.yaml"), load_truth),
        "map": (folder / "m.yaml", shipped("maps", "works_map.yaml"), read_occupancy),
        "profile": (
            folder / "p.yaml",
            shipped("config", "robots", "go2_arm.yaml"),
            lambda path: load_profile(path.name, path),
        ),
        "contracts": (folder / "c.yaml", shipped("config", "contracts.yaml"), load_contracts),
        "plan": (folder / "plan.json", {"steps": STEPS}, read_plan),
        "assets": (folder / "assets.json", ASSETS, read_proposals),
        "records": (folder / "records.jsonl", RECORD, lambda path: read_json_lines(Record, path)),
    }


KINDS = pytest.mark.parametrize(
    "kind", ["scene", "map", "profile", "contracts", "plan", "assets", "records"]
)


def places(part):
    for key in list(part) if isinstance(part, dict) else range(len(part)):
        yield part, key
        if isinstance(part[key], dict | list):
            yield from places(part[key])


def spelled(document, path):
    return (yaml.dump if path.suffix == ".yaml" else json.dumps)(document).encode()


def assert_read_or_refused(read, path, content):
    path.write_bytes(content)
    try:
        read(path)
    except InputError as error:
        assert str(path.parent) in str(error)


@KINDS
def test_the_good_file_is_read(readers, kind):
    path, document, read = readers[kind]
    path.write_bytes(spelled(document, path))
    read(path)
    path.write_bytes(spelled(document, path).replace(b"e", b"ee"))
    with pytest.raises(InputError, match=path.name):
        read(path)


@KINDS
@fuzzing
@given(data=st.data())
def test_changed_values(readers, kind, data):
    path, document, read = readers[kind]
    document = copy.deepcopy(document)
    for _ in range(data.draw(st.integers(1, 3))):
        if spots := list(places(document)):
            part, key = data.draw(st.sampled_from(spots))
            own = [holder[name] for holder, name in spots]
            part[key] = copy.deepcopy(data.draw(VALUES | st.sampled_from(own)))
            if data.draw(st.integers(0, 5)) == 0:
                del part[key]
    assert_read_or_refused(read, path, spelled(document, path))


@KINDS
@fuzzing
@given(data=st.data())
def test_changed_bytes(readers, kind, data):
    path, document, read = readers[kind]
    content = bytearray(spelled(document, path))
    pieces = st.binary(max_size=3) | st.sampled_from(
        b"!!binary &a *a <<: ? [ { ' --- !!set".split()
    )
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(content)))
        content[at : at + data.draw(st.integers(0, 8))] = data.draw(pieces)
    assert_read_or_refused(read, path, bytes(content))


WORDS = 'at( open( told( found( reported( if else not and then , ) ( " \\ box robot user 1 é \0'


@settings(max_examples=10 * fuzzing.max_examples)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", "at(box, user)"]) | st.text(max_size=2)))
def test_a_goal_is_refused_or_prints_as_itself(words):
    goal = None
    with suppress(InputError):
        goal = parse_goal(" ".join(words))
    assert goal is None or parse_goal(str(goal)) == goal


CAPPED = """
import resource, sys
from pathlib import Path
from agentos_core.errors import InputError
from agentos_core.plan import load_plan
from agentos_core.scene_file import load_scene
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 200_000_000,) * 2)
for name in sys.argv[1:]:
    try:
        (load_plan if name.endswith("json") else load_scene)(Path(name))
    except InputError as error:
        print(str(error).replace("\\n", " ")[:400])
"""


def test_past_a_limit_input_is_refused_in_little_memory(tmp_path):
    write_map(tmp_path / "map.yaml")
    write_map(tmp_path / "huge.yaml", image="huge.png")
    Image.new("1", (9000, 9000), 1).save(tmp_path / "huge.png")
    start = "robot: {at: [1, 1]}\nmap: map.yaml\n"
    laughs = "".join(f"  t{n + 1}: &t{n + 1} [{f'*t{n}, ' * 9}]\n" for n in range(40))
    files = {
        "cells.yaml": (start.replace("map.yaml", "huge.yaml"), "limit"),
        "things.yaml": (
            start + "things:\n" + "".join(f"  t{n}: {{kind: item}}\n" for n in range(50_000)),
            "2000",
        ),
        "deep.yaml": (start + "things: " + "[" * 500_000, "nest"),
        "laughs.yaml": (start + "things:\n  t0: &t0 [a]\n" + laughs, "things"),
        "long.yaml": (start + "#" * 3_000_000, "limit"),
        "deep.json": ("[" * 500_000, "nest"),
        "steps.json": (json.dumps({"steps": FETCH * 5000}), "256"),
    }
    for name, (text, _) in files.items():
        (tmp_path / name).write_text(text)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *files], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-500:]
    for message, (_, cause) in zip(done.stdout.splitlines(), files.values(), strict=True):
        assert cause in message
