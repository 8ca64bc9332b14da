"""A stand-in Go2 in this process, and the nodes that drive it in theirs."""

import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Literal

import psutil
from geometry_msgs.msg import Twist as TwistMessage

from agentos.graph import Graph, node_environment
from agentos.remote import open_link, remote_agent
from agentos_core.errors import UnavailableError
from agentos_core.geometry import Pose
from agentos_core.isolation import claim_domain
from agentos_core.nodes import BRIDGE
from agentos_core.registry import Entry, running
from agentos_core.robot import Follow
from agentos_core.settings import ON_THE_STAND_IN, WITHOUT_ROS_PACKAGES, Settings
from agentos_core.task import Cancellation, Event, OnEvent, Result
from agentos_physics.gait import Twist
from agentos_robot.ros.messages import twist_message
from agentos_ros.clients import BrakeClient, DriveClient
from agentos_sim.stand_in.go2 import StandIn

_PATIENCE_S, _CRUISING = 60.0, 0.4


def eventually(probe: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_S
    while not probe():
        if time.monotonic() > deadline:
            raise UnavailableError(f"{what} did not happen within {_PATIENCE_S:g} s")
        time.sleep(0.02)


Mode = Literal["direct", "nav2", "teleoperated"]


class Rig:
    """`nav2` runs the launch file, so it needs ROS. `settings` are those of `Settings`."""

    def __init__(self, scene: Path, mode: Mode = "direct", **settings: Any) -> None:
        self.mode = mode
        with ExitStack() as resources:
            domain, claim = claim_domain()
            resources.enter_context(claim)
            self.go2 = resources.enter_context(closing(StandIn(scene, domain, standing=True)))
            own = {"scene": str(scene), "stand_in": False, "sdk_domain": domain, "approval": "auto"}
            quiet = {"private": True, "preload": False, "learn": False, "workers": 1}
            self.settings = Settings.model_validate(
                ON_THE_STAND_IN | WITHOUT_ROS_PACKAGES | own | quiet | settings
            )
            start = {"direct": self._start_agent, "nav2": self._launch}.get(
                mode, self._start_driver
            )
            self._link = open_link(start(resources))
            self.brake, self._drive = BrakeClient(self._link), DriveClient(self._link)
            resources.callback(self._link.close)
            topics = self.settings.cmd_vel_topic, self.settings.nav2_topic
            self._velocities = [
                self._link.node.create_publisher(TwistMessage, t, 1) for t in topics
            ]
            self._link.start()
            self._tasks = resources.enter_context(ThreadPoolExecutor(1))
            self.cancellation = Cancellation()
            resources.callback(lambda: self.cancellation.request())
            self._resources = resources.pop_all()
        for child in self.processes[BRIDGE].children():
            self.processes["guard" if "guard" in child.cmdline() else "driver"] = child

    @property
    def whole(self) -> bool:
        """Whether every process is still there."""
        with suppress(psutil.NoSuchProcess):
            return all(each.status() != psutil.STATUS_ZOMBIE for each in self.processes.values())
        return False

    @property
    def cruising(self) -> bool:
        return self.go2.world.twist.forward > _CRUISING

    def make_ready(self) -> None:
        def ready() -> bool:
            with suppress(UnavailableError):
                self.agent.resume()
                self.agent.stand()
                return True
            return False

        eventually(ready, "standing")

    def send(self, goal: str, on_event: OnEvent = lambda _: None) -> "Future[Result]":
        self.cancellation = Cancellation()

        def follow(event: Event) -> None:
            if event.phase == "approval":
                threading.Thread(target=self.agent.approve, daemon=True).start()
            on_event(event)

        return self._tasks.submit(
            self.agent.run, goal=goal, on_event=follow, cancellation=self.cancellation
        )

    def command_without_a_lease(self) -> None:
        here = self.go2.world.pose
        walk = Follow((here, here.then(Pose(1, 0, 0))), 0.5, "", self.go2.world.floor)
        self._drive.execute("invented", walk, lambda _: None, Cancellation())

    def publish(self, twist: Twist) -> None:
        """As a keyboard would, or Nav2 for a goal that nobody approved."""
        for topic in self._velocities:
            topic.publish(twist_message(twist))

    def close(self) -> None:
        self._resources.close()

    def _start_agent(self, resources: ExitStack) -> Entry:
        graph = Graph(self.settings)
        self.agent = resources.enter_context(graph.agent)
        self.processes = {node: psutil.Process(each.pid) for node, each in graph.processes.items()}
        return Entry.of(self.settings, graph.domain)

    def _launch(self, resources: ExitStack) -> Entry:
        names = (
            "scene",
            "name",
            "interface",
            "sdk_domain",
            "remember",
            "learn",
            "preload",
            "workers",
        )
        arguments = [f"{name}:={getattr(self.settings, name)}" for name in names]
        command = ["ros2", "launch", "--noninteractive", "agentos", "go2_bringup.launch.py"]
        launch = subprocess.Popen([*command, *arguments], stdout=subprocess.DEVNULL)
        resources.enter_context(launch)
        resources.callback(launch.send_signal, signal.SIGINT)
        entry = self._connect(resources)
        self.processes = {
            Path(
                next(word for word in each.cmdline() if "python" not in Path(word).name)
            ).name: each
            for each in psutil.Process(launch.pid).children()
        }
        return entry

    def _connect(self, resources: ExitStack) -> Entry:
        name = self.settings.name
        eventually(lambda: any(entry.name == name for entry in running()), "starting")
        entry = next(entry for entry in running() if entry.name == name)
        self.agent = resources.enter_context(remote_agent(entry, open_link(entry)))
        eventually(lambda: not self.agent.status().silent_nodes, "starting")
        return entry

    def _start_driver(self, resources: ExitStack) -> Entry:
        domain, claim = claim_domain()
        resources.enter_context(claim)
        name, given = self.settings.name, self.settings.model_dump(exclude_defaults=True)
        words = [word for key, value in given.items() for word in ("-p", f"{key}:={value!r}")]
        command = [
            sys.executable,
            "-m",
            "agentos_robot.ros.teleop",
            "--ros-args",
            "-r",
            f"__ns:=/{name}",
        ]
        node = subprocess.Popen([*command, *words], env=node_environment(domain))
        resources.enter_context(node)
        resources.callback(node.terminate)
        self.processes = {BRIDGE: psutil.Process(node.pid)}
        return self._connect(resources)
