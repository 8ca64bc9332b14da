"""memory_node: takes observations, and serves and publishes snapshots of the belief."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile

from agentos_core.nodes import MEMORY
from agentos_core.scene import Belief
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_memory.belief import BeliefStore
from agentos_ros import endpoints
from agentos_ros.conversions import fields, fill
from agentos_ros.interfaces import msg
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve


def set_up(link: Link, settings: Settings) -> None:
    store = BeliefStore(scene_for(settings))
    latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    topic = link.node.create_publisher(msg.Belief, "belief", latched)

    def publishing(change: Callable[[Any], Belief], news: Any) -> Belief:
        version = store.snapshot().version
        belief = change(news)
        if belief.version != version:
            topic.publish(fill(msg.Belief(), fields(belief)))
        return belief

    topic.publish(fill(msg.Belief(), fields(store.snapshot())))
    serve(link, endpoints.SNAPSHOT, store.snapshot)
    serve(link, endpoints.RECORD, partial(publishing, store.record))
    serve(link, endpoints.ADOPT, partial(publishing, store.adopt))


def main() -> None:
    run_node(MEMORY, set_up)


if __name__ == "__main__":
    main()
