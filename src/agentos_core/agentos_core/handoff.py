"""What one robot leaves for another: the rest of a goal, why it is left, and what was seen."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from agentos_core.files import MAX_BATCH_BYTES, Schema, describe, read_json
from agentos_core.scene_schema import MAX_THINGS, Coordinate, Identifier, ThingSpec
from agentos_core.thing import Thing

HANDOFF = "handoff.json"
HANDOFF_VERSION = 1


class _Bounds(ThingSpec):
    name: Identifier
    position: tuple[Coordinate, Coordinate, Coordinate] | None = None


def implausible(thing: Thing) -> str | None:
    """Why no scene file could hold this thing, or None."""
    fields = {name: value for name, value in vars(thing).items() if name in _Bounds.model_fields}
    try:
        bounded = _Bounds.model_validate(fields | {"friction": None})
    except ValidationError as error:
        return f"{thing.name}: {describe(error)}"
    lacking = (thing.kind == "item" and not thing.mass) or (
        thing.kind == "door" and not thing.state
    )
    if lacking or bounded.name != thing.name or not 0 < thing.friction <= 2:
        return f"{thing.name}: its name, mass, state or friction does not suit its kind"
    return None


def _checked(thing: Thing) -> Thing:
    if problem := implausible(thing):
        raise ValueError(problem)
    return thing


class Handoff(Schema):
    version: Annotated[int, Field(ge=1, le=HANDOFF_VERSION)]
    robot: str
    profile: str
    goal: str
    cause: str
    things: Annotated[
        tuple[Annotated[Thing, AfterValidator(_checked)], ...], Field(max_length=MAX_THINGS)
    ] = ()

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def handoff_file(reference: str | Path) -> Path:
    """`reference` is the file, or the folder of the run that left it."""
    path = Path(reference).expanduser()
    return path / HANDOFF if path.is_dir() else path


def load_handoff(reference: str | Path) -> Handoff:
    path = handoff_file(reference)
    return read_json(Handoff, path, MAX_BATCH_BYTES)
