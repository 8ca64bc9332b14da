"""One frame's way from the detector to the robot's evidence, and to the album."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from agentos_core.robot import Observation
from agentos_core.scene import Belief, Scene, Site
from agentos_core.sight import recognising
from agentos_perception.spotting.album import Album
from agentos_perception.spotting.feed import Frame
from agentos_perception.spotting.spotter import Spotter
from agentos_perception.vision.boxes import Box, Pixels


class Detecting(Protocol):
    labels: tuple[str, ...]

    def detect(self, rgb: Pixels) -> list[Box]: ...


@dataclass(frozen=True)
class Observer:
    site: Site
    detector: Detecting
    spotter: Spotter
    album: Album
    outlook: Callable[[], Belief]
    """The bridge's belief, with the present time on the robot's clock."""
    report: Callable[[Observation], None]

    def observe(self, frame: Frame) -> None:
        """Raises AgentOSError if the bridge will not have it."""
        shot = frame.shot
        boxes = self.detector.detect(shot.rgb) if frame.steady else []
        # Only now, so that it holds whatever a person has vouched for since the frame.
        scene = Scene(self.site, self.outlook()).with_pose(frame.pose)
        taken = scene.belief.time - max(time.time() - frame.stamp, 0.0)
        things = self.spotter.spot(shot, boxes, scene, taken) if frame.steady else []
        facts = (recognising(self.detector.labels, taken),)
        unready = "" if frame.steady else "the robot is turning"
        floor = scene.belief.floor
        self.report(
            Observation(taken, frame.pose, floor, tuple(things), facts=facts, unready=unready)
        )
        if frame.steady:
            self.album.offer(frame.stamp, shot.rgb, boxes, things, scene)
