"""One ROS node with its own context and executor thread, and its view of the other nodes."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent import futures
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from typing import Any

import rclpy
from rclpy.duration import Duration
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import LivelinessPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Empty

from agentos_core.errors import NodeLostError
from agentos_core.nodes import BRIDGE, ON_HARDWARE, PACKAGES, SIMULATOR, THE_ROBOT

SILENCE_LIMIT_S = 2.0
DISCOVERY_LIMIT_S = 10.0
POLL_S = 0.02
_BEAT_S = 0.4
_WATCHED = PACKAGES.keys() | ON_HARDWARE.keys()
# The middleware times these out itself, so watching a node costs no callback while all is well.
_LIVELINESS = QoSProfile(
    depth=1,
    liveliness=LivelinessPolicy.MANUAL_BY_TOPIC,
    liveliness_lease_duration=Duration(seconds=SILENCE_LIMIT_S),
)


class Link:
    """Callbacks run on the executor's thread and must not block; logic runs on other threads."""

    def __init__(self, name: str, arguments: Sequence[str], domain_id: int | None = None) -> None:
        self._context = rclpy.Context()
        rclpy.init(
            args=list(arguments),
            context=self._context,
            domain_id=domain_id,
            signal_handler_options=SignalHandlerOptions.NO,
        )
        self.node = rclpy.create_node(name, context=self._context, enable_rosout=name in _WATCHED)
        self.hardware = "none"
        self.executor = SingleThreadedExecutor(context=self._context)
        self.executor.add_node(self.node)
        self.alive: set[str] = set()
        self.lost: dict[str, str] = {}
        """Why each node that was once alive no longer is."""
        self._losses = Counter[str]()
        self.on_lost: Callable[[str], None] = lambda _: None
        self.resources = ExitStack()
        """Released when the link closes."""
        self.before_closing = ExitStack()
        """Released first, while the node can still publish."""
        self.failure = ""
        self.connections: list[Callable[[], bool]] = []
        """For each client, whether it has found its server."""
        self._closing = False
        self._thread = threading.Thread(target=self._spin, name="executor", daemon=True)
        for peer in _WATCHED - {name}:
            events = SubscriptionEventCallbacks(liveliness=partial(self._liveliness_changed, peer))
            self.node.create_subscription(
                Empty, f"{peer}/alive", lambda _: None, _LIVELINESS, event_callbacks=events
            )

    def start(self) -> None:
        self._thread.start()

    def await_connections(self, abandoned: Callable[[], bool] = lambda: False) -> None:
        """Let discovery finish, since a call made during it is slow and its reply can be lost."""
        deadline = time.monotonic() + DISCOVERY_LIMIT_S
        for connected in self.connections:
            while not connected() and time.monotonic() < deadline and not abandoned():
                time.sleep(POLL_S)

    def announce(self) -> None:
        """Tell the others that this node is ready, and keep doing so while its executor runs."""
        publisher = self.node.create_publisher(Empty, "~/alive", _LIVELINESS)
        publisher.assert_liveliness()
        self.node.create_timer(_BEAT_S, publisher.assert_liveliness)

    def report_lost(self, peer: str, why: str) -> None:
        self.alive.discard(peer)
        self.lost.setdefault(peer, why)
        self.on_lost(self.lost[peer])

    def submit(self, start: Callable[[], Any]) -> "Future[Any]":
        """Begin a request on the executor's thread; rclpy's action client is not thread-safe."""
        answer: Future[Any] = Future()

        def begin() -> None:
            start().add_done_callback(lambda done: answer.set_result(done.result()))

        self.executor.create_task(begin)
        return answer

    def wait(self, answer: "Future[Any]", peer: str, what: str, limit_s: float) -> Any:
        """A future hangs when its server dies, so every wait also watches that server."""
        deadline, peer = time.monotonic() + limit_s, self._named(peer)
        losses = self._losses[peer]
        while not futures.wait([answer], POLL_S).done:
            self._check(peer, f"{peer} did not answer {what} within {limit_s:g} s", deadline)
            if self._losses[peer] > losses:
                # Another has taken its place, and knows nothing of this call.
                raise NodeLostError(f"{peer} was lost during {what}")
        return answer.result()

    def wait_until(
        self, ready: Callable[[], bool], peer: str, limit_s: float = DISCOVERY_LIMIT_S
    ) -> None:
        deadline, peer = time.monotonic() + limit_s, self._named(peer)
        while not ready():
            self._check(peer, f"{peer} was not found within {limit_s:g} s", deadline)
            time.sleep(POLL_S)

    def fail(self, why: str) -> None:
        """End the node's process, with this as its last word."""
        self.failure = why

    def close(self) -> None:
        self.before_closing.close()
        self._closing = True
        self.executor.create_task(lambda: None)  # a bare wake-up would go on waiting for work
        if self._thread.is_alive():
            self._thread.join()
        self.executor.shutdown(timeout_sec=0)
        self.node.destroy_node()
        self._context.try_shutdown()
        self.resources.close()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def robot(self) -> str:
        return SIMULATOR if self.hardware == "none" else BRIDGE

    def _named(self, peer: str) -> str:
        return self.robot if peer == THE_ROBOT else peer

    def _check(self, peer: str, late: str, deadline: float) -> None:
        if why := self.lost.get(peer):
            raise NodeLostError(why)
        if time.monotonic() > deadline or not self.running:
            raise NodeLostError(late)

    def _spin(self) -> None:
        while not self._closing:
            self.executor.spin_once(_BEAT_S)

    def _liveliness_changed(self, peer: str, status: Any) -> None:
        # A node that is restarted at once arrives before the silence of the old one is noticed.
        replaced = status.alive_count > 1 and status.alive_count_change > 0
        self._losses[peer] += replaced or (peer in self.alive and not status.alive_count)
        if status.alive_count:
            self.alive.add(peer)
            self.lost.pop(peer, None)
        elif peer in self.alive:
            self.report_lost(peer, f"{peer} stopped answering")
