"""Nav2's servers, and the way that a velocity takes from them to the base."""

from agentos.bringup.nav2 import LIFECYCLE
from agentos.doctor.asking import ask
from agentos.doctor.check import Check
from agentos.doctor.topics import type_name
from agentos_core.nodes import BRIDGE
from agentos_core.settings import HardwareSettings
from agentos_robot.ros.messages import velocity_type
from agentos_ros.link import Link
from agentos_ros.sensors import ros_package

_MONITOR, _ABSENT = "collision_monitor", "not found"


def served(link: Link) -> bool:
    return bool(link.node.count_services("/follow_path/_action/send_goal"))


def nav2(link: Link, settings: HardwareSettings) -> list[Check]:
    start = (
        "read Nav2's errors in the launch's output; it waits for the odometry's transform"
        if settings.nav2
        else "start your Nav2 with no namespace, and with the settings of `agentos env`"
    )
    return [
        Check("nav2", "ok", "/follow_path has a server")
        if served(link)
        else Check("nav2", "fail", "/follow_path has no server", start),
        _lifecycle(link, settings, start),
        _monitor(link, settings),
    ]


def base(link: Link, settings: HardwareSettings) -> Check:
    node, kind = link.node, type_name(velocity_type(settings.stamped))
    topic = node.resolve_topic_name(settings.cmd_vel_topic)
    ours = BRIDGE, node.get_namespace()
    publishers = node.get_publishers_info_by_topic(topic)
    if others := [p.node_name for p in publishers if (p.node_name, p.node_namespace) != ours]:
        fix = f"only the bridge may: end the others, or remap Nav2's to {settings.nav2_topic}"
        return Check("cmd_vel", "fail", f"{topic} is also published by {', '.join(others)}", fix)
    kinds = {each.topic_type for each in node.get_subscriptions_info_by_topic(topic)}
    if not kinds:
        fix = "start the base's driver with the settings of `agentos env`, or set cmd_vel_topic"
        return Check("cmd_vel", "fail", f"no base listens on {topic}", fix)
    if kind not in kinds:
        return _other_type("cmd_vel", topic, kinds, settings)
    return Check("cmd_vel", "ok", f"only the bridge publishes on {topic}, and a base listens")


def _lifecycle(link: Link, settings: HardwareSettings, fix: str) -> Check:
    def state(node: str) -> str:
        if not link.node.count_services(service := f"/{node}/get_state"):
            return _ABSENT
        reply = ask(link, ros_package("lifecycle_msgs.srv", "Nav2").GetState, service)
        return str(reply.current_state.label) if reply else "not answering"

    idle = {node: now for node in LIFECYCLE if (now := state(node)) != "active"}
    if not idle:
        return Check("lifecycle", "ok", f"{', '.join(LIFECYCLE)} are active")
    # A Nav2 of the user's own may be made of other nodes.
    allowed = not settings.nav2 and set(idle.values()) == {_ABSENT}
    detail = ", ".join(f"{node} is {now}" for node, now in idle.items())
    return Check("lifecycle", "warn" if allowed else "fail", detail, fix)


def _monitor(link: Link, settings: HardwareSettings) -> Check:
    topic = link.node.resolve_topic_name(settings.nav2_topic)
    publishers = link.node.get_publishers_info_by_topic(topic)
    names, kinds = {p.node_name for p in publishers}, {p.topic_type for p in publishers}
    fix = f"run {_MONITOR} with cmd_vel_out_topic: {topic}, and let nothing else publish there"
    if not publishers:
        return Check("monitor", "fail", f"nothing publishes on {topic}", fix)
    if type_name(velocity_type(settings.stamped)) not in kinds:
        return _other_type("monitor", topic, kinds, settings)
    if others := sorted(names - {_MONITOR}):
        detail = f"velocities from {', '.join(others)} reach {topic} without {_MONITOR}"
        return Check("monitor", "warn", detail, fix)
    return Check("monitor", "ok", f"{_MONITOR} alone publishes on {topic}")


def _other_type(name: str, topic: str, kinds: set[str], settings: HardwareSettings) -> Check:
    fix = f"launch with stamped:={str(not settings.stamped).lower()}"
    return Check(name, "fail", f"the other end of {topic} has a {', '.join(sorted(kinds))}", fix)
