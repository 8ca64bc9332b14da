"""The settings of one agent. Each is also a ROS parameter and a launch argument."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from agentos_core.files import AnyCase, Schema
from agentos_core.paths import find_scene


class Settings(Schema):
    scene: Annotated[str, AfterValidator(lambda name: str(find_scene(name).absolute()))] = Field(
        description="A scene file, or 'flat' for the demo scene."
    )
    name: Annotated[
        str, Field(pattern=r"^[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*$", max_length=48)
    ] = Field("sim", description="The robot's name, which is also its ROS namespace.")
    seed: Annotated[int, Field(ge=0, lt=2**63)] = Field(
        0, description="Varies the simulated robot's grip and mass, which the gate does not know."
    )
    speed: Annotated[float, Field(ge=0)] = Field(
        10.0, description="Simulated seconds a second; 0 runs as fast as it can."
    )
    approval: Annotated[Literal["auto", "manual"], AnyCase] = Field(
        "auto", description="With 'manual', each plan waits for `agentos approve`."
    )
    candidates: Annotated[int, Field(ge=1, le=32)] = Field(
        4, description="The most plans that are offered to the gate for one decision."
    )
    preload: bool = Field(
        True, description="Load the language model at start, not at the first sentence."
    )
    private: bool = Field(False, description="Hide the robot from every command but `stop`.")
    record: bool = Field(False, description="Keep every pose, so that a film can be made.")
