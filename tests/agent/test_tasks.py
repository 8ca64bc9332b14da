"""Whole tasks in one process, judged by the simulator's truth."""

import itertools
import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import agentos
from support import assert_done, check, eventually, run, tools, where, write_scene


@pytest.mark.parametrize("place", ["user", "desk", "office", "robot"])
def test_an_item_gets_where_it_is_wanted(tmp_path, place):
    result = run(tmp_path, f"at(box, {place})")
    assert_done(result)
    assert where(result) == place


def test_the_robot_walks_and_a_placed_item_rests(tmp_path):
    result = run(tmp_path, "at(box, desk)")
    for before, after in itertools.pairwise(result["simulator"]["path"]):
        assert 0 < after[0] - before[0] <= 0.2
        assert math.dist(before[1:3], after[1:3]) < 0.1
    assert result["simulator"]["things"]["box"]["position"][2] == pytest.approx(0.75, abs=0.005)


def test_a_run_leaves_its_record_and_picture(tmp_path, home):
    result = run(tmp_path)
    folder = Path(result["run_dir"])
    assert home in folder.parents
    assert json.loads((folder / "result.json").read_text()) == {"version": 1} | result
    assert agentos.check(folder / "plan-1.json", tmp_path / "scene.yaml", result["goal"]).approved
    with Image.open(folder / "route.png") as picture:
        assert (240, 140, 0) in {colour for _, colour in picture.getcolors(1 << 24)}


def test_stages_are_reached_in_order(tmp_path):
    mug = {"mug": {"kind": "item", "at": "desk"}}
    result = run(tmp_path, "at(box, user) then at(mug, user) then at(robot, lab)", things=mug)
    assert_done(result)
    picks = [s["args"]["target"] for s in result["steps"] if s["args"].get("skill") == "pick"]
    assert picks == ["box", "mug"]
    assert result["simulator"]["path"][-1][1] > 4


def test_a_full_gripper_is_emptied_first(tmp_path):
    result = run(tmp_path, things={"mug": {"kind": "item", "at": "robot"}})
    assert_done(result)
    assert (where(result), where(result, "mug")) == ("user", "desk")


def test_a_heavy_item_is_refused_before_any_motion(tmp_path):
    result = run(tmp_path, things={"box": {"kind": "item", "at": "shelf", "mass": 20}})
    assert result["outcome"] == "refused"
    assert "20 kg" in result["message"]
    assert result["timing"]["robot_s"] == 0


def test_a_weight_that_only_the_truth_knows_is_found_at_the_pick(tmp_path):
    result = run(tmp_path, truth={"things": {"box": {"mass": 40}}})
    assert result["outcome"] == "failed"
    assert "40 kg" in result["message"]
    assert tools(result)[0] == ("move_to_pose", True)
    assert tools(result)[-1][0] == "request_assistance"


@pytest.mark.parametrize("silent", [False, True])
@pytest.mark.parametrize("tool", ["pick", "place"])
def test_a_slip_is_noticed_and_tried_again(tmp_path, tool, silent):
    result = run(tmp_path, truth={"faults": [{"tool": tool, "times": 2, "silent": silent}]})
    assert_done(result)
    assert [ok for name, ok in tools(result) if name == tool] == [False, False, True]


def test_a_skill_that_always_lies_never_makes_a_task_done(tmp_path):
    result = run(tmp_path, truth={"faults": [{"tool": "place", "times": "always", "silent": True}]})
    assert (result["outcome"], where(result)) == ("failed", "robot")


def test_a_goal_that_is_only_believed_to_hold_is_checked(tmp_path):
    result = run(tmp_path, "at(box, shelf)", truth={"things": {"box": {"at": [6, 0.6]}}})
    assert_done(result)
    assert where(result) == "shelf"


def test_an_obstacle_that_nobody_knew_of_is_avoided(tmp_path):
    crate = {"kind": "obstacle", "at": [5.6, 2.4], "size": [0.6, 0.6, 0.5]}
    assert_done(run(tmp_path, robot={"at": [3, 0.5]}, truth={"things": {"crate": crate}}))


def test_the_body_stays_out_of_a_keepout_room(tmp_path):
    zone = [[5, 1.6], [6, 1.6], [6, 4], [5, 4]]
    result = run(tmp_path, rooms={"no_go": {"polygon": zone, "keepout": True}})
    assert_done(result)
    path = shapely.LineString([point[1:3] for point in result["simulator"]["path"]])
    assert path.distance(shapely.Polygon(zone)) > 0.155


@pytest.mark.fresh_rollouts
def test_a_seed_repeats_a_run_and_another_varies_it(tmp_path):
    paths = [run(tmp_path, "at(robot, lab)", seed)["simulator"]["path"] for seed in (1, 1, 2)]
    assert paths[0] == paths[1] != paths[2]


def test_manual_approval_holds_the_robot_until_it_is_given(tmp_path):
    with agentos.simulate(write_scene(tmp_path), approval="manual") as agent:
        assert not agent.approve()
        with ThreadPoolExecutor() as pool:
            events = []
            task = pool.submit(agent.run, goal="at(robot, lab)", on_event=events.append)
            eventually(lambda: agent.status().activity.state == "awaiting_approval")
            assert "step" not in [event.phase for event in events]
            assert "busy" in agent.run(goal="at(box, user)").message
            assert agent.approve()
        assert task.result().outcome == "done"


@settings(max_examples=12)
@given(
    spot=st.tuples(st.floats(4.7, 7.5), st.floats(0.5, 2.4)),
    size=st.tuples(*[st.floats(0.04, 0.3)] * 3),
    mass=st.floats(0.05, 3),
    yaw=st.floats(-3.14, 3.14),
    place=st.sampled_from(["user", "desk", "shelf", "office"]),
    seed=st.integers(0, 1000),
)
def test_any_light_item_on_open_floor_is_delivered(tmp_path, spot, size, mass, yaw, place, seed):
    box = {"kind": "item", "at": list(spot), "size": list(size), "mass": mass, "yaw": -yaw}
    robot = {"at": [2, 1.8], "yaw": yaw}
    result = run(tmp_path, f"at(box, {place})", seed, things={"box": box}, robot=robot)
    assert_done(result)
    assert where(result) == place


def test_a_full_payload_at_arms_length_does_not_tip_the_robot(tmp_path):
    things = {
        "shelf": {"kind": "surface", "at": [7, 3.3], "size": [0.8, 0.7, 0.3]},
        "box": {"kind": "item", "at": "shelf", "mass": 3},
    }
    assert check(tmp_path, things=things).approved
