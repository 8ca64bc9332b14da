"""Listens to a Go2, in a process that has no rclpy, and prints what it heard as JSON."""

import json
import os
import sys
import time

from agentos_robot.go2 import sdk

_LIMIT_S, _POLL_S, _ENOUGH = 2.5, 0.02, 2


def main() -> None:
    connection = sdk.Connection(sys.argv[1], int(sys.argv[2]))
    readers = {topic: connection.newest(topic) for topic in sdk.TYPES}
    counts, ahead_s, deadline = dict.fromkeys(readers, 0), None, time.monotonic() + _LIMIT_S
    while (wanted := [t for t in counts if counts[t] < _ENOUGH]) and time.monotonic() < deadline:
        time.sleep(_POLL_S)
        for topic in wanted:
            message = readers[topic].take()
            if message and topic == sdk.CLOUD:
                stamp = message.header.stamp
                ahead_s = stamp.sec + stamp.nanosec * 1e-9 - time.time()
            counts[topic] += bool(message and (topic != sdk.CLOUD or len(message.data)))
    print(json.dumps({"silent": wanted, "ahead_s": ahead_s}), flush=True)
    os._exit(0)


if __name__ == "__main__":
    main()
