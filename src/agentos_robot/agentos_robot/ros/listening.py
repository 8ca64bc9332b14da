"""A node for the sensors alone."""

import sys
import threading
from itertools import pairwise
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor

from agentos_ros.link import Link

_IDLE_S = 0.5


def remappings() -> list[str]:
    """The process's own, without those of its node's name and namespace."""
    rules = (rule for flag, rule in pairwise(sys.argv) if flag in ("-r", "--remap"))
    kept = (word for rule in rules if not rule.startswith("__") for word in ("-r", rule))
    return ["--ros-args", *kept]


def sensor_node(link: Link) -> Any:
    """A message costs rclpy more for all else that its executor holds, and a link holds much."""
    context = link.node.context
    node = rclpy.create_node(
        f"{link.node.get_name()}_senses",
        context=context,
        namespace=link.node.get_namespace(),
        cli_args=remappings(),
        use_global_arguments=False,
        start_parameter_services=False,
        enable_rosout=False,
    )
    executor, ending = SingleThreadedExecutor(context=context), threading.Event()
    executor.add_node(node)

    def spin() -> None:
        try:
            while not ending.is_set():
                executor.spin_once(_IDLE_S)
        except Exception as error:
            link.fail(f"reading the sensors broke down: {error!r}")
            raise

    thread = threading.Thread(target=spin, name="senses", daemon=True)
    thread.start()
    for step in (thread.join, executor.wake, ending.set):
        link.before_closing.callback(step)
    return node
