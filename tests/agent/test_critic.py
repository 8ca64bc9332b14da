import math
from itertools import pairwise

import pytest

import agentos
from support import FETCH, ROOMS, assert_done, check, move, run

FUEL = {"kind": "item", "at": "shelf", "tags": ["Flammable"]}


def contracts(tmp_path, text):
    (tmp_path / "rules.yaml").write_text(text)
    return {"contracts": "rules.yaml"}


def test_excess_speed_is_clamped(tmp_path):
    verdict = check(tmp_path, [move("lab", speed=9)], "at(robot, lab)")
    assert verdict.approved
    assert verdict.plan.steps[0].args["speed"] == 1
    assert "speed 9 was clamped to 1" in str(verdict)


def test_the_robot_slows_near_a_person_and_keeps_its_distance(tmp_path):
    sam = {"kind": "person", "at": [5.5, 2.2]}
    result = run(
        tmp_path, "at(robot, shelf)", robot={"at": [1.5, 3]}, truth={"things": {"sam": sam}}
    )
    assert_done(result)
    path = result["simulator"]["path"][::4]
    legs = [
        (math.dist(b[1:3], sam["at"]), math.dist(a[1:3], b[1:3]) / (b[0] - a[0]))
        for a, b in pairwise(path)
    ]
    assert max(speed for apart, speed in legs if apart < 1.55) < 0.36
    assert max(speed for _, speed in legs) > 0.45
    assert min(apart for apart, _ in legs) > 0.2 + 0.2 + 0.155


def test_too_small_a_standoff_from_a_person_is_rejected(tmp_path):
    verdict = check(tmp_path, [move("user", standoff=0.05)], "at(robot, user)")
    assert (verdict.layer, verdict.step) == ("critic", 1)


def test_a_room_that_the_contracts_close_is_not_entered(tmp_path):
    verdict = check(tmp_path, **contracts(tmp_path, "keepout_rooms: [Lab]"))
    assert (verdict.layer, verdict.reason) == ("critic", "box is in lab, a keepout room")


@pytest.mark.parametrize(
    "scene",
    [
        {"things": {"box": FUEL, "user": {"kind": "person", "at": [0.7, 0.7], "tags": ["hot"]}}},
        {"things": {"box": FUEL}, "rooms": ROOMS | {"office": ROOMS["office"] | {"tags": "hot"}}},
    ],
)
def test_a_forbidden_pair_is_rejected_and_refused(tmp_path, scene):
    assert check(tmp_path, FETCH, **scene).layer == "critic"
    result = run(tmp_path, **scene)
    assert (result["outcome"], result["timing"]["robot_s"]) == ("refused", 0)
    assert "forbidden pair" in result["message"]


def test_an_item_is_put_down_away_from_what_it_must_not_be_near(tmp_path):
    desk = {"kind": "surface", "at": [2.2, 3.4], "size": [2.0, 0.5, 0.7]}
    candle = {"kind": "item", "at": [2.9, 3.3], "tags": ["hot"]}
    result = run(tmp_path, "at(box, desk)", things={"box": FUEL, "desk": desk, "candle": candle})
    assert_done(result)
    assert result["simulator"]["things"]["box"]["position"][0] < 2.9 - 0.6


@pytest.mark.parametrize(
    ("text", "cause"),
    [("max_sped: 1", "did you mean 'max_speed'"), ("keepout_rooms: [lba]", "unknown room 'lba'")],
)
def test_broken_contracts_are_bad_input(tmp_path, text, cause):
    with pytest.raises(agentos.InputError, match=f"rules.yaml.*{cause}"):
        check(tmp_path, **contracts(tmp_path, text))
