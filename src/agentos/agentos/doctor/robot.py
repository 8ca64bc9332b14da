"""The checks of a running robot, by the settings that it really has."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from rcl_interfaces.srv import GetParameters
from rclpy.parameter import parameter_value_to_python

from agentos.doctor import go2, navigation
from agentos.doctor.asking import LIMIT_S, ask, within
from agentos.doctor.camera import camera
from agentos.doctor.check import Check, skipped
from agentos.doctor.frames import Frames
from agentos.doctor.topics import Stream, clock
from agentos.remote import open_link
from agentos_core.errors import AgentOSError
from agentos_core.files import validate
from agentos_core.isolation import loopback_environment
from agentos_core.nodes import BRIDGE, watched
from agentos_core.registry import Entry
from agentos_core.settings import HardwareSettings
from agentos_ros import endpoints
from agentos_ros.calls import Service
from agentos_ros.link import Link

_LISTEN_S, _LATE_S = 1.5, 2.5
_NAV2 = "nav2", "lifecycle", "monitor"
_RESTART = "if it has only just started, wait; otherwise read its output, and start it again"


def examine_running(entry: Entry, interface: str | None) -> list[Check]:
    with closing(open_link(entry)) as link, ThreadPoolExecutor() as pool:
        link.start()
        real = _settings(link)
        settings = real or HardwareSettings.model_validate({"hardware": entry.hardware})
        # The default interface is only a guess, and nothing is sent on a guess.
        own = real.interface if real and real.hardware == "go2" else None
        interface = interface or own
        domain = settings.sdk_domain if interface == own else 0
        wanted = interface or entry.hardware == "go2"
        way = pool.submit(go2.examine, interface, domain) if wanted else None
        fitness = pool.submit(_fitness, link, entry) if real else None
        graph = _graph(link, entry, settings)
        late = f"{link.robot} does not give its parameters, so these checks assume the defaults"
        return [
            *(way.result() if way else skipped("this is no Go2", "sdk", "interface", "go2")),
            Check("settings", "ok", f"{entry}, as {link.robot} has them")
            if real
            else Check("settings", "fail", late, _RESTART),
            _domain(entry),
            _nodes(link, entry, patience_s=LIMIT_S if real else 0),
            *graph,
            *(fitness.result() if fitness else skipped("there is no answer", "latch", "ready")),
        ]


def _settings(link: Link) -> HardwareSettings | None:
    names = list(HardwareSettings.model_fields)
    reply = ask(link, GetParameters, f"{link.robot}/get_parameters", names=names)
    if not reply or len(reply.values) != len(names):
        return None
    values = zip(names, map(parameter_value_to_python, reply.values), strict=True)
    return validate(HardwareSettings, dict(values), "parameters")


def _domain(entry: Entry) -> Check:
    where = "on loopback" if entry.loopback else "open to your network"
    detail = f"ROS domain {entry.domain}, {where}"
    own = {"ROS_DOMAIN_ID": str(entry.domain)}
    wanted = loopback_environment(entry.domain) if entry.loopback else own
    shell = {"ROS_DOMAIN_ID": "0"} | {name: value for name, value in os.environ.items() if value}
    if other := [name for name, value in wanted.items() if shell.get(name, "") != value]:
        detail += f"; ROS tools in this shell may not see it, as {other[0]} differs"
        return Check("domain", "warn", detail, f'eval "$(agentos env --robot {entry.name})"')
    return Check("domain", "ok", f"{detail}; ROS tools in this shell see it")


def _nodes(link: Link, entry: Entry, patience_s: float) -> Check:
    nodes = {BRIDGE} if entry.teleoperated else set(watched(entry.hardware))
    within(patience_s, lambda: nodes <= link.alive)
    if not (silent := nodes - link.alive):
        return Check("nodes", "ok", f"alive: {', '.join(sorted(nodes))}")
    fix = _RESTART
    if silent == nodes and not entry.loopback:
        fix = f"give this shell the launch's RMW_IMPLEMENTATION and DDS settings; {fix}"
    return Check("nodes", "fail", f"silent: {', '.join(sorted(silent))}", fix)


def _graph(link: Link, entry: Entry, settings: HardwareSettings) -> list[Check]:
    if entry.hardware == "none":
        names = "scan", "odom", "clock", "tf", "map", *_NAV2, "cmd_vel", "camera"
        return skipped("the simulator has no use for it", *names)
    by_nav2 = settings.navigation == "nav2" and not entry.teleoperated
    frames = Frames(link, settings, teleoperated=entry.teleoperated)
    scan, odom = Stream(link, settings, "scan"), Stream(link, settings, "odom")
    grid = Stream(link, settings, "map") if by_nav2 else None
    time.sleep(_LISTEN_S)

    def heard() -> bool:
        navigable = not grid or (grid.times and navigation.served(link))
        return bool(scan.times[1:] and odom.times[1:] and navigable)

    within(_LATE_S, heard)
    unused = "the robot is under teleoperation" if entry.teleoperated else "navigation is direct"
    return [
        scan.check(),
        odom.check(),
        clock([scan, odom], settings.stale_s),
        frames.check(scan.latest),
        *(
            [grid.check(), *navigation.nav2(link, settings)]
            if grid
            else skipped(unused, "map", *_NAV2)
        ),
        navigation.base(link, settings)
        if entry.hardware == "base"
        else Check("cmd_vel", "skipped", "a Go2 is driven through its SDK"),
        camera(link, settings),
    ]


def _fitness(link: Link, entry: Entry) -> list[Check]:
    latch = Check("latch", "ok", "no stop is in force")
    try:
        halt = Service(link, replace(endpoints.STOPPED, deadline_s=LIMIT_S))()
    except AgentOSError as error:
        return [Check("latch", "fail", str(error), _RESTART), *skipped(str(error), "ready")]
    if halt and not halt.cleared:
        fix = f"when it is safe: agentos resume --robot {entry.name}"
        latch = Check("latch", "warn" if halt.by_person else "fail", f"stopped: {halt.reason}", fix)
    if entry.teleoperated:
        return [latch, *skipped("the robot is under teleoperation", "ready")]
    try:
        unready = Service(link, replace(endpoints.OBSERVE, deadline_s=LIMIT_S))().unready
    except AgentOSError as error:
        return [latch, Check("ready", "fail", str(error), _RESTART)]
    if not unready:
        return [latch, Check("ready", "ok", f"{link.robot} finds nothing wrong")]
    detail, _, fix = unready.partition("; ")
    if not fix or "agentos doctor" in fix:
        fix = "put that right, beginning with the first check above that fails"
    # A Go2 that lies down is in good order.
    return [latch, Check("ready", "warn" if "agentos stand" in fix else "fail", detail, fix)]
