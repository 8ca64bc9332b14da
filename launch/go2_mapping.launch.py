"""Make a map by SLAM, with a person driving: ros2 launch agentos go2_mapping.launch.py."""

from agentos.bringup.arguments import OF_A_GO2, describe
from agentos.bringup.nodes import mapping
from agentos_core.paths import DEMO_SCENE
from agentos_core.settings import ON_A_ROBOT
from launch import LaunchDescription

NAMES = {"name", "discovery", "max_speed", "cmd_vel_topic", "stamped", "tf", "description", "rviz"}


def generate_launch_description() -> LaunchDescription:
    # Only the stand-in reads the scene.
    return describe(NAMES | OF_A_GO2 | {"scene"}, ON_A_ROBOT | {"scene": str(DEMO_SCENE)}, mapping)
