"""What one robot leaves for another: the rest of a goal, why it is left, and what was seen."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from agentos_core.files import MAX_BATCH_BYTES, Schema, parse_json, read_bytes, validate
from agentos_core.scene_schema import MAX_THINGS
from agentos_core.thing import Thing

HANDOFF = "handoff.json"
HANDOFF_VERSION = 1


class Handoff(Schema):
    version: Annotated[int, Field(ge=1, le=HANDOFF_VERSION)]
    robot: str
    profile: str
    goal: str
    cause: str
    things: Annotated[tuple[Thing, ...], Field(max_length=MAX_THINGS)] = ()

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def handoff_file(reference: str | Path) -> Path:
    """`reference` is the file, or the folder of the run that left it."""
    path = Path(reference).expanduser()
    return path / HANDOFF if path.is_dir() else path


def load_handoff(reference: str | Path) -> Handoff:
    path = handoff_file(reference)
    return validate(Handoff, parse_json(read_bytes(path, MAX_BATCH_BYTES), path), path)
