"""What the bridge, the driver and the guard tell each other, over sockets that only they hold."""

import pickle
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from agentos_core.geometry import Pose, Vector
from agentos_physics.gait import Twist

_LARGEST = 1 << 16
BEAT, GOODBYE = "beat", "goodbye"
Posture = Literal["resting", "rising", "ready"]
"""Only a person's command leads from resting, which includes standing as it was found."""


@dataclass(frozen=True)
class Setup:
    robot: str
    interface: str
    domain: int
    speed: float
    turn_rate: float
    least_battery: int


@dataclass(frozen=True)
class Velocity:
    """None halts. Times here are of the monotonic clock."""

    twist: Twist | None
    time: float


@dataclass(frozen=True)
class Stand:
    up: bool


@dataclass(frozen=True)
class Film:
    """Whether anyone wants the camera's frames."""

    wanted: bool


@dataclass(frozen=True)
class Odometry:
    time: float
    position: Vector
    """Its z is the body's height above the ground."""
    roll_pitch_yaw: tuple[float, float, float]
    twist: Twist

    @property
    def pose(self) -> Pose:
        return Pose(*self.position.xy, self.roll_pitch_yaw[2])


@dataclass(frozen=True)
class Health:
    time: float
    fault: str
    posture: Posture
    commands: int
    """How many Stand commands have been dealt with."""
    weakness: str
    upright: bool
    fallen: bool
    battery: int | None
    volts: float
    joints: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Scan:
    """Ranges from the middle of the body, evenly from -pi. NaN is unknown, and inf is clear."""

    time: float
    ranges: NDArray[np.float32]


class Wire:
    """Sending never waits: what a frozen peer has no room for is dropped."""

    def __init__(self, end: socket.socket) -> None:
        self._end, self.closed = end, False
        end.setblocking(False)

    def fileno(self) -> int:
        return self._end.fileno()

    def send(self, message: object) -> None:
        with suppress(OSError):
            self._end.send(pickle.dumps(message))

    def receive(self) -> list[Any]:
        messages = []
        try:
            while packet := self._end.recv(_LARGEST):
                messages.append(pickle.loads(packet))
        except BlockingIOError:
            return messages
        except ConnectionResetError:
            # It only says that the peer left something unread. What the peer sent is still here.
            return messages + self.receive()
        self.closed = True
        return messages

    def close(self) -> None:
        self._end.close()


def pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
