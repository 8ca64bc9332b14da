"""What the nodes that read sensors have in common: stamps, scans and tf."""

import importlib
import time
from typing import Any

import numpy as np
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.time import Time
from std_msgs.msg import Header

from agentos_core.errors import UnavailableError
from agentos_core.geometry import Floats

NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
# With tf2's own depth of 100, a busy spell would leave the pose a second behind.
_TF_QOS = QoSProfile(depth=12)


def ros_package(name: str, needed_for: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise UnavailableError(
            f"{needed_for} needs a sourced ROS install with {name.partition('.')[0]} ({error})"
        ) from None


def seconds(stamp: Any) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9)


def header(frame: str, stamp: float | None = None) -> Any:
    return Header(
        stamp=Time(seconds=time.time() if stamp is None else stamp).to_msg(), frame_id=frame
    )


def beams(scan: Any) -> tuple[Floats, Floats]:
    """A LaserScan's directions in its own frame, and its ranges: NaN unknown, infinity clear."""
    ranges = np.array(scan.ranges, dtype=np.float64)
    ranges = np.where(ranges < scan.range_min, np.nan, ranges)
    ranges[ranges >= scan.range_max] = np.inf
    angles = scan.angle_min + scan.angle_increment * np.arange(len(ranges))
    return np.column_stack([np.cos(angles), np.sin(angles)]), ranges


class TransformTree:
    def __init__(self, node: Any, needed_for: str) -> None:
        self._tf2 = ros_package("tf2_ros", needed_for)
        self._buffer = self._tf2.Buffer()
        self._listener = self._tf2.TransformListener(self._buffer, node, qos=_TF_QOS)

    def look_up(self, parent: str, child: str, stamp: float = 0.0) -> Any:
        """None if tf does not have it. Without a stamp, the latest."""
        try:
            return self._buffer.lookup_transform(parent, child, Time(seconds=stamp))
        except self._tf2.TransformException:
            return None
