"""perception_node: a camera's frames, as things on the map and as pictures in memory."""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import PoseStamped
from rclpy.qos import qos_profile_sensor_data
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, LaserScan

from agentos_core.errors import AgentOSError, InputError
from agentos_core.geometry import Floats
from agentos_core.nodes import PERCEPTION
from agentos_core.scene import Scene
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_perception import vision
from agentos_perception.spotting.album import Album, Caption
from agentos_perception.spotting.feed import Feed, Frame, Stamped, Track, upright
from agentos_perception.spotting.observer import Observer
from agentos_perception.spotting.optics import placement
from agentos_perception.spotting.spotter import Spotter
from agentos_ros import endpoints
from agentos_ros.calls import Service
from agentos_ros.clients import RecallClient
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.sensors import NEWEST, TransformTree, beams, seconds
from agentos_ros.topics import BODY_POSE, CAMERA_STATUS, LATCHED, MAP_FRAME

_SHORTEST_PERIOD_S, _POLL_S = 0.4, 0.05
_NICENESS, _CAPTIONS_NICENESS = 10, 5
_NARROWER = 5.0


def set_up(link: Link, settings: Settings) -> None:
    if not settings.camera_topic:
        raise InputError("camera_topic: give the colour image's topic")
    scene, feed, album = scene_for(settings), _feed(link.node, settings), Album()
    outlook, see = Service(link, endpoints.OUTLOOK), Service(link, endpoints.SEE)
    recall, status = RecallClient(link), _Status(link.node, settings)

    def watch() -> None:
        status.say(DiagnosticStatus.WARN, "the models are being fetched or loaded")
        detector = vision.Detector()
        spotter = Spotter(detector.labels, vision.Appearance().embed, vision.SAME_LOOK)
        observer = Observer(
            scene.site, detector, spotter, album, outlook, lambda view: see(observation=view)
        )
        _start(link, remember)
        while True:
            began, pause = time.monotonic(), _POLL_S
            try:
                if frame := feed.newest():
                    pause = _SHORTEST_PERIOD_S
                    observer.observe(frame)
                    status.saw(frame)
            except AgentOSError as error:
                status.say(DiagnosticStatus.ERROR, str(error))
            time.sleep(max(0.0, began + pause - time.monotonic()))

    def remember() -> None:
        os.nice(_CAPTIONS_NICENESS)  # On Linux, of this thread alone.
        caption = _captioner(link, settings, scene)
        while True:
            album.keep_next(caption, recall.add)

    link.executor.create_task(_start, link, watch)


def _start(link: Link, work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        except Exception as error:
            link.fail(str(error) if isinstance(error, AgentOSError) else repr(error))

    threading.Thread(target=run, name=work.__name__, daemon=True).start()


def _captioner(link: Link, settings: Settings, scene: Scene) -> Caption:
    cloud = settings.captions == "cloud"
    if cloud and (why := vision.kept_on_board(scene)):
        link.node.get_logger().warning(why)
        cloud = False
    try:
        if cloud:
            from agentos_planner.cloud.trail import cloud_trail  # Slow to import.

            log = link.resources.enter_context(cloud_trail("the camera's frames were described"))
            return vision.captioner(cloud=settings, log=log).caption
        if settings.captions != "none":
            return vision.captioner().caption
    except AgentOSError as error:
        link.node.get_logger().warning(f"frames get no captions: {error}")
    return lambda *_: ""


def _feed(node: Any, settings: Settings) -> Feed:
    by_nav2 = settings.navigation == "nav2"
    tree = TransformTree(node, "the camera") if by_nav2 or find_spec("tf2_ros") else None

    def look_up(parent: str, child: str, stamp: float) -> Floats | None:
        if not (found := tree and child and tree.look_up(parent, child, stamp)):
            return None
        at, turn = found.transform.translation, found.transform.rotation
        return placement([at.x, at.y, at.z], Rotation.from_quat([turn.x, turn.y, turn.z, turn.w]))

    def listen(kind: Any, topic: str, kept: deque[Stamped], read: Callable[[Any], Any]) -> None:
        def keep(message: Any) -> None:
            header = message.header
            kept.append(Stamped(seconds(header.stamp), header.frame_id, read(message)))

        node.create_subscription(kind, topic, keep, NEWEST)

    def take_pose(message: Any) -> None:
        track.take(seconds(message.header.stamp), message.pose.position, message.pose.orientation)

    def by_tf(stamp: float) -> Floats | None:
        odom = settings.odom_frame
        origin, moved = look_up(MAP_FRAME, odom, 0.0), look_up(odom, body, stamp)
        return None if origin is None or moved is None else upright(origin, moved)

    track, body = Track(), settings.base_frame
    body_at = by_tf if by_nav2 else track.at
    feed = Feed(settings, body_at, lambda frame, stamp: look_up(body, frame, stamp))
    if not by_nav2:
        node.create_subscription(PoseStamped, BODY_POSE, take_pose, qos_profile_sensor_data)
    kind = CompressedImage if settings.compressed else Image
    listen(kind, settings.camera_topic, feed.images, _whole)
    if settings.calibration_topic:
        listen(CameraInfo, settings.calibration_topic, feed.infos, _whole)
    if settings.depth_topic:
        listen(Image, settings.depth_topic, feed.depths, _whole)
    else:
        listen(LaserScan, settings.scan_topic, feed.scans, _hits)
    return feed


def _whole(message: Any) -> Any:
    """Most frames are never used, so none is decoded until it is."""
    return message


def _hits(scan: Any) -> Floats:
    directions, ranges = beams(scan)
    met = np.isfinite(ranges)
    return np.asarray(directions[met] * ranges[met, None])


class _Status:
    """What `agentos doctor` reads."""

    def __init__(self, node: Any, settings: Settings) -> None:
        self._topic = node.create_publisher(DiagnosticStatus, CAMERA_STATUS, LATCHED)
        self._settings, self._said = settings, ""
        self._times: deque[float] = deque(maxlen=10)

    def say(self, level: bytes, message: str) -> None:
        if message != self._said:
            self._said = message
            self._topic.publish(DiagnosticStatus(level=level, name=PERCEPTION, message=message))

    def saw(self, frame: Frame) -> None:
        self._times.append(time.monotonic())
        rate = (len(self._times) - 1) / max(self._times[-1] - self._times[0], _POLL_S)
        shot, wanted = frame.shot, self._settings.camera_fov
        fov = math.degrees(shot.lens.fov)
        ranges = "the lidar" if shot.depth is None else "depth"
        text = f"{rate:.1f} frames a second, {fov:.0f} degrees across, "
        text += f"from {shot.eye[2]:.2f} m above the floor, with {ranges}"
        if fov < wanted - _NARROWER:
            self.say(DiagnosticStatus.WARN, f"{text}; set camera_fov:={fov:.0f}")
        elif shot.depth is None and shot.hits is None:
            self.say(DiagnosticStatus.WARN, "there is no depth, and no scan on the map")
        else:
            self.say(DiagnosticStatus.OK, text)


def main() -> None:
    # Before any thread starts, since each takes these from its parent.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.nice(_NICENESS)
    run_node(PERCEPTION, set_up)


if __name__ == "__main__":
    main()
