"""The camera's latest messages, and the newest frame among them that can be put on the map."""

import math
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from agentos_core.errors import UnavailableError
from agentos_core.geometry import Floats, Pose, wrap
from agentos_core.settings import HardwareSettings, mount_numbers
from agentos_core.sight import FRONT_CAMERA, FRONT_CAMERA_MOUNT
from agentos_perception.spotting import decoding
from agentos_perception.spotting.optics import Lens, Shot, mounted, placement

Placing = Callable[[str, float], Floats | None]
"""A frame's placement on the body at a stamp, if it is known."""
OLDEST_S = 2.0
_KEPT, _POSES_KEPT, _LONGEST_GAP_S = 12, 600, 0.5
_SAME_MOMENT_S, _SAME_SWEEP_S = 0.05, 0.3
_STEADY_FOR_S, _SLOW_TURN = 0.3, 0.1
_BLANK, _DARK = 4.0, 20.0


class Stamped(NamedTuple):
    stamp: float
    frame: str
    content: Any


class Frame(NamedTuple):
    stamp: float
    pose: Pose
    shot: Shot
    steady: bool
    """In a turn, a picture is blurred, and a small error in its stamp puts things far astray."""


class Track:
    """The body's latest placements on the map."""

    def __init__(self) -> None:
        self._poses: deque[tuple[float, ...]] = deque(maxlen=_POSES_KEPT)

    def take(self, stamp: float, position: Any, turn: Any) -> None:
        numbers = stamp, position.x, position.y, position.z, turn.x, turn.y, turn.z, turn.w
        if all(map(math.isfinite, numbers)) and any(numbers[4:]):
            if self._poses and stamp <= self._poses[-1][0]:
                self._poses.clear()  # The clock was set back.
            self._poses.append(numbers)

    def at(self, stamp: float) -> Floats | None:
        poses = np.array(self._poses.copy()).reshape(-1, 8)
        after = int(np.searchsorted(poses[:, 0], stamp))
        if not 0 < after < len(poses) or poses[after, 0] - poses[after - 1, 0] > _LONGEST_GAP_S:
            return None
        pair = poses[after - 1 : after + 1]
        position = [np.interp(stamp, pair[:, 0], axis) for axis in pair[:, 1:4].T]
        return placement(position, Slerp(pair[:, 0], Rotation.from_quat(pair[:, 4:]))(stamp))


class Feed:
    """Stamps are of the wall clock. A scan's content is its hits, in its own frame."""

    def __init__(
        self, settings: HardwareSettings, body_at: Callable[[float], Floats | None], tf: Placing
    ) -> None:
        self._settings, self._body_at, self._tf = settings, body_at, tf
        self.images: deque[Stamped] = deque(maxlen=_KEPT)
        self.depths: deque[Stamped] = deque(maxlen=_KEPT)
        self.scans: deque[Stamped] = deque(maxlen=_KEPT)
        self.infos: deque[Stamped] = deque(maxlen=1)
        self._taken = 0.0

    def newest(self) -> Frame | None:
        """None if there is no new one yet. Raises AgentOSError with what is wrong."""
        settings, images = self._settings, self.images.copy()
        if not images:
            raise UnavailableError(f"no image has come on {settings.camera_topic}")
        if abs(age := time.time() - images[-1].stamp) > OLDEST_S:
            when = f"{age:.0f} s old" if age > 0 else f"{-age:.0f} s ahead of this clock"
            raise UnavailableError(f"the newest image on {settings.camera_topic} is {when}")
        lacking = ""
        # The pose and the depth may be a moment behind the very newest.
        for image in reversed(images):
            if image.stamp == self._taken:
                return None
            if time.time() - image.stamp > OLDEST_S:
                break
            body = self._body_at(image.stamp)
            depth = _nearest(self.depths, image.stamp, _SAME_MOMENT_S)
            if body is None:
                lacking = "the robot's pose is not known at the images' stamps"
            elif settings.depth_topic and not depth:
                lacking = f"{settings.depth_topic} has no image with a colour image's stamp"
            else:
                self._taken = image.stamp
                return self._frame(image, depth, body)
        raise UnavailableError(lacking)

    def _frame(self, image: Stamped, depth: Stamped | None, body: Floats) -> Frame:
        rgb = decoding.colour(image.content)
        if rgb[::8, ::8].std(axis=(0, 1)).max() < _BLANK and rgb.mean() < _DARK:
            raise UnavailableError("the picture is black: the lens is covered, or it is dark")
        height, width = rgb.shape[:2]
        metres = decoding.metres(depth.content) if depth else None
        if metres is not None and abs(metres.shape[1] / metres.shape[0] - width / height) > 0.02:
            raise UnavailableError(f"{self._settings.depth_topic} is not aligned to the colour")
        camera, hits = body @ self._mount(image), self._hits(image.stamp)
        before, pose = self._body_at(image.stamp - _STEADY_FOR_S), _planar(body)
        steady = before is not None and abs(wrap(pose.yaw - _planar(before).yaw)) < _SLOW_TURN
        shot = Shot(rgb, self._lens((width, height)), camera, metres, hits)
        return Frame(image.stamp, pose, shot, steady)

    def _lens(self, size: tuple[int, int]) -> Lens:
        settings = self._settings
        if not settings.calibration_topic:
            return Lens.ideal(size, math.radians(settings.camera_fov))
        if not self.infos:
            raise UnavailableError(
                f"no CameraInfo has come on {settings.calibration_topic}; set camera_info_topic, "
                "to 'none' if there is none"
            )
        rectified = "image_rect" in settings.camera_topic
        return decoding.lens(self.infos[0].content, size, rectified=rectified)

    def _mount(self, image: Stamped) -> Floats:
        if numbers := mount_numbers(self._settings.camera_mount):
            return mounted(numbers)
        if (found := self._tf(image.frame, image.stamp)) is not None:
            return found
        if self._settings.hardware == "go2" and image.frame == FRONT_CAMERA:
            return mounted(FRONT_CAMERA_MOUNT)
        raise UnavailableError(
            f"tf has no transform {self._settings.base_frame} -> {image.frame}; "
            "publish one, or set camera_mount"
        )

    def _hits(self, stamp: float) -> Floats | None:
        if not (scan := _nearest(self.scans, stamp, _SAME_SWEEP_S)):
            return None
        own = scan.frame == self._settings.base_frame
        body, mount = self._body_at(scan.stamp), np.eye(4) if own else self._tf(scan.frame, 0.0)
        if body is None or mount is None:
            return None
        return _planar(body).place(scan.content @ mount[:2, :2].T + mount[:2, 3])


def upright(origin: Floats, moved: Floats) -> Floats:
    """The body on the map, from the odometry's frame on the map and the body in that frame.

    AMCL puts the body itself at floor level, with no tilt. Only the odometry has those right.
    """
    pose, turn = _planar(origin @ moved), Rotation.from_matrix(moved[:3, :3])
    correction = Rotation.from_euler("z", pose.yaw - _planar(moved).yaw)
    return placement([pose.x, pose.y, moved[2, 3]], correction * turn)


def _nearest(messages: deque[Stamped], stamp: float, within: float) -> Stamped | None:
    near = (each for each in messages.copy() if abs(each.stamp - stamp) <= within)
    return min(near, key=lambda each: abs(each.stamp - stamp), default=None)


def _planar(body: Floats) -> Pose:
    return Pose(float(body[0, 3]), float(body[1, 3]), math.atan2(body[1, 0], body[0, 0]))
