"""The launch file, under `colcon test` where ROS is installed."""

import time
from pathlib import Path

import pytest

launch_pytest = pytest.importorskip("launch_pytest", reason="launch_pytest comes only with ROS")

from launch.actions import IncludeLaunchDescription  # noqa: E402

import agentos  # noqa: E402
from agentos_core.registry import running  # noqa: E402
from launch import LaunchDescription  # noqa: E402

LAUNCH_FILE = Path(__file__).parents[1] / "launch" / "sim_bringup.launch.py"


@launch_pytest.fixture
def bringup(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENTOS_HOME", str(tmp_path))
    arguments = {"name": "launched", "speed": "0"}.items()
    return LaunchDescription(
        [IncludeLaunchDescription(str(LAUNCH_FILE), launch_arguments=arguments)]
    )


@pytest.mark.launch(fixture=bringup)
def test_the_launched_nodes_deliver_the_book():
    deadline = time.monotonic() + 120
    while not running() and time.monotonic() < deadline:
        time.sleep(0.1)
    with agentos.connect("launched") as agent:
        result = agent.run("bring me the book")
    assert result.outcome == "done", result.message
    assert result.as_json()["simulator"]["things"]["book"]["at"] == "user"
