"""sim_robot: the simulated robot on ROS. It owns /clock, and stops if any node goes silent."""

import time

from geometry_msgs.msg import PoseStamped
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState

from agentos_core.bag.recorder import recorder_for
from agentos_core.errors import InputError
from agentos_core.nodes import SIMULATOR
from agentos_core.settings import Settings
from agentos_core.stopping import Halt
from agentos_physics.model import TRUNK
from agentos_physics.world import World
from agentos_ros import endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.robots import enrol, serve_brake, serve_robot
from agentos_ros.serving import serve
from agentos_ros.topics import LATCHED, MAP_FRAME
from agentos_sim.robot import SimulatedRobot
from agentos_sim.taping import TruthTape

_PUBLISH_PERIOD_S = 0.03


class StatePublisher:
    """The topics are latched, since the clock stands still while the robot does."""

    def __init__(self, link: Link) -> None:
        self._clock = link.node.create_publisher(Clock, "/clock", LATCHED)
        self._pose = link.node.create_publisher(PoseStamped, "pose", LATCHED)
        self._joints = link.node.create_publisher(JointState, "joint_states", LATCHED)
        self._due = 0.0

    def __call__(self, world: World, settled: bool) -> None:
        if not settled and time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _PUBLISH_PERIOD_S
        stamp = Time(seconds=world.time).to_msg()
        pose, trunk = PoseStamped(), world.data.body(TRUNK)
        pose.header.stamp, pose.header.frame_id = stamp, MAP_FRAME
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
    if settings.hardware != "none":
        raise InputError("hardware: the simulator cannot take a real robot's place")
    enrol(link, settings)
    publish, tape = StatePublisher(link), TruthTape(recorder_for(settings, link.resources))

    def on_step(world: World, settled: bool) -> None:
        tape(world, settled)
        publish(world, settled)

    robot = SimulatedRobot(settings, on_step)
    link.on_lost = lambda why: robot.brake.stop(Halt(why, by_person=False))
    serve_robot(link, robot)
    serve_brake(link, robot.brake)
    serve(link, endpoints.TRUTH, robot.truth)
    serve(link, endpoints.FILM, robot.film)


def main() -> None:
    run_node(SIMULATOR, set_up)


if __name__ == "__main__":
    main()
