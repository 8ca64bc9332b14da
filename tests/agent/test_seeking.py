"""Searching, asking, tests and reports, in four rooms off a corridor."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import agentos
from agentos_core.errors import InputError
from agentos_core.geometry import Vector
from agentos_core.goal import parse_goal
from agentos_core.handoff import load_handoff
from agentos_core.language import Reading
from agentos_core.scene_file import load_scene
from agentos_core.thing import Thing
from agentos_planner.amendment import amended
from agentos_planner.language.appearance import fits
from agentos_planner.seeking.clues import places_in
from support import DOOR, assert_done, check, step, where, write_map, write_scene

NAMES = ("kitchen", "study", "store", "gym")
UNKNOWN = {"keys": {"kind": "item", "size": [0.08, 0.05, 0.03]}}
SAM = {"sam": {"kind": "person", "at": [3.6, 0.35]}}


def wing(folder, things=None, **truth):
    rooms = {
        name: {"polygon": [[3 * i, 2], [3 * i + 3, 2], [3 * i + 3, 6], [3 * i, 6]]}
        for i, name in enumerate(NAMES)
    }
    own = {"user": {"kind": "person", "at": [0.4, 0.5]}, "shelf": None, "desk": None, "box": None}
    path = write_scene(
        folder, own | (things or {}), rooms=rooms, robot={"at": [1.6, 1]}, truth={"things": truth}
    )
    walls = [(3 * i - 0.05, 2, 3 * i + 0.05, 6) for i in range(1, 4)]
    walls += [(3 * i + 1.3, 1.95, 3 * i + 3.05, 2.05) for i in range(4)]
    write_map(folder / "map.yaml", walls, (12, 6))
    return path


def attempt(scene, goal, memories=()):
    with agentos.simulate(scene) as agent:
        agent.memory.add({"id": str(n), "text": text} for n, text in enumerate(memories))
        return agent.run(goal=goal).as_json()


def searched(result):
    areas = (each["args"]["area"] for each in result["steps"] if each["tool"] == "search_area")
    return [area for area in dict.fromkeys(areas) if area in NAMES]


def said(result):
    return [each["args"]["message"] for each in result["steps"] if "message" in each["args"]]


def test_it_looks_first_where_it_remembers_the_thing(tmp_path):
    scene = wing(tmp_path, UNKNOWN, keys={"at": [11.4, 2.7]})
    result = attempt(scene, "at(keys, user)", ["The keys were in the gym yesterday."])
    assert_done(result)
    assert where(result, "keys") == "user"
    assert set(searched(result)) <= {"gym"}


def test_a_wrong_answer_is_tried_first_and_does_not_end_the_search(tmp_path):
    truth = {"keys": {"at": [5.7, 2.3]}, "sam": {"knows": {"keys": "gym"}}}
    result = attempt(wing(tmp_path, UNKNOWN | SAM, **truth), "asked(sam, keys) then found(keys)")
    assert_done(result)
    assert max(x for _, x, _, _ in result["simulator"]["path"]) > 9


def test_a_description_is_not_satisfied_by_a_near_miss(tmp_path):
    truth = {
        "visitor_1": {"kind": "person", "at": [2.4, 5], "looks": ["man", "red hat", "blue coat"]},
        "visitor_2": {"kind": "person", "at": [5.4, 5], "looks": ["man", "red coat"]},
    }
    man = '"the man in a red coat"'
    result = attempt(wing(tmp_path, **truth), f'told({man}, "hello") then reported(user, {man})')
    assert_done(result)
    assert [s["args"]["person"] for s in result["steps"] if "person" in s["args"]][-2:] == [
        "visitor_2",
        "user",
    ]
    assert said(result) == ["hello", "The man in a red coat is in the study."]


def test_what_is_nowhere_is_reported_as_not_found(tmp_path):
    goal = 'at("umbrella", user) then reported(user, "umbrella")'
    with agentos.simulate(write_scene(tmp_path)) as agent:
        wanted = agent.run(goal=goal).as_json()
        foreseen = agent.run(goal=f'{goal} unless found("umbrella")').as_json()
    assert wanted["outcome"] in ("partial", "failed")
    assert said(wanted)[0] == "I did not find the umbrella."
    assert_done(foreseen)
    assert said(foreseen) == ["I did not find the umbrella."]


@pytest.mark.parametrize(
    ("believed", "state", "report"),
    [
        ("closed", "open", "The gate was open, and is now closed."),
        ("open", "closed", "The gate is closed."),
        ("locked", "closed", "The gate is closed."),
    ],
)
def test_a_test_and_a_report_go_by_sight_and_not_by_belief(tmp_path, believed, state, report):
    things = {"gate": DOOR | {"at": [9.65, 2], "size": [1.3, 0.1, 2], "state": believed}}
    scene = wing(tmp_path, things, gate={"state": state})
    result = attempt(scene, "closed(gate) if open(gate) then reported(user, gate)")
    assert_done(result)
    assert said(result) == [report]
    assert result["simulator"]["things"]["gate"]["state"] == "closed"


def test_one_test_settles_both_branches(tmp_path):
    goal = "closed(door) if open(door) then open(door) unless open(door)"
    result = attempt(write_scene(tmp_path, {"door": DOOR | {"state": "open"}}), goal)
    assert_done(result)
    assert result["simulator"]["things"]["door"]["state"] == "closed"


def test_a_room_is_reported_as_it_is(tmp_path):
    things = {"ball": {"kind": "item", "at": [5, 4]}}
    truth = {"ball": {"at": [11, 5]}, "mug": {"kind": "item", "at": [5.6, 2.4]}}
    result = attempt(wing(tmp_path, things, **truth), "reported(user, study)")
    assert said(result) == ["In the study I saw the mug."]


def test_two_that_fit_are_not_guessed_between(tmp_path):
    cups = {name: {"kind": "item", "at": "desk", "looks": "red cup"} for name in ("a", "b")}
    result = attempt(write_scene(tmp_path, cups), 'at("red cup", user)')
    assert (result["outcome"], "fits both" in result["message"]) == ("refused", True)


def test_the_gate_takes_no_open_goal_and_no_made_up_viewpoint(tmp_path):
    with pytest.raises(InputError, match="depends on what is seen"):
        check(tmp_path, goal="reported(user, box)")
    verdict = check(tmp_path, [step("search_area", area="lab", viewpoint=999)], "found(box)")
    assert "lab has viewpoints 1 to" in verdict.reason


def test_an_amendment_keeps_a_stage_under_its_test():
    left = parse_goal("closed(gate) if open(gate) then reported(user, gate)").stages
    also = Reading("act", parse_goal("at(mug, desk)"), "", joining="also")
    assert str(amended(left, also)) == (
        "closed(gate) if open(gate) then reported(user, gate) then at(mug, desk)"
    )


def test_a_place_that_an_answer_denies_is_no_clue(tmp_path):
    scene = load_scene(write_scene(tmp_path))
    assert places_in("It isn't on the desk. Try the LAB!", "box", scene) == ["lab"]


COLOURS = st.permutations(["red", "blue", "green"])


@given(COLOURS, COLOURS)
def test_a_colour_belongs_to_its_own_garment(worn, asked):
    looks = ("woman", f"{worn[0]} hat", f"{worn[1]} scarf")
    person = Thing("visitor_1", "person", Vector(1, 1, 1), looks=looks)
    description = f"the woman in a {asked[0]} hat and a {asked[1]} scarf"
    assert fits(description, person) == (worn == asked)


@pytest.mark.parametrize("goal", ["reported(user, lab)", 'told(user, "clear") unless at(box, lab)'])
def test_a_room_that_cannot_be_seen_is_not_called_empty(tmp_path, goal):
    result = attempt(write_scene(tmp_path, walls=[(3.95, 0, 4.05, 4)]), goal)
    assert result["outcome"] == "refused"


def test_someone_elsewhere_does_not_settle_whether_a_room_is_empty(tmp_path):
    people = {"sam": {"kind": "person", "at": [1, 3]}, "bob": {"kind": "person", "at": [4.6, 0.4]}}
    goal = 'told(user, "clear") unless at("a person", "the lab")'
    result = attempt(write_scene(tmp_path, people), goal)
    assert (result["outcome"], said(result)) == ("done", [])
    assert "at(bob, lab) held" in result["message"]


def test_what_is_only_believed_to_fit_or_to_be_locked_is_checked(tmp_path):
    things = {"box": {"kind": "item", "at": "shelf", "status": "empty"}}
    things["door"] = DOOR | {"state": "locked"}
    truth = {"things": {"box": {"status": "full"}, "door": {"state": "closed"}}}
    with agentos.simulate(write_scene(tmp_path, things, truth=truth)) as agent:
        assert "did not hold" in agent.run(goal='sitting(robot) if is(door, "locked")').message
        result = agent.run(goal='at("the empty box", user)').as_json()
    assert (result["outcome"], where(result)) == ("failed", "shelf")


def test_giving_up_leaves_all_that_is_undone(tmp_path):
    heavy = {"box": {"kind": "item", "at": "shelf", "mass": 50}}
    with agentos.simulate(write_scene(tmp_path, heavy)) as agent:
        result = agent.run(goal='at("umbrella", user) and at(box, user)')
        assert agent.run(goal='reported("tall man", "tall man")').outcome != "done"
        assert "so: goal" in agent.run(goal='at("the desk", desk)').message
    assert load_handoff(result.handoff).goal == 'at(box, user) then at("umbrella", user)'
