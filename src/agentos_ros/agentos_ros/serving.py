"""Serving a function at an endpoint. It runs on a thread of its own, so it may block."""

import threading
import traceback
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from agentos_core.errors import AgentOSError, InputError
from agentos_core.files import describe
from agentos_core.task import Cancellation
from agentos_ros.calls import ERRORS, FEEDBACK_QOS
from agentos_ros.conversions import fields, fill, read, to_plain
from agentos_ros.endpoints import Endpoint
from agentos_ros.interfaces import msg
from agentos_ros.link import Link

_RESULT_KEPT_S = 60


def serve(link: Link, endpoint: Endpoint[Any], function: Callable[..., Any]) -> None:
    """`function` gets the endpoint's arguments, in order."""

    async def respond(request: Any, response: Any) -> Any:
        await _answer(link, endpoint, request, response, function)
        return response

    group = ReentrantCallbackGroup()
    link.node.create_service(endpoint.interface, endpoint.name, respond, callback_group=group)


def serve_action(
    link: Link,
    endpoint: Endpoint[Any],
    function: Callable[..., Any],
    succeeded: Callable[[Any], bool],
) -> None:
    """`function` gets the arguments, then a function to send feedback with, then a Cancellation."""
    cancellations: dict[bytes, Cancellation] = {}

    def cancellation_of(handle: Any) -> Cancellation:
        return cancellations.setdefault(bytes(handle.goal_id.uuid), Cancellation())

    def cancel(handle: Any) -> Any:
        threading.Thread(target=cancellation_of(handle).request, daemon=True).start()
        return CancelResponse.ACCEPT

    async def execute(handle: Any) -> Any:
        cancellation, result = cancellation_of(handle), endpoint.interface.Result()

        def send(update: Any) -> None:
            handle.publish_feedback(fill(endpoint.interface.Feedback(), fields(update)))

        def run(*arguments: Any) -> Any:
            return function(*arguments, send, cancellation)

        reply = await _answer(link, endpoint, handle.request, result, run)
        del cancellations[bytes(handle.goal_id.uuid)]
        if reply is not None and succeeded(reply):
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return result

    ActionServer(
        link.node,
        endpoint.interface,
        endpoint.name,
        execute,
        cancel_callback=cancel,
        callback_group=ReentrantCallbackGroup(),
        feedback_pub_qos_profile=FEEDBACK_QOS,
        result_timeout=_RESULT_KEPT_S,
    )


async def _answer(
    link: Link, endpoint: Endpoint[Any], request: Any, response: Any, function: Callable[..., Any]
) -> Any:
    """Fill in the response, and return the function's reply, or None if it raised."""
    finished = Future()

    def work() -> None:
        reply = None
        try:
            reply = function(*_arguments(endpoint, request))
            if endpoint.reply is not None:
                fill(response, {"result": reply} if hasattr(response, "result") else fields(reply))
        except AgentOSError as error:
            code = next(code for code, kind in ERRORS.items() if isinstance(error, kind))
            response.error = msg.Error(code=code, message=str(error))
        except Exception as error:
            link.node.get_logger().error(traceback.format_exc())
            message = f"{endpoint.node} broke down in {endpoint.name}: {error!r}"
            response.error = msg.Error(code=msg.Error.NODE_LOST, message=message)
        finished.set_result(reply)
        link.executor.wake()

    threading.Thread(target=work, daemon=True).start()
    return await finished


def _arguments(endpoint: Endpoint[Any], request: Any) -> list[Any]:
    plain = to_plain(request)
    try:
        return [read(hint, plain[name]) for name, hint in endpoint.arguments.items()]
    except ValidationError as error:
        raise InputError(f"{endpoint.name}: {describe(error)}") from None
