"""Between ROS's standard messages and the bridge's values."""

from typing import Any

from geometry_msgs import msg

from agentos_physics.gait import Twist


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
