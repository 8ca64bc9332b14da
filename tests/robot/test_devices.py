"""An arm that is plugged in as an action server."""

import threading
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from agentos_core.isolation import claim_domain, on_loopback
from agentos_core.robot import Grasp, Operate, Report
from agentos_robot.parts import Turn
from agentos_robot.ros.devices import PluggedDevices
from agentos_ros import endpoints
from agentos_ros.link import Link
from agentos_ros.serving import serve_action
from support import eventually

UNDISTURBED = Turn("lease", lambda: None, lambda _: None)


@pytest.fixture
def links():
    with ExitStack() as resources:
        domain, claim = claim_domain()
        resources.enter_context(claim)
        with on_loopback(domain):
            yield [resources.enter_context(closing(Link(n, [], domain))) for n in ("arm", "bridge")]


def test_an_arm_does_it_or_leaves_it_to_a_person_and_is_cancelled_by_a_stop(links):
    (arm, bridge), began, cancelled = links, threading.Event(), threading.Event()

    def grasp(lease, command, on_progress, cancellation):
        if command.item == "slow":
            with cancellation.triggering(cancelled.set):
                began.set()
                cancelled.wait(30)
        return Report("denied" if command.item == "piano" else "ok")

    served = replace(endpoints.COMMANDS[Grasp], name="arm/grasp")
    serve_action(arm, served, grasp, lambda report: report.status == "ok")
    devices = PluggedDevices(bridge)
    arm.start()
    bridge.start()
    assert eventually(lambda: devices.run(Grasp("mug"), UNDISTURBED)).status == "ok"
    assert devices.run(Grasp("piano"), UNDISTURBED) is None
    assert devices.run(Operate("open", "door"), UNDISTURBED) is None
    stopped = replace(UNDISTURBED, interruption=lambda: began.is_set() and Report("stopped"))
    assert devices.run(Grasp("slow"), stopped).status == "stopped"
    eventually(cancelled.is_set)
