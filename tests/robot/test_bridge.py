"""The bridge's logic, on the stand-in's lidar and a base that goes just where it is told."""

import math
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentos_core.geometry import Pose, Vector
from agentos_core.goal import Condition, at
from agentos_core.robot import Ask, Follow, Grasp, Operate, Report
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.stopping import Halt, Latch
from agentos_core.task import Cancellation
from agentos_memory.belief import BeliefStore
from agentos_physics.gait import TICK, Twist
from agentos_physics.world import World
from agentos_robot import favours, walk
from agentos_robot.evidence import Evidence
from agentos_robot.go2.scanning import BEAMS, Scanner
from agentos_robot.go2.wire import Odometry
from agentos_robot.parts import Parts
from agentos_robot.reckoning import matched
from agentos_robot.robot import RealRobot
from agentos_robot.senses import Fix, Senses
from agentos_robot.sweep import Sweep, misfit
from agentos_sim.stand_in.sensing import cloud
from agentos_sim.truth import load_truth
from agentos_verifier.verifier import ObservingVerifier
from support import DOOR, ROOMS, write_scene

ANGLES = np.arange(BEAMS) * math.tau / BEAMS - math.pi
CRATE = {"kind": "obstacle", "at": [3.2, 1.8], "size": [0.4, 0.4, 0.5]}


def scanned(truth, pose):
    world, scanner, chance = World(truth.with_pose(pose)), Scanner(), np.random.default_rng(0)
    odometry = Odometry(0.0, Vector(0, 0, world.robot.ride_height), (0, 0, 0), Twist())
    scan = [scanner.scan(cloud(world, chance), odometry) for _ in range(3)][-1]
    return Sweep.of(
        0.0, np.zeros(2), np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]), scan.ranges
    )


class Clock:
    """Time passes only by sleeping, so that a walk takes none."""

    def __init__(self):
        self.now = time.monotonic()

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Bridge:
    fallen = False

    def __init__(self, folder, truth=None, navigator=None, simulated=True, **scene):
        path = write_scene(folder, truth={"things": truth or {}}, **scene)
        self.truth = load_truth(path, "go2").scene
        believed = scene_for(Settings(scene=str(path), hardware="go2"))
        self.pose, self.error, self.age = believed.belief.pose, Pose(0, 0, 0), 0.0
        self.sent, self.asked, self.answers, self.device = [], [], [], None
        self.on_drive = lambda twist: twist
        self.memory, self.latch = BeliefStore(believed), Latch()
        self.senses = Senses(believed, self, stale_s=60)
        devices = SimpleNamespace(run=lambda command, _: self.device and self.device(command))
        parts = Parts(
            self, self.senses, Evidence(), self.latch, self.memory, devices, self.hear, navigator
        )
        self.robot = RealRobot(parts, simulated=simulated)
        self.verifier = ObservingVerifier(believed.site, self.robot, self.memory)
        self.scan()

    def scan(self):
        self._scanned_from, self._stamp = self.pose, time.time()
        self.senses.take(replace(scanned(self.truth, self.pose), stamp=self._stamp))

    def fix(self, stamp=None):
        pose = self._scanned_from if stamp else self.pose
        return Fix(self.error.then(pose), time.time() - self.age)

    def restart(self, pose, floor):
        self.floor = floor

    def problem(self):
        return ""

    def drive(self, twist):
        self.sent.append(twist)
        if twist := twist and self.on_drive(twist):
            self.pose = self.pose.then(Pose(*(part * TICK for part in twist)))
            if math.dist(self.pose, self._scanned_from) > 0.5:
                self.scan()

    def hear(self, question):
        if question.text:
            self.asked.append(question.text)
            if self.answers:
                assert not self.robot.favours.answer("another question", True)
                assert self.robot.favours.answer(question.text, self.answers.pop(0))

    def do(self, command):
        self.robot.grant("lease")
        return self.robot.execute("lease", command, lambda _: None, Cancellation())

    def walk(self, *to, speed=0.5):
        return self.do(Follow((self.pose, *(Pose(*each) for each in to)), speed, "lab", "ground"))

    def check(self, *conditions):
        return self.verifier.verify(conditions, 0.0)

    def believed(self, name):
        self.check()
        return self.memory.scene.things.get(name)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    clock = Clock()
    for module in (walk, favours):
        monkeypatch.setattr(module, "time", clock)


def test_hardware_is_a_stock_go2_that_neither_pushes_nor_hurries(tmp_path):
    profile = scene_for(Settings(scene=str(write_scene(tmp_path)), hardware="go2")).site.profile
    assert (profile.name, profile.max_speed, profile.capabilities) == ("go2", 0.5, {"base"})


def test_only_what_is_on_loopback_counts_as_simulated():
    assert not Settings(scene="flat", hardware="go2").simulated
    assert not Settings(
        scene="flat", hardware="base", profile="diffdrive", interface="lo"
    ).simulated
    assert Settings(scene="flat", hardware="go2", interface="lo").simulated
    with pytest.raises(ValueError, match="interface lo"):
        Settings(scene="flat", hardware="go2", stand_in=True)


def test_it_walks_the_route_no_faster_than_the_limit(tmp_path):
    bridge = Bridge(tmp_path)
    assert bridge.walk((3, 2, 0.2), (6, 2, 0), speed=5).status == "ok"
    assert math.dist(bridge.pose.xy, (6, 2)) < 0.1
    assert max(math.hypot(*twist[:2]) for twist in bridge.sent if twist) == pytest.approx(0.5)
    assert bridge.sent[-1] is None
    assert bridge.check(at("robot", "lab")).problem == ""


def test_without_the_lease_nothing_is_sent(tmp_path):
    bridge = Bridge(tmp_path)
    bridge.robot.grant("lease")
    command = Follow((bridge.pose, Pose(3, 1.8, 0)), 0.5, "lab", "ground")
    for lease in ("", "guess"):
        assert bridge.robot.execute(lease, command, print, Cancellation()).status == "denied"
    assert bridge.do(replace(command, pushing=True)).status == "failed"
    assert bridge.sent == []


def test_leaving_the_corridor_ends_the_walk(tmp_path):
    bridge = Bridge(tmp_path)
    bridge.on_drive = lambda _: Twist(0.2, 0.3, 0)
    assert "left its route" in bridge.walk((3.3, 1.8, 0)).message
    assert bridge.pose.y < 1.8 + 0.35


def test_it_stops_at_the_edge_of_a_keepout_zone(tmp_path):
    stairs = {"polygon": [[1, 2.05], [3.5, 2.05], [3.5, 2.8], [1, 2.8]], "keepout": True}
    bridge = Bridge(tmp_path, rooms=ROOMS | {"stairs": stairs})
    bridge.on_drive = lambda _: Twist(0.2, 0.1, 0)
    assert "keepout" in bridge.walk((3.3, 1.8, 0)).message
    assert bridge.pose.y < 1.92


def test_a_stale_pose_halts_at_once_latches_later_and_proves_nothing(tmp_path):
    bridge = Bridge(tmp_path)

    def go_stale(twist):
        bridge.age = 100 * (len(bridge.sent) >= 20)
        return twist

    bridge.on_drive = go_stale
    assert bridge.walk((3.3, 1.8, 0)).message == "the pose is stale"
    assert not any(bridge.sent[20:])
    assert bridge.latch.in_force == Halt("the pose is stale", False, 1)
    assert bridge.check(at("robot", "office")).problem == "the pose is stale"


def test_it_waits_for_what_is_in_the_way_and_then_believes_in_it(tmp_path):
    bridge = Bridge(tmp_path, truth={"crate": CRATE})
    assert bridge.walk((3.5, 1.8, 0)).status == "blocked"
    assert bridge.pose.x < 2.4
    found = bridge.believed("lidar_obstacle_1")
    assert found.footprint.covers(bridge.truth.things["crate"].footprint.buffer(-0.05))
    bridge.truth = bridge.truth.without(bridge.truth.things["crate"])
    bridge.scan()
    assert bridge.believed("lidar_obstacle_1").position is None


def test_it_slows_down_near_what_it_does_not_recognise(tmp_path):
    bridge = Bridge(
        tmp_path, truth={"guest": {"kind": "person", "at": [3.2, 0.8]}}, things={"user": None}
    )
    assert bridge.walk((3.2, 1.8, 0)).status == "ok"
    assert max(twist.forward for twist in bridge.sent if twist) <= 0.3


def test_it_stays_slow_near_a_stranger_whom_it_has_already_seen(tmp_path):
    guest = {"guest": {"kind": "person", "at": [3.2, 0.8]}}
    bridge = Bridge(tmp_path, truth=guest, things={"user": None})
    assert bridge.believed("lidar_obstacle_1")
    assert bridge.walk((3.2, 1.8, 0)).status == "ok"
    assert max(twist.forward for twist in bridge.sent if twist) <= 0.3


def test_a_real_robot_backs_up_blind_only_on_a_persons_word(tmp_path):
    bridge = Bridge(tmp_path, simulated=False, things={"user": None})
    assert (bridge.walk((1.7, 1.8, 0)).status, bridge.asked) == ("ok", [])
    bridge.answers, bridge.sent = [False, True], []
    assert (bridge.walk((0.7, 1.8, 0)).status, bridge.sent) == ("declined", [])
    assert bridge.walk((0.7, 1.8, 0)).status == "ok"
    assert "back up 1.0 m" in bridge.asked[0]


def test_a_real_robot_among_several_floors_asks_once_where_it_is(tmp_path):
    floors = {"ground": "map.yaml", "first": "map.yaml"}
    bridge = Bridge(tmp_path, simulated=False, map=None, floors=floors)
    bridge.answers = [True]
    assert [bridge.walk((x, 1.8, 0)).status for x in (2.5, 3)] == ["ok", "ok"]
    assert bridge.asked == ["Am I on the floor 'ground'?"]


def test_what_it_cannot_see_stays_believed_and_unconfirmed(tmp_path):
    bridge = Bridge(tmp_path, things={"box": {"kind": "item", "at": "desk"}})
    assert "not seen box" in bridge.check(at("box", "desk")).problem
    assert bridge.believed("box").at == "desk"
    assert bridge.believed("lidar_obstacle_1") is None


@pytest.mark.parametrize(
    ("believed", "true", "tags", "ends"),
    [
        ("open", "closed", [], "closed"),
        ("closed", "open", [], "open"),
        ("locked", "closed", [], "locked"),
        ("closed", "open", ["Glass"], "closed"),
    ],
)
def test_the_lidar_shows_a_doors_state(tmp_path, believed, true, tags, ends):
    door = DOOR | {"state": believed, "tags": tags}
    bridge = Bridge(tmp_path, truth={"door": {"state": true}}, things={"door": door})
    assert bridge.believed("door").state == ends


def test_a_yes_does_not_open_a_door_that_the_lidar_sees_shut(tmp_path):
    bridge, goal = Bridge(tmp_path, things={"door": DOOR}), Condition("open", ("door",))
    bridge.answers = [True]
    assert bridge.do(Ask("user", "Please open the door.", goal)).status == "ok"
    assert "door is closed" in bridge.check(goal).problem


@pytest.mark.parametrize(
    ("answers", "status"), [([True], "ok"), ([False], "declined"), ([], "declined")]
)
def test_only_a_yes_loads_the_robot(tmp_path, monkeypatch, answers, status):
    monkeypatch.setattr(favours, "PATIENCE_S", -1)
    bridge, goal = Bridge(tmp_path), at("box", "robot")
    bridge.answers = answers.copy()
    assert bridge.do(Ask("user", "Please put the box on my back.", goal)).status == status
    assert (bridge.check(goal).problem == "") == (status == "ok")
    bridge.walk((3, 1.8, 0))
    assert (math.dist(bridge.believed("box").centre.xy, bridge.pose.xy) < 0.01) == (status == "ok")


def test_an_arms_word_is_checked_and_it_never_does_a_persons_step(tmp_path):
    bridge, done = Bridge(tmp_path), []
    bridge.device = lambda command: done.append(command) or Report("ok")
    bridge.answers = [False, False]
    assert bridge.do(Ask("user", "Please load me.", at("box", "robot"))).status == "declined"
    assert bridge.do(Grasp("box")).status == "declined"
    assert done == [Grasp("box")]
    assert bridge.asked[-1] == "Is the box on my back?"
    assert bridge.believed("box").at == "shelf"


def test_a_door_controller_and_the_lidar_need_no_person(tmp_path):
    bridge, goal = Bridge(tmp_path, things={"door": DOOR}), Condition("open", ("door",))

    def controller(command):
        assert command == Operate("open", "door")
        bridge.truth = bridge.truth.with_things(replace(bridge.truth.things["door"], state="open"))
        bridge.scan()
        return Report("ok")

    bridge.device = controller
    assert bridge.do(Ask("user", "Please open the door.", goal)).status == "ok"
    assert (bridge.asked, bridge.check(goal).problem) == ([], "")


def test_nav2_is_not_taken_at_its_word(tmp_path):
    def boasts(start, end):
        yield Twist(0.5)

    bridge = Bridge(tmp_path, navigator=SimpleNamespace(follow=boasts))
    assert "from where it should" in bridge.walk((3.4, 1.8, 0)).message


def test_a_nan_from_nav2_latches_and_cancels_its_goal(tmp_path):
    cancelled = []

    def babbles(start, end):
        try:
            while True:
                yield Twist(math.nan)
        finally:
            cancelled.append(end)

    bridge = Bridge(tmp_path, navigator=SimpleNamespace(follow=babbles))
    assert "not a number" in bridge.walk((3.4, 1.8, 0)).message
    assert cancelled and not any(bridge.sent)


def test_a_robot_that_is_not_where_it_thinks_does_not_move(tmp_path):
    bridge = Bridge(tmp_path)
    bridge.error = Pose(1.0, 0.7, 0.0)
    assert "does not fit the map" in bridge.check().unready
    command = Follow((bridge.fix().pose, Pose(3.4, 2.5, 0)), 0.5, "lab", "ground")
    assert "does not fit the map" in bridge.do(command).message
    assert not any(bridge.sent)


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    walls = [
        (0, 0, 8, 0.1),
        (0, 3.9, 8, 4),
        (0, 0, 0.1, 4),
        (3.95, 0, 4.05, 1.4),
        (3.95, 2.6, 4.05, 4),
    ]
    return load_truth(write_scene(tmp_path_factory.mktemp("rooms"), walls=walls), "go2").scene


@settings(max_examples=25)
@given(
    st.floats(-math.pi, math.pi), st.floats(-0.1, 0.1), st.floats(-0.1, 0.1), st.floats(-0.08, 0.08)
)
def test_matching_pulls_a_pose_back_to_the_true_one(rooms, yaw, east, north, turn):
    true = Pose(2.0, 1.8, yaw)
    sweep, pose = scanned(rooms, true), Pose(true.x + east, true.y + north, yaw + turn)
    for _ in range(10):
        pose = matched(sweep.hits, pose, rooms.floor)
    assert math.dist(pose.xy, true.xy) < 0.05
    assert abs(pose.yaw - yaw) < 0.03
    assert misfit(sweep.seen_from(pose), rooms.with_pose(pose)) == ""


def test_starting_over_a_keepout_edge_is_no_licence_to_enter_one(tmp_path):
    zones = {"ledge": [1.0, 1.7], "stairs": [3.0, 3.6]}
    rooms = {
        name: {"polygon": [[a, 1.2], [b, 1.2], [b, 2.4], [a, 2.4]], "keepout": True}
        for name, (a, b) in zones.items()
    }
    bridge = Bridge(tmp_path, rooms=ROOMS | rooms)
    assert "keepout" in bridge.walk((3.4, 1.8, 0)).message
    assert 2.5 < bridge.pose.x < 2.75


def test_a_covered_lidar_is_not_a_clear_way(tmp_path):
    bridge = Bridge(tmp_path)
    sideways = Sweep.of(time.time(), np.zeros(2), np.array([[0.0, 1.0]]), np.array([np.inf]))
    bridge.senses.take(sideways)
    assert bridge.check().unready == "the lidar sees nothing ahead"


def test_a_door_that_is_ajar_is_not_seen_closed(tmp_path):
    bridge = Bridge(tmp_path, truth={"door": {"yaw": 0.17}}, things={"door": DOOR})
    assert "not seen door" in bridge.check(Condition("closed", ("door",))).problem


@pytest.mark.parametrize("stray", [Twist(-0.5), Twist(0, 0, 1)])
def test_nav2_can_neither_back_nor_spin_the_robot(tmp_path, stray):
    def behaviour(start, end):
        while True:
            yield stray

    bridge = Bridge(tmp_path, navigator=SimpleNamespace(follow=behaviour))
    assert bridge.walk((3.4, 1.8, 0)).status == "failed"
    assert bridge.pose.x > 1.99
    assert abs(bridge.pose.yaw) < 0.65


def test_after_a_broken_off_ride_it_asks_for_its_floor_before_it_walks(tmp_path):
    floors = {"ground": "map.yaml", "first": "map.yaml"}
    lift = {"lift": {"kind": "elevator", "at": [2, 1.8]}}
    bridge = Bridge(tmp_path, things=lift, floors=floors, map=None)
    bridge.answers = [False, False, True]
    assert bridge.do(Operate("ride", "lift", "first")).status == "declined"
    assert bridge.walk((3, 1.8, 0)).message == "the route is on another floor"
    assert (bridge.floor, bridge.check().belief.floor, bridge.sent) == ("first", "first", [])
