"""The bridge's handle on a Go2. Only its holder can reach the driver."""

import os
import select
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from multiprocessing.connection import Connection as Pipe

from agentos_core.errors import UnavailableError
from agentos_core.profile import Profile
from agentos_core.settings import Settings
from agentos_core.stopping import Latch
from agentos_physics.gait import TICK, Twist
from agentos_robot.go2.sdk import require_sdk
from agentos_robot.go2.wire import Film, Health, Odometry, Scan, Setup, Stand, Velocity, Wire, pair
from agentos_robot.velocity import HALT_AFTER_S, lasting

News = Health | Odometry | Scan | bytes
"""Bytes are a camera frame, as JPEG."""
_START_LIMIT_S, _CONTACT_S, _EXIT_LIMIT_S = 60.0, 5.0, 1.5


class Go2:
    """`on_news` and `on_gone` are called on threads of its own."""

    def __init__(
        self,
        settings: Settings,
        profile: Profile,
        latch: Latch,
        on_news: Callable[[News], None],
        on_gone: Callable[[str], None],
    ) -> None:
        require_sdk(settings.interface)
        self._latch, self._on_news, self._on_gone = latch, on_news, on_gone
        self._health: Health | None = None
        self._commanding, self._closing = threading.Lock(), False
        where = settings.name, settings.interface, settings.sdk_domain
        setup = Setup(*where, profile.max_speed, profile.turn_rate, settings.least_battery)
        (ours, theirs), (watched, watching), (frames, camera) = pair(), pair(), os.pipe()
        ends = theirs.detach(), watched.detach(), camera
        self._driver = _start("driver", ends, ends, setup)
        end = watching.detach()
        self._guard = _start("guard", (end, self._driver.pid, 0), (end,), setup)
        self._wire = Wire(ours)
        self._listener = threading.Thread(target=self._listen, name="go2", daemon=True)
        self._listener.start()
        threading.Thread(target=self._view, args=(Pipe(frames),), daemon=True).start()

    def await_contact(self) -> None:
        """A robot that is not there yet is no error; `problem` then says so."""
        self._wait(lambda: self._health is not None, _START_LIMIT_S)
        self._wait(lambda: not self.fault(), _CONTACT_S)

    @property
    def fallen(self) -> bool:
        return bool(self._health and self._health.fallen)

    def fault(self) -> str:
        health = self._health
        if not health or time.monotonic() - health.time > HALT_AFTER_S:
            return "the Go2 driver stopped answering"
        return health.fault

    def problem(self) -> str:
        unready = "" if self._ready else "the Go2 is not ready to walk; `agentos stand` readies it"
        return self.fault() or self._weakness or unready

    def drive(self, twist: Twist | None) -> None:
        self._wire.send(Velocity(twist, time.monotonic()))

    def film(self, wanted: bool) -> None:
        self._wire.send(Film(wanted))

    def stand(self, up: bool) -> None:
        with self._commanding:
            self._refuse_if_unfit()
            if up and self._weakness:
                raise UnavailableError(self._weakness)
            before = self._health and self._health.commands
            self._wire.send(Stand(up))
            self._wait(lambda: (self._health and self._health.commands) != before, _START_LIMIT_S)
            self._refuse_if_unfit()
            if up and not self._ready:
                raise UnavailableError("the Go2 did not stand up; is its sport service running?")
            if not up and self._health and self._health.upright:
                raise UnavailableError("the Go2 did not lie down; use the remote")

    def close(self) -> None:
        self._closing = True
        self._listener.join()
        self._wire.close()
        for process in (self._driver, self._guard):
            try:
                process.wait(_EXIT_LIMIT_S)
            except subprocess.TimeoutExpired:
                process.kill()

    @property
    def _weakness(self) -> str:
        return self._health.weakness if self._health else ""

    @property
    def _ready(self) -> bool:
        return bool(self._health and self._health.posture == "ready")

    def _refuse_if_unfit(self) -> None:
        if halt := self._latch.in_force:
            raise UnavailableError(
                f"the robot is stopped ({halt.reason}); `agentos resume` clears it"
            )
        if fault := lasting(self.fault):
            raise UnavailableError(fault)

    def _wait(self, until: Callable[[], bool], limit_s: float) -> None:
        deadline = time.monotonic() + limit_s
        while not until() and time.monotonic() < deadline:
            if self._wire.closed:
                raise UnavailableError("the Go2 driver has ended; `agentos doctor` may say why")
            time.sleep(TICK)

    def _listen(self) -> None:
        while not (self._wire.closed or self._closing):
            select.select([self._wire], [], [], HALT_AFTER_S)
            # Only the newest of each kind, or a busy spell would leave a backlog of stale ones.
            newest = {type(news): news for news in self._wire.receive()}
            self._health = newest.get(Health, self._health)
            for news in newest.values():
                self._on_news(news)
        if not self._closing:
            self._on_gone("the Go2 driver or its guard has ended")

    def _view(self, frames: Pipe) -> None:
        with suppress(EOFError, OSError):
            while (frame := frames.recv_bytes()) and not self._closing:
                self._on_news(frame)


def _start(
    role: str, arguments: tuple[int, ...], handed: tuple[int, ...], setup: Setup
) -> "subprocess.Popen[bytes]":
    """In a session of its own, it outlasts whatever ends the bridge, and stops the robot."""
    command = [sys.executable, "-m", "agentos_robot.go2.processes", role]
    command += map(str, (*arguments, *astuple(setup)))
    process = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, pass_fds=handed, start_new_session=True
    )
    for descriptor in handed:
        os.close(descriptor)
    return process
