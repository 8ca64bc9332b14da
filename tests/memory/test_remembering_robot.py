import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import agentos
from agentos_core.errors import InputError, UnavailableError
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.sites import memory_file, memory_files
from agentos_memory import carryover
from agentos_memory.experience import RobotMemory
from agentos_sim.robot import SimulatedRobot
from support import CRATE, DOOR, KEY, assert_done, tools, used, where, write_scene

SHUT = {"door": DOOR | {"key": "key"}, "key": KEY}
FOUND_LOCKED = {"things": {"door": {"state": "locked"}}}
CUP = {"cup": {"kind": "item", "at": "desk"}}


def once(scene, *sentences, goal="", remember=True, **settings):
    """Start the robot, give it something to do, and shut it down."""
    with agentos.simulate(scene, remember=remember, **settings) as agent:
        results = [agent.run(sentence) for sentence in sentences]
        return (agent.run(goal=goal) if goal else results[-1]).as_json()


@pytest.mark.parametrize("ros", [False, True])
def test_after_a_restart_it_goes_where_the_thing_was_last_seen(tmp_path, ros):
    scene = write_scene(tmp_path, CUP)
    assert_done(once(scene, goal="at(cup, shelf) then at(robot, user)"))
    with agentos.simulate(scene, remember=True, ros=ros) as agent:
        assert agent.memory.ask("who moved the cup?").value == "robot"
        assert agent.memory.add([{"id": "n", "text": "The boiler is due a service."}]).added == 1
        found = agent.memory.search("heating maintenance", 2)
        assert (found.evidence[0].id, bool(found.trace[-1].scores)) == ("n", True)
        result = agent.run("bring me the cup").as_json()
        with pytest.raises(InputError, match="ambiguous"):
            agent.memory.add([{"id": "m", "text": "hello", "time": "1/2/2026"}])
    assert_done(result)
    assert (result["failures"], where(result, "cup")) == ([], "user")
    assert max(x for _, x, _, _ in result["simulator"]["path"]) > 5


def test_run_starts_from_the_file_unless_asked_and_then_stores_nothing(tmp_path):
    scene = write_scene(tmp_path)
    once(scene, goal="at(box, desk)", remember=False)
    assert memory_files() == []
    once(scene, goal="at(box, desk)")
    assert used(once(scene, goal="at(box, desk)")) == []
    assert used(once(scene, goal="at(box, desk)", remember=False)) == ["pick", "place"]


def test_a_door_found_locked_is_planned_for(tmp_path):
    scene = write_scene(
        tmp_path, {"door": DOOR | {"key": "key"}, "key": {"kind": "item"}}, truth=FOUND_LOCKED
    )
    assert ("open_door", False) in tools(once(scene, goal="at(robot, lab)"))
    scene = write_scene(tmp_path, SHUT, truth=FOUND_LOCKED)
    result = once(scene, goal="at(robot, lab)")
    assert_done(result)
    assert used(result)[:3] == ["pick", "unlock_door", "open_door"]
    assert all(ok for _, ok in tools(result))


def test_an_old_memory_of_a_lock_is_checked_before_it_causes_a_refusal(tmp_path, monkeypatch):
    assert (
        once(write_scene(tmp_path, {"door": DOOR}, truth=FOUND_LOCKED), goal="at(robot, lab)")[
            "outcome"
        ]
        == "failed"
    )
    scene = write_scene(tmp_path, {"door": DOOR})  # someone has unlocked it
    fresh = once(scene, goal="at(robot, lab)")
    assert (fresh["outcome"], "locked" in fresh["message"]) == ("refused", True)
    monkeypatch.setattr(carryover, "TRUSTED_S", 0)
    assert_done(once(scene, goal="at(robot, lab)"))


def test_a_thing_gone_from_where_it_was_seen_is_sought_where_the_file_has_it(tmp_path):
    things = CUP | {"door": DOOR}
    once(write_scene(tmp_path, things), goal="at(cup, shelf)")
    # An edit resets the simulated world, and the cup is back on the desk, out of sight.
    scene = write_scene(tmp_path, things, robot={"at": [5.5, 1]})
    result = once(scene, goal="at(cup, user)")
    assert_done(result)
    assert '"doubt"' in Path(result["run_dir"], "audit", "decisions.jsonl").read_text()


def test_an_edit_to_the_scene_file_outranks_memory(tmp_path):
    once(write_scene(tmp_path), goal="at(box, desk)")
    scene = write_scene(tmp_path, {"box": {"kind": "item", "at": [6, 0.6]}, "door": DOOR})
    assert "in the lab" in once(scene, "where is the box?")["message"]


def test_my_usual_follows_the_latest_stated_preference(tmp_path):
    scene = write_scene(tmp_path, CUP)
    assert once(scene, "bring me my usual")["outcome"] == "needs_input"
    told = once(scene, "my usual is the box", "From now on my usual is the cup.")
    assert (told["decision"], told["steps"]) == ("answer", [])
    result = once(scene, "bring me my usual")
    assert_done(result)
    assert result["goal"] == "at(cup, user)"
    assert '"bring me my usual": done' in once(scene, "what did you do today?")["message"]


def test_being_told_where_a_thing_is_sends_the_robot_there_and_proves_nothing(tmp_path):
    things = {"box": {"kind": "item"}, "door": DOOR}
    scene = write_scene(tmp_path, things, truth={"things": {"box": {"at": "shelf"}}})
    result = once(scene, "I left the box on the shelf, bring it to me")
    assert_done(result)
    assert "search_area" not in used(result)

    scene = write_scene(tmp_path, things, site="another")
    assert once(scene, "the box is on the shelf", goal="at(box, shelf)")["outcome"] != "done"


def test_a_file_added_while_the_robot_is_off_is_heeded(tmp_path):
    things = {"box": {"kind": "item"}, "door": DOOR}
    scene = write_scene(tmp_path, things, truth={"things": {"box": {"at": "shelf"}}})
    with agentos.open_memory(scene) as memory:
        memory.add([{"id": "1", "text": "Anna put the box on the shelf."}])
    result = once(scene, goal="at(box, user)")
    assert_done(result)
    assert "search_area" not in used(result)


def test_no_memory_is_shared_between_scenes_robots_or_with_hardware(tmp_path):
    folders = [tmp_path / name for name in "ab"]
    first, second = (write_scene(folder) for folder in folders if not folder.mkdir())
    once(first, goal="at(box, desk)")
    assert used(once(second, goal="at(box, shelf)")) == []
    assert used(once(first, goal="at(box, shelf)", name="other")) == []
    assert len(memory_files()) == 3
    assert not memory_file(first, "sim", simulated=False).exists()

    settings = Settings(scene=str(first), speed=0)
    robot = SimulatedRobot(settings.model_copy(update={"remember": False}))
    with closing(RobotMemory(scene_for(settings), settings, simulated=False)) as real:
        with pytest.raises(UnavailableError, match="cannot share"):
            real.record(robot.observe())
        assert not real.ask("where is the desk").answer
        real.record(replace(robot.observe(), simulated=False))
        assert real.ask("where is the desk").value == "office"


def test_a_named_site_keeps_its_memory_when_the_file_moves(tmp_path):
    scene = write_scene(tmp_path, site="home")
    once(scene, goal="at(box, desk)")
    assert used(once(scene.rename(tmp_path / "moved.yaml"), goal="at(box, desk)")) == []


def test_two_worlds_cannot_write_one_memory(tmp_path):
    scene = write_scene(tmp_path)
    with agentos.simulate(scene, remember=True), pytest.raises(InputError, match="already"):
        agentos.simulate(scene, remember=True)


def test_a_busy_file_delays_the_sightings_and_not_the_robot(tmp_path):
    settings = Settings(scene=str(write_scene(tmp_path)), speed=0)
    robot = SimulatedRobot(settings.model_copy(update={"remember": False}))
    with closing(RobotMemory(scene_for(settings), settings, simulated=True)) as memory:
        with closing(sqlite3.connect(memory_files()[0])) as other:
            other.execute("BEGIN IMMEDIATE")
            assert memory.record(robot.observe()).things
        assert not memory.ask("where is the desk").answer
        memory.record(robot.observe())
        assert memory.ask("where is the desk").value == "office"


def test_a_robot_goes_on_from_its_memory_of_format_1(tmp_path):
    scene = write_scene(tmp_path, site="home")
    stored = memory_file(scene, "sim", simulated=True).parent
    shutil.copytree(Path(__file__).parent / "memory_format_1", stored)
    result = once(scene, goal="at(box, desk)")
    assert_done(result)
    assert used(result) == []


def test_a_door_in_view_that_is_said_to_be_locked_is_planned_for(tmp_path):
    result = once(
        write_scene(tmp_path, SHUT, truth=FOUND_LOCKED),
        "where is the key?",
        "the door is locked",
        goal="at(robot, lab)",
    )
    assert_done(result)
    assert result["failures"] == []


def test_wrong_reports_do_not_erase_where_it_saw_the_thing(tmp_path):
    things = CUP | {"door": DOOR, "bench": {"kind": "surface", "at": [5, 0.4]}}
    scene = write_scene(tmp_path, things)
    moved = "at(cup, shelf) then at(robot, user) and closed(door)"
    assert_done(once(scene, goal=moved))
    once(scene, "the cup is on the bench", "sorry, the cup is on the desk")
    assert_done(once(scene, goal="at(cup, user)"))


def test_a_weight_that_it_felt_long_ago_is_tried_again(tmp_path, monkeypatch):
    heavy = {"things": {"crate": {"mass": 300}}}
    assert (
        once(write_scene(tmp_path, {"crate": CRATE}, truth=heavy), goal="at(robot, lab)")["outcome"]
        == "failed"
    )
    scene = write_scene(tmp_path, {"crate": CRATE})
    assert once(scene, goal="at(robot, lab)")["outcome"] == "refused"
    monkeypatch.setattr(carryover, "TRUSTED_S", 0)
    assert_done(once(scene, goal="at(robot, lab)"))


def test_orders_statements_and_questions_are_told_apart(tmp_path):
    with agentos.simulate(write_scene(tmp_path, CUP | {"door": DOOR | {"state": "open"}})) as agent:
        for said in (
            "my usual is the box, not the cup",
            "no, my usual is to put the cup on the shelf",
            "sorry, my usual is the cup",
        ):
            assert (agent.run(said).decision, said) == ("answer", said)
        assert agent.memory.ask("what is my usual").value == "cup"
        agent.run("forget my usual")
        assert agent.memory.ask("what is my usual").value == ""

        agent.run("put the cup on the shelf")
        assert "on the desk" in agent.run("where was it before?").message
        assert "on the desk" in agent.run("where did you find it?").message
        assert agent.run("did you move the cup?").message.startswith("Yes")
        agent.run("close the door so it is locked")
        assert agent.memory.ask("is the door locked?").value != "locked"


def test_a_busy_file_loses_neither_an_order_nor_what_was_said(tmp_path):
    with agentos.simulate(write_scene(tmp_path), remember=True) as agent:
        with closing(sqlite3.connect(memory_files()[0])) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "cannot write" in agent.run("my usual is the box").message
        assert_done(agent.run(goal="at(robot, desk)").as_json())
        assert agent.memory.ask("what is my usual").value == "box"
