"""The client against a server with upstream's simulation_interfaces, and Isaac Sim's rules."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from agentos_core.isolation import loopback_environment
from support import assert_done, check, command, eventually, move, run, write_scene

pytest.importorskip("simulation_interfaces", reason="simulation_interfaces comes only with ROS")
DOMAIN = 43
ISAAC = {"gate": "isaac", "isaac_domain": DOMAIN}
TO_THE_LAB = [move("lab")], "at(robot, lab)"
LISTEN = """
import sys, rclpy
from geometry_msgs.msg import Twist
rclpy.init()
node = rclpy.create_node("listener")
node.create_subscription(Twist, "/cmd_vel", lambda _: print("heard", flush=True), 10)
print("listening", flush=True)
rclpy.spin(node)
"""


@contextmanager
def running(domain, *arguments):
    environment = os.environ | loopback_environment(domain)
    words = [sys.executable, *arguments]
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline()
            yield process
        finally:
            process.kill()


def serving(*quirk):
    return running(DOMAIN, Path(__file__).with_name("simulation_server.py"), *quirk)


@pytest.fixture(autouse=True)
def fresh_client():
    from agentos_isaac.session import shared_session

    yield
    shared_session(DOMAIN).close()


def test_the_client_keeps_the_contract():
    options = "--gate", "isaac", "--isaac-domain", DOMAIN, "--quick", "--json"
    with serving():
        done = command("bench", "backend", *options)
    metrics = json.loads(done.stdout)["metrics"]
    assert (done.returncode, metrics["broken"], metrics["agreement"]) == (0, 0, 1)


def test_on_nodes_it_is_both_the_gate_and_the_robot(tmp_path):
    with serving():
        result = run(
            tmp_path, "at(robot, desk)", settings=ISAAC | {"simulator": "isaac", "ros": True}
        )
    assert_done(result)


def test_it_asks_again_for_frames_that_were_not_played(tmp_path):
    with serving("short"):
        assert check(tmp_path, *TO_THE_LAB, settings=ISAAC).approved


@pytest.mark.parametrize(
    ("quirk", "deadline", "cause"),
    [("slow", 4, "too slow"), ("idle", 60, "played 0 ticks"), ("numb", 60, "no contacts")],
)
def test_a_faulty_simulator_means_no(tmp_path, quirk, deadline, cause):
    with serving(quirk):
        verdict = check(tmp_path, *TO_THE_LAB, settings=ISAAC | {"isaac_deadline": deadline})
    assert (verdict.approved, verdict.layer) == (False, "physics")
    assert cause in verdict.reason


def test_lost_midway_means_no_and_a_new_one_is_found(tmp_path):
    with serving() as server, ThreadPoolExecutor(1) as threads:
        checking = threads.submit(check, tmp_path, settings=ISAAC)
        assert server.stdout.readline() == "under way\n"
        server.kill()
        verdict = checking.result()
    assert not verdict.approved
    assert "did not answer" in verdict.reason or "was lost" in verdict.reason
    with serving():
        assert check(tmp_path, *TO_THE_LAB, settings=ISAAC).approved


def test_during_a_rollout_the_go2_gets_nothing(tmp_path):
    from agentos_core.errors import UnavailableError
    from agentos_core.registry import find
    from agentos_eval.stopping.rig import Rig
    from agentos_robot.go2.sdk import require_sdk

    try:
        require_sdk("lo")
    except UnavailableError as error:
        pytest.skip(str(error))
    with ExitStack() as stack:
        stack.enter_context(serving())
        rig = stack.enter_context(
            closing(Rig(write_scene(tmp_path), private=False, approval="manual", **ISAAC))
        )
        beside_isaac, beside_the_robot = (
            stack.enter_context(running(domain, "-c", LISTEN))
            for domain in (DOMAIN, find(None).domain)
        )
        rig.make_ready()
        began = len(rig.go2.calls)
        threads = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(rig.cancellation.request)
        task = threads.submit(rig.agent.run, goal="at(robot, lab)", cancellation=rig.cancellation)
        eventually(lambda: task.done() or rig.agent.status().state == "awaiting_approval")
        assert not task.done(), task.result().message
        assert list(rig.go2.calls)[began:] == []
        for listener in (beside_isaac, beside_the_robot):
            listener.kill()
        assert beside_isaac.stdout.read().count("heard") > 20
        assert beside_the_robot.stdout.read() == ""
