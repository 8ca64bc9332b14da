"""Learned names: when they are assumed, how they are corrected, and where they never go."""

from dataclasses import replace

import pytest
from errand_support import clarified, install, learn_at, roll_back

import agentos
from agentos_cloud_sync.selection import Selection
from agentos_core.assets.asset import draft
from agentos_core.assets.of_skills import Means
from agentos_core.goal import parse_goal
from agentos_core.language import Spot
from agentos_core.scene_file import load_scene
from agentos_core.settings import Settings
from agentos_planner.learned.logbook import Logbook
from cloud.cloud_support import serving
from language.scripted import FLAT, SPOTS, after, read
from support import CRATE, write_scene

BOXES = {
    "box": None,
    "red_box": {"kind": "item", "at": "shelf"},
    "blue_box": {"kind": "item", "at": "desk"},
    "mug": {"kind": "item", "at": "desk"},
}
BLUE = draft(Means(thing="blue_box"), words="box")
HABITS = {"box": "blue_box", "thingy": "mug", "book": "mug", "gizmo": "gone", "ledge": "stove"}


def known_at(scene):
    return Logbook(Settings(scene=str(scene))).know_how()


def heard(sketch, situation=FLAT):
    return read(sketch, situation=replace(situation, habits=HABITS))


def test_a_habit_takes_the_place_of_a_question_and_is_read_back():
    assert read("give box").decision == "ask"
    reading = heard("give box")
    assert (reading.decision, str(reading.goal)) == ("act", "at(blue_box, user)")
    assert "I took 'box' to mean the blue box, as usual." in reading.message


@pytest.mark.parametrize(
    ("sketch", "goal"),
    [("give book", "at(book, user)"), ("give box @ counter > me", "at(red_box, user)")],
)
def test_a_habit_never_overrules_what_the_sentence_makes_clear(sketch, goal):
    assert str(heard(sketch).goal) == goal


@pytest.mark.parametrize(
    ("sketch", "situation"),
    [
        ("give gizmo", FLAT),
        ("open thingy", FLAT),
        ("give box", after(parse_goal("at(red_box, desk)"))),
        ("give box", replace(FLAT, spots=SPOTS | {"red_box": Spot(("robot",), (0, 0))})),
    ],
)
def test_it_still_asks_if_the_name_is_gone_or_does_not_fit_or_has_a_rival(sketch, situation):
    reading = heard(sketch, situation)
    assert reading.decision == "ask" and "as usual" not in reading.message


def test_a_hazard_is_refused_under_a_learned_name_too():
    assert read("put book > ledge").decision == "ask"
    assert heard("put book > ledge").decision == "refuse"


def test_answers_become_a_name_at_that_site_alone_until_a_rollback(tmp_path):
    scene = write_scene(tmp_path, BOXES)
    elsewhere = tmp_path / "elsewhere.yaml"
    elsewhere.write_text(scene.read_text())
    with agentos.simulate(scene, remember=True) as agent:
        assert agent.run("bring me the box").outcome == "needs_input"
        assert agent.reply("the blue one").outcome == "done"
        assert learn_at(scene, [clarified("box", "blue_box")] * 3) == [BLUE]
        result = agent.run("put the box on the desk")
        assert (result.outcome, result.goal) == ("done", "at(blue_box, desk)")
        assert result.message.endswith("I took 'box' to mean the blue box, as usual.")
        assert known_at(scene).names and not known_at(elsewhere).names
        roll_back(scene)
        assert agent.run("bring me the box").outcome == "needs_input"


@pytest.mark.parametrize("correction", ["no, I meant the red one", "that's the wrong one"])
def test_after_a_correction_it_asks_until_the_usual_answer_comes(tmp_path, correction):
    scene = write_scene(tmp_path, BOXES)
    install(scene, BLUE)
    with agentos.simulate(scene, remember=True) as agent:
        assert agent.run("put the box on the desk").goal == "at(blue_box, desk)"
        agent.run(correction)
    with agentos.simulate(scene, remember=True) as agent:
        assert agent.run("put the box on the desk").outcome == "needs_input"
        agent.reply("the blue one")
        assert agent.run("put the box on the desk").outcome == "done"


def test_a_correction_counts_after_a_restart_and_so_does_a_rejected_plan(tmp_path):
    scene = write_scene(tmp_path, BOXES)
    install(scene, BLUE, draft(Means(thing="mug"), words="thingy"))
    with agentos.simulate(scene, remember=True) as agent:
        agent.run("put the box on the desk")
    with agentos.simulate(scene, remember=True, approval="manual") as agent:

        def reject(event):
            if event.phase == "approval":
                agent.reject()

        agent.run("no, that was wrong")
        assert agent.run("bring me the thingy", on_event=reject).outcome == "cancelled"
        for words in ("box", "thingy"):
            assert agent.run(f"bring me the {words}", on_event=reject).outcome == "needs_input"


def test_learned_words_for_what_is_private_stay_on_the_robot(tmp_path):
    private = {
        "sam": {"kind": "person", "at": [5, 0.7]},
        "ledger": {"kind": "item", "at": "desk", "share": False},
    }
    scene = write_scene(tmp_path, private, truth={"things": {"crate": CRATE | {"at": [3.3, 0.6]}}})
    names = {"captain": "sam", "treasure": "ledger", "widget": "box"}
    learn_at(scene, [clarified(*each) for each in list(names.items()) * 4])
    learn_at(scene, [clarified("captain", "", "correction")])
    with serving() as mock, agentos.simulate(scene, remember=True, **mock.settings()) as agent:
        agent.run("see about the treasure for the captain")
        assert agent.run("put the widget on the desk").outcome == "done"
    assert mock.roles == ["reader"] and "see about the" in mock.sent
    assert not any(words in mock.sent for words in names)
    with agentos.open_memory(scene) as memory, memory.learning.reading():
        decisions = Selection(memory.graph, load_scene(scene), (), simulated=True).decisions()
        shared = str([each.knowledge for each in decisions])
    assert "crate" in shared and not any(words in shared for words in names)
