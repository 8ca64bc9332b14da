"""A hard sentence, from the user to the endpoint and back."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from cloud_support import act, at

import agentos
from support import assert_done, command_here, write_scene

HARD = "bring me the thingamajig"


def test_a_hard_sentence_is_escalated_logged_and_confirmed(mock, tmp_path):
    mock.replies["reader"] = act(at("box", "user"))
    with agentos.simulate(write_scene(tmp_path), **mock.settings()) as agent:
        assert_done(agent.run("go to the lab").as_json())
        assert mock.bodies == []
        asked = agent.run(HARD)
        assert (asked.outcome, asked.goal, asked.steps) == ("needs_input", "at(box, user)", ())
        mock.replies["reader"] = act(at("box", "desk"))
        done = agent.run(HARD, answers=["yes"])
    assert (done.outcome, done.goal, mock.roles) == ("done", "at(box, user)", ["reader"])
    assert agentos.verify_audit(asked.run_dir).intact


def test_understand_keeps_a_trail_of_what_it_sent(mock, tmp_path, home):
    options = ["--scene", write_scene(tmp_path), "--json"]
    alone = json.loads(command_here("understand", HARD, *options).stdout)
    assert not (home / "runs").exists()
    helped = json.loads(command_here("understand", HARD, *options, "--cloud-url", mock.url).stdout)
    assert helped == alone | {"route": "escalate"}
    (run_dir,) = (home / "runs").iterdir()
    assert "cloud_request" in (run_dir / "audit" / "decisions.jsonl").read_text()
    assert agentos.verify_audit(run_dir).intact


def test_a_stop_does_not_wait_for_the_reader(mock, tmp_path):
    asked = threading.Event()
    mock.replies["reader"] = lambda handler: (asked.set(), handler.hang())
    settings = mock.settings(cloud_timeout=600)
    with agentos.simulate(write_scene(tmp_path), **settings) as agent, ThreadPoolExecutor() as pool:
        task = pool.submit(agent.run, HARD)
        assert asked.wait(60)
        agent.stop()
        assert task.result(60).steps == ()
