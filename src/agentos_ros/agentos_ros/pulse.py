"""A fast sign of life from each node, so that a real robot halts at once if one falls silent."""

import threading
from functools import partial
from typing import Any

from rclpy.duration import Duration
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.qos import LivelinessPolicy, QoSProfile
from std_msgs.msg import Empty

from agentos_core.nodes import AGENT
from agentos_ros.link import Link

_BEAT_S, _LATE_S = 0.04, 0.17
_PULSE = QoSProfile(
    depth=1,
    liveliness=LivelinessPolicy.MANUAL_BY_TOPIC,
    liveliness_lease_duration=Duration(seconds=_LATE_S),
)


def beat(link: Link) -> None:
    publisher = link.node.create_publisher(Empty, "~/pulse", _PULSE)
    ending = threading.Event()

    def keep_beating() -> None:
        while not ending.wait(_BEAT_S):
            publisher.assert_liveliness()

    # A timer would cost ten times as much. A stuck executor shows in the slower sign of life.
    thread = threading.Thread(target=keep_beating, name="pulse", daemon=True)
    thread.start()
    link.before_closing.callback(thread.join)
    link.before_closing.callback(ending.set)


class Pulses:
    def __init__(self, link: Link) -> None:
        self._beating = dict.fromkeys(AGENT, False)
        for node in AGENT:
            events = SubscriptionEventCallbacks(liveliness=partial(self._changed, node))
            link.node.create_subscription(
                Empty, f"{node}/pulse", lambda _: None, _PULSE, event_callbacks=events
            )

    def problem(self) -> str:
        late = (node for node, beating in self._beating.items() if not beating)
        return next((f"{node} stopped answering" for node in late), "")

    def _changed(self, node: str, status: Any) -> None:
        self._beating[node] = bool(status.alive_count)
