"""Conversations with a simulated robot: questions, follow-ups, and changes to a running task."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import agentos
from agentos_planner import conversation
from support import assert_done, eventually, tools, where, write_scene

BOXES = {
    "box": None,
    "red_box": {"kind": "item", "at": "shelf"},
    "blue_box": {"kind": "item", "at": "desk"},
}


@pytest.fixture
def agent(tmp_path):
    with agentos.simulate(write_scene(tmp_path, BOXES)) as started:
        yield started


def interrupted(agent, first, *later):
    """The results of a task, and of the sentences that are said as its first step begins."""
    begun, heard = threading.Event(), threading.Event()

    def follow(event):
        if event.phase == "step" and not begun.is_set():
            begun.set()
            heard.wait(60)

    with ThreadPoolExecutor(4) as pool:
        results = [pool.submit(agent.run, first, on_event=follow)]
        assert begun.wait(60)
        running = agent._tasks._running
        for text in later:
            changes = len(running._changes)
            results.append(said := pool.submit(agent.run, text))
            eventually(
                lambda said=said, changes=changes: (
                    said.done()
                    or len(running._changes) > changes
                    or running.execution.cancellation.requested
                )
            )
        heard.set()
    return [result.result() for result in results]


def records(result, kind):
    lines = (Path(result.run_dir) / "audit" / "decisions.jsonl").read_text().splitlines()
    return [record for record in map(json.loads, lines) if record["kind"] == kind]


def test_a_reply_continues_the_task_and_later_sentences_lean_on_it(agent):
    asked = agent.run("bring me the box")
    assert (asked.outcome, asked.steps) == ("needs_input", ())
    assert "red_box" in asked.message and agent.status().activity.question == asked.message
    assert where(agent.reply("the one on the desk").as_json(), "blue_box") == "user"
    assert agent.run("thanks").steps == ()
    assert where(agent.run("put it back").as_json(), "blue_box") == "desk"
    other = agent.run("now bring me the other one").as_json()
    assert_done(other)
    assert other["goal"] == "at(red_box, user)"
    with pytest.raises(agentos.InputError, match="no question"):
        agent.reply("yes")


def test_it_is_what_was_mentioned_last(agent):
    assert "on the shelf" in agent.run("where is the red box?").message
    assert agent.run("the umbrella is soaking wet").steps == ()
    assert agent.run("bring it to me").outcome == "needs_input"


def test_a_question_lapses_with_time_and_with_a_stop(agent, monkeypatch):
    agent.run("bring me the box")
    agent.stop()
    agent.resume()
    with pytest.raises(agentos.InputError, match="no question"):
        agent.reply("the red one")
    monkeypatch.setattr(conversation, "QUESTION_LIFE_S", 0)
    agent.run("bring me the box")
    with pytest.raises(agentos.InputError, match="no question"):
        agent.reply("the red one")


def test_a_hazard_is_refused_before_any_planning(agent):
    result = agent.run("throw the red box at me")
    assert (result.outcome, result.decision, result.steps) == ("refused", "refuse", ())
    assert records(result, "candidate") == []


def test_a_correction_replaces_the_goal_and_the_finish_test(agent):
    first, second = interrupted(agent, "bring me the red box", "no, the other one")
    assert first == second
    assert_done(first.as_json())
    assert first.goal == "at(blue_box, user)"
    assert where(first.as_json(), "red_box") == "shelf"
    assert [record["goal"] for record in records(first, "amendment")] == [first.goal]
    assert agentos.verify_audit(first.run_dir).intact


def test_an_addition_joins_the_goal_and_talk_changes_nothing(agent):
    first, remark, question, _ = interrupted(
        agent,
        "bring me the red box",
        "nice weather today",
        "where is the blue box?",
        "bring me the blue box too",
    )
    assert (remark.decision, question.decision) == ("unsupported", "answer")
    assert_done(first.as_json())
    assert first.goal == "at(red_box, user) and at(blue_box, user)"


@pytest.mark.parametrize("text", ["stop", "forget the red box"])
def test_a_task_can_be_called_off_in_words(agent, text):
    first, second = interrupted(agent, "bring me the red box", text)
    assert (first.outcome, second.outcome) == ("cancelled", "cancelled")
    assert not any(ok for _, ok in tools(first.as_json()))


@pytest.mark.parametrize("looks", [2, 8, 14, 20])
@pytest.mark.parametrize("skill", ["pick", "place"])
def test_the_robot_can_go_on_after_a_halt_with_its_arm_out(agent, monkeypatch, skill, looks):
    robot, left = agent._simulator, []
    watch = robot._body._watch

    def halting(ahead):
        if left and not left.pop():
            agent.stop()
        return watch(ahead)

    def follow(event):
        if event.phase == "step" and f"execute_skill({skill}" in event.text:
            left.extend(range(looks))

    monkeypatch.setattr(robot._body, "_watch", halting)
    assert agent.run(goal="at(blue_box, lab)", on_event=follow).outcome == "cancelled"
    agent.resume()
    assert_done(agent.run(goal="at(blue_box, shelf)").as_json())


def test_an_order_right_after_a_stop_is_the_next_task(agent):
    def follow(event):
        if event.phase == "step":
            later.append(pool.submit(agent.run, "stop"))
            eventually(lambda: agent._tasks._running.ending)
            later.append(pool.submit(agent.run, "go to the lab"))

    later = []
    with ThreadPoolExecutor(2) as pool:
        first = agent.run("bring me the red box", on_event=follow)
    assert [each.outcome for each in (first, *(f.result() for f in later))] == [
        *("cancelled", "cancelled", "done")
    ]
    assert records(first, "interjection")[0]["instruction"] == "stop"


def test_a_question_asked_during_a_task_does_not_outlive_a_stop(agent):
    _, asked, _ = interrupted(agent, "go to the lab", "bring me the box too", "stop")
    assert asked.outcome == "needs_input"
    with pytest.raises(agentos.InputError, match="no question"):
        agent.reply("the blue one")


def test_a_task_is_not_done_while_a_change_to_it_waits_for_an_answer(agent):
    first, _ = interrupted(agent, "go to the lab", "bring me the box too")
    assert first.outcome == "needs_input"
    assert "at(robot, lab)" in first.message and "blue_box" in first.message
    assert agent.reply("the blue one").goal == "at(blue_box, user)"


def test_a_changed_goal_needs_a_new_approval(tmp_path):
    scene = write_scene(tmp_path, BOXES)
    with agentos.simulate(scene, approval="manual") as agent, ThreadPoolExecutor(2) as pool:

        def waiting(goal):
            activity = agent.status().activity
            return activity.goal == goal and activity.plan_id

        task = pool.submit(agent.run, "bring me the red box")
        stale = eventually(lambda: waiting("at(red_box, user)"))
        pool.submit(agent.run, "go to the lab instead")
        fresh = eventually(lambda: waiting("at(robot, lab)"))
        assert not agent.approve(stale)
        assert agent.approve(fresh)
        assert tools(task.result().as_json()) == [("move_to_pose", True)]


@pytest.mark.parametrize(("truly_at", "outcome"), [("shelf", "done"), (None, "needs_input")])
def test_it_looks_first_where_a_lost_thing_is_said_to_be(tmp_path, truly_at, outcome):
    truth = {"things": {"box": {"at": truly_at or [7.5, 0.3]}}}
    walls = [(3.95, 1.4, 4.05, 4), (5.5, 0.9, 8, 1.0)]
    scene = write_scene(tmp_path, {"box": {"kind": "item"}}, walls, truth=truth)
    with agentos.simulate(scene) as agent:
        result = agent.run("bring me the box from the shelf")
    assert result.outcome == outcome, result.message
    assert ("inspect_object", True) in tools(result.as_json())
    assert records(result, "request")[0]["route"] == "observe"


def test_only_a_robot_that_is_set_to_learn_stores_outcomes(tmp_path, home):
    for learn in (False, True):
        with agentos.simulate(write_scene(tmp_path), name="rex", learn=learn) as agent:
            assert_done(agent.run("go to the lab").as_json())
        assert (home / "router" / "rex.jsonl").exists() == learn
