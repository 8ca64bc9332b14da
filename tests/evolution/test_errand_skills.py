"""Learned approaches and composite skills on a simulated robot, under the gate and contracts."""

import json
import math
from itertools import pairwise
from pathlib import Path

import pytest
from errand_support import delivery, fumbled, install, learn_at, roll_back, walk, work

import agentos
from agentos_core.assets.asset import draft
from agentos_core.assets.of_skills import Approach, ApproachAgain
from agentos_core.goal import parse_goal
from agentos_core.plan import Plan, Step
from agentos_core.scene_file import load_scene
from agentos_core.task import Attempt
from agentos_planner.learned.composites import composite_in, name_for, plans_for
from agentos_planner.learned.errand import Errand
from agentos_planner.learned.know_how import KnowHow
from support import DOOR, ROOMS, assert_done, step, tools, write_plan, write_scene

DELIVER = draft(composite_in(delivery()), tool="deliver")


def faulty(tmp_path, things=None, **fault):
    faults = [{"tool": "pick", "times": "always", **fault}]
    return write_scene(tmp_path, things, truth={"faults": faults})


def misses(result):
    return sum(not attempt.ok for attempt in result.steps)


def audited(result, trail, kind):
    lines = (Path(result.run_dir) / "audit" / f"{trail}.jsonl").read_text().splitlines()
    return [record for record in map(json.loads, lines) if record["kind"] == kind]


def sources(result):
    return [record["source"] for record in audited(result, "decisions", "candidate")]


def through(*doors):
    opening = [
        attempt
        for door in doors
        for attempt in (walk(door), Attempt(Step("open_door", {"door_id": door}), True))
    ]
    return delivery(picking=[*opening, walk("box"), work("pick", "box")])


@pytest.mark.parametrize("cause", [{"faster_than": 0.4}, {"nearer_than": 0.23}])
def test_a_learned_approach_ends_the_retries_until_a_rollback(tmp_path, cause):
    scene = faulty(tmp_path, {"box": {"kind": "item", "at": [6, 2]}}, **cause)
    with agentos.simulate(scene, remember=True) as agent:
        assert misses(agent.run(goal="at(box, office)")) == 2
        assert len(learn_at(scene, [fumbled()] * 3)) == 3
        learned = agent.run(goal="at(box, lab)")
        assert (learned.outcome, misses(learned)) == ("done", 0)
        assert sources(learned) == ["composite deliver"]
        agent.run(goal="at(robot, office)")
        roll_back(scene)
        shipped = agent.run(goal="at(box, office)")
    assert (misses(shipped), sources(shipped)[0]) == (2, "search")


def test_a_repair_stands_elsewhere_when_a_fresh_approach_ends_on_the_same_spot(tmp_path):
    scene = faulty(tmp_path, {"box": {"kind": "item", "at": "desk"}}, times=1, until_moved=True)
    with agentos.simulate(scene, remember=True) as agent:
        result = agent.run(goal="at(box, robot)")
    assert (result.outcome, misses(result)) == ("done", 3)
    assert result.steps[-2].step.args["standoff"] == 0.5


def test_under_manual_approval_a_composite_and_a_fresh_approach_each_wait_for_it(tmp_path):
    scene = faulty(tmp_path, times=1)
    install(scene, DELIVER, draft(ApproachAgain(), tool="pick", target="box"))
    with agentos.simulate(scene, remember=True, approval="manual") as agent:
        result = agent.run(
            goal="at(box, user)", on_event=lambda e: e.phase == "approval" and agent.approve()
        )
    assert_done(result.as_json())
    assert tools(result.as_json())[1:4] == [("pick", False), ("move_to_pose", True), ("pick", True)]
    assert [each["by"] for each in audited(result, "decisions", "approval")] == ["person"] * 2
    assert [each["approved"] for each in audited(result, "gate", "verdict")] == [True] * 2


@pytest.mark.parametrize(
    "scene",
    [
        {"rooms": ROOMS | {"lab": ROOMS["lab"] | {"keepout": True}}},
        {"things": {"box": {"kind": "item", "at": "shelf", "mass": 9}}},
    ],
)
def test_a_composite_does_not_get_past_the_gate_with_what_is_forbidden(tmp_path, scene):
    file = write_scene(tmp_path, **scene)
    install(file, DELIVER)
    plan = write_plan(tmp_path, [step("deliver", thing="box", where="user")])
    with agentos.simulate(file, remember=True) as agent:
        result = agent.run(goal="at(box, user)", suggestions=[plan])
    assert result.outcome == "refused" and tools(result.as_json()) == [("request_assistance", True)]
    verdict = audited(result, "gate", "verdict")[0]
    assert not verdict["approved"] and "deliver" not in verdict["reason"]


def test_an_approach_is_never_faster_nor_nearer_to_a_person_and_yields_to_a_plans_own(tmp_path):
    scene = load_scene(write_scene(tmp_path))
    pushy = Approach(standoff=0.15, speed=0.3)
    known = KnowHow.of([draft(pushy, tool="place", target="user")])
    steps = [attempt.step for attempt in delivery().attempts]
    assert known.tuned(Plan(tuple(steps)), scene).steps[2].args == {"target": "user", "speed": 0.3}
    crawl = walk("user", speed=0.1).step
    own = Plan((crawl, steps[3]))
    assert known.tuned(own, scene) == own
    assert known.repaired(own, crawl, [Attempt(crawl, False)], scene) == own


def test_the_sites_speed_limits_bind_a_learned_approach(tmp_path):
    (tmp_path / "rules.yaml").write_text("{max_speed: 0.2, slow_speed: 0.1, slow_within: 1}")
    scene = write_scene(tmp_path, contracts="rules.yaml", robot={"at": [3, 1.5]})
    install(scene, draft(Approach(standoff=0.15, speed=0.3), tool="move_to_pose", target="user"))
    with agentos.simulate(scene, remember=True) as agent:
        result = agent.run(goal="at(robot, user)")
    assert result.outcome == "done" and sources(result) == ["search, tuned"]
    path = result.as_json()["simulator"]["path"][::8]
    legs = [
        (math.dist(a[1:3], (0.7, 0.7)), math.dist(a[1:3], b[1:3]) / (b[0] - a[0]))
        for a, b in pairwise(path)
    ]
    assert result.steps[0].step.args["speed"] == 0.2
    assert max(speed for apart, speed in legs if apart < 1.15) < 0.13


def test_a_composite_is_listed_and_may_be_called_in_a_plan(tmp_path):
    scene = write_scene(tmp_path)
    plan = write_plan(tmp_path, [step("deliver", thing="box", where="user")])
    shipped = agentos.tools(scene)
    assert not agentos.check(plan, scene, "at(box, user)").approved
    learn_at(scene, [delivery()] * 4)
    *others, learned = agentos.tools(scene)
    assert others == shipped
    assert (learned["tool"], learned["arguments"]) == ("deliver", ["thing", "where"])
    assert agentos.check(plan, scene, "at(box, user)").approved


def test_a_composite_is_offered_only_if_each_of_its_detours_is_needed(tmp_path):
    hatch = DOOR | {"at": [0.6, 3.3], "size": [0.1, 0.8, 2]}
    composites = {
        name_for(each): each
        for each in map(composite_in, (through("door"), through("hatch", "door")))
    }

    def offered(state):
        scene = load_scene(write_scene(tmp_path, {"door": DOOR | {"state": state}, "hatch": hatch}))
        return list(plans_for(composites, parse_goal("at(box, user)"), scene.with_facts()))

    assert offered("closed") == ["deliver_via_door"]
    assert offered("open") == []


def test_a_composite_that_does_not_fit_gives_way_and_a_better_one_is_learned(tmp_path):
    scene = write_scene(tmp_path, {"door": DOOR})
    install(scene, DELIVER)
    with agentos.simulate(scene, remember=True) as agent:
        result = agent.run(goal="at(box, user)")
    assert result.outcome == "done" and sources(result) == ["composite deliver", "search"]
    with agentos.open_memory(scene) as memory, memory.learning.reading() as ledger:
        ((*_, logged),) = ledger.cases("task", Errand)
    assert [each.trigger.tool for each in learn_at(scene, [logged] * 3)] == ["deliver_via_door"]


def test_a_fault_with_a_condition_strikes_only_then(tmp_path):
    for spared in ({"farther_than": 2}, {"chance": 0}):
        with agentos.simulate(faulty(tmp_path, **spared)) as agent:
            assert misses(agent.run(goal="at(box, robot)")) == 0
    with pytest.raises(agentos.InputError, match="only work on the spot"):
        agentos.simulate(faulty(tmp_path, tool="move_to_pose", nearer_than=1))
