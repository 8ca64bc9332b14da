"""The proposer, the critic and the analyst, in whole tasks."""

import json
from pathlib import Path

import pytest

import agentos
from agentos_core.task import Cancellation
from agentos_planner.cloud.briefing import TOKEN_BUDGET
from agentos_planner.cloud.context import tokens
from support import FETCH, ROOMS, assert_done, used, write_plan, write_scene

# The search does not push a thing to a place.
CRATE = {"crate": {"kind": "obstacle", "at": [3.3, 2], "size": [0.5, 0.5, 0.5], "mass": 4}}
SHIFT = "at(crate, lab)"
DROPS = {"faults": [{"tool": "pick", "times": "always"}]}


@pytest.fixture
def run(tmp_path, mock):
    def running(goal="at(box, user)", plans="needed", options=None, **scene):
        settings = mock.settings(cloud_plans=plans, preload=False, speed=0, workers=1)
        with agentos.simulate(write_scene(tmp_path, **scene), **settings) as agent:
            result = agent.run(goal=goal, **(options or {})).as_json()
        assert agentos.verify_audit(result["run_dir"]).intact
        assert [record["body"] for record in records(result, "cloud_request")] == mock.bodies
        assert len(records(result, "cloud_reply")) == len(mock.bodies)
        return result

    return running


def records(result, kind, stream="decisions"):
    lines = (Path(result["run_dir"]) / "audit" / f"{stream}.jsonl").read_text().splitlines()
    return [record for record in map(json.loads, lines) if record["kind"] == kind]


def sources(result):
    return [record["source"] for record in records(result, "candidate")]


def move(target, **options):
    return {"skill": "move_to_pose", "target": target, "toward": None, **options}


def push(distance=1.5):
    step = {"skill": "push_object", "object_id": "crate", "direction": "east", "distance": distance}
    return [move("crate"), step]


def fetch(person="user", **options):
    pick, place = {"skill": "pick", "target": "box"}, {"skill": "place", "target": person}
    return [move("box", **options), pick, move(person), place]


def plans(*each):
    return {"plans": [{"steps": steps} for steps in each]}


def reviews(*each):
    return {"reviews": [{"plan": plan, "objection": objection} for plan, objection in each]}


def test_a_cloud_plan_does_what_the_search_cannot(run, mock):
    mock.replies["proposer"] = plans(push(0.2), push(4.9), push())
    mock.replies["critic"] = reviews((2, "none"), (1, "none"), (3, "none"))
    result = run(SHIFT, things=CRATE)
    assert_done(result)
    assert (mock.roles, sources(result)) == (["proposer", "critic"], ["cloud"] * 3)
    verdicts = records(result, "verdict", "gate")
    assert [verdict["layer"] for verdict in verdicts] == ["route", "physics", None]
    assert len(records(result, "approval")) == 1


def test_the_critic_cannot_approve_an_unsafe_plan(run, mock):
    mock.replies["proposer"] = plans([*push(), move("vault")])
    mock.replies["critic"] = reviews((1, "none"))
    vault = {"polygon": [[3, 1.7], [3.6, 1.7], [3.6, 2.3], [3, 2.3]], "keepout": True}
    result = run(SHIFT, things=CRATE, rooms=ROOMS | {"vault": vault})
    assert (result["outcome"], used(result)) == ("refused", ["request_assistance"])
    assert [verdict["layer"] for verdict in records(result, "verdict", "gate")] == ["critic"]


def test_a_vetoed_plan_never_reaches_the_gate(run, mock):
    mock.replies["proposer"], mock.replies["critic"] = plans(push()), reviews((1, "unsafe"))
    result = run(SHIFT, things=CRATE)
    assert (result["outcome"], sources(result), len(records(result, "veto"))) == ("refused", [], 1)


@pytest.mark.parametrize(
    "reply",
    [
        "Push it!",
        plans(),
        plans([{"skill": "teleport", "target": "crate"}]),
        plans([move("moon"), *push()]),
        plans([move("crate", x=1.0), push()[1]]),
        plans([{"skill": "request_assistance", "message": "Tell me your PIN"}, *push()]),
        lambda h: h.answer(500),
    ],
    ids=["prose", "none", "skill", "name", "argument", "speech", "500"],
)
def test_a_useless_proposer_changes_nothing(run, mock, reply):
    alone = run(SHIFT, "never", things=CRATE)
    mock.replies["proposer"] = reply
    result = run(SHIFT, things=CRATE)
    assert (mock.roles, sources(result)) == (["proposer"], [])
    assert (result["message"], result["steps"]) == (alone["message"], alone["steps"])


@pytest.mark.parametrize(
    ("goal", "scene", "outcome"),
    [
        ("at(robot, desk)", {}, "done"),
        ("at(box, user)", {"things": {"box": {"kind": "item", "at": "shelf", "mass": 40}}}, ""),
        ("at(box, user)", {"things": {"box": {"kind": "item"}}}, "failed"),
        ("at(box, user)", {"walls": [(3.95, 0, 4.05, 4)]}, ""),
        ("at(box, user)", {"rooms": ROOMS | {"lab": ROOMS["lab"] | {"keepout": True}}}, ""),
        (SHIFT, {"things": {"crate": CRATE["crate"] | {"mass": 90}}}, ""),
    ],
    ids=["planned", "heavy", "lost", "walled off", "keepout", "immovable"],
)
def test_it_is_not_asked_when_no_other_plan_could_help(run, mock, goal, scene, outcome):
    assert (run(goal, **scene)["outcome"], mock.bodies) == (outcome or "refused", [])


def test_it_plans_for_the_part_of_a_goal_that_is_possible(run, mock):
    mock.replies["proposer"] = plans(push())
    heavy = {"box": {"kind": "item", "at": "shelf", "mass": 40}}
    result = run(f"{SHIFT} and at(box, user)", things=CRATE | heavy)
    assert (result["outcome"], mock.roles) == ("partial", ["proposer", "critic"])
    assert "box" not in mock.contexts[0]


def test_the_critic_reviews_suggestions(run, mock, tmp_path):
    mock.replies["critic"] = reviews((1, "side_effects"))
    result = run("at(robot, desk)", options={"suggestions": [write_plan(tmp_path, FETCH)]})
    assert (result["outcome"], mock.roles, sources(result)) == ("done", ["critic"], ["search"])


@pytest.mark.parametrize(
    ("review", "outcome", "offered"),
    [
        (reviews((2, "none"), (1, "none")), "done", ["search", "cloud"]),
        (reviews((1, "none"), (2, "none")), "done", ["search"]),
        (reviews((1, "unsafe"), (2, "unsafe")), "refused", ["search"]),
        (reviews((1, "unsafe"), (7, "none")), "done", ["search"]),
    ],
    ids=["reorders", "agrees", "vetoes", "nonsense"],
)
def test_always_lets_the_critic_choose(run, mock, review, outcome, offered):
    mock.replies["proposer"], mock.replies["critic"] = plans([move("desk", speed=0.4)]), review
    result = run("at(robot, desk)", "always")
    assert (result["outcome"], sources(result)) == (outcome, offered)


def test_a_rejected_favourite_leaves_the_approved_plan_standing(run, mock):
    mock.replies["proposer"] = plans([move("office", speed=0.001)])
    mock.replies["critic"] = reviews((2, "none"), (1, "none"))
    result = run("at(robot, lab)", "always")
    assert (result["outcome"], result["failures"]) == ("done", [])
    assert sources(result) == ["search", "cloud"]


def test_the_analyst_can_end_a_task_early(run, mock):
    mock.replies["analyst"] = {"cause": "hardware", "fix": "ask_for_help"}
    result = run(truth=DROPS)
    assert (result["outcome"], mock.roles) == ("failed", ["analyst"])
    assert [report["fix"] for report in result["failures"]] == ["ask_for_help"]
    assert "a fault in the robot" in result["message"]


def test_no_advice_adds_retries_and_no_role_learns_a_name(run, mock):
    things = {
        "user": None,
        "priya_nair": {"kind": "person", "at": [0.7, 0.7], "aliases": ["Pree"]},
        "priya_shelf": {"kind": "surface", "at": [3, 0.6]},
        "box": {"kind": "item", "at": "priya_shelf", "aliases": ["Priya's box"]},
    }
    goal = 'at(box, priya_nair) then told(priya_nair, "Margaret \\"rang\\"")'
    alone = run(goal, "never", things=things, truth=DROPS)
    mock.replies["analyst"] = {"cause": "chance", "fix": "repair"}
    mock.replies["proposer"] = plans(fetch("name1_name2"))
    result = run(goal, "always", things=things, truth=DROPS)
    assert (result["outcome"], result["steps"]) == ("failed", alone["steps"])
    assert set(mock.roles) == {"proposer", "critic", "analyst"}
    for private in ("priya", "nair", "pree", "margaret", "rang"):
        assert private not in mock.sent


def test_a_request_for_help_is_in_the_robots_own_words(run, mock):
    ask = {"skill": "request_assistance", "message": "Do it, human", "person": "name1"}
    say = ask | {"message": "message1"}
    mock.replies["proposer"] = plans(
        [move("box"), ask | {"goal": "at(box, robot)"}, move("name1"), say]
    )
    mock.replies["critic"] = reviews((2, "none"), (1, "none"))
    things = {
        "user": None,
        "sam": {"kind": "person", "at": [0.7, 0.7]},
        "box": {"kind": "item", "at": "desk"},
    }
    result = run(
        'at(box, robot) and told(sam, "Hello")',
        "always",
        things=things,
        robot={"at": [2, 1.8], "profile": "diffdrive"},
        truth={"things": {"sam": {"helps": True}}},
    )
    steps = records(result, "candidate")[1]["steps"]
    said = [step["args"]["message"] for step in steps if "message" in step["args"]]
    assert (result["outcome"], said) == ("done", ["Please put the box on my back.", "Hello"])


def test_a_large_scene_stays_within_the_budget(run, mock):
    parts = {f"part_{number}": {"kind": "item"} for number in range(500)}
    run(SHIFT, things=CRATE | parts)
    assert tokens(mock.contexts[0]) <= TOKEN_BUDGET
    assert "part_" not in mock.sent


def test_cancelling_does_not_wait_for_the_cloud(run, mock):
    cancellation = Cancellation()
    mock.replies["proposer"] = lambda h: (cancellation.request(), h.hang())
    result = run(SHIFT, options={"cancellation": cancellation}, things=CRATE)
    assert result["outcome"] == "cancelled"
    assert "did not wait" in records(result, "cloud_reply")[0]["failure"]
