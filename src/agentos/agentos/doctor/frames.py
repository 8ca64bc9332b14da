"""Whether tf leads from the map to the body, and on to the lidar."""

import time
from contextlib import suppress
from typing import Any

from rclpy.time import Time

from agentos.doctor.check import Check
from agentos.doctor.topics import SAME_CLOCK
from agentos_core.settings import HardwareSettings
from agentos_robot.velocity import LATCH_AFTER_S
from agentos_ros.link import Link
from agentos_ros.sensors import seconds
from agentos_ros.topics import MAP_FRAME


class Frames:
    """Listens from the moment that it is made."""

    def __init__(self, link: Link, settings: HardwareSettings, *, teleoperated: bool) -> None:
        self._settings, self._teleoperated = settings, teleoperated
        self._buffer: Any = None
        with suppress(ImportError):
            import tf2_ros

            self._buffer = tf2_ros.Buffer()
            self._listener = tf2_ros.TransformListener(self._buffer, link.node)

    def check(self, scan: Any) -> Check:
        settings, links = self._settings, self._links(scan)
        if not links:
            return Check("tf", "skipped", "with tf:=false, this robot needs no transform")
        if not self._buffer:
            return Check("tf", "warn", "not checked: there is no tf2_ros", "source ROS 2 Jazzy")
        names = {link: " -> ".join(link) for link in links}
        if missing := [link for link in links if not self._buffer.can_transform(*link, Time())]:
            detail = f"there is no transform {', nor '.join(names[link] for link in missing)}"
            return Check("tf", "fail", detail, links[missing[0]])
        detail = ", ".join(names.values())
        whole = MAP_FRAME, settings.base_frame
        if (MAP_FRAME, settings.odom_frame) not in links:
            return Check("tf", "ok", detail)
        fix = f"see that the odometry and the localisation still run; {SAME_CLOCK}"
        if not self._buffer.can_transform(*whole, Time()):
            return Check("tf", "fail", f"the stamps of {detail} have no time in common", fix)
        age = time.time() - seconds(self._buffer.lookup_transform(*whole, Time()).header.stamp)
        detail += f"; the pose is {age:.2f} s old"
        if abs(age) <= settings.stale_s:
            return Check("tf", "ok", detail)
        return Check("tf", "fail" if abs(age) > LATCH_AFTER_S else "warn", detail, fix)

    def _links(self, scan: Any) -> dict[tuple[str, str], str]:
        """Each with its fix. Localisation needs the others, so it comes last."""
        settings, links = self._settings, {}
        odom, body = settings.odom_frame, settings.base_frame
        by_nav2 = settings.navigation == "nav2" and not self._teleoperated
        if by_nav2 or settings.tf:
            links[odom, body] = (
                "the bridge makes it from the Go2's own topics: see the check 'go2'"
                if settings.hardware == "go2" and settings.tf
                else "have the odometry broadcast it, or set odom_frame and base_frame"
            )
        if scan and scan.header.frame_id != body:
            links[body, scan.header.frame_id] = (
                "give the lidar's place in the URDF, or with a static_transform_publisher"
            )
        if by_nav2:
            links[MAP_FRAME, odom] = (
                "AMCL gives it once it is active and has the map, a scan and a first pose: "
                "see those checks, then set the pose with rviz's 2D Pose Estimate"
            )
        elif settings.tf and not self._teleoperated:
            links[MAP_FRAME, odom] = "the bridge gives it once odometry comes: see the check 'odom'"
        return links
