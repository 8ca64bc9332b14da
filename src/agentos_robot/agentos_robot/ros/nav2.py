"""Nav2, through its simple commander. It only proposes velocities; the walk decides on each."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import rclpy
from geometry_msgs.msg import PoseStamped
from nav_msgs import msg as nav
from rclpy.signals import SignalHandlerOptions

from agentos_core.geometry import Pose
from agentos_core.settings import Settings
from agentos_core.skill import require
from agentos_physics.gait import Twist
from agentos_robot.parts import Steering
from agentos_robot.ros.listening import remappings
from agentos_robot.ros.messages import twist_of, velocity_type
from agentos_robot.velocity import HALT_AFTER_S
from agentos_ros.sensors import NEWEST, header, ros_package
from agentos_ros.topics import MAP_FRAME, pose_message

_DEADLINE_S, _START_LIMIT_S, _SPACING = 3.0, 120.0, 0.05


class Nav2:
    """The commander is not thread-safe, and spins the global executor. One thread has it."""

    def __init__(self, node: Any, settings: Settings) -> None:
        commander = ros_package("nav2_simple_commander.robot_navigator", "navigation:=nav2")
        # Its names are Nav2's own, and not in the robot's namespace.
        rclpy.init(args=remappings(), signal_handler_options=SignalHandlerOptions.NO)
        self._navigator = commander.BasicNavigator(f"{settings.name}_navigator")
        self._navigator.get_logger().set_level(rclpy.logging.LoggingSeverity.WARN)
        self._succeeded = commander.TaskResult.SUCCEEDED
        self._worker = ThreadPoolExecutor(1, "nav2")
        self._deadline = math.inf
        self._navigator.create_timer(0.25, self._check_deadline)
        self._wanted: tuple[Twist, float] = Twist(), -math.inf
        kind = velocity_type(settings.stamped)
        node.create_subscription(kind, settings.nav2_topic, self._take_velocity, NEWEST)

    def follow(self, start: Pose, end: Pose) -> Steering:
        accepted: Future[float] = Future()
        cancelled = threading.Event()
        goal = self._worker.submit(self._pursue, _path(start, end), accepted, cancelled)
        try:
            while not goal.done():
                # Only what Nav2 says for our goal counts, and not what it said for a stray one.
                twist, said_at = self._wanted
                ours = accepted.done() and said_at > accepted.result()
                yield twist if ours and time.monotonic() - said_at < HALT_AFTER_S else None
            require(goal.result())
        finally:
            cancelled.set()

    def localise(self, pose: Pose, map_file: Path | None = None) -> None:
        """With `map_file`, wait until Nav2 has that map and the pose on it."""
        job = self._worker.submit(self._localise, pose, map_file)
        if map_file:
            require(job.result())

    def _localise(self, pose: Pose, map_file: Path | None) -> str:
        navigator = self._navigator
        deadline = time.monotonic() + (3 * _DEADLINE_S if map_file else _START_LIMIT_S)
        try:
            if map_file:
                if not navigator.change_maps_srv.wait_for_service(_DEADLINE_S):
                    return "Nav2's map server was not found"
                self._within_deadline(navigator.changeMap, str(map_file))
            # AMCL drops a pose that comes before it is active, and never says so.
            while time.monotonic() < deadline:
                stamped = PoseStamped(header=header(MAP_FRAME), pose=pose_message(pose))
                navigator.setInitialPose(stamped)
                until = time.monotonic() + 1
                while time.monotonic() < until:
                    rclpy.spin_once(navigator, timeout_sec=0.1)
                if navigator.initial_pose_received:
                    return ""
        except TimeoutError:
            return "Nav2 did not load the floor's map in time"
        return "AMCL did not take the robot's pose"

    def _pursue(self, path: Any, accepted: "Future[float]", cancelled: threading.Event) -> str:
        """A cancel sent before the goal is accepted gets lost, so it waits its turn here."""
        navigator = self._navigator
        if not navigator.follow_path_client.wait_for_server(_DEADLINE_S):
            return "Nav2's controller server was not found"
        try:
            if cancelled.is_set() or not self._within_deadline(navigator.followPath, path):
                return "Nav2 rejected the route"
            accepted.set_result(time.monotonic())
            while not navigator.isTaskComplete():
                if cancelled.is_set():
                    self._within_deadline(navigator.cancelTask)
                    return "the route was cancelled"
        except TimeoutError:
            return f"Nav2 did not answer within {_DEADLINE_S:g} s"
        if navigator.getResult() == self._succeeded:
            return ""
        why = getattr(navigator.result_future.result().result, "error_msg", "")
        return f"Nav2 gave up the route{f': {why}' if why else ''}"

    def _within_deadline(self, call: Callable[..., Any], *arguments: Any) -> Any:
        """The commander waits for ever, but an error in a timer breaks out of its spinning."""
        self._deadline = time.monotonic() + _DEADLINE_S
        try:
            return call(*arguments)
        finally:
            self._deadline = math.inf

    def _check_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimeoutError

    def _take_velocity(self, message: Any) -> None:
        self._wanted = twist_of(message), time.monotonic()


def _path(start: Pose, end: Pose) -> Any:
    """With no stamps, Nav2 takes the latest transform."""
    count, frame = math.ceil(math.dist(start.xy, end.xy) / _SPACING) + 1, header(MAP_FRAME, 0.0)
    poses = (Pose(*each) for each in np.linspace(start, end, count).tolist())
    return nav.Path(
        header=frame, poses=[PoseStamped(header=frame, pose=pose_message(p)) for p in poses]
    )
