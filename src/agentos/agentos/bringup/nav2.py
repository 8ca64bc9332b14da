"""How the settings and the scene change config/nav2.yaml."""

import json
from pathlib import Path
from typing import Any

from agentos_core.geometry import corners
from agentos_core.scene import Scene
from agentos_core.scene_file import map_files
from agentos_core.settings import Settings

LIFECYCLE = {
    "map_server": "nav2_map_server",
    "amcl": "nav2_amcl",
    "controller_server": "nav2_controller",
    "collision_monitor": "nav2_collision_monitor",
}
"""Each node's package, in the order of starting."""


def nav2_overrides(settings: Settings, scene: Scene) -> dict[str, Any]:
    """One set for all the nodes, each of which ignores the names that it does not have."""
    profile = scene.site.profile
    outline = corners((0, 0), profile.length, profile.width, 0).round(3).tolist()
    motion = "Omni" if profile.drive == "legs" else "Differential"
    return {
        "yaml_filename": str(map_files(Path(settings.scene))[scene.belief.floor]),
        "footprint": json.dumps(outline),
        "robot_model_type": f"nav2_amcl::{motion}MotionModel",
        "FollowPath.desired_linear_vel": profile.max_speed,
        "enable_stamped_cmd_vel": settings.stamped,
        "base_frame_id": settings.base_frame,
        "robot_base_frame": settings.base_frame,
        "odom_frame_id": settings.odom_frame,
        "global_frame": settings.odom_frame,
    }
