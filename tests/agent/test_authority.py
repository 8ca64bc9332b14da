"""Nothing moves without the gate."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from agentos_core.geometry import Pose, Vector
from agentos_core.goal import at, parse_goal
from agentos_core.plan import load_plan
from agentos_core.robot import Follow
from agentos_core.scene_file import load_scene
from agentos_core.settings import Settings
from agentos_core.stopping import Halt
from agentos_core.task import Cancellation
from agentos_core.thing import Thing
from agentos_memory.belief import BeliefStore
from agentos_sim.robot import SimulatedRobot
from agentos_simgate.gate import Judge, SimGate
from agentos_skills.performance import Rig
from agentos_skills.runner import SkillRunner
from agentos_verifier.verifier import ObservingVerifier
from support import FETCH, write_plan, write_scene


def ignore(_):
    pass


@pytest.fixture
def rig(tmp_path):
    path = write_scene(tmp_path)
    scene, robot = (
        load_scene(path),
        SimulatedRobot(Settings(scene=str(path), speed=0, remember=False)),
    )
    memory = BeliefStore(scene)
    gate, verifier = (
        SimGate(scene.site, memory, Judge()),
        ObservingVerifier(scene.site, robot, memory),
    )
    (verdict,) = gate.check((load_plan(write_plan(tmp_path, FETCH)),), parse_goal("at(box, user)"))
    return SimpleNamespace(
        robot=robot,
        memory=memory,
        runner=SkillRunner(Rig(scene.site, robot, gate, memory, verifier)),
        ticket=verdict.ticket,
        steps=verdict.plan.steps,
    )


@pytest.mark.parametrize("lease", ["", "made up"])
def test_the_robot_takes_no_command_without_a_lease(rig, lease):
    walk = Follow((Pose(2, 1.8, 0), Pose(3, 1.8, 0)), 0.5, "lab", "ground")
    assert rig.robot.execute(lease, walk, ignore, Cancellation()).status == "denied"
    assert rig.robot.observe().time == 0


def test_the_runner_takes_only_the_approved_next_step(rig):
    assert rig.runner.run(rig.ticket, rig.steps[0], ignore).status == "denied"
    assert not rig.runner.arm("made up")
    assert rig.runner.arm(rig.ticket)
    assert rig.runner.run(rig.ticket, rig.steps[2], ignore).status == "denied"
    assert rig.runner.run("made up", rig.steps[0], ignore).status == "denied"
    assert rig.robot.observe().time == 0
    assert rig.runner.run(rig.ticket, rig.steps[0], ignore).status == "ok"
    assert rig.runner.run(rig.ticket, rig.steps[0], ignore).status == "denied"


def test_nothing_is_confirmed_once_the_simulator_has_started_anew(rig, tmp_path):
    rig.runner.arm(rig.ticket)
    rig.runner.run(rig.ticket, rig.steps[0], ignore)
    eyes, in_the_lab = SimpleNamespace(observe=rig.robot.observe), (at("robot", "lab"),)
    verifier = ObservingVerifier(rig.memory.scene.site, eyes, rig.memory)
    assert not verifier.verify(in_the_lab, 0).problem
    anew = Settings(scene=str(tmp_path / "scene.yaml"), speed=0, remember=False)
    eyes.observe = SimulatedRobot(anew).observe
    finding = verifier.verify(in_the_lab, 0)
    assert "restart memory_node" in finding.problem == finding.unready


def test_a_ticket_is_good_once(rig):
    assert rig.runner.arm(rig.ticket)
    assert not rig.runner.arm(rig.ticket)


def test_a_ticket_lapses_when_the_robot_has_been_moved(rig):
    rig.memory.record(replace(rig.robot.observe(), pose=Pose(2.5, 1.8, 0)))
    assert not rig.runner.arm(rig.ticket)


@pytest.mark.parametrize(("spot", "still_good"), [((3.2, 2), False), ((7.6, 0.3), True)])
def test_a_ticket_lapses_only_for_a_change_near_the_route(rig, spot, still_good):
    bag = Thing(
        "bag", "item", Vector(0.1, 0.1, 0.1), Vector(*spot, 0.05), floor="ground", seen_at=0
    )
    seen = rig.robot.observe()
    rig.memory.record(replace(seen, things=(*seen.things, bag)))
    assert rig.runner.arm(rig.ticket) == still_good


def test_the_robot_refuses_a_route_that_starts_elsewhere(rig):
    rig.robot.grant("lease")
    for start, floor in ((3, "ground"), (2, "attic")):
        walk = Follow((Pose(start, 1.8, 0), Pose(3.5, 1.8, 0)), 0.5, "lab", floor)
        assert rig.robot.execute("lease", walk, ignore, Cancellation()).status == "failed"
    assert rig.robot.observe().time == 0


def test_a_stop_ends_the_step_even_if_resume_follows_at_once(rig):
    def stop_and_resume(_):
        rig.robot.brake.stop(Halt("a test", by_person=True))
        rig.robot.brake.resume()

    rig.runner.arm(rig.ticket)
    assert rig.runner.run(rig.ticket, rig.steps[0], stop_and_resume).status == "stopped"
    assert rig.robot.observe().pose.x < 3
    assert rig.runner.run(rig.ticket, rig.steps[1], ignore).status == "denied"
