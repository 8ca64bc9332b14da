"""The fields of a scene file."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from agentos_core.files import AnyCase, Schema, Word
from agentos_core.goal import ROBOT
from agentos_core.thing import DoorState, Kind

SCENE_VERSION = 1
MAX_THINGS = 2000
MAX_ROOMS = 500
MAX_FLOORS = 32

_KIND_FIELDS = {
    "state": "door",
    "key": "door",
    "button": "door",
    "floors": "elevator",
    "friction": "obstacle",
}


def _usable_name(name: str) -> str:
    if name == ROBOT or not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise ValueError(
            "a name is up to 64 letters, digits, '_' or '-', and is not 'robot'; "
            "other spellings go in aliases"
        )
    return name


def name_from(words: str) -> str:
    """What a person typed, spelt as a name: "Living room" is living_room. It may be empty."""
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFKC", words).lower())
    return "_".join(re.findall(r"\w[\w-]*", plain))[:64]


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _supported(version: int) -> int:
    if version != SCENE_VERSION:
        raise ValueError(f"this release reads version {SCENE_VERSION}, not {version}")
    return version


Identifier = Annotated[Word, AfterValidator(_usable_name)]
Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
Extent = Annotated[float, Field(ge=0.001, le=200)]
Point = tuple[Coordinate, Coordinate]
Text = Annotated[str, Field(min_length=1, max_length=200)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_listed), Field(max_length=64)]


class RobotSpec(Schema):
    at: Point
    profile: str = "go2_arm"
    yaw: float = 0.0
    floor: Word | None = None


class RoomSpec(Schema):
    polygon: Annotated[list[Point], Field(min_length=3, max_length=1000)]
    aliases: Texts = ()
    tags: Texts = ()
    keepout: bool = False
    share: bool = True
    floor: Word | None = None


class ThingSpec(Schema):
    kind: Annotated[Kind, AnyCase]
    at: Point | Word | None = None
    size: tuple[Extent, Extent, Extent] | None = None
    yaw: float | None = None
    mass: Annotated[float, Field(ge=0.001, le=100_000)] | None = None
    friction: Annotated[float, Field(ge=0.02, le=2)] | None = None
    floor: Word | None = None
    aliases: Texts = ()
    tags: Texts = ()
    state: Annotated[DoorState, AnyCase] | None = None
    key: Word = ""
    button: Word = ""
    floors: tuple[Word, ...] = ()
    share: bool = True
    looks: Texts = ()
    status: Annotated[Word, Field(max_length=200)] = ""

    @field_validator("at", mode="wrap")
    @classmethod
    def _one_message(cls, value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError("expected [x, y] in metres, or a name") from None

    @model_validator(mode="after")
    def _fields_fit_kind(self) -> "ThingSpec":
        for field, kind in _KIND_FIELDS.items():
            if getattr(self, field) and self.kind != kind:
                raise ValueError(f"'{field}' belongs to the kind {kind}, not {self.kind}")
        return self


class SceneSpec(Schema):
    version: Annotated[int, AfterValidator(_supported)] = SCENE_VERSION
    site: Identifier | None = None
    map: str | None = None
    floors: Annotated[dict[Identifier, str], Field(max_length=MAX_FLOORS)] = {}
    keepout: str | None = None
    contracts: str | None = None
    robot: RobotSpec
    rooms: Annotated[dict[Identifier, RoomSpec], Field(max_length=MAX_ROOMS)] = {}
    things: Annotated[dict[Identifier, ThingSpec], Field(max_length=MAX_THINGS)] = {}
    # Allowed, and left unread: it means something to the simulator alone.
    truth: Annotated[Any, BeforeValidator(lambda _: None)] = None

    @model_validator(mode="before")
    @classmethod
    def _no_map(cls, data: Any) -> Any:
        if isinstance(data, dict) and {"image", "resolution"} <= data.keys():
            raise ValueError("this is a Nav2 map; `agentos scene init MAP` makes a scene of it")
        return data

    @model_validator(mode="after")
    def _consistent(self) -> "SceneSpec":
        if bool(self.map) == bool(self.floors):
            raise ValueError("give either 'map' or 'floors'")
        for name in self.rooms.keys() & self.things.keys():
            raise ValueError(f"'{name}' names both a room and a thing")
        return self

    @property
    def maps(self) -> dict[str, str]:
        return {"ground": self.map} if self.map else self.floors
