"""Whole tasks of a real robot with a camera, through the planner, the gate and the verifier."""

from functools import partial

import pytest
from camera_support import CUP, RED, Sighted

ONE_ROOM = {
    "walls": [(3.95, 0, 8, 4)],
    "rooms": {"office": {"polygon": [[0, 0], [4, 0], [4, 4], [0, 4]]}},
}
BARE = {"shelf": None, "box": None, "desk": None}


@pytest.fixture
def sighted(monkeypatch, tmp_path):
    def make(things, seen_as=(), truth=None):
        return partial(Sighted, monkeypatch, tmp_path)(BARE | things, seen_as, truth, **ONE_ROOM)

    return make


def test_it_inspects_with_the_camera_and_asks_nobody(sighted):
    robot = sighted({"mug": CUP | {"at": [2, 3.5]}}, {"mug": ("cup", RED)})
    result = robot.run("inspected(mug)")
    assert (result.outcome, robot.asked) == ("done", []), result.message
    assert result.steps[0].step.args["standoff"] > 0.5


@pytest.mark.parametrize("why", ["stale frames", "no label for it", "missed by the detector"])
def test_a_person_is_asked_for_what_the_camera_cannot_tell(sighted, why):
    name = "parcel" if "label" in why else "mug"
    robot = sighted(
        {name: CUP | {"at": [3.3, 1.8]}}, {} if "missed" in why else {"mug": ("cup", RED)}
    )
    if "stale" in why:
        robot.look()
        robot.filming = False
        robot.sleep(9)
    assert robot.run(f"inspected({name})").outcome == "done"
    assert robot.asked == [f"Is the {name} near me, in the office?"]


@pytest.mark.parametrize("goal", ['inspected("a red cat")', "found(cat)"])
def test_it_turns_round_to_search_and_finds_what_was_behind_it(sighted, goal):
    things = {} if "red" in goal else {"cat": CUP}
    robot = sighted(things, {"cat": ("cat", RED)}, {"cat": CUP | {"at": [0.5, 3.2]}})
    result = robot.run(goal)
    assert (result.outcome, robot.asked) == ("done", []), result.message
    assert robot.tools[0] == "search_area"
    assert robot.tools.count("inspect_object") == ("inspected" in goal)


def test_a_search_that_finds_nothing_rules_nothing_out(sighted):
    robot = sighted({"cat": CUP})
    result = robot.run('told(user, "no cat") unless found(cat)')
    assert result.outcome == "failed" and "cannot tell" in result.message
    assert "search_area" in robot.tools and not robot.asked


@pytest.mark.parametrize(
    ("goal", "filming", "cause"),
    [
        ("found(key)", True, "the camera does not recognise key"),
        ('found("a hammer")', True, "the camera does not recognise 'a hammer'"),
        ('found("a man in a red coat")', True, "the camera does not recognise"),
        ('at(robot, user) if is(cat, "asleep")', True, "a camera does not show that"),
        ("found(cat)", False, "the camera gives no frames"),
        ('found("a cat")', False, "the camera gives no frames"),
    ],
)
def test_it_does_not_set_out_for_what_it_could_not_see(sighted, goal, filming, cause):
    robot = sighted({"cat": CUP, "key": CUP})
    robot.filming = filming
    result = robot.run(goal)
    assert (result.outcome, robot.tools) == ("refused", ["request_assistance"])
    assert cause in result.message


def test_a_report_says_what_it_saw_and_that_there_may_be_more(sighted):
    table = {"kind": "surface", "at": [2, 3.5], "size": [0.6, 0.4, 0.35]}
    robot = sighted({"table": table}, {"a": ("cup", RED)}, {"a": CUP | {"at": "table"}})
    result = robot.run("reported(user, table)")
    assert result.outcome == "done", result.message
    assert "On the table I saw the red cup. My camera does not see everything." in result.message
