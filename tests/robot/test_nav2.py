"""The bridge with the real tf2_ros, nav2_msgs and nav2_simple_commander, where ROS is installed."""

import math
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

pytest.importorskip("tf2_ros", reason="tf2_ros comes only with ROS")
pytest.importorskip("nav2_simple_commander", reason="Nav2 comes only with ROS")

from geometry_msgs.msg import Twist as TwistMessage
from wheeled_base import WheeledBase

import agentos
from agentos.graph import node_environment
from agentos_core.isolation import claim_domain
from agentos_core.nodes import ON_HARDWARE
from agentos_core.registry import running
from agentos_core.task import Cancellation
from agentos_physics.gait import Twist
from agentos_robot.ros.messages import twist_message
from support import ROOMS, eventually, write_scene

pytestmark = pytest.mark.real_time
STAIRS = {"polygon": [[6, 0], [8, 0], [8, 0.8], [6, 0.8]], "keepout": True}


class Robot:
    def __init__(self, agent, base, pool):
        self.agent, self.base, self._pool = agent, base, pool

    def send(self):
        """To the other room; it returns once the plan has been approved."""
        self.cancellation = Cancellation()
        goal = f"at(robot, {'east' if self.base.pose.x < 4 else 'west'})"
        task = self._pool.submit(self.agent.run, goal=goal, cancellation=self.cancellation)
        eventually(lambda: task.done() or self.agent.approve())
        return task

    def stays_still(self):
        eventually(lambda: not any(self.base.twist))
        moves = self.base.moves
        for _ in range(20):
            self.base.wants.publish(twist_message(Twist(0.5)))
            time.sleep(0.05)
        return self.base.moves == moves


@pytest.fixture
def robot(tmp_path):
    ends = {
        name: {"polygon": [[x, 1.5], [x + 1, 1.5], [x + 1, 2.5], [x, 2.5]]}
        for name, x in (("west", 0.8), ("east", 6.2))
    }
    nothing = dict.fromkeys(("shelf", "desk", "box", "user"))
    scene = write_scene(
        tmp_path, nothing, rooms=ROOMS | ends | {"stairs": STAIRS}, robot={"at": [2, 2]}
    )
    settings = {"scene": scene, "hardware": "base", "profile": "diffdrive", "name": "base"}
    settings |= {"nav2": False, "preload": False, "stale_s": 0.5, "workers": 1}
    words = [word for key, value in settings.items() for word in ("-p", f"{key}:={value}")]
    with ExitStack() as resources:
        domain, claim = claim_domain()
        resources.enter_context(claim)
        base = resources.enter_context(closing(WheeledBase(scene, domain)))
        for module in ON_HARDWARE.values():
            command = [
                sys.executable,
                "-m",
                f"{module}.node",
                "--ros-args",
                "-r",
                "__ns:=/base",
                *words,
            ]
            node = resources.enter_context(subprocess.Popen(command, env=node_environment(domain)))
            resources.callback(node.terminate)
        eventually(running)
        agent = resources.enter_context(agentos.connect("base"))
        eventually(lambda: not agent.status().silent_nodes)
        pool = resources.enter_context(ThreadPoolExecutor())
        resources.callback(agent.stop)
        yield Robot(agent, base, pool)


def test_it_follows_only_an_approved_route_and_tells_nav2_of_keepout_zones(robot):
    assert robot.agent.mode == "REAL"
    assert robot.stays_still()
    task = robot.send()
    eventually(lambda: robot.base.twist.forward > 0.3)
    assert robot.base.twist.forward <= 0.5 + 1e-6
    assert task.result().outcome == "done", task.result().message
    assert math.dist(robot.base.pose.xy, (6.7, 2)) < 0.7
    assert robot.stays_still()
    assert sum(robot.base.mask.data) / 100 * 0.05**2 == pytest.approx(1.6, abs=0.3)


def test_a_stale_transform_stops_it_for_good(robot):
    task = robot.send()
    eventually(lambda: robot.base.twist.forward > 0.3)
    robot.base.tf_flows = False
    assert "pose is stale" in task.result().message
    robot.base.tf_flows = True
    eventually(lambda: robot.base.cancels)
    assert robot.stays_still()
    assert robot.agent.status().state == "stopped"


def test_a_cancel_before_nav2_accepts_is_not_lost(robot):
    robot.base.accepts_after = 1.5
    task = robot.send()
    eventually(lambda: robot.base.goals)
    robot.cancellation.request()
    assert task.result().outcome == "cancelled"
    eventually(lambda: robot.base.cancels)
    assert robot.base.pose.x < 2.1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"accepts_after": 4.0}, "Nav2 did not answer"), ({"boasts": True}, "from where it should")],
)
def test_a_nav2_that_hangs_or_boasts_fails_the_step(robot, fault, cause):
    vars(robot.base).update(fault)
    task = robot.send()
    eventually(
        lambda: (
            task.done() or (robot.agent.status().state == "awaiting_approval" and robot.base.goals)
        )
    )
    robot.cancellation.request()
    assert cause in task.result().failures[0].detail
    assert robot.base.pose.x < 2.1


def test_another_map_or_a_second_source_of_velocity_is_refused(robot):
    robot.base.serve_map(robot.base.occupancy.occupied & False)
    time.sleep(0.5)
    assert "its walls differ" in robot.send().result().message
    robot.base.serve_map(robot.base.occupancy.occupied)
    robot.base.node.create_publisher(TwistMessage, "/cmd_vel", 1)
    time.sleep(1)
    assert "something else also publishes" in robot.send().result().message
    assert robot.base.moves == 0
