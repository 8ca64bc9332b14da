"""Local recovery, the verifier's monitors, the analyst, approval and handoff."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import agentos
from agentos_core.geometry import Vector
from agentos_core.goal import parse_goal
from agentos_core.scene_file import load_scene
from agentos_core.thing import Thing
from agentos_memory.experience import RobotMemory
from agentos_sim.faults import TOOLS
from agentos_sim.robot import SimulatedRobot
from agentos_verifier.monitors import TaskMonitor
from support import (
    CRATE,
    DOOR,
    FETCH,
    LOCKED,
    assert_done,
    eventually,
    run,
    tools,
    used,
    where,
    write_plan,
    write_scene,
)


def records(result, stream, kind):
    lines = (Path(result["run_dir"]) / "audit" / f"{stream}.jsonl").read_text().splitlines()
    return [record for record in map(json.loads, lines) if record["kind"] == kind]


def causes(result):
    return [(report["root_cause"], report["fix"]) for report in result["failures"]]


def test_a_skill_retries_and_then_approaches_again_through_the_gate(tmp_path):
    result = run(tmp_path, truth={"faults": [{"tool": "pick", "times": 2}]})
    assert_done(result)
    summary = records(result, "execution", "summary")[1]
    assert [each.split()[0] for each in summary["tried"]] == ["retried", "re-approached", "retried"]
    assert (result["failures"], len(records(result, "gate", "verdict"))) == ([], 3)


def test_a_repair_keeps_the_steps_that_worked(tmp_path):
    result = run(tmp_path, truth={"faults": [{"tool": "place", "times": 4}]})
    assert_done(result)
    assert causes(result) == [("skill_failed", "repair")]
    assert result["failures"][0]["affected_steps"] == [4]
    assert used(result) == ["pick", "place"]


def test_a_door_found_locked_updates_the_belief(tmp_path):
    things = LOCKED | {"door": DOOR | {"key": "key"}}
    result = run(tmp_path, things=things, truth={"things": {"door": {"state": "locked"}}})
    assert_done(result)
    assert causes(result) == [("door_locked", "repair")]
    assert records(result, "execution", "summary")[1]["found"] == ["door is locked"]


def test_a_crate_found_too_heavy_ends_in_a_request_for_help(tmp_path):
    result = run(tmp_path, things={"crate": CRATE}, truth={"things": {"crate": {"mass": 90}}})
    assert (result["outcome"], result["simulator"]["collisions"]) == ("failed", 0)
    assert causes(result) == [("weight_misjudged", "ask_for_help")]
    assert "90 kg" in result["steps"][-1]["args"]["message"]


@pytest.mark.parametrize(("mass", "outcome"), [(4, "done"), (None, "failed")])
def test_a_crate_that_nobody_knew_of_is_inspected_before_any_push(tmp_path, mass, outcome):
    result = run(tmp_path, truth={"things": {"crate": CRATE | {"mass": mass}}})
    assert (result["outcome"], result["simulator"]["collisions"]) == (outcome, 0)
    assert used(result)[:2] == ["inspect_object", "push_object" if mass else "request_assistance"]


def test_a_key_that_is_seen_on_the_way_makes_the_rest_possible(tmp_path):
    things = {
        "door": {
            "kind": "door",
            "at": [1.5, 3.8],
            "size": [0.4, 0.1, 2],
            "state": "locked",
            "key": "key",
        },
        "key": {"kind": "item"},
    }
    truth = {"things": {"key": {"at": [4.5, 0.3]}}}
    assert_done(run(tmp_path, "at(box, desk) and unlocked(door)", things=things, truth=truth))


@pytest.mark.parametrize(
    ("symptom", "noticed"), [("stall", "no headway"), ("veer", "left its route")]
)
def test_a_walk_that_goes_wrong_is_halted(tmp_path, symptom, noticed):
    truth = {"faults": [{"tool": "move_to_pose", "symptom": symptom}]}
    result = run(tmp_path, "at(robot, lab)", robot={"at": [1, 2]}, truth=truth)
    assert_done(result)
    assert tools(result)[0] == ("move_to_pose", False)
    assert noticed in json.dumps(records(result, "execution", "summary")[0])


def test_a_second_collision_and_a_fourth_repeat_are_noticed(tmp_path):
    monitor, scene = TaskMonitor(), load_scene(write_scene(tmp_path))
    assert [monitor.keeps_colliding(s) for s in ("collided", "failed", "collided")] == [
        False,
        False,
        True,
    ]
    assert [monitor.goes_in_circles("press", scene, ()) for _ in range(4)] == [False] * 3 + [True]


def test_a_suggested_plan_must_pass_the_gate(tmp_path):
    with agentos.simulate(write_scene(tmp_path)) as agent:
        result = agent.run(
            goal="at(box, user)", suggestions=[write_plan(tmp_path, FETCH[::-1])]
        ).as_json()
    assert [verdict["approved"] for verdict in records(result, "gate", "verdict")] == [False, True]
    assert [{"tool": s["tool"], "args": s["args"]} for s in result["steps"]] == FETCH


def await_approval(agent):
    return eventually(lambda: (now := agent.status().activity).state == "awaiting_approval" and now)


def test_approval_is_never_automatic_on_hardware_and_lapses_with_the_scene(tmp_path, monkeypatch):
    added, observe = [], SimulatedRobot.observe

    def as_hardware(robot):
        seen = observe(robot)
        return replace(seen, simulated=False, things=(*seen.things, *added))

    monkeypatch.setattr(SimulatedRobot, "observe", as_hardware)
    monkeypatch.setattr(
        "agentos.local.RobotMemory", lambda *given, **_: RobotMemory(*given, simulated=False)
    )
    events = []
    with (
        agentos.simulate(write_scene(tmp_path), approval="auto") as agent,
        ThreadPoolExecutor() as pool,
    ):
        task = pool.submit(agent.run, goal="at(robot, lab)", on_event=events.append)
        try:
            waiting = await_approval(agent)
            assert (waiting.goal, len(waiting.plan)) == ("at(robot, lab)", 1)
            assert waiting.verdict.startswith("approved")
            size, spot = Vector(0.1, 0.1, 0.1), Vector(3, 2.7, 0.05)
            added.append(Thing("bag", "item", size, spot, floor="ground", seen_at=0))
            assert not agent.approve("another")
            assert agent.approve(waiting.plan_id)
            eventually(lambda: [event.phase for event in events].count("approval") == 2)
        finally:
            agent.stop()
    assert (task.result().outcome, task.result().timing.robot_s) == ("cancelled", 0)


def test_one_approval_covers_a_push_and_no_unapproved_approach(tmp_path):
    truth = {"faults": [{"tool": "pick", "times": 2}]}
    scene = write_scene(tmp_path, {"crate": CRATE}, truth=truth)
    asked = []
    with agentos.simulate(scene, approval="manual") as agent:
        result = agent.run(
            goal="at(box, robot)",
            on_event=lambda event: event.phase == "approval" and asked.append(agent.approve()),
        ).as_json()
    assert_done(result)
    assert asked == [True]
    assert tools(result)[-3:] == [("pick", False), ("pick", False), ("pick", True)]


def test_a_second_robot_takes_up_what_the_first_has_learned(tmp_path):
    things = {"anvil": {"kind": "item", "at": [6.5, 0.6], "mass": 1}}
    truth = {"things": {"anvil": {"mass": 15, "at": [4.6, 0.4]}, "user": {"helps": True}}}
    first = run(tmp_path, "at(box, desk) and at(anvil, user)", things=things, truth=truth)
    assert first["outcome"] == "partial"
    scene = tmp_path / "scene.yaml"
    with agentos.simulate(scene, profile="go2", continues=first["run_dir"]) as agent:
        assert agent.run(handoff=first["handoff"]).outcome == "refused"
    with agentos.simulate(scene, profile="diffdrive", continues=first["run_dir"]) as agent:
        second = agent.run(handoff=first["run_dir"]).as_json()
    assert_done(second)
    assert (second["goal"], where(second), where(second, "anvil")) == (
        "at(anvil, user)",
        "desk",
        "user",
    )


FAULTS = st.fixed_dictionaries(
    {
        "tool": st.sampled_from(TOOLS),
        "times": st.sampled_from([1, 2, 4, "always"]),
        "silent": st.sampled_from([True, True, False]),
    }
)
LIES = st.sampled_from(
    [
        {},
        {"box": {"mass": 30}},
        {"box": {"at": [5, 0.5]}},
        {"door": {"state": "locked"}},
        {"key": {"at": [3.4, 0.4]}},
    ]
)
GOALS = st.sampled_from(
    [
        "at(box, user)",
        "at(box, desk) and closed(door)",
        "open(door) and at(key, user)",
        "at(key, shelf)",
        "at(box, shelf)",
    ]
)


@settings(max_examples=40)
@given(
    goal=GOALS,
    faults=st.lists(FAULTS, min_size=1, max_size=5),
    lie=LIES,
    believed=st.sampled_from(["open", "closed", "locked"]),
    profile=st.sampled_from(["go2_arm", "go2_arm", "go2", "diffdrive"]),
    seed=st.integers(0, 1000),
)
def test_done_is_never_reported_while_the_truth_disagrees(
    tmp_path, goal, faults, lie, believed, profile, seed
):
    things = LOCKED | {"door": LOCKED["door"] | {"state": believed}}
    truth = {"faults": faults, "things": lie | {"user": {"helps": True}}}
    result = run(tmp_path, goal, seed, {"profile": profile}, things=things, truth=truth)
    true = result["simulator"]["things"]
    holds = [
        true[c.args[0]]["at"] == c.args[1]
        if c.predicate == "at"
        else (true[c.args[0]]["state"] == "open") == (c.predicate == "open")
        for c in parse_goal(goal).conditions
    ]
    assert result["outcome"] != "done" or all(holds)
    assert result["outcome"] != "partial" or any(holds)
    assert result["simulator"]["collisions"] == 0


@pytest.mark.parametrize("phase", ["gate", "progress"])
def test_a_stop_ends_the_task_even_if_resume_follows_at_once(tmp_path, phase):
    with agentos.simulate(write_scene(tmp_path)) as agent:

        def stop_and_resume(event):
            if event.phase == phase:
                agent.stop()
                agent.resume()

        result = agent.run(goal="at(robot, lab)", on_event=stop_and_resume)
        assert (result.outcome, result.timing.robot_s < 2) == ("cancelled", True)
        assert agent.run(goal="at(robot, lab)").outcome == "done"


def test_the_same_steps_for_each_of_many_items_are_no_loop(tmp_path):
    things = {f"cup{n}": {"kind": "item", "at": [4.8 + n / 2, 0.4]} for n in range(5)}
    goal = " and ".join(f"at({name}, office)" for name in things)
    truth = {"things": {"user": {"helps": True}}}
    assert_done(run(tmp_path, goal, settings={"profile": "go2"}, things=things, truth=truth))


def test_a_lock_is_not_judged_by_sight(tmp_path):
    truth = {"things": {"door": {"state": "locked"}}}
    result = run(tmp_path, "unlocked(door)", things={"door": DOOR}, truth=truth)
    assert (result["outcome"], used(result)[0]) == ("failed", "inspect_object")
    assert_done(run(tmp_path, "unlocked(door)", things={"door": DOOR}))


def edited_handoff(result, **fields):
    path = Path(result["handoff"])
    content = json.loads(path.read_text())
    for thing in content["things"]:
        thing |= fields if thing["kind"] == "item" else {}
    path.write_text(json.dumps(content))
    return path


def test_a_handoff_cannot_take_a_tag_away():
    with agentos.simulate("works") as agent:
        path = edited_handoff(agent.run(goal="at(solvent, kiln_room)").as_json(), tags=[])
    with agentos.simulate("works") as agent:
        assert "forbidden pair" in agent.run(handoff=path).message


@pytest.mark.parametrize(
    "fields", [{"mass": -5}, {"mass": None}, {"size": [0, 0, 0]}, {"name": ""}]
)
def test_a_broken_handoff_is_bad_input(fields):
    with agentos.simulate("works") as agent:
        path = edited_handoff(agent.run(goal="at(solvent, kiln_room)").as_json(), **fields)
        with pytest.raises(agentos.InputError, match=r"handoff.json: things"):
            agent.run(handoff=path)
