"""Telling a robot what the place where it stands is called."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

import agentos
from agentos_cloud_sync.links import Links
from agentos_core.goal import Condition, Fact
from agentos_core.namings import Naming
from agentos_core.paths import find_scene
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene
from agentos_eval.replay import differences, replay
from agentos_planner.language.place_names import Christening, asks_where_it_is, read_christening
from support import ROOMS, assert_done, write_scene

NUMBERED = {"room_1": ROOMS["office"], "room_2": ROOMS["lab"]}
MUG = {"mug": {"kind": "item", "at": "desk"}}


def read(text):
    return read_christening(text, {"snuggery", "office"}.__contains__)


def rooms(agent):
    return {name: room.aliases for name, room in agent.scene().site.rooms.items()}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("This is the kitchen.", "kitchen"),
        ("you are in the kitchen", "kitchen"),
        ("OK robot, you\u2019re now in the living room!", "living room"),
        ("we call this room the lab", "lab"),
        ("Let's call this place the Batcave", "batcave"),
        ('name this room "Narnia"', "narnia"),
        ("Could you remember this spot as the drop-off?", "drop-off"),
        ("this room is called Everest", "everest"),
        ("this is Anna's office", "anna's office"),
        ("here is bay A", "bay a"),
        ("this is meeting room 3, by the way", "meeting room 3"),
        ("remember that this is my guest room", "guest room"),
        ("this is the snuggery", "snuggery"),
        ("we are in the garage", "garage"),
    ],
)
def test_sentences_that_name_the_place(text, name):
    assert read(text) == Christening(name)


@pytest.mark.parametrize(
    "text",
    [
        "this is the red box",
        "this is urgent",
        "is this the kitchen?",
        "this is the kitchen?",
        "this is the kitchen door",
        "this is the key to the lab",
        "this is for the kitchen",
        "this is a nice kitchen",
        "this is the wrong room",
        "this room is the biggest",
        "this room is dirty",
        "this is hard work",
        "you are in the way",
        "you are in my spot",
        "I am in the kitchen",
        "we are in the office",
        "if this is the kitchen, bring me the mug",
        "tell Anna this is the kitchen",
        "this is not the red box",
        "you are in the office, so go to the lab",
        "this is the kitchen, right?",
        "call this number",
        "forget the mug",
        "call this room robot",
    ],
)
def test_sentences_that_name_nothing(text):
    assert read(text) is None


def test_an_order_after_a_new_name_is_left_to_be_said_again():
    assert read("Robot, this is the lab. Now come here") == Christening("lab", goes_on=True)


def test_sentences_that_take_a_name_back():
    assert read("this isn't the kitchen") == Christening(None, "kitchen")
    assert read("this is not the kitchen, it's the lab") == Christening("lab", "kitchen")
    assert read("no, this is the lab") == Christening("lab", corrects=True)
    assert read("forget the name kitchen") == Christening(None, "kitchen", only_here=False)
    assert read("forget this room's name") == Christening(None, "")


def test_questions_about_where_it_is():
    asking = ["Where are you?", "robot, where are we now", "what's this room called?"]
    asking += ["which room are you in right now?", "is this the kitchen?", "are you in bay 3"]
    others = ["where were you?", "where are you going?", "is this the mug?", "are you in trouble"]
    assert list(filter(asks_where_it_is, asking + others)) == asking


def test_understand_reads_a_naming_as_a_robot_would(tmp_path):
    reading = agentos.understand("this is the kitchen", write_scene(tmp_path))
    assert (reading.decision, reading.goal, "'kitchen'" in reading.message) == (
        "answer",
        None,
        True,
    )


def test_a_named_room_is_gone_to_spoken_of_and_kept(tmp_path):
    scene = write_scene(tmp_path, MUG, rooms=NUMBERED)
    written, bag = scene.read_bytes(), tmp_path / "bag"
    with agentos.simulate(scene, remember=True) as agent:
        agent.run("I left my wallet in the kitchen")
        named = agent.run("this is the kitchen")
        assert (named.outcome, named.steps, named.timing.robot_s) == ("done", (), 0)
        assert "I am in the kitchen" in agent.run("where are you?").message
        assert_done(agent.run(goal="at(robot, room_2)").as_json())
        assert "in the kitchen" in agent.run("where is the mug?").message
        assert "in the kitchen" in agent.memory.ask("where is the mug?").answer
        there = agent.memory.ask("what is in the kitchen?").answer
        assert "mug" in there
        assert "wallet" in there
        assert "mug" not in agent.memory.ask("what has changed?").answer
    with agentos.simulate(scene, remember=True, bag=str(bag)) as agent:
        assert agent.run("you are in the lab").outcome == "done"
        assert rooms(agent) == {"room_1": ("kitchen",), "room_2": ("lab",)}
        events = []
        went = agent.run("go to the kitchen", on_event=events.append)
        assert_done(went.as_json())
        assert events[0].text == "at(robot, room_1)\nI will go to the kitchen."
        assert agent.run(goal="at(robot, kitchen)").outcome == "done"
    assert scene.read_bytes() == written
    recorded, again = replay(bag)
    assert [naming.name for naming in again.belief.namings] == ["kitchen", "lab"]
    assert differences(recorded, again) == []
    with agentos.simulate(scene) as agent:
        assert rooms(agent) == {"room_1": (), "room_2": ()}


def test_a_name_is_never_moved_or_doubled_and_can_be_taken_back(tmp_path):
    scene = write_scene(tmp_path, {"dock": {"kind": "surface", "at": [5.5, 0.5]}})
    with agentos.simulate(scene, remember=True) as agent:
        for sentence, why in [
            ("this is the lab", "scene file"),
            ("this is the dock", "already means the surface"),
            ("this is not the office", "scene file"),
            ("forget the name den", "no name that I know"),
        ]:
            result = agent.run(sentence)
            assert (result.outcome, why in result.message) == ("refused", True), result.message
        agent.run("this is the pantry")
        agent.run("sorry, this is the den")
        agent.run("this is the den")
        assert rooms(agent) == {"office": ("den",), "lab": ()}
        agent.run(goal="at(robot, lab)")
        assert "forget the name den" in agent.run("this is the den").message
        assert agent.run("forget the name den").outcome == "done"
        assert not agent.memory.ask("what is in the den?").answer
        agent.run("this is the den")
    with agentos.simulate(scene, remember=True) as agent:
        assert rooms(agent) == {"office": (), "lab": ("den",)}
    write_scene(tmp_path, rooms={"den": ROOMS["office"], "lab": ROOMS["lab"]})
    with agentos.simulate(scene, remember=True) as agent:
        assert rooms(agent) == {"den": (), "lab": ()}


def test_where_no_room_is_drawn_one_is_made(tmp_path):
    with agentos.simulate(write_scene(tmp_path, rooms={})) as agent:
        assert agent.run("this is Anna's office").outcome == "done"
        made = agent.scene().site.rooms["annas_office"].polygon
        assert made.symmetric_difference(shapely.box(0, 0, 4, 4)).area < 1
        result = agent.run(goal="at(box, annas_office)").as_json()
        assert_done(result)
        assert made.contains(shapely.Point(result["simulator"]["things"]["box"]["position"][:2]))


def test_no_name_is_taken_during_a_task(tmp_path):
    waiting = threading.Event()
    with (
        agentos.simulate(write_scene(tmp_path), approval="manual") as agent,
        ThreadPoolExecutor(1) as pool,
    ):
        task = pool.submit(
            agent.run,
            goal="at(robot, lab)",
            on_event=lambda e: e.phase == "approval" and waiting.set(),
        )
        assert waiting.wait(60)
        result = agent.run("this is the kitchen")
        assert agent.reject()
        assert task.result().outcome == "cancelled"
        assert "between tasks" in result.message
        assert rooms(agent) == {"office": (), "lab": ()}


def test_a_private_room_stays_private_under_any_name_it_has_had(tmp_path):
    scene = write_scene(tmp_path, rooms=NUMBERED | {"room_1": ROOMS["office"] | {"share": False}})
    with agentos.simulate(scene, remember=True) as agent:
        agent.run("this is the pantry")
        agent.run("no, this is the larder")
    with agentos.open_memory(scene) as memory, memory.graph.store.reading():
        links = Links(memory.graph, load_scene(scene), ())
        marked = [
            bool(links.of_text(f"a pipe leaks in the {n}")) for n in ("pantry", "larder", "hall")
        ]
    assert marked == [True, True, False]


@pytest.fixture(scope="module")
def flat():
    return load_scene(find_scene("flat"))


@settings(max_examples=15)
@given(st.lists(st.tuples(st.floats(-1, 13), st.floats(-1, 9)), min_size=1, max_size=3))
def test_names_take_nothing_from_the_rooms_that_are_drawn(flat, points):
    drawn = {name: flat.site.rooms[name] for name in ("bathroom", "kitchen")}
    before = Scene(replace(flat.site, rooms=drawn), flat.belief)
    after = before.with_namings(*(Naming(f"spot {n}", "ground", p) for n, p in enumerate(points)))
    after = after.with_facts(Fact(Condition("named", ("forged", "ground", "6", "1"))))
    assert len(after.site.namings) == len(points)
    assert (after.site.floors, after.site.contracts) == (flat.site.floors, flat.site.contracts)
    for name, room in after.site.rooms.items():
        if name in drawn:
            assert replace(room, aliases=(), given=()) == drawn[name]
        else:
            assert all(room.polygon.intersection(d.polygon).area < 1e-6 for d in drawn.values())
    assert after.with_namings().site.rooms == drawn
