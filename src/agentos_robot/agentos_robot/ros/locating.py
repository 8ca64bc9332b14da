"""The robot's pose and scan from ROS: through tf, or by the bridge's own reckoning."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped, Quaternion
from nav_msgs.msg import Odometry
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import LaserScan

from agentos_core.geometry import Floats, Pose
from agentos_core.settings import Settings
from agentos_robot.reckoning import Reckoning
from agentos_robot.ros.messages import transform
from agentos_robot.senses import Fix
from agentos_robot.sweep import Sweep
from agentos_ros.sensors import NEWEST, TransformTree, beams, header, ros_package, seconds
from agentos_ros.topics import BODY_POSE, MAP_FRAME, planar, pose_message

_TF_PERIOD_S, _TF_GOOD_FOR_S = 0.1, 0.3


class Transforms:
    def __init__(
        self, node: Any, settings: Settings, on_restart: Callable[[Pose, str], None]
    ) -> None:
        self._look_up = TransformTree(node, "the robot's pose").look_up
        self._body, self._on_restart = settings.base_frame, on_restart

    def restart(self, pose: Pose, floor: str) -> None:
        self._on_restart(pose, floor)

    def fix(self, stamp: float | None = None) -> Fix | None:
        # A scan may be a moment ahead of the transforms.
        found = stamp and self._look_up(MAP_FRAME, self._body, stamp)
        if not (found := found or self._look_up(MAP_FRAME, self._body)):
            return None
        pose = planar(found.transform.translation, found.transform.rotation)
        return Fix(pose, seconds(found.header.stamp))

    def mount(self, frame: str) -> tuple[Floats, Floats] | None:
        """A sensor's place on the body, and its axes: it may hang upside down."""
        if not (found := self._look_up(self._body, frame)):
            return None
        at, turn = found.transform.translation, found.transform.rotation
        axes = Rotation.from_quat([turn.x, turn.y, turn.z, turn.w]).as_matrix()
        return np.array([at.x, at.y]), axes[:2, :2]


def reckon(node: Any, settings: Settings, start: Pose) -> Reckoning:
    reckoning = Reckoning(start)
    poses = settings.camera_topic and node.create_publisher(PoseStamped, BODY_POSE, NEWEST)

    def take_odometry(message: Any) -> None:
        pose = planar(message.pose.pose.position, message.pose.pose.orientation)
        if np.isfinite(pose).all():
            reckoning.take_odometry(Fix(pose, seconds(message.header.stamp)))
            if poses:
                poses.publish(_on_the_map(message, reckoning.origin))

    def take_estimate(message: Any) -> None:
        pose = planar(message.pose.pose.position, message.pose.pose.orientation)
        if message.header.frame_id == MAP_FRAME and np.isfinite(pose).all():
            reckoning.restart(pose)

    node.create_subscription(Odometry, settings.odom_topic, take_odometry, NEWEST)
    node.create_subscription(PoseWithCovarianceStamped, "/initialpose", take_estimate, 1)
    if settings.tf:
        broadcaster = ros_package("tf2_ros", "tf:=true").TransformBroadcaster(node)

        def broadcast() -> None:
            if fix := reckoning.fix():
                parent = header(MAP_FRAME, fix.stamp + _TF_GOOD_FOR_S)
                origin = pose_message(reckoning.origin)
                broadcaster.sendTransform(transform(parent, settings.odom_frame, origin))

        node.create_timer(_TF_PERIOD_S, broadcast)
    return reckoning


def _on_the_map(odometry: Any, origin: Pose) -> Any:
    """With its height and its tilt, which a camera on the body shares."""
    at, turn = odometry.pose.pose.position, odometry.pose.pose.orientation
    placed = pose_message(origin.then(planar(at, turn)), at.z)
    cos, sin = math.cos(origin.yaw / 2), math.sin(origin.yaw / 2)
    placed.orientation = Quaternion(
        x=cos * turn.x - sin * turn.y,
        y=cos * turn.y + sin * turn.x,
        z=cos * turn.z + sin * turn.w,
        w=cos * turn.w - sin * turn.z,
    )
    return PoseStamped(header=header(MAP_FRAME, seconds(odometry.header.stamp)), pose=placed)


def take_scans(
    node: Any, settings: Settings, transforms: Transforms | None, take: Callable[[Sweep], None]
) -> None:
    def convert(scan: Any) -> None:
        mount: tuple[Floats, Floats] | None = np.zeros(2), np.eye(2)
        if scan.header.frame_id != settings.base_frame:
            mount = transforms.mount(scan.header.frame_id) if transforms else None
        if mount and len(scan.ranges):
            directions, ranges = beams(scan)
            take(Sweep.of(seconds(scan.header.stamp), mount[0], directions @ mount[1].T, ranges))

    node.create_subscription(LaserScan, settings.scan_topic, convert, NEWEST)
