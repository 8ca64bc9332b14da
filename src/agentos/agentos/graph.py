"""Starting, watching and ending the nodes without `ros2 launch`."""

import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from agentos.remote import open_link, remote_agent
from agentos_core.bag.recorder import recorder_for
from agentos_core.errors import InputError, NodeLostError, UnavailableError
from agentos_core.isolation import claim_domain, loopback_environment
from agentos_core.nodes import (
    ENVIRONMENT,
    MEMORY,
    PLANNER,
    RESPAWN_S,
    SIMULATOR,
    WITH_A_STAND_IN,
    helpers,
    watched,
)
from agentos_core.registry import Entry
from agentos_core.settings import Settings
from agentos_core.stopping import Halt
from agentos_ros import endpoints
from agentos_ros.calls import Service
from agentos_ros.clients import BrakeClient
from agentos_ros.link import POLL_S
from agentos_ros.process import SUPERVISOR_VARIABLE

# Long enough for a first start, which downloads the models.
_START_LIMIT_S = 900.0
_EXIT_LIMIT_S = 3.0
_WATCH_PERIOD_S = 0.1


class Graph:
    """The nodes of one simulated robot. If one dies, the robot is stopped and `lost` is set."""

    def __init__(self, settings: Settings) -> None:
        if not settings.simulated:
            raise InputError("a real robot is started by its launch file alone")
        self._watched = watched(settings.hardware)
        self._needed = self._watched | (WITH_A_STAND_IN if settings.stand_in else {})
        self.lost = threading.Event()
        self.cause = ""
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._closing = threading.Event()
        self._helpers = helpers(settings)
        if settings.hub:
            from agentos_cloud_sync.sync import hub_client

            hub_client(settings).close()
        with ExitStack() as resources:
            recorder_for(settings, resources, joining=False)
            self.domain, claim = claim_domain()
            resources.enter_context(claim)
            if settings.stand_in:
                sdk_domain, claim = claim_domain()
                resources.enter_context(claim)
                settings = settings.model_copy(update={"sdk_domain": sdk_domain})
            self._folder = Path(
                resources.enter_context(tempfile.TemporaryDirectory(prefix="agentos-"))
            )
            resources.callback(self._end_processes)
            self._spawn(settings)
            entry = Entry.of(settings, self.domain)
            self._link = open_link(entry)
            self._brake = BrakeClient(self._link)
            sync = Service(self._link, endpoints.SYNC) if settings.hub else None
            self.agent = remote_agent(entry, self._link)
            resources.push(self.agent.resources.pop_all())
            self._await_ready()
            self._link.await_connections()
            if sync:
                _in_step(sync)
                resources.callback(_in_step, sync)
            watcher = threading.Thread(target=self._watch, name="supervisor", daemon=True)
            watcher.start()
            resources.callback(watcher.join)
            resources.callback(self._closing.set)
            self.agent.resources.push(resources.pop_all())

    def wind_down(self) -> None:
        """Stop the robot, and give a running task a moment to report why it ended."""
        if self._link.hardware != "none":
            return  # its driver halts it, and keeps a stop for the next start only if it was moving
        deadline = time.monotonic() + _EXIT_LIMIT_S
        with suppress(NodeLostError):
            self._brake.stop(Halt("the nodes were shut down", by_person=True))
            while PLANNER in self._link.alive and time.monotonic() < deadline:
                activity = self.agent.status().activity
                time.sleep(_WATCH_PERIOD_S)
                if not activity or activity.state == "idle":
                    return

    def restart(self, node: str) -> None:
        """Start a node whose loss has been noticed. The robot stays stopped until it is resumed."""
        if node == SIMULATOR:
            # Its clock starts again, and the belief is dated by that clock.
            self.processes[MEMORY].terminate()
            self.processes[MEMORY].wait()
            self._start(MEMORY, self._needed[MEMORY])
        self._start(node, self._needed[node])
        self.cause = ""
        self.lost.clear()

    def _spawn(self, settings: Settings) -> None:
        parameters = self._folder / "parameters.yaml"
        # Every string is quoted, so that ROS reads none of them as a number or a boolean.
        parameters.write_text(
            json.dumps({"/**": {"ros__parameters": settings.model_dump()}}, ensure_ascii=False),
            "utf-8",
        )
        self._environment = node_environment(self.domain)
        self._arguments = ["-r", f"__ns:=/{settings.name}", "--params-file", str(parameters)]
        for node, package in (self._needed | self._helpers).items():
            self._start(node, package)

    def _start(self, node: str, package: str) -> None:
        own = ["-r", f"__node:={node}", "--disable-external-lib-logs"]
        with (self._folder / f"{node}.log").open("wb") as log:
            # In a session of its own, a node leaves Ctrl-C to us: the robot halts first.
            self.processes[node] = subprocess.Popen(
                [sys.executable, "-m", f"{package}.node", "--ros-args", *self._arguments, *own],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _await_ready(self) -> None:
        deadline = time.monotonic() + _START_LIMIT_S
        while missing := self._watched.keys() - self._link.alive:
            for node, process in ((node, self.processes[node]) for node in self._needed):
                if process.poll() == 2:
                    raise InputError(self._last_words(node))
                if process.returncode is not None:
                    raise UnavailableError(self._obituary(node))
            if time.monotonic() > deadline:
                raise UnavailableError(f"{', '.join(sorted(missing))} did not start in time")
            time.sleep(POLL_S)

    def _watch(self) -> None:
        started = time.monotonic()
        while not self._closing.wait(_WATCH_PERIOD_S):
            for node, process in list(self.processes.items()):
                if node in self._helpers:
                    if process.poll() is not None and time.monotonic() > started + RESPAWN_S:
                        self._start(node, self._helpers[node])
                        started = time.monotonic()
                elif process.poll() is not None and not self.lost.is_set():
                    self.cause = self._obituary(node)
                    self._link.report_lost(node, self.cause)
                    with suppress(NodeLostError):
                        self._brake.stop(Halt(self.cause, by_person=False))
                    self.lost.set()

    def _obituary(self, node: str) -> str:
        code = self.processes[node].returncode
        if code < 0:
            return f"{node} died: it was killed by {signal.Signals(-code).name}"
        return (
            f"{node} died with exit code {code}: {self._last_words(node)}"
            if code
            else f"{node} was shut down"
        )

    def _last_words(self, node: str) -> str:
        lines = (self._folder / f"{node}.log").read_text(errors="replace").strip().splitlines()
        return lines[-1] if lines else ""

    def _end_processes(self) -> None:
        for process in self.processes.values():
            process.terminate()
        deadline = time.monotonic() + _EXIT_LIMIT_S
        try:
            for process in self.processes.values():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(max(0.0, deadline - time.monotonic()))
        finally:
            for process in self.processes.values():
                # The gate's rollout workers are in its process group.
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def node_environment(domain: int) -> dict[str, str]:
    """For a node that stays on loopback, and ends if this process does."""
    own = {SUPERVISOR_VARIABLE: str(os.getpid())}
    return dict(os.environ) | ENVIRONMENT | loopback_environment(domain) | own


def _in_step(sync: Service[bool]) -> None:
    """A node's own log is out of sight here, so a hub that fails is said so."""
    with suppress(NodeLostError):
        if sync():
            return
    logging.getLogger(__name__).warning("cannot sync with the hub; `agentos sync log` says why")
