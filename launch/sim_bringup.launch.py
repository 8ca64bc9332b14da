"""A simulated robot and its agent: ros2 launch agentos sim_bringup.launch.py scene:=FILE."""

from agentos.bringup.arguments import OF_HARDWARE, describe
from agentos.bringup.nodes import agent
from agentos_core.paths import DEMO_SCENE
from agentos_core.settings import Settings
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe(Settings.model_fields.keys() - OF_HARDWARE, {"scene": str(DEMO_SCENE)}, agent)
