"""markers: publishes the belief, the gate's verdicts and the current step as one picture."""

from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

from agentos.markers.messages import Painter
from agentos.markers.plans import Plans
from agentos_core.nodes import MARKERS
from agentos_core.scene import Belief, Scene
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.verdict import Verdict
from agentos_ros.conversions import read, to_plain
from agentos_ros.interfaces import msg
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.topics import LATCHED, STEP
from agentos_simgate.topic import VERDICTS, VERDICTS_KEPT

_PERIOD_S = 0.2
_KEPT = QoSProfile(depth=VERDICTS_KEPT, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class _Display:
    """Draws on a timer, so that a burst of news costs one picture."""

    def __init__(self, link: Link, settings: Settings) -> None:
        self._site = scene_for(settings).site
        self._plans, self._paint = Plans(), Painter()
        self._belief: Any = None
        self._changed = False
        node = link.node
        self._topic = node.create_publisher(MarkerArray, "markers", LATCHED)
        node.create_subscription(msg.Belief, "belief", self._believed, LATCHED)
        node.create_subscription(msg.Verdict, VERDICTS, self._judged, _KEPT)
        # A task's end must not be overwritten by the next task's first step.
        node.create_subscription(String, STEP, self._stepped, _KEPT)
        node.create_timer(_PERIOD_S, self._draw)

    def _believed(self, belief: Any) -> None:
        self._belief, self._changed = belief, True

    def _judged(self, verdict: Any, info: dict[str, int]) -> None:
        self._plans.judged(read(Verdict, to_plain(verdict)), info["source_timestamp"])
        self._changed = True

    def _stepped(self, step: Any, info: dict[str, int]) -> None:
        self._plans.stepped(step.data, info["source_timestamp"])
        self._changed = True

    def _draw(self) -> None:
        if self._changed and self._belief is not None:
            self._changed = False
            scene = Scene(self._site, read(Belief, to_plain(self._belief)))
            self._topic.publish(self._paint(scene, self._plans))


def set_up(link: Link, settings: Settings) -> None:
    _Display(link, settings)


def main() -> None:
    run_node(MARKERS, set_up)


if __name__ == "__main__":
    main()
