"""Whether the scan, the odometry and the map really come, and by whose clock."""

import time
from itertools import pairwise
from statistics import median
from typing import Any

from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.qos import DurabilityPolicy, qos_profile_sensor_data
from sensor_msgs.msg import LaserScan

from agentos.doctor.check import Check
from agentos_core.settings import HardwareSettings
from agentos_robot.velocity import LATCH_AFTER_S
from agentos_ros.link import Link
from agentos_ros.sensors import seconds
from agentos_ros.topics import LATCHED

SAME_CLOCK = "sync the machines' clocks with chrony, and turn use_sim_time off"
_KINDS = {"scan": LaserScan, "odom": Odometry, "map": OccupancyGrid}


def type_name(kind: Any) -> str:
    return f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"


class Stream:
    """Listens from the moment that it is made."""

    def __init__(self, link: Link, settings: HardwareSettings, name: str) -> None:
        self._node, self._settings, self._name = link.node, settings, name
        self.topic: str = link.node.resolve_topic_name(getattr(settings, f"{name}_topic"))
        self.latest: Any = None
        self.times: list[tuple[float, float]] = []
        """Each message's arrival and its stamp."""
        qos = LATCHED if name == "map" else qos_profile_sensor_data
        link.node.create_subscription(_KINDS[name], self.topic, self._take, qos)

    def check(self) -> Check:
        name, topic, latest, times = self._name, self.topic, self.latest, list(self.times)
        if not times:
            return Check(name, "fail", *self._why_silent())
        if name == "map":
            size = f"{latest.info.width} by {latest.info.height}"
            return Check(name, "ok", f"{topic} has a map of {size} cells")
        if name == "scan" and not any(each >= latest.range_min for each in latest.ranges):
            detail = f"the scans on {topic} hold no valid range"
            return Check(name, "fail", detail, "uncover the lidar, and see that it spins")
        if (silence := time.time() - times[-1][0]) > LATCH_AFTER_S or len(times) == 1:
            detail = f"{topic} has carried nothing for {silence:.1f} s"
            return Check(name, "fail", detail, self._source())
        # By the stamps, so that this process's own delays do not count.
        gaps = [later[1] - earlier[1] for earlier, later in pairwise(times)]
        rate, stale_s = len(gaps) / (times[-1][0] - times[0][0]), self._settings.stale_s
        detail = f"{topic} at {rate:.0f} Hz; longest gap {max(gaps):.2f} s, stale_s {stale_s:g}"
        if max(gaps) <= stale_s:
            return Check(name, "ok", detail)
        fix = (
            "the robot halts in each longer gap: publish faster, lighten the load or raise stale_s"
        )
        return Check(name, "fail" if median(gaps) > stale_s else "warn", detail, fix)

    def _take(self, message: Any) -> None:
        self.latest = message
        self.times.append((time.time(), seconds(message.header.stamp)))

    def _why_silent(self) -> tuple[str, str]:
        node, topic, kind = self._node, self.topic, type_name(_KINDS[self._name])
        publishers = node.get_publishers_info_by_topic(topic)
        if right := [each for each in publishers if each.topic_type == kind]:
            who, durability = right[0].node_name, right[0].qos_profile.durability
            if self._name == "map" and durability == DurabilityPolicy.VOLATILE:
                return f"{who} does not latch {topic}", "publish it with transient-local durability"
            return f"{who} lists {topic}, but it carries no data", self._source()
        detail = f"nothing publishes a {kind} on {topic}"
        detail += f", which has a {publishers[0].topic_type}" if publishers else ""
        for other, kinds in node.get_topic_names_and_types():
            usable = other != topic and "costmap" not in other and "keepout" not in other
            if usable and kind in kinds and node.count_publishers(other):
                return detail, f"{other} has one: launch with {self._name}_topic:={other}"
        if self._settings.discovery == "localhost" and not self._ours:
            return detail, (
                f"{self._source()}; give it the settings of `agentos env`, or, "
                "if it is on another machine, launch with discovery:=system"
            )
        return detail, self._source()

    @property
    def _ours(self) -> bool:
        settings = self._settings
        sensed = settings.scan if self._name == "scan" else settings.odometry
        return settings.nav2 if self._name == "map" else settings.hardware == "go2" and sensed

    def _source(self) -> str:
        if self._name == "map":
            return "map_server must be active, with the scene's map: see the check 'lifecycle'"
        if self._ours:
            return "the bridge makes it from the Go2's own topics: see the check 'go2'"
        return f"start the driver that should publish it, or set {self._name}_topic"


def clock(streams: list[Stream], stale_s: float) -> Check:
    """A topic's least delay is the nearest that it comes to showing its sender's clock."""
    lags = {s.topic: min(came - stamp for came, stamp in list(s.times)) for s in streams if s.times}
    if not lags:
        return Check("clock", "skipped", "no stamps came")
    topic, lag = max(lags.items(), key=lambda each: abs(each[1]))
    way = "behind" if lag >= 0 else "ahead of"
    detail = f"the stamps on {topic}, which differ most, are {abs(lag):.3f} s {way} this clock"
    if abs(lag) <= stale_s / 2:
        return Check("clock", "ok", detail)
    return Check("clock", "fail" if abs(lag) > stale_s else "warn", detail, SAME_CLOCK)
