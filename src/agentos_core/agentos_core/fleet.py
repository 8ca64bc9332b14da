"""All that may travel between a robot and a fleet hub. Nothing has a field for anything else."""

from typing import Annotated, Literal

from pydantic import Field

from agentos_core.files import Schema
from agentos_core.scene_schema import Coordinate, Extent, Identifier

MAX_SHARED_CHARS = 500
NEVER_SHARE = "never-share"
"""The tag of a room or a thing that a scene marks with `share: false`."""

Topic = Literal["map", "landmark", "roadblock", "damage", "experience"]
Seconds = Annotated[int, Field(ge=0, lt=2**33)]


class Body(Schema):
    """A thing in the frame of the `map` with that fingerprint. If `gone`, the way is clear."""

    name: Identifier
    kind: Literal["obstacle", "door", "surface"]
    map: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    position: tuple[Coordinate, Coordinate, Coordinate]
    size: tuple[Extent, Extent, Extent]
    yaw: Annotated[float, Field(ge=-7, le=7)] = 0.0
    mass: Annotated[float, Field(gt=0, le=1e5)] | None = None
    guessed: bool = False
    gone: bool = False


class Knowledge(Schema):
    """It was last found so at `time`, in Unix seconds, and holds until it `expires`."""

    topic: Topic
    text: Annotated[str, Field(min_length=1, max_length=MAX_SHARED_CHARS)]
    place: Annotated[str, Field(max_length=200)] = ""
    time: Seconds
    expires: Seconds
    simulated: bool
    body: Body | None = None


class Upload(Schema):
    """A higher `version` replaces a lower. Without `knowledge`, it withdraws what had that id."""

    id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    version: Annotated[int, Field(ge=1, lt=2**62)]
    knowledge: Knowledge | None = None


class Download(Upload):
    """`origin` is the robot that the hub knows its sender's token by."""

    origin: Annotated[str, Field(min_length=1, max_length=64)]
