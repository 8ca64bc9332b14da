"""The Go2's side of the SDK's DDS protocol."""

import importlib
import json
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentos_core.settings import LOOPBACK
from agentos_robot.go2 import sdk

Handler = Callable[[int, dict[str, float]], tuple[int, bytes] | None]
"""Takes an API's number and its arguments. Gives a code and data, or None if nothing arrived."""
_FLOAT32, _UNSET_CLOCK = 7, 1_000_000_000


class Speaker:
    def __init__(self, domain: int) -> None:
        sdk.require_sdk(LOOPBACK)
        from cyclonedds.domain import Domain, DomainParticipant

        self._domain = Domain(domain, sdk.configuration(LOOPBACK))
        self._participant = DomainParticipant(domain)
        self._writers = {
            name: self._endpoint("pub", "DataWriter", name, sdk.message_type(*kind))
            for name, kind in sdk.TYPES.items()
        }
        blanks = importlib.import_module("unitree_sdk2py.idl.default")
        self.low_state = blanks.unitree_go_msg_dds__LowState_()
        self.sport_state = blanks.unitree_go_msg_dds__SportModeState_()
        self._closing = threading.Event()
        self._servers: list[threading.Thread] = []

    def say(self, topic: str, message: Any) -> None:
        self._writers[topic].write(message)

    def cloud_message(self, points: NDArray[np.float32]) -> Any:
        field = sdk.message_type("sensor_msgs", "PointField_")
        fields = [field(axis, 4 * index, _FLOAT32, 1) for index, axis in enumerate("xyz")]
        stamp = sdk.message_type("builtin_interfaces", "Time_")(
            _UNSET_CLOCK + int(time.monotonic()), 0
        )
        header = sdk.message_type("std_msgs", "Header_")(stamp, "utlidar_lidar")
        layout = 1, len(points), fields, False, 12, points.nbytes
        return sdk.message_type(*sdk.TYPES[sdk.CLOUD])(header, *layout, points.tobytes(), True)

    def serve(self, service: str, handle: Handler) -> None:
        """The topics are made here, since Cyclone DDS's types cannot be set up on two threads."""
        from cyclonedds.core import InstanceState, ReadCondition, SampleState, ViewState, WaitSet
        from cyclonedds.qos import Policy, Qos
        from cyclonedds.util import duration

        asked, reply, header, status = (
            sdk.message_type("unitree_api", name)
            for name in ("Request_", "Response_", "ResponseHeader_", "ResponseStatus_")
        )
        qos = Qos(Policy.Reliability.Reliable(0), Policy.History.KeepLast(64))
        requests = self._endpoint("sub", "DataReader", f"rt/api/{service}/request", asked, qos)
        replies = self._endpoint("pub", "DataWriter", f"rt/api/{service}/response", reply)
        waiting = WaitSet(self._participant)
        waiting.attach(ReadCondition(requests, SampleState.Any | ViewState.Any | InstanceState.Any))

        def answer_each() -> None:
            while not self._closing.is_set():
                waiting.wait(duration(milliseconds=100))
                for request in (each for each in requests.take(64) if isinstance(each, asked)):
                    identity = request.header.identity
                    answer = handle(identity.api_id, json.loads(request.parameter or "{}"))
                    if answer and not request.header.policy.noreply:
                        replies.write(reply(header(identity, status(answer[0])), "", answer[1]))

        self._servers.append(threading.Thread(target=answer_each, daemon=True))
        self._servers[-1].start()

    def close(self) -> None:
        self._closing.set()
        for server in self._servers:
            server.join()
        del self._writers, self._participant, self._domain

    def _endpoint(self, module: str, role: str, name: str, kind: Any, qos: Any = None) -> Any:
        from cyclonedds.topic import Topic

        make = getattr(importlib.import_module(f"cyclonedds.{module}"), role)
        return make(self._participant, Topic(self._participant, name, kind), qos)
