"""Reading the files of a download, with errors that name the file and the field."""

from pathlib import Path

from pydantic import ConfigDict

from agentos_core.errors import InputError
from agentos_core.files import MAX_BATCH_BYTES, Model, Schema, parse_json, read_bytes, validate


class Published(Schema):
    """Only the declared fields are read, so no other annotation can reach a memory."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


def located(folder: Path, *places: str) -> Path:
    """The first of these paths that exists in the folder."""
    for place in places:
        if (folder / place).exists():
            return folder / place
    raise InputError(f"{folder}: expected a folder with {' or '.join(places)}")


def read_list(schema: type[Model], path: Path) -> list[Model]:
    entries = parse_json(read_bytes(path, MAX_BATCH_BYTES), path)
    if not (isinstance(entries, list) and entries):
        raise InputError(f"{path}: expected a list with at least one entry")
    return [validate(schema, entry, path, str(number)) for number, entry in enumerate(entries)]
