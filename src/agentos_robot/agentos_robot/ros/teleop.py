"""go2_teleop: the Go2's driver under a person's hand, with no agent, as for making a map."""

import math
import time
from pathlib import Path
from typing import Any

from agentos_core.errors import InputError
from agentos_core.nodes import BRIDGE
from agentos_core.profile import load_profile
from agentos_core.settings import Settings
from agentos_core.stopping import KeptLatch
from agentos_physics.gait import TICK, Twist
from agentos_robot.ros.messages import twist_of, velocity_type
from agentos_robot.ros.telemetry import start_go2
from agentos_robot.velocity import lasting
from agentos_ros import endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.robots import enrol, serve_brake
from agentos_ros.serving import serve

# A key that is held down repeats only after about this long.
_GOOD_FOR_S = 0.5


def set_up(link: Link, settings: Settings) -> None:
    if settings.hardware != "go2":
        raise InputError("hardware: teleoperation is for the go2")
    enrol(link, settings, teleoperated=True)
    latch, profile = KeptLatch(settings.name), load_profile("go2", Path())
    go2 = start_go2(
        link, settings, profile.model_copy(update={"max_speed": settings.max_speed}), latch
    )
    wanted, wanted_at, must_let_go = Twist(), -math.inf, False

    def take(message: Any) -> None:
        nonlocal wanted, wanted_at
        wanted, wanted_at = twist_of(message), time.monotonic()

    def stream() -> None:
        nonlocal must_let_go
        driven = any(wanted) and time.monotonic() - wanted_at < _GOOD_FOR_S
        # A stick that is still held when a stop is cleared must not set the robot off.
        must_let_go = driven and (must_let_go or bool(latch.in_force or go2.problem()))
        go2.drive(wanted if driven and not must_let_go else None)

    link.node.create_subscription(velocity_type(settings.stamped), settings.cmd_vel_topic, take, 1)
    link.node.create_timer(TICK, stream)
    serve_brake(link, latch, lambda: lasting(go2.fault))
    serve(link, endpoints.STAND, go2.stand)


def main() -> None:
    run_node(BRIDGE, set_up)


if __name__ == "__main__":
    main()
