"""Arms, and the controllers of doors and lifts, which users plug in as action servers."""

import threading
import time
from concurrent.futures import Future, wait
from dataclasses import replace

from agentos_core.errors import AgentOSError
from agentos_core.robot import Command, Grasp, Operate, Release, Report
from agentos_core.task import Cancellation
from agentos_robot.parts import Turn
from agentos_ros import endpoints
from agentos_ros.calls import Action
from agentos_ros.link import POLL_S, Link

_NAMES: dict[type[Command], str] = {
    Grasp: "arm/grasp",
    Release: "arm/release",
    Operate: "building/operate",
}
_DEADLINE_S, _CANCEL_S = 180.0, 1.0


class PluggedDevices:
    def __init__(self, link: Link) -> None:
        self._actions = {
            kind: Action(
                link, replace(endpoints.COMMANDS[kind], node=name, name=name), optional=True
            )
            for kind, name in _NAMES.items()
        }

    def run(self, command: Grasp | Release | Operate, turn: Turn) -> Report | None:
        action, name = self._actions[type(command)], _NAMES[type(command)]
        if not action.served:
            return None
        ended: Future[Report] = Future()
        cancellation, deadline = Cancellation(), time.monotonic() + _DEADLINE_S

        def call() -> None:
            try:
                ended.set_result(
                    action(lambda _: None, cancellation, lease=turn.lease, command=command)
                )
            except (AgentOSError, ValueError) as error:
                ended.set_result(Report("failed", f"{name}: {error}"))

        threading.Thread(target=call, daemon=True).start()
        while not wait([ended], POLL_S).done:
            lost = time.monotonic() > deadline or not action.served
            if report := turn.interruption() or (
                lost and Report("declined", f"{name} did not finish")
            ):
                cancellation.request()
                wait([ended], _CANCEL_S)
                return report
        return None if ended.result().status == "denied" else ended.result()
