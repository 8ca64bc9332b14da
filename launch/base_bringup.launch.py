"""Any Nav2 base: ros2 launch agentos base_bringup.launch.py scene:=FILE profile:=FILE."""

from agentos.bringup.arguments import OF_A_GO2, OF_A_SIMULATION, describe
from agentos.bringup.nodes import agent
from agentos_core.settings import ON_A_ROBOT, Settings
from launch import LaunchDescription

# Such a base has its own Nav2 and description, and its lidar may turn only five times a second.
DEFAULTS = {"name": "base", "hardware": "base", "nav2": False, "description": False, "stale_s": 0.5}


def generate_launch_description() -> LaunchDescription:
    names = Settings.model_fields.keys() - OF_A_SIMULATION - OF_A_GO2 - {"hardware"}
    return describe(names, ON_A_ROBOT | DEFAULTS, agent)
