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
from support import FETCH, write_plan, write_scene

GOAL = "at(box, user)"


def check(tmp_path, steps=FETCH, goal=GOAL, **scene):
    return agentos.check(write_plan(tmp_path, steps), write_scene(tmp_path, **scene), goal)


def move(target, **options):
    return {"tool": "move_to_pose", "args": {"target": target, **options}}


def test_a_good_plan_passes_every_layer(tmp_path):
    verdict = check(tmp_path)
    assert verdict.approved
    assert verdict.layers[-1].layer == "physics"
    assert 20 < verdict.robot_s < 60


def test_no_other_order_of_a_fetch_is_approved(tmp_path):
    orders = list(itertools.permutations(FETCH))
    assert [order for order in orders if check(tmp_path, order).approved] == [tuple(FETCH)]


@pytest.mark.parametrize(
    ("case", "layer", "step", "cause"),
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
def test_a_rejection_names_layer_step_and_cause(tmp_path, case, layer, step, cause):
    verdict = check(tmp_path, **case)
    assert (verdict.approved, verdict.layer, verdict.step) == (False, layer, step)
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
        ([move("box")] * 257, "at most 256"),
    ],
    ids=["coordinates", "preconditions", "too long"],
)
def test_a_malformed_plan_is_bad_input(tmp_path, steps, cause):
    with pytest.raises(agentos.InputError, match=f"plan.json: steps.*{cause}"):
        check(tmp_path, steps)
