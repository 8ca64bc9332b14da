"""Any base that obeys a velocity topic."""

from geometry_msgs.msg import TwistStamped

from agentos_core.settings import Settings
from agentos_physics.gait import Twist
from agentos_robot.ros.messages import twist_message, velocity_type
from agentos_ros.link import Link
from agentos_ros.sensors import header


class TopicBase:
    fallen = False

    def __init__(self, link: Link, settings: Settings) -> None:
        self._node, self._settings = link.node, settings
        kind = velocity_type(settings.stamped)
        self._publisher = link.node.create_publisher(kind, settings.cmd_vel_topic, 1)
        link.before_closing.callback(self.drive, None)

    def fault(self) -> str:
        """With a second source of velocity, neither an approval nor a stop would mean anything."""
        topic = self._publisher.topic_name
        if self._node.count_publishers(topic) > 1:
            return (
                f"something else also publishes on {topic}; "
                f"make Nav2 publish on {self._settings.nav2_topic}"
            )
        return "" if self._publisher.get_subscription_count() else f"no base listens on {topic}"

    def problem(self) -> str:
        return self.fault()

    def drive(self, twist: Twist | None) -> None:
        message = twist_message(twist or Twist())
        if self._settings.stamped:
            message = TwistStamped(header=header(self._settings.base_frame), twist=message)
        self._publisher.publish(message)
