"""The shipped student, on real scenes."""

import json
from pathlib import Path

import pytest

import agentos
from agentos_core.goal import parse_goal
from agentos_core.scene_file import load_scene
from agentos_core.skill import InfeasibleError
from agentos_learning.policy.bench import bench_policy
from agentos_planner import decision
from agentos_planner.student.actions import Action
from agentos_planner.student.model import shipped_student
from agentos_planner.student.proposing import plan_by
from support import CRATE, DOOR, LOCKED, assert_done, run, used, write_scene

FETCH = parse_goal("at(box, user)")


def sources(result):
    trail = Path(result["run_dir"], "audit", "decisions.jsonl").read_text().splitlines()
    return [entry["source"] for entry in map(json.loads, trail) if entry["kind"] == "candidate"]


@pytest.mark.parametrize(
    ("things", "tool"),
    [({"door": DOOR}, "open_door"), (LOCKED, "unlock_door"), ({"crate": CRATE}, "push_object")],
)
def test_its_plans_pass_the_gate(tmp_path, things, tool):
    result = run(tmp_path, things=things, settings={"student": "first"})
    assert_done(result)
    assert sources(result)[0] == "student" and tool in used(result)
    assert "search" not in sources(result)


def test_it_offers_repairs_too(tmp_path):
    truth = {"things": {"door": {"state": "closed"}}}
    things = {"door": DOOR | {"state": "open"}}
    result = run(tmp_path, things=things, truth=truth, settings={"student": "first"})
    assert_done(result)
    assert set(sources(result)) == {"student"}


@pytest.mark.parametrize(("student", "outcome"), [("needed", "done"), ("never", "refused")])
def test_by_default_it_is_asked_when_the_search_has_no_plan(
    tmp_path, monkeypatch, student, outcome
):
    assert set(sources(run(tmp_path))) == {"search"}

    def exhausted(*_):
        raise InfeasibleError("no plan was found within the search's limits")

    monkeypatch.setattr(decision, "propose", exhausted)
    assert run(tmp_path, settings={"student": student})["outcome"] == outcome


def test_a_student_that_cannot_load_leaves_the_task_to_the_search(tmp_path, monkeypatch):
    def missing():
        raise agentos.UnavailableError("policy.gguf is missing")

    monkeypatch.setattr("agentos_planner.student.model.shipped_student", missing)
    assert_done(run(tmp_path, "at(robot, lab)", settings={"student": "first"}))


def test_it_offers_nothing_past_a_stage_that_is_only_believed(tmp_path):
    scene = load_scene(write_scene(tmp_path))

    def plan(goal):
        return plan_by(lambda _: Action("move", "lab"), parse_goal(goal), scene, {}, since=1.0)

    assert plan("at(robot, lab)")
    assert not plan("at(box, shelf) then at(robot, lab)")


def test_the_gate_refuses_its_plan_like_any_other(tmp_path):
    rooms = {"lab": {"polygon": [[4, 0], [8, 0], [8, 4], [4, 4]], "keepout": True}}
    result = run(tmp_path, rooms=rooms, settings={"student": "first"})
    assert (result["outcome"], used(result)) == ("refused", ["request_assistance"])


def test_a_step_that_is_banned_or_circular_gives_no_plan(tmp_path):
    scene = load_scene(write_scene(tmp_path))
    assert len(plan_by(shipped_student().action, FETCH, scene, {}).steps) == 4
    assert not plan_by(shipped_student().action, FETCH, scene, {"execute_skill(pick, box)": "no"})
    assert not plan_by(lambda _: Action("move", "box"), FETCH, scene, {})


def test_it_directs_the_harness(tmp_path):
    with agentos.simulate(write_scene(tmp_path, {"door": DOOR})) as agent:
        harness, moves = agentos.Harness(agent, tiny_model=True), []
        result = harness.run("bring me the box", on_event=lambda event: moves.append(event.text))
        assert harness.run("what a lovely day").outcome == "refused"
    assert_done(result.as_json())
    moves = [text.removeprefix("model: ") for text in moves if text.startswith("model: ")]
    assert (moves[0], moves[-1]) == ("plan: at(box, user)", "finish")
    assert {"do: open(door)", "do: at(box, robot)"} < set(moves)


def test_the_benchmark_reports_each_policy():
    metrics = bench_policy(
        None, None, count=6, workers=1, dask="", seed=0, progress=lambda _: None
    ).metrics
    assert metrics["base_success"] < 0.5 < metrics["sft_success"]
    assert metrics["rl_success"] >= 0.8 and metrics["rl_failure_cut"] <= 1
    assert {"rl_success_hard", "teacher_success", "sandbox_steps_per_s"} < set(metrics)
