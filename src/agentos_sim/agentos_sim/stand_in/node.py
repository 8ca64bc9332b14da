"""stand_in: a simulated Go2 on loopback. ROS carries people's replies, the truth and a camera."""

import math
import threading
from array import array
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, Image

from agentos_core.errors import InputError, UnavailableError
from agentos_core.nodes import STAND_IN
from agentos_core.robot import Question
from agentos_core.settings import Settings, mount_numbers
from agentos_core.sight import FRONT_CAMERA, FRONT_CAMERA_MOUNT
from agentos_ros import endpoints
from agentos_ros.calls import Service
from agentos_ros.conversions import read, to_plain
from agentos_ros.interfaces import msg
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.sensors import NEWEST, header
from agentos_ros.serving import serve
from agentos_ros.topics import QUESTION
from agentos_sim.imaging import Pinhole, as_measured
from agentos_sim.stand_in.camera import Camera
from agentos_sim.stand_in.go2 import StandIn
from agentos_sim.stand_in.people import respond

_PICTURE, _FRAME_S = (480, 360), 0.5


def set_up(link: Link, settings: Settings) -> None:
    if not settings.stand_in:
        raise InputError("stand_in: it is false, so there is nothing to stand in for")
    scene, domain = Path(settings.scene), settings.sdk_domain
    go2 = StandIn(scene, domain, profile=settings.profile, seed=settings.seed)
    link.resources.callback(go2.close)
    confirm = Service(link, endpoints.CONFIRM)
    # With teleoperation there is no planner to wait for.
    link.connections.clear()

    def reply(question: Question, done: "Future[bool]") -> None:
        with suppress(CancelledError, UnavailableError):
            confirm(answer="yes" if done.result() else "no", question=question.text)

    def hear(message: Any) -> None:
        question = read(Question, to_plain(message))
        if not question.text:
            go2.let(None)
        elif go2.helpers:
            done = go2.let(respond(question, go2.world, go2.helpers))
            threading.Thread(target=reply, args=(question, done), daemon=True).start()

    link.node.create_subscription(msg.Question, QUESTION, hear, 10)
    serve(link, endpoints.TRUTH, go2.truth)
    # The Go2's own camera is compressed, and comes through the SDK.
    if settings.camera_topic and not settings.compressed:
        _add_camera(link, settings, go2)


def _add_camera(link: Link, settings: Settings, go2: StandIn) -> None:
    """A depth camera such as a user would fit, with its own driver."""
    pinhole = Pinhole(*_PICTURE, math.radians(settings.camera_fov))
    mount = mount_numbers(settings.camera_mount) or FRONT_CAMERA_MOUNT
    camera, chance = Camera(pinhole, mount, go2.pictures), np.random.default_rng(settings.seed)
    colours: Any
    colours, depths, infos = (
        topic and link.node.create_publisher(kind, topic, NEWEST)
        for kind, topic in (
            (Image, settings.camera_topic),
            (Image, settings.depth_topic),
            (CameraInfo, settings.calibration_topic),
        )
    )
    (width, height), focal = _PICTURE, pinhole.focal
    matrix = [focal, 0.0, (width - 1) / 2, 0.0, focal, (height - 1) / 2, 0.0, 0.0, 1.0]

    def film() -> None:
        if go2.unplugged or not colours.get_subscription_count():
            return
        with go2.lock:
            aim, stamped = camera.aim(go2.world), header(FRONT_CAMERA)
        exposure = camera.expose(aim)
        if infos:
            infos.publish(CameraInfo(header=stamped, width=width, height=height, k=matrix))
        if depths:
            millimetres = 1000 * np.nan_to_num(as_measured(exposure.depth, chance))
            depths.publish(_image(stamped, "16UC1", millimetres.astype("<u2")))
        colours.publish(_image(stamped, "rgb8", exposure.rgb))

    link.node.create_timer(_FRAME_S, film)


def _image(stamped: Any, encoding: str, pixels: NDArray[Any]) -> Any:
    height, width = pixels.shape[:2]
    image = Image(header=stamped, height=height, width=width, encoding=encoding)
    image.step, image.data = pixels[0].nbytes, array("B", pixels.tobytes())
    return image


def main() -> None:
    run_node(STAND_IN, set_up)


if __name__ == "__main__":
    main()
