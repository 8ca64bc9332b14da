"""The same task in one process and on real nodes."""

import subprocess
import sys
from contextlib import contextmanager

import yaml

import agentos
from support import LOCKED, ROOT, SHARED, needs_shared, where, write_scene

LOCAL = {"run_dir", "timing", "handoff", "audit_root"}


@contextmanager
def twins(scene, workers=1):
    """A way to give one task after another to both robots."""

    def run(instruction="", goal=""):
        results = (agent.run(instruction, goal=goal).as_json() for agent in (local, nodes))
        here, there = ({key: each[key] for key in each.keys() - LOCAL} for each in results)
        assert here == there
        assert here["simulator"]["collisions"] == 0
        return here

    with (
        agentos.simulate(scene, seed=3) as local,
        agentos.simulate(scene, ros=True, seed=3, workers=workers) as nodes,
    ):
        yield run


def both_ways(scene, instruction="", goal=""):
    with twins(scene) as run:
        return run(instruction, goal)


@needs_shared
def test_in_the_house_the_dumbbell_is_refused_for_its_weight_and_the_book_is_brought():
    with twins(SHARED / "scenes" / "house.yaml", workers=2) as run:
        refused, brought = run("Bring me the dumbbell"), run("bring me the book")
    assert refused["outcome"] == "refused"
    assert "weight is 20 kg" in refused["message"]
    assert len(refused["simulator"]["path"]) == 1
    assert (brought["outcome"], where(brought, "book")) == ("done", "user")


@needs_shared
def test_in_the_depot():
    result = both_ways(SHARED / "scenes" / "depot.yaml", "put the package on the returns shelf")
    assert (result["outcome"], where(result, "parcel")) == ("done", "returns_shelf")


@needs_shared
def test_across_the_warehouse(tmp_path):
    scene = {
        "map": str(SHARED / "data" / "maps" / "warehouse" / "warehouse.yaml"),
        "robot": {"at": [2, -22]},
        "things": {
            "bench": {"kind": "surface", "at": [-10, 22], "size": [1.2, 0.6, 0.8]},
            "drill": {"kind": "item", "at": "bench", "mass": 2},
            "user": {"kind": "person", "at": [12, -23]},
        },
    }
    (tmp_path / "scene.yaml").write_text(yaml.dump(scene))
    result = both_ways(tmp_path / "scene.yaml", "fetch the drill")
    assert (result["outcome"], result["simulator"]["things"]["drill"]["at"]) == ("done", "user")


def test_surprises_and_faults(tmp_path):
    truth = {
        "things": {"box": {"at": [6, 0.6]}, "crate": {"kind": "obstacle", "at": [5.6, 2.6]}},
        "faults": [{"tool": "pick", "silent": True}],
    }
    assert both_ways(write_scene(tmp_path, truth=truth), goal="at(box, desk)")["outcome"] == "done"


def test_a_push_a_key_an_elevator_and_a_button():
    assert both_ways("works", goal="at(sample, shelf)")["outcome"] == "done"


def test_a_helper_a_repair_and_a_partial_outcome(tmp_path):
    truth = {
        "things": {"user": {"helps": True}},
        "faults": [{"tool": "request_assistance", "times": 3}],
    }
    things = LOCKED | {"anvil": {"kind": "item", "at": [1, 3], "mass": 50}}
    scene = write_scene(tmp_path, things, robot={"at": [2, 1.8], "profile": "go2"}, truth=truth)
    result = both_ways(scene, goal='open(door) and told(user, "Grüße") and at(anvil, desk)')
    assert (result["outcome"], len(result["failures"])) == ("partial", 1)


def test_the_verifier_halts_a_walk_over_ros(tmp_path):
    scene = write_scene(tmp_path, truth={"faults": [{"tool": "move_to_pose", "symptom": "stall"}]})
    events = []
    with agentos.simulate(scene, ros=True, workers=1) as agent:
        assert agent.run(goal="at(robot, lab)", on_event=events.append).outcome == "done"
    assert any("no headway" in event.text for event in events)


def test_the_handoff_demo():
    demo = subprocess.run(
        [sys.executable, ROOT / "examples" / "handoff.py"], capture_output=True, text=True
    )
    assert demo.returncode == 0, demo.stderr
    assert "partial: " in demo.stdout and "done: seen to hold: at(kettlebell, user)" in demo.stdout


def test_a_search_with_an_answer_a_test_and_a_report(tmp_path):
    things = {"box": {"kind": "item"}, "sam": {"kind": "person", "at": [2, 0.5]}}
    truth = {"box": {"at": [4.6, 0.4], "status": "empty"}, "sam": {"knows": {"box": "lab"}}}
    scene = write_scene(tmp_path, things, truth={"things": truth})
    result = both_ways(scene, goal='asked(sam, box) then reported(user, box) if is(box, "empty")')
    assert result["message"].endswith("The box is empty. The box is in the lab.")
