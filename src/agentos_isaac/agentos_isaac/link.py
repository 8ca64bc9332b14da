"""Calls to Isaac Sim, through a process whose ROS context knows only loopback and Isaac's domain.

A second context in the robot's own node would not do: Fast DDS reads its profile once a process.
"""

import time
from importlib.util import find_spec
from typing import Any

from agentos_core.children import Child
from agentos_core.errors import UnavailableError
from agentos_core.isolation import loopback_environment

# Setting out includes Isaac Sim's download of the walking policy.
_LIMITS_S = {"find": 30.0, "set_out": 180.0, "play": 15.0, "states": 15.0}


class Link:
    """After any failure, the next call starts afresh."""

    def __init__(self, domain: int) -> None:
        self._domain = domain
        self._client: Child | None = None

    def call(self, method: str, *arguments: object, deadline: float) -> Any:
        """Runs a method of `node.Client`."""
        try:
            if self._client is None:
                self._client = self._start()
                self._await(self._client, "find", (), deadline)
            return self._await(self._client, method, arguments, deadline)
        except UnavailableError as error:
            self.close()
            raise UnavailableError(f"Isaac Sim, in ROS domain {self._domain}, {error}") from None
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.end()

    def _start(self) -> Child:
        for package in ("rclpy", "simulation_interfaces"):
            if not find_spec(package):
                remedy = f"install ros-jazzy-{package.replace('_', '-')} and source ROS"
                raise UnavailableError(f"cannot be reached without {package}: {remedy}")
        return Child("agentos_isaac.node", loopback_environment(self._domain))

    def _await(self, client: Child, method: str, arguments: object, deadline: float) -> Any:
        left, limit = deadline - time.monotonic(), _LIMITS_S[method]
        try:
            client.pipe.send((method, arguments))
            if left <= 0 or not client.pipe.poll(min(left, limit)):
                late = "is too slow for the deadline"
                raise UnavailableError(late if left < limit else f"did not answer in {limit:g} s")
            reply = client.pipe.recv()
        except (EOFError, OSError):
            raise UnavailableError("cannot be reached: the ROS client has died") from None
        if isinstance(reply, UnavailableError):
            raise reply
        return reply
