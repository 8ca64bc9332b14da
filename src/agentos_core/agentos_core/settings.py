"""The settings of one agent. Each is also a ROS parameter and a launch argument."""

import math
import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, HttpUrl, model_validator

from agentos_core.files import AnyCase, Schema
from agentos_core.isolation import is_loopback
from agentos_core.paths import find_scene

CLOUD_KEY_VARIABLE = "AGENTOS_CLOUD_KEY"
HUB_TOKEN_VARIABLE = "AGENTOS_HUB_TOKEN"
DEFAULT_NAME = "sim"
LOOPBACK = "lo"
UNCALIBRATED = "none"
ISAAC_DOMAIN = 59
"""Simulated robots take the domains above it."""

Physics = Annotated[Literal["mujoco", "isaac"], AnyCase]
RobotName = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*$", max_length=48)]
_ROS_NAME = r"/?[A-Za-z]\w*(/[A-Za-z]\w*)*"
RosName = Annotated[str, Field(pattern=f"^{_ROS_NAME}$", max_length=200)]
RosNameIfAny = Annotated[str, Field(pattern=f"^({_ROS_NAME})?$", max_length=200)]


def _absolute(path: str) -> str:
    return str(Path(path).expanduser().absolute()) if path else ""


def _profile(reference: str) -> str:
    return _absolute(reference) if reference.lower().endswith((".yaml", ".yml")) else reference


def _endpoint(url: str) -> str:
    if not url:
        return url
    address = HttpUrl(url)
    if address.username:
        raise ValueError(f"give the key in {CLOUD_KEY_VARIABLE}, not in the address")
    plain = address.scheme == "http" and not is_loopback(address.host or "")
    if plain and os.environ.get(CLOUD_KEY_VARIABLE):
        raise ValueError(f"use https, or {CLOUD_KEY_VARIABLE} would cross the network in the clear")
    return url


def mount_numbers(text: str) -> list[float]:
    """Six numbers, or none."""
    try:
        numbers = [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        numbers = [math.nan]
    if len(numbers) not in (0, 6) or not all(abs(each) <= math.tau for each in numbers):
        raise ValueError("give six numbers, in metres and radians: 'X Y Z ROLL PITCH YAW'")
    return numbers


class ModelSettings(Schema):
    """Which models read sentences and advise the planner."""

    model: Annotated[str, AfterValidator(_absolute)] = Field(
        "", description="A GGUF chat model to run few-shot, in place of the shipped one."
    )
    gpu_layers: Annotated[int, Field(ge=-1)] = Field(
        0, description="Layers of the language model to run on the GPU; -1 for all."
    )
    cloud_url: Annotated[str, AfterValidator(_endpoint)] = Field(
        "", description="An OpenAI-compatible endpoint. Without one, nothing leaves the robot."
    )
    cloud_model: str = Field("", description="The name of the model at that endpoint.")
    cloud_timeout: Annotated[float, Field(gt=0, le=600)] = Field(
        10.0, description="Seconds to wait for the cloud model, before going on without it."
    )
    cloud_plans: Annotated[Literal["needed", "always", "never"], AnyCase] = Field(
        "needed", description="When the cloud model proposes plans, criticises and analyses."
    )


class GateSettings(Schema):
    """Where plans are proved."""

    gate: Physics = Field("mujoco", description="The physics back end of the gate.")
    draws: Annotated[int, Field(ge=0, le=64)] = Field(
        0, description="Random worlds that a plan must survive, after the nominal and adverse ones."
    )
    workers: Annotated[int, Field(ge=0, le=64)] = Field(
        0, description="Rollouts that run at once; 0 suits the back end and the worlds."
    )
    isaac_domain: Annotated[int, Field(ge=1, le=ISAAC_DOMAIN)] = Field(
        ISAAC_DOMAIN, description="The ROS domain that Isaac Sim has to itself."
    )
    isaac_deadline: Annotated[float, Field(gt=0, le=3600)] = Field(
        300.0,
        description="Seconds that Isaac Sim may take over a decision, before the gate says no.",
    )

    @property
    def uses_isaac(self) -> bool:
        return self.gate == "isaac"

    @model_validator(mode="after")
    def _isaac_is_alone(self) -> "GateSettings":
        if self.uses_isaac and os.environ.get("ROS_DOMAIN_ID") == str(self.isaac_domain):
            raise ValueError("isaac_domain: that is your ROS_DOMAIN_ID; Isaac Sim needs its own")
        return self


class HardwareSettings(Schema):
    """How a real robot, or the stand-in for one, is reached."""

    hardware: Annotated[Literal["none", "go2", "base"], AnyCase] = Field(
        "none", description="What is driven: the simulator, a Unitree Go2, or any Nav2 base."
    )
    interface: Annotated[str, Field(pattern=r"^[\w.:-]{1,15}$")] = Field(
        "eth0", description="The network interface that the Go2 is on."
    )
    sdk_domain: Annotated[int, Field(ge=0, le=232)] = Field(0, description="The Go2's DDS domain.")
    stand_in: bool = Field(False, description="Start a simulated Go2 on loopback, and drive that.")
    discovery: Annotated[Literal["localhost", "system"], AnyCase] = Field(
        "localhost", description="With 'system', your own DDS settings say who can join."
    )
    max_speed: Annotated[float, Field(ge=0.1, le=1)] = Field(0.5, description="Metres a second.")
    least_battery: Annotated[int, Field(ge=0, le=100)] = Field(
        15, description="Below this percentage, the Go2 does not walk."
    )
    stale_s: Annotated[float, Field(ge=0.1, le=1)] = Field(
        0.2, description="A pose or a scan that is older than this halts the robot."
    )
    navigation: Annotated[Literal["nav2", "direct"], AnyCase] = Field(
        "nav2", description="With 'direct', the bridge localises and steers without Nav2."
    )
    nav2: bool = Field(True, description="Start Nav2 and AMCL; false if you run them yourself.")
    description: bool = Field(True, description="Start robot_state_publisher with our URDF.")
    odometry: bool = Field(True, description="Publish the Go2's odometry and joint states.")
    tf: bool = Field(True, description="Publish transforms.")
    scan: bool = Field(True, description="Publish a laser scan from the Go2's lidar.")
    scan_topic: RosName = Field("/scan", description="The LaserScan.")
    odom_topic: RosName = Field("/odom", description="The Odometry.")
    map_topic: RosName = Field("/map", description="The map that localisation uses.")
    nav2_topic: RosName = Field("/cmd_vel_checked", description="The velocity that Nav2 wants.")
    cmd_vel_topic: RosName = Field(
        "/cmd_vel", description="The velocity that a base obeys, or that teleoperation gives."
    )
    stamped: bool = Field(False, description="Those velocities are TwistStamped, not Twist.")
    base_frame: RosName = Field("base_link", description="The frame in the middle of the body.")
    odom_frame: RosName = Field("odom", description="The odometry's frame.")
    camera_topic: RosNameIfAny = Field(
        "", description="The colour Image, or .../compressed. Without one, no camera is used."
    )
    camera_info_topic: RosNameIfAny = Field(
        "", description="Its CameraInfo, if that is not beside it; 'none' if there is none."
    )
    depth_topic: RosNameIfAny = Field(
        "", description="A depth Image aligned to the colour one. Without it, the scan is used."
    )
    camera_mount: Annotated[str, AfterValidator(lambda m: m if mount_numbers(m) else "")] = Field(
        "", description="The camera on the body, in place of tf's: 'X Y Z ROLL PITCH YAW'."
    )
    camera_fov: Annotated[float, Field(ge=30, le=150)] = Field(
        69.0, description="Degrees across the picture, by which the robot turns to look around."
    )
    captions: Annotated[Literal["local", "cloud", "none"], AnyCase] = Field(
        "local", description="What captions the frames that are remembered."
    )

    @property
    def compressed(self) -> bool:
        return self.camera_topic.endswith("/compressed")

    @property
    def calibration_topic(self) -> str:
        """By ROS's convention it lies beside the image. Empty if there is none."""
        folder, slash, _ = self.camera_topic.removesuffix("/compressed").rpartition("/")
        chosen = self.camera_info_topic or f"{folder}{slash}camera_info"
        return "" if chosen == UNCALIBRATED else chosen

    @property
    def simulated(self) -> bool:
        """No real robot is on loopback."""
        return self.hardware == "none" or (self.hardware == "go2" and self.interface == LOOPBACK)

    @model_validator(mode="after")
    def _stand_in_on_loopback(self) -> "HardwareSettings":
        if self.stand_in and (self.hardware, self.interface) != ("go2", LOOPBACK):
            raise ValueError("the stand-in is a Go2 on the interface lo")
        return self

    @model_validator(mode="after")
    def _camera_on_hardware(self) -> "HardwareSettings":
        if self.camera_topic and self.hardware == "none":
            raise ValueError("camera_topic: the simulator has no use for one; try the stand-in")
        if not self.camera_topic and (self.depth_topic or self.camera_info_topic):
            raise ValueError("camera_topic: give the colour image's topic too")
        return self


ON_A_ROBOT: dict[str, object] = {"name": "go2", "approval": "manual", "hardware": "go2"}
ON_THE_STAND_IN = ON_A_ROBOT | {
    "name": "stand_in",
    "stand_in": True,
    "interface": LOOPBACK,
    "remember": False,
}
"""Its world starts afresh each time, so a memory of it would be wrong."""
STAND_IN_CAMERA = {
    "camera_topic": "/camera/color/image_raw",
    "depth_topic": "/camera/depth/image_raw",
}
WITHOUT_ROS_PACKAGES = {"navigation": "direct", "nav2": False, "tf": False, "description": False}


class Settings(ModelSettings, GateSettings, HardwareSettings):
    scene: Annotated[str, AfterValidator(lambda name: str(find_scene(name).absolute()))] = Field(
        description="A scene file, or the demo scene 'flat' or 'works'."
    )
    profile: Annotated[str, AfterValidator(_profile)] = Field(
        "", description="A robot profile, by name or path, in place of the scene's."
    )
    name: RobotName = Field(
        DEFAULT_NAME, description="The robot's name, which is also its ROS namespace."
    )
    seed: Annotated[int, Field(ge=0, lt=2**63)] = Field(
        0, description="Varies the simulated robot's grip and mass, which the gate does not know."
    )
    speed: Annotated[float, Field(ge=0)] = Field(
        10.0, description="Simulated seconds a second; 0 runs as fast as it can."
    )
    approval: Annotated[Literal["auto", "manual"], AnyCase] = Field(
        "auto", description="With 'manual', and always on hardware, each plan waits for a person."
    )
    candidates: Annotated[int, Field(ge=1, le=32)] = Field(
        8, description="The most plans that are offered to the gate for one decision."
    )
    simulator: Physics = Field("mujoco", description="What simulates the robot itself.")
    recovery: Annotated[Literal["analyst", "blind"], AnyCase] = Field(
        "analyst", description="'blind' plans afresh after a failure, and learns nothing from it."
    )
    student: Annotated[Literal["needed", "first", "never"], AnyCase] = Field(
        "needed", description="When the small trained agent offers the gate a plan or a repair."
    )
    continues: Annotated[str, AfterValidator(_absolute)] = Field(
        "", description="A run's folder: the simulated world starts as that run left it."
    )
    preload: bool = Field(
        True, description="Load the language model at start, not at the first sentence."
    )
    learn: bool = Field(True, description="Keep what the router learns, under the robot's name.")
    remember: bool = Field(
        True, description="Keep the robot's memory of this site, and start from what it holds."
    )
    hub: str = Field("", description="A fleet hub's address. Without one, no memory is shared.")
    hub_token: Annotated[str, AfterValidator(_absolute)] = Field(
        "", description=f"The file with the robot's token for the hub; or set {HUB_TOKEN_VARIABLE}."
    )
    hub_ca: Annotated[str, AfterValidator(_absolute)] = Field(
        "", description="The hub's certificate, if the system does not trust it."
    )
    rviz: bool = Field(False, description="Start rviz2, with markers.")
    markers: bool = Field(False, description="Publish markers, for an rviz2 of your own.")
    private: bool = Field(False, description="Hide the robot from every command but `stop`.")
    record: bool = Field(False, description="Keep every pose, so that a film can be made.")
    bag: Annotated[str, AfterValidator(_absolute)] = Field(
        "", description="A new folder, in which to record the run as a rosbag2."
    )

    @property
    def uses_isaac(self) -> bool:
        return "isaac" in (self.gate, self.simulator)

    @model_validator(mode="after")
    def _isaac_is_no_hardware(self) -> "Settings":
        if self.simulator == "isaac" and self.hardware != "none":
            raise ValueError("simulator: hardware and the stand-in have none")
        if self.uses_isaac and self.hardware == "go2" and self.isaac_domain == self.sdk_domain:
            raise ValueError("isaac_domain: that is the Go2's; Isaac Sim needs its own")
        return self

    @model_validator(mode="after")
    def _base_has_a_profile(self) -> "Settings":
        if self.hardware == "base" and not self.profile:
            raise ValueError("profile: give a file with the base's own size, or 'diffdrive'")
        return self

    @model_validator(mode="after")
    def _captions_have_a_cloud(self) -> "Settings":
        if self.captions == "cloud" and not self.cloud_url:
            raise ValueError("captions: 'cloud' needs cloud_url")
        return self
