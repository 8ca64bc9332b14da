"""`agentos doctor`, before a launch and on a running robot."""

import json
import math
import signal
import time
from contextlib import closing

import pytest

from agentos.doctor import go2, machine
from agentos.doctor.examine import examine
from agentos_core.errors import UnavailableError
from agentos_core.isolation import claim_domain
from agentos_core.nodes import STAND_IN
from agentos_core.registry import Entry, enrolled
from agentos_core.settings import ON_THE_STAND_IN, WITHOUT_ROS_PACKAGES, HardwareSettings, Settings
from agentos_robot.go2.sdk import require_sdk
from support import command, eventually, write_scene


def named(checks):
    assert all(check.fix for check in checks if check.status in ("warn", "fail"))
    return {check.name: check for check in checks}


def doctor(*arguments):
    ended = command("doctor", "--json", *arguments)
    report = json.loads(ended.stdout)
    assert report["ok"] == all(check["status"] != "fail" for check in report["checks"])
    assert ended.returncode == (0 if report["ok"] else 1)
    return {check["name"]: check for check in report["checks"]}


@pytest.fixture
def no_probe(monkeypatch):
    monkeypatch.setattr(go2, "_listen", lambda *where: pytest.fail(f"it listened on {where}"))


@pytest.fixture
def sdk():
    try:
        require_sdk("lo")
    except UnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture
def entry():
    domain, claim = claim_domain()
    with claim:
        yield Entry("patient", "SIM", domain, "flat", hardware="go2")


@pytest.fixture
def link(entry):
    from agentos.remote import open_link

    with closing(open_link(entry)) as opened:
        opened.start()
        yield opened


def test_without_an_interface_it_uses_no_network(no_probe):
    checks = named(examine())
    assert {checks[name].status for name in ("interface", "go2", "robot")} == {"skipped"}
    assert "fail" not in (checks["sdk"].status, checks["packages"].status)


def test_missing_models_fail_and_are_not_fetched(tmp_path, monkeypatch):
    monkeypatch.setattr("agentos_core.paths.cache", lambda: tmp_path / "cache")
    check = machine.models()
    assert check.status == "fail" and "agentos_models" in check.fix
    assert not (tmp_path / "cache").exists()


def test_an_unknown_interface_fails_with_the_choices():
    ended = command("doctor", "--interface", "nowhere0")
    assert ended.returncode == 1
    assert "there is no interface nowhere0" in ended.stdout and "fix: choose" in ended.stdout


@pytest.mark.parametrize("arguments", [("--interface", "a b"), ("--robot", "nobody")])
def test_bad_input(arguments):
    assert command("doctor", *arguments).returncode == 2


@pytest.mark.parametrize(
    ("flags", "addresses", "fix"),
    [
        (0, [], "ip link set"),
        (0x1, [], "cable"),
        (0x41, ["10.0.0.2"], "ip address add"),
        (0x41, ["10.0.0.2", "192.168.123.99"], ""),
    ],
)
def test_an_interface_must_reach_the_robot(monkeypatch, flags, addresses, fix):
    monkeypatch.setattr("socket.if_nameindex", lambda: [(1, "madeup0")])
    monkeypatch.setattr(go2, "_state", lambda _: (flags, addresses))
    check = go2.network("madeup0")
    assert check.status == ("fail" if fix else "ok") and fix in check.fix


def test_a_silent_bridge_fails_and_no_interface_is_guessed(entry, no_probe, monkeypatch):
    monkeypatch.setattr("agentos.doctor.asking.LIMIT_S", 0.1)
    monkeypatch.setattr("agentos.doctor.robot._LISTEN_S", 0.1)
    monkeypatch.setattr("agentos.doctor.robot._LATE_S", 0.1)
    with enrolled(entry):
        checks = named(examine())
    assert {checks[name].status for name in ("settings", "nodes", "scan", "nav2")} == {"fail"}
    assert checks["interface"].status == "skipped"


def test_why_there_is_no_scan(link):
    from sensor_msgs.msg import LaserScan

    from agentos.doctor.topics import Stream, clock
    from agentos_ros.sensors import header

    publisher = link.node.create_publisher(LaserScan, "/front", 1)
    astray = Stream(link, HardwareSettings(hardware="base"), "scan")
    eventually(lambda: "scan_topic:=/front" in astray.check().fix)
    scan = Stream(link, HardwareSettings(hardware="base", scan_topic="/front"), "scan")
    assert scan.check().status == "fail" and "carries no data" in scan.check().detail
    blind = LaserScan(header=header("laser", time.time() + 600), ranges=[math.nan], range_min=0.1)
    eventually(lambda: publisher.publish(blind) or scan.times)
    assert "no valid range" in scan.check().detail
    assert clock([scan], 0.2).status == "fail" and "ahead" in clock([scan], 0.2).detail


def test_a_map_that_is_not_latched(link):
    from nav_msgs.msg import OccupancyGrid

    from agentos.doctor.topics import Stream

    link.node.create_publisher(OccupancyGrid, "/map", 1)
    grid = Stream(link, HardwareSettings(hardware="base"), "map")
    eventually(lambda: "transient-local" in grid.check().fix)


def test_velocities_that_go_astray(link):
    from geometry_msgs.msg import Twist, TwistStamped

    from agentos.doctor.navigation import base, nav2

    settings = HardwareSettings(hardware="base", nav2=False)
    assert "no base listens" in base(link, settings).detail
    link.node.create_subscription(TwistStamped, "/cmd_vel", lambda _: None, 1)
    eventually(lambda: "stamped:=true" in base(link, settings).fix)
    link.node.create_publisher(Twist, "/cmd_vel_checked", 1)
    eventually(lambda: named(nav2(link, settings))["monitor"].status == "warn")
    shared = settings.model_copy(update={"cmd_vel_topic": "/cmd_vel_checked"})
    assert "also published by" in base(link, shared).detail


def test_the_missing_transform_is_named(link):
    tf2_ros = pytest.importorskip("tf2_ros", reason="tf2_ros needs a sourced ROS install")
    from geometry_msgs.msg import Pose
    from sensor_msgs.msg import LaserScan

    from agentos.doctor.frames import Frames
    from agentos_robot.ros.messages import transform
    from agentos_ros.sensors import header

    frames = Frames(link, HardwareSettings(hardware="base"), teleoperated=False)
    broadcaster, scan = tf2_ros.TransformBroadcaster(link.node), LaserScan(header=header("laser"))

    def detail():
        broadcaster.sendTransform(transform(header("odom"), "base_link", Pose()))
        return frames.check(scan).detail

    eventually(lambda: detail() == "there is no transform base_link -> laser, nor map -> odom")


def test_the_stand_in_and_its_loss(sdk, tmp_path):
    from agentos.graph import Graph

    given = ON_THE_STAND_IN | WITHOUT_ROS_PACKAGES | {"scene": str(write_scene(tmp_path))}
    graph = Graph(Settings(**given, preload=False, workers=1))
    with graph.agent:
        checks = doctor()
        assert {checks[name]["status"] for name in ("settings", "go2", "nodes")} == {"ok"}
        assert "Hz" in checks["scan"]["detail"] and "Hz" in checks["odom"]["detail"]
        assert {checks[name]["status"] for name in ("tf", "map", "nav2")} == {"skipped"}
        assert "agentos env" in checks["domain"]["fix"]

        graph.processes[STAND_IN].send_signal(signal.SIGSTOP)
        try:
            checks = doctor()
        finally:
            graph.processes[STAND_IN].send_signal(signal.SIGCONT)
        assert {checks[name]["status"] for name in ("go2", "scan", "ready")} == {"fail"}
        assert "nothing is heard on lo" in checks["go2"]["detail"]
        assert "carries no data" in checks["scan"]["detail"]
