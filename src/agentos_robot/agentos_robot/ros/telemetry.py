"""The Go2's state as standard ROS topics."""

import math
import time
from array import array
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import Point, Pose, Quaternion
from nav_msgs import msg as nav
from rclpy.qos import qos_profile_sensor_data
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import BatteryState, CompressedImage, JointState, LaserScan

from agentos_core.profile import Profile
from agentos_core.settings import Settings
from agentos_core.sight import FRONT_CAMERA
from agentos_core.stopping import Halt, Latch
from agentos_robot.go2.base import Go2, News
from agentos_robot.go2.scanning import BEAMS, LONGEST_RANGE
from agentos_robot.go2.sdk import JOINTS
from agentos_robot.go2.wire import Health, Odometry, Scan
from agentos_robot.ros.messages import transform, twist_message
from agentos_ros.link import Link
from agentos_ros.sensors import header, ros_package

_SLOW_PERIOD_S, _JOINTS_PERIOD_S, _SCAN_PERIOD_S = 1.0, 0.05, 1 / 15


def start_go2(link: Link, settings: Settings, profile: Profile, latch: Latch) -> Go2:
    """If the driver ends, so does the node."""
    telemetry = Telemetry(link, settings, latch)

    def gone(why: str) -> None:
        latch.stop(Halt(why, by_person=False))
        link.fail(why)

    go2 = Go2(settings, profile, latch, telemetry.publish, gone)
    link.before_closing.callback(go2.close)
    # The camera is not even asked for a frame while nobody looks.
    link.node.create_timer(_SLOW_PERIOD_S, lambda: go2.film(telemetry.watched))
    go2.await_contact()
    return go2


class Telemetry:
    def __init__(self, link: Link, settings: Settings, latch: Latch) -> None:
        self._settings, self._latch, publisher = settings, latch, link.node.create_publisher
        self._odometry = settings.odometry and publisher(nav.Odometry, settings.odom_topic, 10)
        self._joints = settings.odometry and publisher(JointState, "/joint_states", 10)
        self._scan: Any = settings.scan and publisher(LaserScan, settings.scan_topic, 5)
        self._battery = publisher(BatteryState, "/battery_state", 1)
        self._diagnostics = publisher(DiagnosticArray, "/diagnostics", 1)
        self._camera = publisher(
            CompressedImage, "/camera/image_raw/compressed", qos_profile_sensor_data
        )
        self._tf = settings.tf and ros_package("tf2_ros", "tf:=true").TransformBroadcaster(
            link.node
        )
        self._joints_at = self._health_at = -math.inf

    @property
    def watched(self) -> bool:
        return bool(self._camera.get_subscription_count())

    def publish(self, news: News) -> None:
        if isinstance(news, bytes):
            frame = CompressedImage(header=header(FRONT_CAMERA), format="jpeg")
            frame.data = array("B", news)
            self._camera.publish(frame)
            return
        stamp = time.time() - (time.monotonic() - news.time)
        if isinstance(news, Odometry):
            self._publish_odometry(news, stamp)
        elif isinstance(news, Health):
            self._publish_health(news, stamp)
        elif self._scan:
            self._publish_scan(news, stamp)

    def _publish_odometry(self, news: Odometry, stamp: float) -> None:
        x, y, z, w = Rotation.from_euler("xyz", news.roll_pitch_yaw).as_quat().tolist()
        pose = Pose(
            position=Point(**news.position._asdict()), orientation=Quaternion(x=x, y=y, z=z, w=w)
        )
        parent, body = header(self._settings.odom_frame, stamp), self._settings.base_frame
        if self._tf:
            self._tf.sendTransform(transform(parent, body, pose))
        if self._odometry:
            odometry = nav.Odometry(header=parent, child_frame_id=body)
            odometry.pose.pose, odometry.twist.twist = pose, twist_message(news.twist)
            self._odometry.publish(odometry)

    def _publish_scan(self, news: Scan, stamp: float) -> None:
        step = math.tau / BEAMS
        scan = LaserScan(
            header=header(self._settings.base_frame, stamp),
            angle_min=-math.pi,
            angle_max=math.pi - step,
            angle_increment=step,
            scan_time=_SCAN_PERIOD_S,
            range_min=0.1,
            range_max=LONGEST_RANGE,
        )
        scan.ranges = array("f", news.ranges.tobytes())
        self._scan.publish(scan)

    def _publish_health(self, news: Health, stamp: float) -> None:
        if self._joints and news.joints and news.time > self._joints_at + _JOINTS_PERIOD_S:
            self._joints_at = news.time
            self._joints.publish(
                JointState(header=header("", stamp), name=JOINTS, position=news.joints)
            )
        if news.time < self._health_at + _SLOW_PERIOD_S:
            return
        self._health_at, halt = news.time, self._latch.in_force
        status = DiagnosticStatus(name="go2: driver", hardware_id=self._settings.name)
        problem = news.fault or news.weakness
        status.message = problem or (f"stopped: {halt.reason}" if halt else news.posture)
        status.level = status.ERROR if problem else status.WARN if halt else status.OK
        status.values = [KeyValue(key="posture", value=news.posture)]
        self._diagnostics.publish(DiagnosticArray(header=header("", stamp), status=[status]))
        if news.battery is not None:
            battery = BatteryState(header=header("", stamp), present=True, voltage=news.volts)
            battery.percentage = news.battery / 100
            self._battery.publish(battery)
