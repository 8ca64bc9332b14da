"""Robot profiles: a robot's body, speeds and equipment."""

import math
from pathlib import Path
from typing import Annotated

from pydantic import Field, model_validator

from agentos_core.errors import InputError, unknown
from agentos_core.files import Schema, beside, read_yaml, validate
from agentos_core.paths import SHARE

PROFILES = SHARE / "config" / "robots"
Positive = Annotated[float, Field(gt=0, le=1000)]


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
    arm: Arm | None = None

    @model_validator(mode="after")
    def _speed_within_limit(self) -> "Profile":
        if self.speed > self.max_speed:
            raise ValueError("speed must not exceed max_speed")
        return self

    @property
    def turn_radius(self) -> float:
        return math.hypot(self.length, self.width) / 2

    @property
    def capabilities(self) -> frozenset[str]:
        return frozenset({"base", "arm"} if self.arm else {"base"})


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
    if not urdf.is_file():
        raise InputError(f"{path}: urdf: no such file, and {unknown('robot', profile.urdf, urdfs)}")
    return profile.model_copy(update={"urdf": str(urdf.absolute())})
