"""Whether perception_node gets frames that it can put on the map."""

from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus

from agentos.doctor.asking import LIMIT_S, within
from agentos.doctor.check import Check
from agentos_core.nodes import PERCEPTION
from agentos_core.settings import HardwareSettings
from agentos_ros.link import Link
from agentos_ros.topics import CAMERA_STATUS, LATCHED

_KINDS = {"sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"}


def camera(link: Link, settings: HardwareSettings) -> Check:
    if not settings.camera_topic:
        return Check("camera", "skipped", "camera_topic is not set, so people are asked instead")
    heard: list[Any] = []
    link.node.create_subscription(DiagnosticStatus, CAMERA_STATUS, heard.append, LATCHED)
    within(LIMIT_S, lambda: bool(heard))
    if not heard:
        fix = "if it has only just started, wait; otherwise read its output"
        return Check("camera", "fail", f"{PERCEPTION} says nothing", fix)
    level, (detail, _, fix) = heard[-1].level, heard[-1].message.partition("; ")
    if level != DiagnosticStatus.ERROR:
        return Check("camera", "ok" if level == DiagnosticStatus.OK else "warn", detail, fix)
    return Check("camera", "fail", detail, fix or _other_topics(link, settings))


def _other_topics(link: Link, settings: HardwareSettings) -> str:
    node = link.node
    topics = [
        topic
        for topic, kinds in node.get_topic_names_and_types()
        if _KINDS.intersection(kinds) and node.count_publishers(topic)
    ]
    if topics:
        return f"check camera_topic and depth_topic; images are published on {', '.join(topics)}"
    own = ", with the settings of `agentos env`" * (settings.discovery == "localhost")
    return f"start the camera's driver{own}"
