"""The stand-in Go2. It runs in real time, and knows nothing of the agent."""

import math
import threading
import time
from collections import deque
from concurrent.futures import Future
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from agentos_core.sight import FRONT_CAMERA_MOUNT
from agentos_core.skill import InfeasibleError
from agentos_core.task import GroundTruth
from agentos_physics.gait import TICK, Twist
from agentos_physics.model import TRUNK
from agentos_physics.ticks import Ticks
from agentos_physics.world import World
from agentos_robot.go2 import sdk
from agentos_robot.go2.vitals import REMOTE
from agentos_sim.account import Track, ground_truth
from agentos_sim.imaging import Pinhole
from agentos_sim.stand_in import sensing
from agentos_sim.stand_in.body import SportBody
from agentos_sim.stand_in.camera import Camera, jpeg
from agentos_sim.stand_in.protocol import Speaker
from agentos_sim.truth import load_truth

CALLS = {
    1001: "damp",
    1002: "balance_stand",
    1003: "stop_move",
    1004: "stand_up",
    1005: "stand_down",
    1008: "move",
}
_VERSION, _NOT_IMPLEMENTED = 1, 3203
_TICKS_A_CLOUD, _TICKS_A_POINT, _CALLS_KEPT = 3, 5, 100_000
_PICTURE, _FOV = (320, 180), math.radians(69)


class Call(NamedTuple):
    time: float
    name: str
    twist: Twist | None = None


class StandIn:
    """Its public fields are for trying faults. Times are of the monotonic clock."""

    def __init__(
        self, scene: Path, domain: int, *, profile: str = "", seed: int = 0, standing: bool = False
    ) -> None:
        truth = load_truth(scene, profile or "go2")
        self.helpers, self.world = truth.helpers, World(truth.scene)
        self.pictures = truth.pictures
        self._camera = Camera(Pinhole(*_PICTURE, _FOV), FRONT_CAMERA_MOUNT, truth.pictures)
        self.body = SportBody(self.world, standing=standing)
        self.lock = threading.Lock()
        """Held while the world changes."""
        self.calls: deque[Call] = deque(maxlen=_CALLS_KEPT)
        self.silent: set[str] = set()
        """Topics that it no longer sends."""
        self.unplugged, self.battery, self.buttons, self.stick = False, 80, 0, 0.0
        self._odometer, self._chance = sensing.Odometer(self.world), np.random.default_rng(seed)
        self._track = Track(TICK * _TICKS_A_POINT)
        self._deed: tuple[Ticks, Future[bool]] | None = None
        self._speaker, self._closing = Speaker(domain), threading.Event()
        self._speaker.serve("sport", self._sport)
        self._speaker.serve("videohub", self._video)
        self._thread = threading.Thread(target=self._live, name="stand_in", daemon=True)
        self._thread.start()

    def let(self, deed: Ticks | None) -> "Future[bool]":
        """Let a person do something, in place of what they were doing. True once it is done."""
        done: Future[bool] = Future()
        with self.lock:
            if self._deed:
                self._deed[0].close()
                self._deed[1].cancel()
            self._deed = (deed, done) if deed else None
        return done

    def truth(self, since: float) -> GroundTruth:
        with self.lock:
            # On a busy computer the world falls behind the clock.
            began = self._track.time_at(since, self.world.time)
            return ground_truth(self.world, self._track, began)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._speaker.close()

    def _sport(self, api: int, arguments: dict[str, float]) -> tuple[int, bytes] | None:
        if self.unplugged:
            return None
        if not (name := CALLS.get(api)):
            return 0 if api == _VERSION else _NOT_IMPLEMENTED, b""
        given = [Twist(*(arguments[axis] for axis in "xyz"))] if name == "move" else []
        self.calls.append(Call(time.monotonic(), name, *given))
        getattr(self.body, name)(*given)
        return 0, b""

    def _video(self, api: int, arguments: dict[str, float]) -> tuple[int, bytes] | None:
        with self.lock:
            aim = self._camera.aim(self.world)
        return None if self.unplugged else (0, jpeg(self._camera.expose(aim).rgb))

    def _live(self) -> None:
        due = time.monotonic()
        for tick in count():
            due = max(due + TICK, time.monotonic() - TICK)
            if self._closing.wait(due - time.monotonic()):
                return
            with self.lock:
                self._advance(tick)
                said = {sdk.LOW_STATE: self._low_state(), sdk.SPORT_STATE: self._sport_state()}
                if tick % _TICKS_A_CLOUD == 0:
                    points = sensing.cloud(self.world, self._chance)
                    said[sdk.CLOUD] = self._speaker.cloud_message(points)
            for topic, message in said.items():
                if not self.unplugged and topic not in self.silent:
                    self._speaker.say(topic, message)

    def _advance(self, tick: int) -> None:
        world = self.world
        if self._deed:
            try:
                next(self._deed[0])
            except (StopIteration, InfeasibleError) as end:
                (_, done), self._deed = self._deed, None
                done.set_result(isinstance(end, StopIteration))
        self.body.tick()
        self._odometer.update(world.pose)
        if tick % _TICKS_A_POINT == 0:
            self._track.add(world)

    def _low_state(self) -> object:
        state, data = self._speaker.low_state, self.world.data
        w, x, y, z = data.body(TRUNK).xquat
        roll, pitch, _ = Rotation.from_quat([x, y, z, w]).as_euler("xyz").tolist()
        state.imu_state.rpy = [roll, pitch, self._odometer.pose.yaw]
        for motor, joint in zip(state.motor_state, sdk.JOINTS, strict=False):
            motor.q = data.joint(joint).qpos.item()
        state.bms_state.soc, state.power_v = self.battery, 28.0
        state.wireless_remote = REMOTE.pack(self.buttons, self.stick, 0, 0, 0).ljust(40, b"\0")
        return state

    def _sport_state(self) -> object:
        """As with newer firmware, `mode` stays 0."""
        state, (forward, left, turn) = self._speaker.sport_state, self.world.twist
        state.imu_state = self._speaker.low_state.imu_state
        state.body_height = float(self.world.data.body(TRUNK).xpos[2])
        state.position = [*self._odometer.pose.xy, state.body_height]
        state.velocity, state.yaw_speed = [forward, left, 0.0], turn
        return state
