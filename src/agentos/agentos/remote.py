"""An agent whose parts are ROS nodes."""

import os
import time

from agentos.agent import Agent
from agentos_core.isolation import on_loopback
from agentos_core.nodes import PACKAGES
from agentos_core.registry import Entry
from agentos_ros.clients import BrakeClient, RecallClient, SimulatorClient, TasksClient
from agentos_ros.link import POLL_S, SILENCE_LIMIT_S, Link


def open_link(entry: Entry) -> Link:
    arguments = ["--ros-args", "-r", f"__ns:=/{entry.name}", "--disable-external-lib-logs"]
    with on_loopback(entry.domain):
        return Link(f"agentos_client_{os.getpid()}", arguments, entry.domain)


def remote_agent(entry: Entry, link: Link) -> Agent:
    """Starts the link, and closes it with the agent."""
    deadline = time.monotonic() + 2 * SILENCE_LIMIT_S

    def silent_nodes() -> tuple[str, ...]:
        while PACKAGES.keys() - link.alive and time.monotonic() < deadline:
            time.sleep(POLL_S)
        return tuple(sorted(PACKAGES.keys() - link.alive))

    clients = TasksClient(link), BrakeClient(link), SimulatorClient(link), RecallClient(link)
    agent = Agent(entry.name, entry.mode, *clients, silent_nodes)
    agent.resources.callback(link.close)
    link.start()
    return agent
