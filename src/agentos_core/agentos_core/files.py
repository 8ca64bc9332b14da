"""Reading and saving the files that users write, with errors that name the file and the field."""

import io
import json
import os
import secrets
import shutil
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from agentos_core.errors import InputError, unknown

MAX_FILE_BYTES = 2_000_000
MAX_BATCH_BYTES = 50_000_000
MAX_NESTING = 12
PLAIN_TAGS = ("tag:yaml.org,2002:merge", "tag:yaml.org,2002:null")
"""All that an unquoted value can be, besides text."""

Model = TypeVar("Model", bound=BaseModel)


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)
Word = Annotated[str, AnyCase]


class Schema(BaseModel):
    """A part of a file. An unknown key is an error; an empty value means the default."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError(f"expected keys and values, such as {next(iter(cls.model_fields))}")
        fields = cls.model_fields
        for key in data:
            if key not in fields and cls.model_config["extra"] == "forbid":
                raise ValueError(unknown("key", str(key), fields))
        return {key: value for key, value in data.items() if value is not None}


class _TextLoader(yaml.CSafeLoader):
    """Leaves scalars as text for the schema to type, so a room called `no` or `101` survives."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag in PLAIN_TAGS]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        seen: set[Hashable] = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise yaml.MarkedYAMLError(
                    problem="a key must be text", problem_mark=key.start_mark
                )
            key.value = key.value.lower()
            if key.value in seen:
                problem = f"the key '{key.value}' is repeated"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        super().flatten_mapping(node)
        # Dropping overridden pairs keeps merges of merges from growing exponentially.
        node.value = list({key.value: (key, value) for key, value in node.value}.values())


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1_000_000} MB")
    return content


def make_output_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        problem = f"{folder}: cannot be used as the output folder ({error.strerror})"
        raise InputError(problem) from None


def write_whole(path: Path, content: bytes) -> None:
    """The file is either as it was or complete. A link stays a link, and permissions stay."""
    target = path.resolve()
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{path}: the file is read-only")
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_bytes(path), path)


def parse_yaml(content: bytes, path: Path) -> Any:
    try:
        depth = 0
        for event in yaml.parse(content, _TextLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise InputError(f"{path}: nested deeper than the limit of {MAX_NESTING} levels")
        return yaml.load(content, _TextLoader)
    except yaml.MarkedYAMLError as error:
        problem = f"{error.problem} {error.context or ''}".strip()
        number = error.problem_mark.line if error.problem_mark else 0
        lines = content.splitlines()[: number + 1]
        # The parser stumbles only on a later line.
        if pasted := [n for n, line in enumerate(lines) if ":\N{NO-BREAK SPACE}".encode() in line]:
            number, problem = pasted[0], "a no-break space in place of a plain one"
        # Escaped, so that a tab or a no-break space shows.
        line = b"".join(lines[number : number + 1]).decode(errors="replace")[:60]
        raise InputError(f"{path}: line {number + 1}: {problem}, in {line!r}") from None
    except yaml.reader.ReaderError as error:
        raise InputError(f"{path}: not YAML text in UTF-8 or UTF-16 ({error.reason})") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML ({error})") from None


def parse_json(content: bytes | str, source: object) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_distinct_keys)
    except RecursionError:
        raise InputError(f"{source}: nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{source}: not valid JSON: {error}") from None


def read_json(schema: type[Model], path: Path, limit: int = MAX_FILE_BYTES) -> Model:
    return validate(schema, parse_json(read_bytes(path, limit), path), path)


def read_json_lines(schema: type[Model], path: Path, limit: int = MAX_BATCH_BYTES) -> list[Model]:
    content = read_bytes(path, limit)
    try:
        # Line ends are found after decoding, since those of UTF-16 are two bytes.
        text = io.StringIO(content.decode(json.detect_encoding(content)), newline=None)
    except UnicodeDecodeError as error:
        number = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {number}: not text in UTF-8 or UTF-16") from None
    if text.getvalue().lstrip().startswith("["):
        raise InputError(f"{path}: a JSON list; write one object on each line, without [ and ]")
    lines = enumerate(text, 1)
    sources = ((line, f"{path}: line {number}") for number, line in lines if line.strip())
    return [validate(schema, parse_json(line, source), source) for line, source in sources]


def _distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if key.lower() in merged:
            raise ValueError(f"the key '{key}' is repeated")
        merged[key.lower()] = value
    return merged


def validate(schema: type[Model], data: Any, source: object, *parents: str) -> Model:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{source}: {describe(error, parents)}") from None


def describe(error: ValidationError, parents: tuple[str, ...] = ()) -> str:
    """The first fault, as `field: what is wrong`."""
    fault = error.errors()[0]
    field = ".".join(str(part) for part in (*parents, *fault["loc"]) if "[" not in str(part))
    problem = fault["msg"].removeprefix("Value error, ")
    if fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
        problem += f", not {str(fault['input'])[:60]!r}"
    return f"{field}: {problem}" if field else problem


def beside(file: Path, reference: str) -> Path:
    """A path as written inside `file`, which is relative to that file."""
    return file.parent / Path(reference.replace("\\", "/")).expanduser()


def reference_to(target: Path, file: Path) -> str:
    """How to write the path of `target` inside `file`; the inverse of `beside`."""
    return os.path.relpath(target.parent.resolve() / target.name, file.parent.resolve())
