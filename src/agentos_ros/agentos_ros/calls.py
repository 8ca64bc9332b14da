"""Calling an endpoint as if it were a function."""

import math
from collections.abc import Callable
from typing import Any, Generic, cast

from rclpy.action import ActionClient
from rclpy.qos import QoSProfile

from agentos_core.errors import InputError, NodeLostError, UnavailableError
from agentos_core.task import Cancellation
from agentos_ros.conversions import fill, read, to_plain
from agentos_ros.endpoints import Endpoint, Reply
from agentos_ros.interfaces import msg
from agentos_ros.link import Link

FEEDBACK_QOS = QoSProfile(depth=256)
ERRORS = {
    msg.Error.BAD_INPUT: InputError,
    msg.Error.NODE_LOST: NodeLostError,
    msg.Error.UNAVAILABLE: UnavailableError,
}


class Service(Generic[Reply]):
    def __init__(self, link: Link, endpoint: Endpoint[Reply]) -> None:
        self._link, self._endpoint = link, endpoint
        self._client = link.node.create_client(endpoint.interface, endpoint.name)
        link.connections.append(self._client.service_is_ready)

    def __call__(self, **arguments: Any) -> Reply:
        link, endpoint = self._link, self._endpoint
        link.wait_until(self._client.service_is_ready, endpoint.node)
        request = fill(endpoint.interface.Request(), arguments)
        answer = link.submit(lambda: self._client.call_async(request))
        return _reply(
            endpoint, link.wait(answer, endpoint.node, endpoint.name, endpoint.deadline_s)
        )


class Action(Generic[Reply]):
    def __init__(self, link: Link, endpoint: Endpoint[Reply], *, optional: bool = False) -> None:
        self._link, self._endpoint = link, endpoint
        self._client = ActionClient(
            link.node, endpoint.interface, endpoint.name, feedback_sub_qos_profile=FEEDBACK_QOS
        )
        if not optional:
            link.connections.append(self._client.server_is_ready)

    @property
    def served(self) -> bool:
        return bool(self._client.server_is_ready())

    def __call__(
        self,
        on_feedback: Callable[[Any], None],
        cancellation: Cancellation | None = None,
        **arguments: Any,
    ) -> Reply:
        link, endpoint = self._link, self._endpoint
        link.wait_until(self._client.server_is_ready, endpoint.node)
        goal = fill(endpoint.interface.Goal(), arguments)

        def relay(message: Any) -> None:
            on_feedback(read(endpoint.feedback, to_plain(message.feedback)))

        sent = link.submit(lambda: self._client.send_goal_async(goal, relay))
        handle = link.wait(sent, endpoint.node, endpoint.name, endpoint.deadline_s)
        # Only now: a cancel that is sent before the goal has been accepted gets lost.
        with (cancellation or Cancellation()).triggering(
            lambda: link.submit(handle.cancel_goal_async)
        ):
            ended = link.wait(
                link.submit(handle.get_result_async), endpoint.node, endpoint.name, math.inf
            )
        return _reply(endpoint, ended.result)


def _reply(endpoint: Endpoint[Reply], response: Any) -> Reply:
    error = response.error
    if error.code != msg.Error.NONE:
        raise ERRORS.get(error.code, UnavailableError)(error.message)
    plain = to_plain(response)
    return cast(Reply, endpoint.reply and read(endpoint.reply, plain.get("result", plain)))
