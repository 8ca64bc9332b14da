"""Reading the files of a download, with errors that name the file and the field."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, ConfigDict

from agentos_core.errors import InputError
from agentos_core.files import MAX_BATCH_BYTES, Model, Schema, parse_json, read_bytes, validate


def _inside(written: str) -> str:
    # Pictures go to the endpoint, so a download may name none but its own.
    if Path(written).is_absolute() or ".." in Path(written).parts:
        raise ValueError(f"{written!r} lies outside the download")
    return written


OwnPath = Annotated[str, AfterValidator(_inside)]


class Published(Schema):
    """Only the declared fields are read, so no other annotation can reach a memory."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


def located(folder: Path, *places: str) -> Path:
    """The first of these paths that exists in the folder."""
    for place in places:
        if (folder / place).exists():
            return folder / place
    raise InputError(f"{folder}: expected a folder with {' or '.join(places)}")


def read_text(path: Path) -> str:
    try:
        return read_bytes(path, MAX_BATCH_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not text in UTF-8") from None


def read_list(schema: type[Model], path: Path) -> list[Model]:
    entries = parse_json(read_bytes(path, MAX_BATCH_BYTES), path)
    if not (isinstance(entries, list) and entries):
        raise InputError(f"{path}: expected a list with at least one entry")
    return [validate(schema, entry, path, str(number)) for number, entry in enumerate(entries)]
