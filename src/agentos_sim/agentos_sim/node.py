"""sim_robot: the simulated robot on ROS. It owns /clock, and stops if any node goes silent."""

import time

from geometry_msgs.msg import PoseStamped
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState

from agentos_core.errors import UnavailableError
from agentos_core.nodes import SIMULATOR
from agentos_core.registry import Entry, register
from agentos_core.robot import Halt
from agentos_core.settings import Settings
from agentos_physics.world import TRUNK, World
from agentos_ros import endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve, serve_action
from agentos_sim.robot import SimulatedRobot

_PUBLISH_PERIOD_S = 0.03


class StatePublisher:
    """The topics are latched, since the clock stands still while the robot does."""

    def __init__(self, link: Link) -> None:
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self._clock = link.node.create_publisher(Clock, "/clock", latched)
        self._pose = link.node.create_publisher(PoseStamped, "pose", latched)
        self._joints = link.node.create_publisher(JointState, "joint_states", latched)
        self._due = 0.0

    def __call__(self, world: World, settled: bool) -> None:
        if not settled and time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _PUBLISH_PERIOD_S
        stamp = Time(seconds=world.time).to_msg()
        pose, trunk = PoseStamped(), world.data.body(TRUNK)
        pose.header.stamp, pose.header.frame_id = stamp, "map"
        at, turn = pose.pose.position, pose.pose.orientation
        at.x, at.y, at.z = trunk.xpos.tolist()
        turn.w, turn.x, turn.y, turn.z = trunk.xquat.tolist()
        names = [joint.name for joint in world.robot.joints]
        joints = JointState(name=names, position=[world.data.joint(n).qpos.item() for n in names])
        joints.header.stamp = stamp
        self._clock.publish(Clock(clock=stamp))
        self._pose.publish(pose)
        self._joints.publish(joints)


def set_up(link: Link, settings: Settings) -> None:
    domain = link.node.context.get_domain_id()
    entry = Entry(settings.name, "SIM", domain, settings.scene, settings.private)
    link.resources.callback(register(entry).release)
    robot = SimulatedRobot(settings, StatePublisher(link))
    link.on_lost = lambda why: robot.stop(Halt(why, by_person=False))

    def resume() -> bool:
        for why in link.lost.values():
            raise UnavailableError(f"cannot resume: {why}")
        return robot.resume()

    for endpoint in endpoints.COMMANDS.values():
        serve_action(link, endpoint, robot.execute, lambda report: report.status == "ok")
    serve(link, endpoints.OBSERVE, robot.observe)
    serve(link, endpoints.GRANT, robot.grant)
    serve(link, endpoints.STOP, robot.stop)
    serve(link, endpoints.STOPPED, robot.stopped)
    serve(link, endpoints.RESUME, resume)
    serve(link, endpoints.TRUTH, robot.truth)
    serve(link, endpoints.FILM, robot.film)


def main() -> None:
    run_node(SIMULATOR, set_up)


if __name__ == "__main__":
    main()
