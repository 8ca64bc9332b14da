"""A Unitree Go2 and its agent: ros2 launch agentos go2_bringup.launch.py scene:=FILE."""

from agentos.bringup.arguments import OF_A_SIMULATION, describe
from agentos.bringup.nodes import agent
from agentos_core.settings import ON_A_ROBOT, Settings
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    names = Settings.model_fields.keys() - OF_A_SIMULATION - {"hardware", "cmd_vel_topic"}
    return describe(names, ON_A_ROBOT | {"profile": "go2"}, agent)
