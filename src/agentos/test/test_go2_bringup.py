"""The Go2's launch file with Nav2, on the stand-in, under `colcon test` where ROS is installed."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

launch_pytest = pytest.importorskip("launch_pytest", reason="launch_pytest comes only with ROS")
pytest.importorskip("nav2_simple_commander", reason="Nav2 comes only with ROS")

from launch.actions import IncludeLaunchDescription  # noqa: E402

import agentos  # noqa: E402
from agentos_core.registry import running  # noqa: E402
from launch import LaunchDescription  # noqa: E402

LAUNCH_FILE = Path(__file__).parents[1] / "launch" / "go2_bringup.launch.py"


@launch_pytest.fixture
def bringup(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENTOS_HOME", str(tmp_path))
    arguments = {"scene": "flat", "stand_in": "true", "preload": "false"}.items()
    return LaunchDescription(
        [IncludeLaunchDescription(str(LAUNCH_FILE), launch_arguments=arguments)]
    )


def until(probe):
    deadline = time.monotonic() + 120
    while not probe():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)


@pytest.mark.launch(fixture=bringup)
def test_nav2_walks_the_approved_route():
    until(running)
    with agentos.connect("stand_in") as agent, ThreadPoolExecutor() as pool:
        until(lambda: not agent.status().silent_nodes)
        agent.stand()
        task = pool.submit(agent.run, goal="at(robot, user)")
        until(lambda: not agent.approve() and task.done())
        result = task.result()
    assert result.outcome == "done", result.message
    assert result.simulator.collisions == 0
    assert result.simulator.path[-1].x > 8.2
