"""Between ROS's standard messages and the bridge's values."""

import importlib
import time
from typing import Any

from geometry_msgs import msg
from rclpy.time import Time
from std_msgs.msg import Header

from agentos_core.errors import UnavailableError
from agentos_physics.gait import Twist


def ros_package(name: str, needed_for: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise UnavailableError(
            f"{needed_for} needs a sourced ROS install with {name.partition('.')[0]} ({error})"
        ) from None


def seconds(stamp: Any) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9)


def header(frame: str, stamp: float | None = None) -> Any:
    return Header(
        stamp=Time(seconds=time.time() if stamp is None else stamp).to_msg(), frame_id=frame
    )


def velocity_type(stamped: bool) -> Any:
    return msg.TwistStamped if stamped else msg.Twist


def twist_message(twist: Twist) -> Any:
    forward, left, turn = map(float, twist)
    return msg.Twist(linear=msg.Vector3(x=forward, y=left), angular=msg.Vector3(z=turn))


def twist_of(message: Any) -> Twist:
    plain = getattr(message, "twist", message)
    return Twist(plain.linear.x, plain.linear.y, plain.angular.z)


def transform(parent: Any, child: str, pose: Any) -> Any:
    """`parent` is a header."""
    shift = msg.Vector3(x=pose.position.x, y=pose.position.y, z=pose.position.z)
    placed = msg.Transform(translation=shift, rotation=pose.orientation)
    return msg.TransformStamped(header=parent, child_frame_id=child, transform=placed)
