"""The driver's and the guard's processes. The bridge starts them, and they end when it does."""

import gc
import os
import select
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe

from agentos_core.errors import AgentOSError
from agentos_core.stopping import Halt, KeptLatch
from agentos_robot.go2 import sdk
from agentos_robot.go2.driver import Driver
from agentos_robot.go2.scanning import Scanner, points_of
from agentos_robot.go2.sport import Sport
from agentos_robot.go2.wire import BEAT, GOODBYE, Film, Setup, Wire
from agentos_robot.velocity import HALT_AFTER_S, LATCH_AFTER_S

_POLL_S, _REPORT_S, _FRAME_S = 0.01, 0.025, 0.2


def drive(setup: Setup, bridge: Wire, guard: Wire, frames: int) -> None:
    connection = sdk.Connection(setup.interface, setup.domain)
    driver = Driver(setup, Sport(connection.sport()), KeptLatch(setup.robot))
    # All on this thread, since Cyclone DDS's types cannot be set up on two at once.
    low, sport, clouds = map(connection.newest, (sdk.LOW_STATE, sdk.SPORT_STATE, sdk.CLOUD))
    filming, reported_at = threading.Event(), 0.0
    threading.Thread(target=_scan, args=(clouds, driver, bridge), daemon=True).start()
    threading.Thread(target=_film, args=(connection, filming, Pipe(frames)), daemon=True).start()
    gc.freeze()  # A full collection of all that was loaded would pause it too long.
    while not (bridge.closed or guard.closed):
        select.select([bridge], [], [], _POLL_S)
        for command in bridge.receive():
            if isinstance(command, Film):
                filming.set() if command.wanted else filming.clear()
            else:
                driver.take(command)
        now = time.monotonic()
        if state := low.take():
            driver.vitals.take_low_state(state, now)
        if guard.receive():
            driver.guard_heard_at = now
        driver.tick(now)
        if now - reported_at > _REPORT_S:
            reported_at = now
            guard.send(BEAT)
            if state := sport.take():
                driver.vitals.take_sport_state(state, now)
                bridge.send(driver.vitals.odometry)
            bridge.send(driver.health(now))
    driver.end("the guard died" if guard.closed else "the bridge ended while the robot was moving")
    guard.send(GOODBYE)


def watch(setup: Setup, driver: Wire, driver_pid: int) -> None:
    """The robot keeps to its last velocity for a second, unless someone stops it."""
    sport = Sport(sdk.Connection(setup.interface, setup.domain).sport())
    latch, heard_at, halted = KeptLatch(setup.robot), None, False
    while not driver.closed:
        select.select([driver], [], [], _POLL_S)
        messages, now = driver.receive(), time.monotonic()
        if GOODBYE in messages:
            return
        if messages:
            heard_at, halted = now, False
        if messages and sport.reached:
            driver.send(BEAT)
        silence = 0.0 if heard_at is None else now - heard_at
        if silence > HALT_AFTER_S and not halted:
            halted = True
            sport.stop()
        if silence > LATCH_AFTER_S:
            # If it woke, it could still send the velocity that it was about to.
            with suppress(ProcessLookupError):
                os.kill(driver_pid, signal.SIGKILL)
            break
    if heard_at is not None:
        sport.stop()
        latch.stop(Halt("the Go2 driver died or froze", by_person=False))
        sport.await_stop(LATCH_AFTER_S)


def _scan(clouds: sdk.Newest, driver: Driver, bridge: Wire) -> None:
    scanner = Scanner()
    while True:
        time.sleep(_POLL_S)
        cloud, odometry = clouds.take(), driver.vitals.odometry
        if cloud and odometry and len(points := points_of(cloud)):
            bridge.send(scanner.scan(points, odometry))


def _film(connection: sdk.Connection, wanted: threading.Event, frames: Pipe) -> None:
    wanted.wait()
    camera = connection.video()
    with suppress(OSError):
        while wanted.wait():
            code, jpeg = camera.GetImageSample()
            if code == 0:
                frames.send_bytes(bytes(jpeg))
            time.sleep(_FRAME_S)


def main() -> None:
    role, first, second, third, *fields = sys.argv[1:]
    name, interface, domain, speed, turn_rate, battery = fields
    setup = Setup(name, interface, int(domain), float(speed), float(turn_rate), int(battery))
    # A shutdown signals every process at once, and these two must be the last to go.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    # A stop must not queue behind the lidar's thread, and the SDK prints each failed call.
    sys.setswitchinterval(0.001)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    try:
        if role == "driver":
            drive(setup, _wire(first), _wire(second), int(third))
        else:
            watch(setup, _wire(first), int(second))
    except AgentOSError as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(2)
    os._exit(0)


def _wire(descriptor: str) -> Wire:
    return Wire(socket.socket(fileno=int(descriptor)))


if __name__ == "__main__":
    main()
