"""The robot's pose and scan, and whether they are fresh enough to act on."""

import time
from typing import NamedTuple, Protocol

from agentos_core.geometry import Pose
from agentos_core.scene import Belief, Scene
from agentos_robot.sweep import Sweep


class Fix(NamedTuple):
    pose: Pose
    stamp: float


class Locator(Protocol):
    def fix(self, stamp: float | None = None) -> Fix | None:
        """The pose on the map at about that time; by default the latest."""

    def restart(self, pose: Pose, floor: str) -> None:
        """The robot is at that pose, on another floor's map."""


class Senses:
    """Stamps are of the wall clock, as a real robot's ROS time is."""

    def __init__(self, scene: Scene, locator: Locator, stale_s: float) -> None:
        self._locator, self._stale_s = locator, stale_s
        self.scene = scene
        """As last believed, with the robot where it then was."""
        self._latest: Sweep | None = None

    def take(self, sweep: Sweep) -> None:
        """In the body's frame."""
        self._latest = sweep

    def believe(self, belief: Belief) -> Scene:
        self.scene = Scene(self.scene.site, belief).with_pose(self.pose(), self.scene.belief.floor)
        return self.scene

    def change_floor(self, floor: str) -> None:
        pose = self.pose()
        self.scene = self.scene.with_pose(pose, floor)
        self._locator.restart(pose, floor)

    def pose(self) -> Pose:
        """The last that is known, which `problem` may say is stale."""
        fix = self._locator.fix()
        return fix.pose if fix else self.scene.belief.pose

    def sweep(self) -> Sweep | None:
        """On the map."""
        sweep = self._latest
        fix = sweep and self._locator.fix(sweep.stamp)
        return sweep.seen_from(fix.pose) if sweep and fix else None

    def problem(self) -> str:
        for what, latest in (("pose", self._locator.fix()), ("laser scan", self._latest)):
            if latest is None:
                return f"there is no {what}; `agentos doctor` says why"
            # A stamp from the future would hide a stall for as long as the clocks differ.
            if abs(time.time() - latest.stamp) > self._stale_s:
                return f"the {what} is stale"
        return "the lidar sees nothing ahead" if self._latest and self._latest.blind else ""
