"""memory_node: takes observations and records, publishes the belief, and answers from memory."""

from collections.abc import Callable
from functools import partial
from typing import Any

from agentos_core.bag.recorder import recorder_for
from agentos_core.nodes import MEMORY
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_memory.experience import RobotMemory
from agentos_ros import endpoints
from agentos_ros.conversions import fields, fill
from agentos_ros.interfaces import msg
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve
from agentos_ros.topics import LATCHED


def set_up(link: Link, settings: Settings) -> None:
    store = RobotMemory(scene_for(settings), settings, simulated=settings.simulated)
    link.resources.callback(store.close)
    store = recorder_for(settings, link.resources).memory(store)
    topic = link.node.create_publisher(msg.Belief, "belief", LATCHED)

    def publishing(change: Callable[[Any], Any], news: Any) -> Any:
        version = store.snapshot().version
        reply, belief = change(news), store.snapshot()
        if belief.version != version:
            topic.publish(fill(msg.Belief(), fields(belief)))
        return reply

    topic.publish(fill(msg.Belief(), fields(store.snapshot())))
    serve(link, endpoints.SNAPSHOT, store.snapshot)
    serve(link, endpoints.RECORD, partial(publishing, store.record))
    serve(link, endpoints.ADOPT, partial(publishing, store.adopt))
    serve(link, endpoints.NAME_PLACES, partial(publishing, store.name_places))
    serve(link, endpoints.ADD, partial(publishing, store.add))
    serve(link, endpoints.DOUBT, partial(publishing, store.doubt))
    serve(link, endpoints.SEARCH, store.search)
    serve(link, endpoints.ASK, store.ask)


def main() -> None:
    run_node(MEMORY, set_up)


if __name__ == "__main__":
    main()
