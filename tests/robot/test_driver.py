"""The driver's rules, on a clock of the test's own, and the latch that it shares."""

import math
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentos_core.lease import Lease
from agentos_core.stopping import Halt, KeptLatch, Latch
from agentos_core.task import Cancellation
from agentos_physics.gait import Twist
from agentos_robot.go2.driver import Driver
from agentos_robot.go2.sport import Sport
from agentos_robot.go2.vitals import REMOTE
from agentos_robot.go2.wire import Setup, Stand, Velocity
from agentos_robot.velocity import limited
from support import eventually

AHEAD = Twist(0.4)


class Bench:
    """A driver, with a record of what it sends and a robot's state to set."""

    def __init__(self, height=0.32):
        self.sent, self.latch, self.now = [], Latch(), 0.0
        self.height, self.roll, self.battery, self.remote = height, 0.0, 80, (0, 0, 0, 0, 0)
        self.linked = self.guarded = True
        calls = ("StandUp", "BalanceStand", "StandDown")
        client = SimpleNamespace(
            **{name: lambda name=name: self.sent.append(name) for name in calls}
        )
        sport = SimpleNamespace(
            client=client,
            reached=True,
            move=self.sent.append,
            stop=lambda: self.sent.append("StopMove"),
            await_stop=lambda _: None,
        )
        self.driver = Driver(Setup("go2", "lo", 0, 0.5, 1.0, 15), sport, self.latch)

    def run(self, seconds, twist=None):
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            imu, vitals = SimpleNamespace(rpy=[self.roll, 0, 0]), self.driver.vitals
            state = SimpleNamespace(
                imu_state=imu,
                bms_state=SimpleNamespace(soc=self.battery),
                power_v=28.0,
                motor_state=[],
                wireless_remote=REMOTE.pack(*self.remote),
                position=[0, 0, 0],
                velocity=[0, 0, 0],
                yaw_speed=0,
                body_height=self.height,
            )
            if self.linked:
                vitals.take_low_state(state, self.now)
                vitals.take_sport_state(state, self.now)
            if self.guarded:
                self.driver.guard_heard_at = self.now
            if twist:
                self.driver.take(Velocity(twist, self.now))
            self.driver.tick(self.now)

    def walking(self):
        self.run(0.1)
        self.driver.take(Stand(True))
        self.run(1)
        eventually(lambda: "BalanceStand" in self.sent)
        self.run(0.2, AHEAD)
        assert self.sent[-1] == AHEAD
        self.sent.clear()
        return self


def test_nothing_is_sent_until_a_person_says_stand():
    bench = Bench()
    bench.run(2, AHEAD)
    assert bench.sent == []


def test_from_lying_it_unlocks_the_joints_and_waits_out_the_deaf_time():
    bench = Bench(height=0.07)
    bench.run(0.1)
    bench.driver.take(Stand(True))
    bench.run(1, AHEAD)
    bench.height = 0.32
    bench.run(10, AHEAD)
    assert eventually(lambda: bench.sent == ["StandUp", "BalanceStand"])
    bench.run(2, AHEAD)
    assert bench.sent[-1] == AHEAD


def test_a_stop_ends_the_standing_up():
    bench = Bench(height=0.07)
    bench.run(0.1)
    bench.driver.take(Stand(True))
    bench.run(0.5)
    bench.latch.stop(Halt("a test", by_person=True))
    bench.height = 0.32
    bench.run(15)
    assert "BalanceStand" not in bench.sent
    assert bench.driver.health(bench.now).posture == "resting"


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("remote", (1, 0, 0, 0, 0), "remote"),
        ("remote", (0, 0, 0, 0, -0.2), "remote"),
        ("roll", 1.2, "fallen"),
        ("roll", math.nan, "fallen"),
        ("battery", 14, "battery is at 14%"),
        ("linked", False, "link"),
        ("guarded", False, "guard"),
    ],
)
def test_a_fault_halts_and_latches_and_stays_latched(field, value, reason):
    bench = Bench().walking()
    before = getattr(bench, field)
    setattr(bench, field, value)
    bench.run(1.2, AHEAD)
    assert reason in bench.latch.in_force.reason
    setattr(bench, field, before)
    bench.run(1, AHEAD)
    stopped = bench.sent.index("StopMove")
    assert stopped <= 11
    assert set(bench.sent[stopped:]) == {"StopMove"}


def test_a_short_silence_only_halts_and_a_long_one_latches():
    bench = Bench().walking()
    bench.run(0.3)
    assert bench.sent[-1] == "StopMove"
    bench.run(0.1, AHEAD)
    assert bench.sent[-1] == AHEAD
    bench.run(1.1)
    assert "stopped coming" in bench.latch.in_force.reason


def test_a_velocity_from_before_a_stop_is_not_taken_up_after_it():
    bench = Bench().walking()
    bench.latch.stop(Halt("a test", by_person=True))
    bench.run(0.02)
    bench.latch.resume()
    bench.run(0.1)
    assert bench.sent == ["StopMove"]


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_a_velocity_that_is_no_number_latches(bad):
    bench = Bench().walking()
    bench.run(0.02, Twist(0.1, 0, bad))
    assert bench.sent == ["StopMove"]
    assert "not a number" in bench.latch.in_force.reason


def test_after_lying_down_by_itself_it_needs_a_new_command():
    bench = Bench().walking()
    bench.height = 0.07
    bench.run(0.1, AHEAD)
    bench.height = 0.32
    bench.run(0.5, AHEAD)
    assert bench.sent == ["StopMove"]


def test_ending_leaves_a_stop_only_if_it_was_under_way():
    moving, idle = Bench().walking(), Bench()
    for bench in (moving, idle):
        bench.driver.end("the bridge ended")
    assert (moving.sent, bool(moving.latch.in_force)) == (["StopMove"], True)
    assert (idle.sent, idle.latch.in_force) == ([], None)


@given(st.tuples(*[st.floats(-1e6, 1e6)] * 3))
def test_a_velocity_keeps_its_curve_within_the_limits(parts):
    twist = limited(Twist(*parts), 0.5, 1.0)
    assert math.hypot(twist.forward, twist.left) <= 0.5 + 1e-9
    assert abs(twist.turn) <= 1 + 1e-9
    assert twist.forward * parts[2] == pytest.approx(twist.turn * parts[0], abs=1e-9)


def test_a_stop_is_shared_between_processes_and_outlasts_them():
    first, second = KeptLatch("go2"), KeptLatch("go2")
    first.stop(Halt("龘" * 5000, by_person=True))
    second.stop(Halt("a later cause", by_person=False))
    assert KeptLatch("go2").in_force == Halt("龘" * 300, True, 1)
    assert KeptLatch("other").in_force is None
    assert second.resume()
    assert first.in_force is None


def test_a_damaged_latch_counts_as_a_stop_until_it_is_cleared(home):
    latch = KeptLatch("go2")
    (home / "robots" / "go2.stop").write_text('{"version": 1, "ha')
    assert "damaged" in latch.in_force.reason
    assert latch.resume()
    assert latch.in_force is None


def test_the_first_format_of_the_latch_opens(home):
    (home / "robots").mkdir(parents=True)
    halt = '{"reason": "why", "by_person": true, "number": 3, "cleared": false}'
    (home / "robots" / "go2.stop").write_text(f'{{"version": 1, "halt": {halt}}}')
    assert KeptLatch("go2").in_force == Halt("why", True, 3)


@given(st.lists(st.sampled_from(["grant", "withdraw", "stop", "resume"]), max_size=12))
def test_a_lease_holds_only_if_granted_since_the_last_stop_was_cleared(events):
    latch, valid = Latch(), False
    lease = Lease(latch)
    for event in events:
        if event == "stop":
            latch.stop(Halt("a test", by_person=True))
        elif event == "resume":
            latch.resume()
        else:
            lease.grant("ours" * (event == "grant"))
        valid = valid if event == "resume" else event == "grant" and not latch.in_force
        assert (lease.interruption("ours", Cancellation()) is None) == valid
        assert lease.refusal("theirs") and lease.refusal("")


def test_a_stop_does_not_wait_for_the_reply_to_an_earlier_one():
    sent, reply = [], threading.Event()
    client = SimpleNamespace(
        StopMove=lambda: sent.append("StopMove") or reply.wait(),
        Move=lambda *_: sent.append("Move"),
        GetServerApiVersion=lambda: (0, ""),
    )
    sport = Sport(client)
    sport.stop()
    eventually(lambda: sent)
    sport.move(AHEAD)
    sport.stop()
    assert eventually(lambda: sent == ["StopMove", "Move", "StopMove"])
    reply.set()
