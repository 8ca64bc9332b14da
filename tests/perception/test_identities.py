"""What the camera's frames do to the belief. The robot stands at (2, 1.8), and looks east."""

import math
from functools import partial

import numpy as np
import pytest
from camera_support import BLUE, CUP, GREEN, LABELS, RED, Sighted

from agentos_core.errors import UnavailableError
from agentos_core.fleet import NEVER_SHARE
from agentos_core.geometry import Pose
from agentos_core.goal import Condition, at
from agentos_core.robot import Observation
from agentos_core.sight import labels_of
from agentos_core.thing import DEFAULT_SIZES, NEVER, Thing
from agentos_perception.spotting import sightings

EAST, WEST = 0.0, math.pi
LEFT, RIGHT, BEHIND = [3.6, 2.15], [3.6, 1.45], [0.4, 1.8]
TABLE = {"kind": "surface", "at": [3.5, 1.8], "size": [0.4, 0.7, 0.35]}


@pytest.fixture
def sighted(monkeypatch, tmp_path):
    return partial(Sighted, monkeypatch, tmp_path)


def found(name):
    return Condition("found", (name,))


def is_near(thing, point):
    return thing.position and math.dist(thing.centre.xy, point) < 0.2


@pytest.mark.parametrize(
    ("name", "fields", "labels"),
    [
        ("red_mug", {}, {"cup"}),
        ("coffee_table", {"kind": "surface"}, {"dining table"}),
        ("felix", {"looks": ("black cat",)}, {"cat"}),
        ("x1", {"aliases": ("cup of tea",)}, {"cup"}),
        ("hot_dog", {}, {"hot dog"}),
        ("cat_food", {}, set()),
        ("box", {"looks": ("box with a cat",)}, set()),
        ("hiccup", {}, set()),
        ("user", {"kind": "person", "aliases": ("person",)}, set()),
    ],
)
def test_a_thing_is_recognisable_by_the_noun_of_its_names(name, fields, labels):
    thing = Thing(name, **{"kind": "item", "size": DEFAULT_SIZES["item"]} | fields)
    assert labels_of(thing, LABELS) == labels


def test_something_new_gets_a_name_and_keeps_it_when_it_is_moved(sighted):
    robot = sighted({}, {"a": ("cup", RED)}, {"a": CUP | {"at": LEFT}})
    assert "cup_1" not in robot.look(frames=1), "one frame alone may be a mistake"
    cup = robot.look()["cup_1"]
    assert is_near(cup, LEFT) and "red cup" in cup.looks and NEVER_SHARE in cup.tags
    robot.move("a", RIGHT)
    things = robot.look(frames=6)
    assert is_near(things["cup_1"], RIGHT) and "cup_2" not in things


def test_the_belief_follows_the_camera_while_nobody_asks(sighted):
    robot = sighted({}, {"a": ("cup", RED)}, {"a": CUP | {"at": LEFT}})
    for _ in range(2):
        robot.sleep(0.5)
    assert "cup_1" in robot.memory.scene.things


def test_a_look_alike_elsewhere_waits_for_a_look_at_the_old_place(sighted):
    truth = {"a": CUP | {"at": LEFT}, "b": CUP | {"at": BEHIND}}
    robot = sighted({}, {"a": ("cup", RED), "b": ("cup", RED)}, truth)
    robot.look()
    since = robot.now
    things = robot.look(WEST)
    assert is_near(things["cup_1"], LEFT) and "cup_2" not in things
    assert not robot.confirms(found("cup_1"), since + 0.1)
    robot.look(EAST)
    things = robot.look(WEST)
    assert is_near(things["cup_1"], LEFT) and is_near(things["cup_2"], BEHIND)


def test_of_two_look_alikes_that_are_both_gone_neither_is_the_one_that_turns_up(sighted):
    truth = {"a": CUP | {"at": LEFT}, "b": CUP | {"at": RIGHT}}
    robot = sighted({}, {"a": ("cup", RED), "b": ("cup", RED)}, truth)
    robot.look()
    robot.move("a", BEHIND)
    robot.move("b", None)
    robot.look()
    things = robot.look(WEST)
    assert [name for name in things if "cup" in name and things[name].position] == ["cup_3"]


def test_two_cups_that_change_places_keep_their_names(sighted):
    truth = {"a": CUP | {"at": LEFT}, "b": CUP | {"at": RIGHT}}
    robot = sighted({}, {"a": ("cup", RED), "b": ("cup", BLUE)}, truth)
    red, blue = sorted((n for n in robot.look() if "cup" in n), key=lambda n: n != "cup_1")
    robot.move("a", RIGHT)
    robot.move("b", LEFT)
    things = robot.look()
    assert is_near(things[red], RIGHT) and is_near(things[blue], LEFT) and "cup_3" not in things


@pytest.mark.parametrize(("colour", "confirmed"), [(RED, True), (BLUE, False)])
def test_a_cup_of_another_colour_does_not_confirm_the_red_mug(sighted, colour, confirmed):
    robot = sighted(
        {"table": TABLE, "red_mug": CUP | {"at": "table"}}, {"red_mug": ("cup", colour)}
    )
    robot.look()
    assert robot.confirms(at("red_mug", "table"), 0.0) == confirmed


def test_one_cup_on_a_table_confirms_neither_of_two_that_are_believed_there(sighted):
    cups = {"table": TABLE, "my_cup": CUP | {"at": "table"}, "your_cup": CUP | {"at": "table"}}
    robot = sighted(cups, {"my_cup": ("cup", RED)})
    robot.move("your_cup", None)
    things = robot.look()
    assert things["my_cup"].seen_at == things["your_cup"].seen_at == NEVER


def test_a_cup_on_the_floor_does_not_confirm_one_on_the_table_beside_it(sighted):
    table = TABLE | {"size": [0.25, 0.25, 0.35]}
    robot = sighted({"table": table, "mug": CUP | {"at": "table"}}, {"mug": ("cup", RED)})
    robot.move("mug", [3.5, 1.55])
    for _ in range(6):
        mug = robot.look(frames=1)["mug"]
        assert not robot.confirms(at("mug", "table"), 0.0)
    assert mug.at == "" and is_near(mug, [3.5, 1.55])


@pytest.mark.parametrize(("name", "called"), [("mug", "mug"), ("annas_mug", "cup_1")])
def test_only_a_plainly_named_thing_is_taken_to_be_the_first_of_its_kind(sighted, name, called):
    robot = sighted({name: CUP}, {name: ("cup", RED)}, {name: {"at": LEFT}})
    assert [n for n, thing in robot.look().items() if is_near(thing, LEFT)] == [called]


def test_what_is_being_unloaded_is_not_named_anew(sighted):
    robot = sighted({"annas_mug": CUP | {"at": "robot"}}, {"annas_mug": ("cup", RED)})
    robot.move("annas_mug", LEFT)
    things = robot.look()
    assert things["annas_mug"].at == "robot" and "cup_1" not in things


def test_a_second_label_for_a_known_thing_makes_no_second_thing(sighted):
    robot = sighted({"parcel": CUP | {"at": LEFT}}, {"parcel": ("cat", RED)})
    things = robot.look()
    assert "cat_1" not in things and things["parcel"].seen_at == NEVER


def test_noise_moves_nothing_and_so_voids_no_approval(sighted):
    things = {"table": TABLE, "mug": CUP | {"at": "table"}}
    robot = sighted(things, {"table": ("dining table", GREEN), "mug": ("cup", RED)})
    robot.look()
    before = robot.memory.snapshot()
    for error in ((0.1, 0, 0), (0, 0.1, 0), (-0.1, 0, 0), (0, -0.07, -0.03)):
        robot.error, since = Pose(*error), robot.now
        after = robot.look(frames=2)
        assert after["table"].seen_at > since and after["mug"].seen_at > since
    assert robot.memory.snapshot().version == before.version


@pytest.mark.parametrize(
    ("why", "gone"),
    [
        ("in plain view", True),
        ("behind the robot", False),
        ("behind a crate", False),
        ("not recognisable", False),
        ("flat", False),
        ("without depth", False),
        ("there, but missed by the detector", False),
    ],
)
def test_a_thing_is_gone_only_if_its_place_was_seen_to_be_empty(sighted, why, gone):
    name = {"not recognisable": "parcel", "flat": "book"}.get(why, "mug")
    crate = {"kind": "obstacle", "at": [3.0, 1.8], "size": [0.1, 0.3, 0.6]}
    truth = {"crate": crate} if why == "behind a crate" else {}
    mug = {"kind": "item", "at": "table", "size": [0.2, 0.2, 0.2]}
    robot = sighted({"table": TABLE, name: mug}, {}, truth)
    robot.depth = why != "without depth"
    robot.move(name, "table" if "missed" in why else None)
    assert (robot.look(WEST if why == "behind the robot" else EAST)[name].position is None) == gone


@pytest.mark.parametrize(("beams_end_at", "gone"), [(7.9, True), (3.0, False)])
def test_without_depth_the_lidar_must_pass_through_its_place(sighted, beams_end_at, gone):
    dog = {"kind": "item", "at": [3.8, 1.8], "size": [0.3, 0.3, 0.4]}
    robot = sighted({}, {"a": ("dog", RED)}, {"a": dog})
    robot.look()
    robot.move("a", None)
    robot.depth, robot.hits = False, np.array([(beams_end_at, y) for y in (1.75, 1.8, 1.85)])
    assert (robot.look()["dog_1"].position is None) == gone


def test_people_are_nameless_private_and_soon_forgotten(sighted):
    people = {"user": {"kind": "person", "at": [3.5, 2.2]}}
    seen_as = {"user": ("person", RED), "visitor": ("person", BLUE)}
    robot = sighted(people, seen_as, {"visitor": {"kind": "person", "at": [3.5, 1.3]}})
    things = robot.look()
    assert things["user"].seen_at == NEVER, "anyone might stand where the user is believed to be"
    assert [name for name in things if name.startswith("person")] == ["person_1"]
    assert NEVER_SHARE in things["person_1"].tags and not things["person_1"].looks
    robot.filming = False
    robot.sleep(31)
    assert robot.look()["person_1"].position is None


def test_the_camera_names_only_so_many_things(sighted, monkeypatch):
    monkeypatch.setattr(sightings, "MOST_SPOTTED", 1)
    truth = {"a": CUP | {"at": LEFT}, "b": CUP | {"at": RIGHT}}
    robot = sighted({}, {"a": ("cup", RED), "b": ("cat", BLUE)}, truth)
    assert {"cup_1", "cat_1"} & robot.look().keys() == {"cup_1"}


def test_a_frame_that_is_old_or_of_another_floor_is_refused(sighted):
    robot = sighted({}, {})
    for time, floor in ((robot.now - 9, "ground"), (robot.now + 9, "ground"), (robot.now, "roof")):
        with pytest.raises(UnavailableError, match="too old"):
            robot.robot.see(Observation(time, robot.pose, floor, ()))


def test_a_frame_goes_to_memory_with_its_things_and_is_marked_if_it_has_people(sighted):
    truth = {"a": CUP | {"at": LEFT}, "visitor": {"kind": "person", "at": [3.6, 1.2]}}
    robot = sighted({}, {"a": ("cat", RED), "visitor": ("person", BLUE)}, truth)
    robot.look(frames=40)
    records = []
    while robot.album.waiting:
        robot.album.keep_next(lambda *_: "A cat.", records.extend)
    assert len(records) == 1, "after the first, nothing is new"
    assert all(any(seen.kind == "person" for seen in each.detections) for each in records)
    cat = next(seen for seen in records[-1].detections if seen.name == "cat_1")
    assert (cat.room, records[-1].place, records[-1].caption) == ("office", "office", "A cat.")
