"""What several nodes' topics have in common."""

import math
from array import array
from typing import Any

import numpy as np
from geometry_msgs import msg
from nav_msgs.msg import OccupancyGrid
from numpy.typing import NDArray
from rclpy.qos import DurabilityPolicy, QoSProfile

from agentos_core.geometry import Pose, yaw_of
from agentos_core.occupancy import Grid

MAP_FRAME = "map"
QUESTION, STEP = "robot/question", "step"
BODY_POSE, CAMERA_STATUS = "robot/pose", "camera/status"
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def pose_message(pose: Pose, height: float = 0.0) -> Any:
    return msg.Pose(
        position=msg.Point(x=float(pose.x), y=float(pose.y), z=float(height)),
        orientation=msg.Quaternion(z=math.sin(pose.yaw / 2), w=math.cos(pose.yaw / 2)),
    )


def grid_message(grid: Grid, cells: NDArray[Any]) -> Any:
    message = OccupancyGrid(data=array("b", cells.astype(np.int8).tobytes()))
    message.header.frame_id, info = MAP_FRAME, message.info
    info.resolution, info.origin = grid.resolution, pose_message(grid.origin)
    info.height, info.width = grid.shape
    return message


def planar(position: Any, turn: Any) -> Pose:
    """Of a Point or a Vector3, and a Quaternion."""
    return Pose(position.x, position.y, yaw_of(turn.w, turn.x, turn.y, turn.z))
