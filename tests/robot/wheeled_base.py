"""A base that goes where it is told, and a controller server that misbehaves to order."""

import math
import threading
import time

import numpy as np
import rclpy
from geometry_msgs.msg import Twist as TwistMessage
from nav2_msgs.action import FollowPath
from nav_msgs.msg import OccupancyGrid
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from sensor_msgs.msg import LaserScan
from tf2_ros import StaticTransformBroadcaster, TransformBroadcaster

from agentos_core.geometry import Pose, bearing, wrap
from agentos_core.isolation import on_loopback
from agentos_core.occupancy import read_occupancy
from agentos_core.scene_file import load_scene
from agentos_physics.gait import Twist
from agentos_robot.ros.messages import transform, twist_message, twist_of
from agentos_ros.sensors import header
from agentos_ros.topics import LATCHED, grid_message, pose_message

PERIOD = 0.04
ANGLES = np.linspace(-math.pi, math.pi, 120, endpoint=False)
REACH = np.arange(0.05, 8, 0.025)


class WheeledBase:
    """Its lidar sits ahead of its middle, upside down."""

    def __init__(self, scene, domain):
        self.context = rclpy.Context()
        with on_loopback(domain):
            rclpy.init(
                context=self.context,
                domain_id=domain,
                signal_handler_options=rclpy.SignalHandlerOptions.NO,
            )
            self.node = node = rclpy.create_node("base", context=self.context)
        loaded = load_scene(scene)
        self.floor, self.pose, self.twist = loaded.floor, loaded.belief.pose, Twist()
        self.occupancy = read_occupancy(scene.with_name("map.yaml"))
        self.moves, self.cancels, self.goals = 0, 0, 0
        self.tf_flows, self.accepts_after, self.boasts = True, 0.0, False
        self.mask = None
        self._tf, self._static = TransformBroadcaster(node), StaticTransformBroadcaster(node)
        mount = pose_message(Pose(0.2, 0, 0))
        mount.orientation.x, mount.orientation.w = 1.0, 0.0
        self._static.sendTransform(transform(header("base_link"), "laser", mount))
        self._scan = node.create_publisher(LaserScan, "/scan", 1)
        self._map = node.create_publisher(OccupancyGrid, "/map", LATCHED)
        self.wants = node.create_publisher(TwistMessage, "/cmd_vel_checked", 1)
        self.serve_map(self.occupancy.occupied)
        node.create_subscription(TwistMessage, "/cmd_vel", self._obey, 1)
        node.create_subscription(
            OccupancyGrid, "/keepout_filter_mask", lambda m: setattr(self, "mask", m), LATCHED
        )
        node.create_timer(PERIOD, self._tick)
        ActionServer(
            node,
            FollowPath,
            "/follow_path",
            self._follow,
            goal_callback=self._accept,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
        )
        self._executor = MultiThreadedExecutor(4, context=self.context)
        self._executor.add_node(node)
        threading.Thread(target=self._executor.spin, daemon=True).start()

    def serve_map(self, occupied):
        self._map.publish(grid_message(self.occupancy.grid, 100 * occupied))

    def close(self):
        self._executor.shutdown()
        self.node.destroy_node()
        self.context.shutdown()

    def _obey(self, message):
        self.twist = twist_of(message)
        self.moves += any(self.twist)

    def _tick(self):
        self.pose = self.pose.then(Pose(*(part * PERIOD for part in self.twist)))
        if self.tf_flows:
            self._tf.sendTransform(transform(header("map"), "base_link", pose_message(self.pose)))
        rays = np.stack([np.cos(ANGLES), -np.sin(ANGLES)], axis=-1)[:, None] * REACH[:, None]
        walls = self.floor.walls[self.floor.grid.index(self.pose.place(rays + np.array([0.2, 0])))]
        scan = LaserScan(header=header("laser"), angle_min=-math.pi, range_max=9.0)
        scan.angle_increment, scan.ranges = (
            math.tau / len(ANGLES),
            REACH[walls.argmax(axis=1)].tolist(),
        )
        self._scan.publish(scan)

    def _accept(self, _):
        self.goals += 1
        time.sleep(self.accepts_after)
        return GoalResponse.ACCEPT

    def _follow(self, handle):
        end = handle.request.path.poses[-1].pose.position
        deadline = time.monotonic() + 20
        while (
            math.dist(self.pose.xy, (end.x, end.y)) > 0.2
            and not self.boasts
            and time.monotonic() < deadline
        ):
            if handle.is_cancel_requested:
                self.cancels += 1
                handle.canceled()
                return FollowPath.Result()
            error = wrap(bearing(self.pose.xy, (end.x, end.y)) - self.pose.yaw)
            self.wants.publish(twist_message(Twist(0.9, 0, 2 * error)))
            time.sleep(PERIOD)
        handle.succeed()
        return FollowPath.Result()
