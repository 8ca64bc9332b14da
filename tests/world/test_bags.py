import json
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rosbags.highlevel import AnyReader
from typer.testing import CliRunner

import agentos
from agentos_cli.main import app
from agentos_core.bag import messages, topics
from agentos_core.bag.reading import read_bag
from agentos_core.bag.storage import STORAGE, SUMMARY
from agentos_core.bag.writing import BagWriter, finish
from agentos_core.errors import InputError
from agentos_core.goal import at
from agentos_core.plan import Plan, Step
from agentos_core.scene_file import load_scene
from agentos_core.task import Event, Request
from agentos_eval.replay import differences, replay
from agentos_eval.world.scoring.score import score_bag
from agentos_verifier import verifier
from support import write_scene

GOAL = 'at(robot, desk) then told(user, "h\u00e9llo")'


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A bag, and what the run printed. The scene's own files are gone."""
    folder, bag = tmp_path_factory.mktemp("scene"), tmp_path_factory.mktemp("bag")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AGENTOS_HOME", str(folder))
        scene = write_scene(folder, truth={"things": {"box": {"at": "desk"}}})
        arguments = "--scene", scene, "--goal", GOAL, "--workers", 1, "--bag", bag, "--json"
        _, (result,) = command("run", *arguments)
    shutil.rmtree(folder)
    return bag, result


def test_a_bag_scores_as_its_run_did(recorded):
    bag, result = recorded
    assert (result["outcome"], result["score"]["success"]) == ("done", True)
    assert command("eval", bag, "--json") == (0, [{"version": 1} | result["score"]])


def test_another_reader_takes_it_for_a_rosbag2(recorded):
    with AnyReader([recorded[0]]) as reader:
        read = [(c.topic, t, reader.deserialize(raw, c.msgtype)) for c, t, raw in reader.messages()]
        assert len(read) == reader.message_count == len(read_bag(recorded[0]).entries)
        assert all(c.digest == reader.typestore.hash_rihs01(c.msgtype) for c in reader.connections)
    last = {topic.removeprefix("/trace/"): message for topic, _, message in read}
    assert (last["request"].goal, last["command/ask"].message) == (GOAL, "h\u00e9llo")
    assert last["result"].steps[0].step.args[0].value.string_value == "desk"
    assert read[-1][1] / 1e9 == pytest.approx(last["truth"].time)
    assert last["truth"].things == []


def test_ros_itself_reads_the_messages(recorded):
    serialization = pytest.importorskip("rclpy.serialization")
    from agentos_ros.conversions import read, to_plain
    from agentos_ros.interfaces import msg

    observation = read_bag(recorded[0]).of(topics.OBSERVATION)[-1]
    plan = Plan((Step("move_to_pose", {"target": "desk", "speed": 0.5}),))
    for value in (observation, plan):
        name = type(value).__name__
        data = messages.encode(f"agentos_interfaces/msg/{name}", value)
        message = serialization.deserialize_message(data, getattr(msg, name))
        assert read(type(value), to_plain(message)) == value


def test_a_replay_agrees_until_the_verifier_changes(recorded, tmp_path, monkeypatch, home):
    bag, saved = recorded[0], tmp_path / "summary.json"
    code, (same,) = command("replay", bag, "--out", saved, "--json")
    assert (code, same["differences"]) == (0, [])
    assert same["verdicts"] > 3
    assert {thing.name: thing.at for thing in replay(bag)[1].belief.things}["box"] == "desk"
    monkeypatch.setattr(
        verifier, "_doubt", lambda wanted, *_: "unsure" * (at("robot", "desk") in wanted)
    )
    code, (other,) = command("replay", bag, "--against", saved, "--json")
    assert code == 3
    assert 'at(robot, desk): was ok; now "unsure"' in other["differences"][0]
    assert not home.exists()


def test_a_replay_loads_nothing_that_could_move_a_robot(recorded):
    program = (
        "import sys, pathlib; from agentos_eval.replay import replay; "
        "replay(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program, recorded[0]], text=True)
    movers = {"rclpy", "cyclonedds", "agentos_ros", "agentos_robot", "agentos_skills", "mujoco"}
    assert movers.isdisjoint(loaded.split())


def test_several_tasks_and_what_memory_was_told(tmp_path):
    bag = tmp_path / "bag"
    with agentos.simulate(write_scene(tmp_path), bag=str(bag), workers=1) as agent:
        agent.memory.add([{"id": "1", "text": "The box is on the desk.", "speaker": "user"}])
        for goal in ("at(robot, office)", "at(shelf, office)"):
            agent.run(goal=goal)
    assert [(s.success, s.cause) for s in score_bag(bag)] == [(True, ""), (False, "refused")]
    assert read_bag(bag).of(topics.MEMORY)[0].added[0].id == "1"
    assert differences(*replay(bag)) == []
    with pytest.raises(InputError, match="exists already"):
        agentos.simulate(tmp_path / "scene.yaml", bag=str(bag))


def test_writers_share_a_bag_and_the_last_one_finishes_it(tmp_path):
    scene, bag = load_scene(write_scene(tmp_path)), tmp_path / "bag"
    real = replace(scene, site=replace(scene.site, detector=False))
    writers = [BagWriter(bag, real, joining=True) for _ in range(2)]
    events = [Event("step", str(number)) for number in range(6)]
    for number, event in enumerate(events):
        writers[number % 2].write(topics.EVENT, event)
    for writer in writers:
        assert not finish(bag)
        writer.close()
    trace = read_bag(bag)
    assert (bag / SUMMARY).exists()
    assert (trace.of(topics.EVENT), trace.scene.belief) == (events, scene.belief)
    assert trace.scene.floor.grid == scene.floor.grid
    assert np.array_equal(trace.scene.floor.walls, scene.floor.walls)
    with pytest.raises(InputError, match="only the simulator"):
        score_bag(bag)


def test_a_bag_that_was_cut_short_keeps_its_whole_messages(tmp_path):
    scene, file = load_scene(write_scene(tmp_path)), tmp_path / "bag" / STORAGE
    with closing(BagWriter(file.parent, scene)) as writer:
        ends = []
        for number in range(3):
            writer.write(topics.REQUEST, Request(f"task {number} \udcff"))
            ends.append(file.stat().st_size)
        content = file.read_bytes()
    (file.parent / SUMMARY).unlink()
    for size in (*range(ends[1], ends[2], 7), ends[2]):
        file.write_bytes(content[:size])
        assert len(read_bag(file.parent).of(topics.REQUEST)) == 2 + (size == ends[2])
    assert CliRunner().invoke(app, ["reindex", str(file.parent)]).exit_code == 0
    with AnyReader([file.parent]) as reader:
        assert reader.topics[topics.REQUEST.name].msgcount == 3
    file.write_bytes(content.replace(b"bag_version\x01\0\0\x001", b"bag_version\x01\0\0\x002"))
    with pytest.raises(InputError, match="reads version 1, not 2"):
        read_bag(file)


def test_a_bag_of_the_first_format_still_scores_and_replays():
    bag = Path(__file__).with_name("bag_format_1")
    assert [score.success for score in score_bag(bag)] == [True]
    assert len(replay(bag)[1].verdicts) > 3


def test_a_field_that_an_older_bag_lacks_gets_its_default():
    name = topics.EVENT.message
    decode = messages.decoder(name, "string phase\nstring text\n", Event)
    assert decode(messages.encode(name, Event("step", "abc", False))[:-1]) == Event("step", "abc")


@settings(max_examples=15)
@given(where=st.floats(0, 0.999), byte=st.integers(0, 255))
def test_damage_gets_a_message_and_no_traceback(recorded, tmp_path_factory, where, byte):
    content = bytearray((recorded[0] / STORAGE).read_bytes())
    content[int(where * len(content))] = byte
    (file := tmp_path_factory.mktemp("damaged") / STORAGE).write_bytes(content)
    try:
        assert read_bag(file, [topics.RESULT]).of(topics.RESULT)[0].outcome == "done"
    except InputError as error:
        assert str(file) in str(error)
