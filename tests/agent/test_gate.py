import itertools
from dataclasses import replace

import pytest

import agentos
from agentos_core.geometry import Pose
from agentos_core.goal import parse_goal
from agentos_core.paths import SHARE
from agentos_core.plan import load_plan
from agentos_core.scene_file import load_scene
from agentos_simgate import layers
from agentos_simgate.gate import Judge
from support import CRATE, DOOR, FETCH, KEY, LOCKED, check, move, step, write_plan, write_scene

pytestmark = pytest.mark.fresh_rollouts
GOAL = "at(box, user)"


def test_a_good_plan_passes_every_layer(tmp_path):
    verdict = check(tmp_path)
    assert verdict.approved
    assert verdict.layers[-1].layer == "physics"
    assert 20 < verdict.robot_s < 60


def test_no_other_order_of_a_fetch_is_approved(tmp_path):
    orders = list(itertools.permutations(FETCH))
    assert [order for order in orders if check(tmp_path, order).approved] == [tuple(FETCH)]


@pytest.mark.parametrize(
    ("case", "layer", "number", "cause"),
    [
        ({"things": {"box": {"kind": "item", "at": "shelf", "mass": 4}}}, "limits", 2, "4 kg"),
        (
            {"things": {"shelf": {"kind": "surface", "at": [7, 3.3], "size": [1, 0.4, 1.5]}}},
            "limits",
            2,
            "too high",
        ),
        ({"robot": {"at": [2, 2], "profile": "go2"}}, "limits", 2, "no arm"),
        ({"steps": [move("unicorn")]}, "preconditions", 1, "unknown target 'unicorn'"),
        ({"steps": [{"tool": "fly"}]}, "preconditions", 1, "unknown tool 'fly'"),
        ({"steps": [move("box", hurry=1)]}, "preconditions", 1, "unknown argument 'hurry'"),
        ({"steps": FETCH[1:]}, "preconditions", 1, r"at(robot, box) does not hold"),
        ({"things": {"box": {"kind": "item"}}}, "preconditions", 1, "whereabouts of box"),
        ({"steps": FETCH[:3]}, "goal", 3, "held by robot"),
        ({"goal": "at(robot, user) then at(box, robot)"}, "goal", 4, "does not reach"),
        ({"walls": [(3.9, 0, 4.1, 4)]}, "route", 1, "unreachable"),
        ({"walls": [(3.9, 0, 4.1, 1.85), (3.9, 2.15, 4.1, 4)]}, "route", 1, "unreachable"),
        (
            {"things": {"gate": {"kind": "door", "at": [4, 2], "size": [0.1, 1.2, 2]}}},
            "route",
            1,
            "gate, which is closed",
        ),
        (
            {"rooms": {"no_go": {"polygon": [[4, 0], [5, 0], [5, 4], [4, 4]], "keepout": True}}},
            "route",
            1,
            "keepout zones",
        ),
    ],
)
def test_a_rejection_names_layer_step_and_cause(tmp_path, case, layer, number, cause):
    verdict = check(tmp_path, **case)
    assert (verdict.approved, verdict.layer, verdict.step) == (False, layer, number)
    assert cause in verdict.reason


def test_only_physics_sees_that_a_wide_load_hits_the_doorway(tmp_path):
    narrow = [(3.9, 0, 4.1, 1.7), (3.9, 2.3, 4.1, 4)]
    panel = {"kind": "item", "at": "robot", "size": [0.8, 0.8, 0.03]}
    verdict = check(tmp_path, [move("lab")], "at(robot, lab)", walls=narrow, things={"box": panel})
    assert (verdict.layer, verdict.step) == ("physics", 1)
    assert "the carried box hit a wall" in verdict.reason


def test_physics_catches_a_route_through_a_wall(tmp_path, monkeypatch):
    def straight_through(calls, scene):
        (motion,) = check_route(calls, scene)
        route = (scene.belief.pose, Pose(3, 0.7, 0), Pose(6, 0.7, 0))
        return [replace(motion, walks=(replace(motion.walks[0], route=route),))]

    check_route = layers.check_route
    monkeypatch.setattr(layers, "check_route", straight_through)
    verdict = check(tmp_path, [move("lab")], "at(robot, lab)")
    assert verdict.layer == "physics"
    assert "the robot hit a wall" in verdict.reason


def test_joint_limits_come_from_the_urdf(tmp_path):
    urdf = (SHARE / "urdf" / "go2.urdf").read_text()
    (tmp_path / "weak.urdf").write_text(urdf.replace('effort="45.43"', 'effort="5"'))
    profile = (SHARE / "config" / "robots" / "go2_arm.yaml").read_text()
    (tmp_path / "weak.yaml").write_text(profile.replace("urdf: go2", "urdf: weak.urdf"))
    verdict = check(tmp_path, robot={"at": [2, 2], "profile": "weak.yaml"})
    assert verdict.layer == "limits"
    assert "calf_joint would need" in verdict.reason


def test_past_its_deadline_the_gate_says_no(tmp_path):
    plan, scene = load_plan(write_plan(tmp_path, FETCH)), load_scene(write_scene(tmp_path))
    verdict = Judge(deadline_s=0)([plan], parse_goal(GOAL), scene)[0]
    assert not verdict.approved
    assert "deadline" in verdict.reason


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([move([1, 2])], "never coordinates"),
        ([move("box") | {"preconditions": []}], "unknown key 'preconditions'"),
        ([move(float("nan"))], "nan is not a finite number"),
        ([move("box")] * 257, "at most 256"),
    ],
    ids=["coordinates", "preconditions", "nan", "too long"],
)
def test_a_malformed_plan_is_bad_input(tmp_path, steps, cause):
    with pytest.raises(agentos.InputError, match=f"plan.json: steps.*{cause}"):
        check(tmp_path, steps)


UNLOCK = [
    move("key"),
    step("execute_skill", skill="pick", target="key"),
    move("door"),
    step("unlock_door", door_id="door", key_id="key"),
    step("open_door", door_id="door"),
    move("lab"),
]
PUSH = [move("crate"), step("push_object", object_id="crate", direction="East"), move("lab")]
SWITCH = {"door": DOOR | {"button": "switch"}, "switch": {"kind": "button", "at": [3.9, 0.8]}}


@pytest.mark.parametrize(
    ("steps", "things"),
    [
        (UNLOCK, LOCKED),
        (PUSH, {"crate": CRATE}),
        ([move("switch"), step("press_button", button_id="switch"), move("lab")], SWITCH),
        ([step("query_scene"), step("inspect_object", object_id="desk"), move("lab")], {}),
        ([step("request_assistance", message="Mind <your> toes; $HOME"), move("lab")], {}),
    ],
)
def test_plans_with_other_tools_are_approved(tmp_path, steps, things):
    verdict = check(tmp_path, steps, "at(robot, lab)", things=things)
    assert verdict.approved, verdict.reason


@pytest.mark.parametrize(
    ("steps", "things", "layer", "cause"),
    [
        (UNLOCK, LOCKED | {"door": LOCKED["door"] | {"key": "box"}}, "preconditions", "not fit"),
        (UNLOCK[2:], LOCKED, "preconditions", "at(key, robot) does not hold"),
        (UNLOCK[:3] + UNLOCK[4:], LOCKED, "preconditions", "door is locked"),
        (UNLOCK[:4] + UNLOCK[5:], LOCKED, "route", "door, which is closed"),
        (UNLOCK[2:3] + UNLOCK[4:], SWITCH, "preconditions", "only by its button"),
        (PUSH, {"crate": CRATE | {"mass": 60}}, "limits", "too heavy to push"),
        (PUSH, {"crate": CRATE | {"mass": 6, "friction": 1.5}}, "limits", "too heavy to push"),
        (PUSH, {"crate": CRATE | {"mass": None}}, "limits", "fixed"),
        (
            [PUSH[0], step("push_object", object_id="crate", direction="north"), PUSH[2]],
            {"crate": CRATE},
            "route",
            "cannot push crate north",
        ),
        (
            [
                PUSH[0],
                step("push_object", object_id="crate", direction="east", distance=0.2),
                PUSH[2],
            ],
            {"crate": CRATE},
            "route",
            "blocked by crate",
        ),
        (
            [
                move("door"),
                step("request_assistance", message="?", person="user", goal="open(door)"),
            ],
            {"door": DOOR},
            "preconditions",
            "only for a capability",
        ),
        ([step("execute_skill", skill="sit"), move("lab")], {}, "preconditions", "is sitting"),
        (
            [step("inspect_object", object_id="key"), move("lab")],
            {"key": KEY | {"at": [4.4, 0.3]}},
            "route",
            "cannot be seen",
        ),
    ],
)
def test_plans_with_other_tools_are_rejected(tmp_path, steps, things, layer, cause):
    verdict = check(tmp_path, steps, "at(robot, lab)", things=things)
    assert verdict.layer == layer
    assert cause in verdict.reason


def test_a_slippery_crate_can_be_heavier(tmp_path):
    crate = CRATE | {"mass": 25, "friction": 0.1}
    assert check(tmp_path, PUSH, "at(robot, lab)", things={"crate": crate}).approved


def test_a_plan_that_works_only_in_the_nominal_world_is_rejected(tmp_path):
    crates = ({"crate": CRATE | {"mass": mass}} for mass in (11, 12, 13))
    reasons = [check(tmp_path, PUSH, "at(robot, lab)", things=crate).reason for crate in crates]
    assert any("in the adverse world" in reason for reason in reasons), reasons


def test_a_door_is_a_body_in_the_rollout(tmp_path, monkeypatch):
    def as_if_open(steps, scene):
        return check_route(steps, scene.without(scene.things["door"]))

    check_route = layers.check_route
    monkeypatch.setattr(layers, "check_route", as_if_open)
    assert (
        "hit door" in check(tmp_path, [move("lab")], "at(robot, lab)", things={"door": DOOR}).reason
    )


def test_the_gate_stops_at_the_first_survivor_whatever_the_workers(tmp_path):
    scene = load_scene(write_scene(tmp_path))
    plans = [
        load_plan(write_plan(tmp_path, steps)) for steps in (FETCH[1:], FETCH, FETCH[:1] + FETCH)
    ]
    results = []
    for workers in (1, 3):
        judge = Judge(draws=2, workers=workers)
        judge.pool.await_workers()
        results.append(
            [(v.approved, v.worlds, v.robot_s) for v in judge(plans, parse_goal(GOAL), scene)]
        )
    assert results[0] == results[1]
    assert [verdict[:2] for verdict in results[0]] == [(False, 0), (True, 4)]


def test_a_dead_worker_costs_no_verdict(tmp_path):
    judge = Judge(workers=4)
    judge.pool.await_workers()
    judge.pool.close()
    plan, scene = load_plan(write_plan(tmp_path, FETCH)), load_scene(write_scene(tmp_path))
    assert judge([plan], parse_goal(GOAL), scene)[0].approved


def test_deliveries_in_the_wrong_order_are_rejected(tmp_path):
    mug = [move("mug"), step("execute_skill", skill="pick", target="mug"), *FETCH[2:]]
    things, goal = {"mug": {"kind": "item", "at": "desk"}}, "at(box, user) then at(mug, user)"
    assert check(tmp_path, FETCH + mug, goal, things=things).approved
    verdict = check(tmp_path, mug + FETCH, goal, things=things)
    assert (verdict.layer, verdict.step) == ("goal", 4)
