"""Doors, buttons, crates, elevators and helpers: the planner finds each chain itself."""

import pytest

import agentos
from support import CRATE, DIVIDER, DOOR, KEY, LOCKED, assert_done, run, used, where, write_scene

HELPFUL = {"things": {"user": {"helps": True}}}


def state(result, door="door"):
    return result["simulator"]["things"][door]["state"]


def test_one_goal_can_take_a_push_a_key_an_elevator_and_a_button():
    with agentos.simulate("works") as agent:
        result = agent.run(goal="at(sample, shelf)").as_json()
    assert_done(result)
    assert used(result) == [
        *("push_object", "pick", "unlock_door", "open_door", "place"),
        *("pick", "call_elevator", "press_button", "place"),
    ]
    assert result["simulator"]["things"]["sample"]["floor"] == "first"
    assert result["simulator"]["path"][-1][3] == "first"


def test_a_key_behind_another_door_with_a_full_gripper(tmp_path):
    closet = [(0, 2.75, 0.5, 2.85), (1.5, 2.75, 1.8, 2.85), (1.7, 2.75, 1.8, 4)]
    things = LOCKED | {
        "closet": {"kind": "door", "at": [1, 2.8], "size": [1, 0.1, 2]},
        "key": KEY | {"at": [0.9, 3.8]},
        "mug": {"kind": "item", "at": "robot"},
    }
    result = run(tmp_path, things=things, walls=DIVIDER + closet)
    assert_done(result)
    assert used(result)[:5] == ["place", "open_door", "pick", "unlock_door", "open_door"]


def test_a_key_behind_its_own_door_is_refused(tmp_path):
    result = run(tmp_path, things=LOCKED | {"key": KEY | {"at": "shelf"}})
    assert (result["outcome"], used(result)) == ("refused", ["request_assistance"])
    assert "door, which is locked" in result["message"]


def test_the_key_is_fetched_before_the_load(tmp_path):
    result = run(
        tmp_path, "at(box, shelf)", things=LOCKED | {"box": {"kind": "item", "at": [3, 0.6]}}
    )
    assert_done(result)
    assert used(result) == ["pick", "unlock_door", "open_door", "place", "pick", "place"]


def test_a_door_is_closed_from_the_side_that_leads_on(tmp_path):
    goal = "at(box, lab) and closed(door) then at(robot, user)"
    result = run(tmp_path, goal, things={"door": DOOR, "box": {"kind": "item", "at": "desk"}})
    assert_done(result)
    assert (used(result).count("open_door"), state(result)) == (1, "closed")


def test_an_item_in_the_doorway_is_picked_up(tmp_path):
    bag = {"kind": "item", "at": [4, 2], "size": [0.3, 0.4, 0.2]}
    result = run(tmp_path, "at(robot, lab)", things={"bag": bag})
    assert_done(result)
    assert used(result) == ["pick"]


@pytest.mark.parametrize(
    "spot", [[3.9, 0.8], [3.95, 0.8], [4, 0.8]], ids=["by", "on", "in the wall"]
)
def test_a_button_opens_its_door(tmp_path, spot):
    things = {"door": DOOR | {"button": "switch"}, "switch": {"kind": "button", "at": spot}}
    result = run(tmp_path, "open(door)", things=things)
    assert_done(result)
    assert (used(result), state(result)) == (["press_button"], "open")


def test_a_button_that_opens_nothing_never_makes_a_task_done(tmp_path):
    things = {
        "door": DOOR | {"button": "switch"},
        "switch": {"kind": "button", "at": [0.1, 3]},
        "other": {"kind": "button", "at": [7, 0.1]},
    }
    result = run(
        tmp_path, "open(door)", things=things, truth={"things": {"door": {"button": "other"}}}
    )
    assert (result["outcome"], state(result)) == ("failed", "closed")
    assert len(result["steps"]) < 20


def test_events_happen_once_for_each_time_that_they_are_asked_for(tmp_path):
    scene = write_scene(tmp_path, {"bell": {"kind": "button", "at": [0.1, 3]}})
    with agentos.simulate(scene) as agent:
        first = agent.run(
            goal='pressed(bell) then told(user, "Tea, <b>now</b>") then pressed(bell)'
        )
        second = agent.run(goal="pressed(bell) and inspected(box)")
    assert used(first.as_json()) == ["press_button", "request_assistance", "press_button"]
    assert sorted(used(second.as_json())) == ["inspect_object", "press_button"]
    assert first.outcome == second.outcome == "done"


@pytest.mark.parametrize("profile", ["go2_arm", "go2", "diffdrive"])
def test_every_robot_can_push(tmp_path, profile):
    result = run(
        tmp_path, "at(robot, shelf)", settings={"profile": profile}, things={"crate": CRATE}
    )
    assert_done(result)
    assert result["simulator"]["things"]["crate"]["position"][0] > 4.8


def test_a_stock_go2_sits_to_be_loaded_and_asks_for_the_door(tmp_path):
    things = {"door": DOOR, "box": {"kind": "item", "at": "shelf", "mass": 6.5}}
    result = run(
        tmp_path, "at(box, desk)", settings={"profile": "go2"}, things=things, truth=HELPFUL
    )
    assert_done(result)
    loading = ["sit", "request_assistance", "stand"]
    assert used(result) == ["request_assistance", *loading, *loading]
    assert (where(result), state(result)) == ("desk", "open")


def test_a_wheeled_base_gets_a_door_unlocked(tmp_path):
    result = run(tmp_path, settings={"profile": "diffdrive"}, things=LOCKED, truth=HELPFUL)
    assert_done(result)
    assert (set(used(result)), where(result)) == ({"request_assistance"}, "user")


def test_help_that_never_comes_is_not_taken_for_granted(tmp_path):
    result = run(tmp_path, settings={"profile": "go2"})
    assert (result["outcome"], where(result)) == ("failed", "shelf")
    assert result["failures"][0]["root_cause"] == "no_help"


def test_with_no_arm_and_no_person_a_fetch_is_refused(tmp_path):
    result = run(tmp_path, "at(box, desk)", settings={"profile": "go2"}, things={"user": None})
    assert result["outcome"] == "refused"
    assert "no person in the scene" in result["message"]


def test_a_robot_with_an_arm_does_not_pass_its_work_to_a_person(tmp_path):
    result = run(
        tmp_path, things={"box": {"kind": "item", "at": "shelf", "mass": 5}}, truth=HELPFUL
    )
    assert result["outcome"] == "refused"


def test_posture_is_a_goal_and_a_sitting_robot_stands_to_walk(tmp_path):
    with agentos.simulate(write_scene(tmp_path)) as agent:
        results = [agent.run(goal=goal).as_json() for goal in ("sitting(robot)", "at(robot, lab)")]
    assert [(each["outcome"], used(each)) for each in results] == [
        ("done", ["sit"]),
        ("done", ["stand"]),
    ]


def test_conditions_that_undo_each_other_are_refused(tmp_path):
    result = run(tmp_path, "at(box, desk) and at(box, user)")
    assert result["outcome"] == "refused"
    assert "cannot hold together" in result["message"]


def test_a_later_stage_waits_for_an_impossible_one(tmp_path):
    anvil = {"anvil": {"kind": "item", "at": [1, 3], "mass": 50}}
    assert run(tmp_path, "at(anvil, user) then at(box, user)", things=anvil)["outcome"] == "refused"
    assert run(tmp_path, "at(box, user) then at(anvil, user)", things=anvil)["outcome"] == "partial"


def test_tools_depend_on_the_scene_and_the_robot(tmp_path):
    def offered(scene, profile=""):
        return {tool["skill"] for tool in agentos.tools(scene, profile)}

    basic = {"query_scene", "move_to_pose", "inspect_object", "request_assistance"}
    basic |= {"search_area", "ask_person"}
    assert offered(write_scene(tmp_path), "diffdrive") == basic
    assert offered(write_scene(tmp_path)) == basic | {"pick", "place", "sit", "stand"}
    assert offered("works", "go2") == basic | {"sit", "stand", "push_object", "call_elevator"}
    assert len(offered("works")) == 16


def test_a_load_is_carried_into_a_walled_elevator_from_behind(tmp_path):
    shaft = [(4.9, 0, 5, 1.7), (4.9, 1.6, 6.6, 1.7)]
    things = {
        "lift": {"kind": "elevator", "at": [5.8, 0.8]},
        "box": {"kind": "item", "at": "robot"},
        "desk": {"kind": "surface", "at": [2.5, 3.4], "floor": "first"},
    }
    floors = {"ground": "map.yaml", "first": "map.yaml"}
    assert_done(run(tmp_path, "at(box, desk)", things=things, walls=shaft, map=None, floors=floors))


@pytest.mark.parametrize(
    ("things", "walls"),
    [
        (
            {"crate": CRATE | {"at": [3.4, 2], "size": [0.6, 0.6, 0.4]}},
            [(3, 0, 5, 1.4), (3, 2.6, 5, 4)],
        ),
        ({"crate": CRATE | {"at": [3.6, 2], "size": [0.6, 1.4, 0.5]}}, DIVIDER),
        (
            {
                "crate": CRATE | {"at": [5.5, 3.05], "size": [1.2, 0.6, 0.4]},
                "shelf": {"kind": "surface", "at": [5.5, 3.75]},
            },
            [(4.6, 3.5, 5.0, 4), (6.0, 3.5, 6.4, 4)],
        ),
    ],
    ids=["along a corridor", "along a wall", "from before a shelf"],
)
def test_a_crate_is_pushed_out_of_the_way(tmp_path, things, walls):
    result = run(tmp_path, "at(box, robot)", things=things, walls=walls)
    assert_done(result)
    assert used(result) == ["push_object", "pick"]


def test_a_push_gets_three_attempts(tmp_path):
    truth = {"faults": [{"tool": "push_object", "times": 2}]}
    assert_done(run(tmp_path, "at(robot, lab)", things={"crate": CRATE}, truth=truth))
