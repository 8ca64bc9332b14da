"""Corrections, in each way that they are given, and the commands."""

import json

import pytest
from evolution_support import in_use, moment, promote, said, sighting, teach_slang
from typer.testing import CliRunner

import agentos
from agentos_cli.main import app
from agentos_core.assets.asset import draft
from agentos_core.assets.of_memory import TimeAs
from agentos_core.errors import InputError
from agentos_learning.evolution import evolve
from agentos_memory.learned.feedback import Asked
from agentos_memory.learned.replies import Replying
from agentos_memory.lifelong import LifelongMemory
from support import write_scene

GIZMO = '"gizmo" is another name for "stapler"'


def feedback(memory):
    with memory.learning.reading() as ledger:
        return [(asked.text, asked.answer) for *_, asked in ledger.cases("question", Asked)]


@pytest.mark.parametrize(
    ("reply", "gist"),
    [
        ("no, it was in the kitchen", "kitchen"),
        ("No. It\u2019s on the coffee table!", "coffee table"),
        ("nope, the mug is in the sink, not on the desk", "sink"),
        ("nope its on the shelf now, thanks", "shelf"),
        ("no it's not on the desk, it's on the shelf", "shelf"),
        ("No. It is in the study, on the shelf", "shelf"),
        ("no, on the shelf in the study", "shelf"),
        ("no, I put it on the shelf", "shelf"),
        ("that's wrong, it is with Anna", "anna"),
        ("no, Anna has it", "anna"),
        ("it's under the sofa", "sofa"),
        ("yes it is", "desk"),
        ("That's right, thanks", "desk"),
    ],
)
def test_a_reply_is_on_the_latest_answer_and_mends_it_at_once(reply, gist):
    with LifelongMemory() as memory:
        memory.add([sighting(0, "mug", "desk")])
        found = memory.ask("where is the mug?")
        assert Replying("where is the mug?", moment(0), found, memory.ask).read(reply)
        assert memory.correct(reply).answer == gist
        assert memory.ask("where is the mug?").value.lower() == gist


@pytest.mark.parametrize(
    ("question", "reply", "gist"),
    [
        ("who moved the mug?", "no, I did", "user"),
        ("who moved the mug?", "no, it was Anna", "anna"),
        ("when did you last see the mug?", "no, it was on Monday", "on monday"),
        ("is the cellar door open?", "no, it's locked", "locked"),
        ("what is the dog called?", "no, Biscuit", "biscuit"),
    ],
)
def test_replies_to_other_questions(question, reply, gist):
    with LifelongMemory() as memory:
        assert memory.correct(reply, question).answer == gist


@pytest.mark.parametrize(
    ("question", "then"),
    [
        ("where was the mug on Tuesday?", "shelf"),
        ("where was the mug on market day?", "desk"),
        ("where was the mug on Tuesday from 15:00 to 16:00?", "desk"),
        ("where was the mug at fika on Tuesday?", "desk"),
    ],
)
def test_a_correction_of_the_past_does_not_move_the_thing_now(question, then):
    with LifelongMemory() as memory:
        promote(memory, draft(TimeAs(hours=(15, 16)), words="fika"))
        memory.add([sighting(0, "mug", "desk"), sighting(3, "mug", "sofa")])
        memory.correct("no, it was on the shelf", question)
        assert memory.ask("where is the mug?").value == "sofa"
        assert memory.ask("where was the mug on Tuesday?").value == then


@pytest.mark.parametrize(
    "text",
    [
        "no, bring the cup",
        "no, the kitchen",
        "yes, go there",
        "no that's the wrong way",
        "no it's on the desk go and get it",
        "no it's fragile put it down",
        "actually it's time to go to the kitchen",
        "no the floor is wet stop now",
        "no, the book is on the desk",
        "no, it was on the desk before",
        "no, it was on the desk yesterday",
        "no, that's all",
        "it's on the desk?",
    ],
)
def test_what_may_be_something_else_is_not_feedback(text):
    assert Replying("where is the mug?", moment(0), None, None).read(text) is None


@pytest.mark.parametrize("reply", ["no", "no, it was not on the desk", "?", "ok", "no, never mind"])
def test_a_reply_without_the_right_answer_is_refused(reply):
    with LifelongMemory() as memory:
        with pytest.raises(InputError, match="has not been asked"):
            memory.correct(reply)
        with pytest.raises(InputError, match="say what the right answer was"):
            memory.correct(reply, "where is the mug?")
        assert feedback(memory) == []


def test_a_name_can_be_given_outright():
    with LifelongMemory() as memory:
        memory.add([sighting(0, "stapler", "desk"), sighting(0, "mug", "desk", 10)])
        replies = ("no, I meant the stapler", "no, the gizmo is the stapler", "I mean the stapler")
        for hour, reply in enumerate(replies, 12):
            memory.ask("where is the gizmo?", now=moment(0, hour))
            assert memory.correct(reply).meant == "stapler"
        assert said(evolve(memory).promoted) == [GIZMO]


def test_a_robot_takes_a_correction_after_its_answer(tmp_path):
    scene = write_scene(tmp_path)
    with agentos.simulate(scene, remember=True) as agent:
        agent.run("I left the ladder in the office")
        assert "office" in agent.run("where is the ladder?").message
        assert "What is the right answer?" in agent.run("no, it's not there").message
        noted = agent.run("it was in the lab")
        assert (noted.decision, noted.steps) == ("answer", ())
        assert "lab" in agent.run("where is the ladder?").message
        agent.run("call this place the dock")
        agent.run("no, it was in the office")
        assert "shelf" in agent.run("where is the box?").message
        assert "the box is on the desk" in agent.run("no, it's on the desk").message
        agent.run("where is the gizmo?")
        assert "lab" in agent.run("no, I meant the ladder").message
    with agentos.open_memory(scene) as memory:
        assert [answer for _, answer in feedback(memory)] == ["lab", "desk", "lab"]


@pytest.fixture
def command(tmp_path):
    with LifelongMemory(tmp_path / "m.sqlite") as memory:
        teach_slang(memory, range(2))

    def run(*words, as_json=True):
        options = ["--file", str(tmp_path / "m.sqlite"), *["--json"] * as_json]
        printed = CliRunner().invoke(app, [*words, *options], catch_exceptions=False).stdout
        return [json.loads(line) for line in printed.splitlines()][-1] if as_json else printed

    return run


def test_the_commands(command, tmp_path):
    assert "more feedback" in command("evolve", as_json=False)
    assert command("evolve", "list", "--all")["assets"][0]["status"] == "refused"
    assert command("memory", "ask", "where can I find the gizmo?")["answer"] is None
    assert command("memory", "correct", "no, it is on the shelf")["answer"] == "shelf"
    (asset,) = command("evolve")["promoted"]
    assert {"layer", "trigger", "action", "constraints", "provenance", "validation"} < set(asset)
    assert command("evolve", "show", str(asset["id"])) == asset
    assert command("evolve", "diff") == {"from": 0, "to": 1, "added": [asset], "removed": []}
    assert GIZMO in command("evolve", "list", as_json=False)
    assert command("evolve", "rollback")["removed"] == [asset]
    assert command("evolve", "list")["assets"] == []
    assert command("evolve", "rollback", "1")["added"] == [asset]
    assert command("evolve", "rollback", "--asset", str(asset["id"]))["to"] == 4
    assert command("evolve", "rollback")["added"] == [asset]
    command("evolve", "rollback", "0")
    (tmp_path / "mine.json").write_text(json.dumps(asset))
    (again,) = command("evolve", "--propose", str(tmp_path / "mine.json"))["promoted"]
    assert (again["version"], again["provenance"]["proposer"]) == (2, "user")
    for words in (("show", "99"), ("diff", "99"), ("rollback", "--asset", "99")):
        with pytest.raises(InputError, match="99"):
            command("evolve", *words)


def test_a_batch_is_taken_whole_or_not_at_all(command, tmp_path):
    batch, line = tmp_path / "batch.jsonl", '{"text": "where is my gizmo?", "answer": "shelf"}\n'
    batch.write_text(line + '{"text": "where is the mug?"}\n')
    with pytest.raises(InputError, match="give one of"):
        command("memory", "correct", "--batch", str(batch))
    batch.write_text(line)
    command("memory", "correct", "--batch", str(batch))
    with LifelongMemory(tmp_path / "m.sqlite") as memory:
        assert (evolve(memory).cases, said(in_use(memory))) == (3, [GIZMO])
