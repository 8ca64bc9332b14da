"""Robot profiles: a robot's body, speeds and equipment."""

import math
import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, model_validator

from agentos_core.errors import InputError, unknown
from agentos_core.files import AnyCase, Schema, beside, read_yaml, validate
from agentos_core.paths import SHARE

PROFILES = SHARE / "config" / "robots"
Positive = Annotated[float, Field(gt=0, le=1000)]
# A person who loads the robot stands beside it, and reaches about this far and this high.
_HELPER_REACH, _HELPER_HEIGHT, _HELPER_LIFT = 1.0, 1.9, 25.0


class Arm(Schema):
    payload: Positive
    reach: Positive
    height: Positive
    mass: Positive


class Profile(Schema):
    version: Annotated[int, Field(ge=1, le=1)]
    name: str
    urdf: str
    length: Positive
    width: Positive
    height: Positive
    speed: Positive
    max_speed: Positive
    turn_rate: Positive
    payload: Positive
    sensor_range: Positive
    drive: Annotated[Literal["legs", "wheels"], AnyCase] = "legs"
    crouch: Annotated[float, Field(ge=0, le=0.1)] = 0.0
    push_force: Annotated[float, Field(ge=0)] = 0.0
    arm: Arm | None = None
    camera_fov: Annotated[float, Field(ge=0, le=math.pi)] = 0.0
    """On hardware it is taken from the settings, and is 0 without a camera."""

    @model_validator(mode="after")
    def _speed_within_limit(self) -> "Profile":
        if self.speed > self.max_speed:
            raise ValueError("speed must not exceed max_speed")
        if self.crouch and self.drive != "legs":
            raise ValueError("only a robot with legs can crouch")
        return self

    @property
    def turn_radius(self) -> float:
        return math.hypot(self.length, self.width) / 2

    @property
    def capabilities(self) -> frozenset[str]:
        has = {"base": True, "arm": self.arm, "posture": self.crouch, "push": self.push_force}
        return frozenset(name for name, present in has.items() if present)

    @property
    def hands(self) -> Arm:
        """What handles things: the arm, or without one a person at the robot's side."""
        return self.arm or Arm.model_construct(
            payload=min(self.payload, _HELPER_LIFT),
            reach=_HELPER_REACH,
            height=_HELPER_HEIGHT,
            mass=0.0,
        )


def load_profile(reference: str, source: Path) -> Profile:
    """Load a shipped profile by name, or a YAML file named relative to `source`."""
    shipped = {path.stem: path for path in PROFILES.glob("*.yaml")}
    if reference.lower().endswith((".yaml", ".yml")):
        path = beside(source, reference)
    elif reference.lower() in shipped:
        path = shipped[reference.lower()]
    else:
        raise InputError(f"{source}: robot.profile: {unknown('profile', reference, shipped)}")
    profile = validate(Profile, read_yaml(path), path)
    urdfs = {urdf.stem: urdf for urdf in (SHARE / "urdf").glob("*.urdf")}
    urdf = urdfs.get(profile.urdf) or beside(path, profile.urdf)
    if not os.path.isfile(urdf):  # noqa: PTH113  Path.is_file raises for a name that is too long.
        raise InputError(f"{path}: urdf: no such file, and {unknown('robot', profile.urdf, urdfs)}")
    return profile.model_copy(update={"urdf": str(urdf.absolute())})
