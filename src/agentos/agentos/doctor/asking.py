"""Waits and questions that end, whether or not anything answers."""

import time
from collections.abc import Callable
from typing import Any

from agentos_ros.link import POLL_S, Link

# Discovery repeats a lost packet only after three seconds.
LIMIT_S = 7.0


def within(limit_s: float, ready: Callable[[], object]) -> bool:
    deadline = time.monotonic() + limit_s
    while not ready() and time.monotonic() < deadline:
        time.sleep(POLL_S)
    return bool(ready())


def ask(link: Link, kind: Any, service: str, **fields: Any) -> Any:
    """The reply, or None. A reply during discovery can be lost, so it asks twice."""
    client = link.node.create_client(kind, service)
    if within(LIMIT_S, client.service_is_ready):
        for _ in range(2):
            answer = link.submit(lambda: client.call_async(kind.Request(**fields)))
            if within(LIMIT_S / 2, answer.done):
                return answer.result()
    return None
