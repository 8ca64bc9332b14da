"""An agent whose parts are ROS nodes."""

import os
import time
from contextlib import nullcontext
from functools import cache, partial

from agentos.agent import Agent
from agentos_core.isolation import on_loopback
from agentos_core.news import News
from agentos_core.nodes import BRIDGE, watched
from agentos_core.registry import Entry
from agentos_core.scene import Site
from agentos_core.stopping import Halt, stop_driver
from agentos_core.task import Activity, Cancellation, OnEvent, Request, Result
from agentos_ros.clients import (
    BrakeClient,
    LegsClient,
    MemoryClient,
    RecallClient,
    SimulatorClient,
    TasksClient,
    VerifierClient,
)
from agentos_ros.link import POLL_S, SILENCE_LIMIT_S, Link


class _NoTasks:
    """Of a robot that has a driver, and no agent."""

    def run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result:
        return Result("refused", "the robot is under teleoperation, and takes no tasks")

    def approve(self, plan_id: str) -> bool:
        return False

    def reject(self, plan_id: str) -> bool:
        return False

    def news(self, after: int) -> News:
        return News()

    def confirm(self, answer: str, question: str) -> bool:
        return False

    def activity(self) -> Activity:
        return Activity("busy", text="under teleoperation")


class _Brake(BrakeClient):
    def __init__(self, link: Link, entry: Entry) -> None:
        super().__init__(link)
        self._entry = entry

    def stop(self, halt: Halt) -> None:
        if self._entry.hardware != "none":
            stop_driver(self._entry.name, halt)
        super().stop(halt)


def _site(entry: Entry) -> Site:
    from agentos_core.scene_file import scene_for  # Slow to import, and `stop` must be quick.
    from agentos_core.settings import Settings

    names = "scene", "profile", "hardware", "max_speed", "camera_topic", "camera_fov"
    chosen = {name: getattr(entry, name) for name in names}
    return scene_for(Settings.model_construct(**chosen)).site


def open_link(entry: Entry) -> Link:
    arguments = ["--ros-args", "-r", f"__ns:=/{entry.name}", "--disable-external-lib-logs"]
    with on_loopback(entry.domain) if entry.loopback else nullcontext():
        link = Link(f"agentos_client_{os.getpid()}", arguments, entry.domain)
    link.hardware = entry.hardware
    return link


def remote_agent(entry: Entry, link: Link) -> Agent:
    """Starts the link, and closes it with the agent."""
    deadline = time.monotonic() + 2 * SILENCE_LIMIT_S
    nodes = {BRIDGE} if entry.teleoperated else set(watched(entry.hardware))

    def silent_nodes() -> tuple[str, ...]:
        while nodes - link.alive and time.monotonic() < deadline:
            time.sleep(POLL_S)
        return tuple(sorted(nodes - link.alive))

    simulator = SimulatorClient(link) if entry.has_truth else None
    legs = LegsClient(link) if entry.hardware == "go2" else None
    tasks = _NoTasks() if entry.teleoperated else TasksClient(link)
    clients = tasks, _Brake(link, entry), simulator, RecallClient(link)
    agent = Agent(entry.name, entry.mode, *clients, silent_nodes, _legs=legs)
    if not entry.teleoperated:
        agent.verifier, agent.site = VerifierClient(link), cache(partial(_site, entry))
        agent.belief = MemoryClient(link).snapshot
    agent.resources.callback(link.close)
    link.start()
    return agent
