"""The core's values as CDR, by the .msg files whose field names they share."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from agentos_core.paths import SHARE

_OURS = "agentos_interfaces/msg/"
_PARAMETER = "rcl_interfaces/msg/Parameter"
_DOUBLE, _STRING = 3, 4  # of rcl_interfaces/ParameterType
_DIVIDER = f"{'=' * 80}\nMSG: "
_Convert = Callable[[Any], Any]


@cache
def definition(name: str) -> str:
    """A message's text and then those of its parts, as rosbag2 embeds them."""
    parts = (f"{_DIVIDER}{part.replace('/msg/', '/')}\n{_text(part)}" for part in _parts(name))
    return _text(name) + "".join(parts)


def type_hash(name: str) -> str:
    _parts(name)
    return _store().hash_rihs01(name)


def encode(name: str, value: Any) -> bytes:
    """A field that the value lacks is zero or empty."""
    return bytes(_store().serialize_cdr(_builder(name)(value), name))


@lru_cache(maxsize=64)
def decoder(name: str, text: str, hint: Any) -> Callable[[bytes], Any]:
    """By a bag's own definition, so that a field which was added since gets its default."""
    store = _store()
    if text != definition(name):
        store = get_typestore(Stores.EMPTY)
        store.register(get_types_from_msg(text, name))
    plain, typed = _reader(store, (Nodetype.NAME, name)), TypeAdapter(hint).validate_python
    return lambda data: typed(plain(store.deserialize_cdr(data, name)))


@cache
def _store() -> Typestore:
    return get_typestore(Stores.ROS2_JAZZY)


@cache
def _text(name: str) -> str:
    if not name.startswith(_OURS):
        return _store().generate_msgdef(name, ros_version=2)[0].partition(_DIVIDER)[0]
    text = (SHARE / "msg" / f"{name.removeprefix(_OURS)}.msg").read_text("utf-8")
    _store().register(get_types_from_msg(re.sub("#.*", "", text), name))
    return text


@cache
def _parts(name: str) -> tuple[str, ...]:
    _text(name)
    found: list[str] = []
    for _, slot in _fields(_store(), name):
        node, inner = slot if slot[0] in (Nodetype.BASE, Nodetype.NAME) else slot[1][0]
        found += [inner, *_parts(inner)] if node == Nodetype.NAME else []
    return tuple(dict.fromkeys(found))


def _fields(store: Typestore, name: str) -> Any:
    return store.fielddefs[name][1]


@cache
def _builder(name: str) -> _Convert:
    _parts(name)
    kind: Any = _store().types[name]
    slots = [(field, _writer(slot)) for field, slot in _fields(_store(), name)]

    def build(value: Any) -> Any:
        if isinstance(value, dict):
            return kind(*[write(value.get(field)) for field, write in slots])
        return kind(*[write(getattr(value, field, None)) for field, write in slots])

    return build


def _writer(slot: Any) -> _Convert:
    node, details = slot
    if node == Nodetype.NAME:
        return _builder(details)
    if node == Nodetype.BASE:
        return _storable if details[0] == "string" else lambda value: value or 0
    inner, bound = details
    write = _writer(inner)

    def write_all(value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [_parameter(*item) for item in value.items()]
        items = () if value is None else (value,) if bound == 1 else value
        if inner[0] == Nodetype.BASE and inner[1][0] != "string":
            return np.asarray(items, dtype=inner[1][0])
        return [write(item) for item in items]

    return write_all


def _storable(text: str | None) -> str:
    # Undecodable bytes in a command line are surrogates.
    return (text or "").encode(errors="replace").decode()


def _parameter(name: str, value: str | float) -> dict[str, Any]:
    if isinstance(value, str):
        return {"name": name, "value": {"type": _STRING, "string_value": value}}
    return {"name": name, "value": {"type": _DOUBLE, "double_value": value}}


def _reader(store: Typestore, slot: Any) -> _Convert:
    node, details = slot
    if node == Nodetype.BASE:
        return lambda value: value
    if node == Nodetype.NAME:
        slots = [(field, _reader(store, inner)) for field, inner in _fields(store, details)]
        return lambda message: {field: read(getattr(message, field)) for field, read in slots}
    inner, bound = details
    if inner[1] == _PARAMETER:
        return lambda items: {item.name: _argument(item.value) for item in items}
    if inner[1] == ("int8", 0):
        return lambda cells: cells
    read = _reader(store, inner)

    def read_all(items: Any) -> Any:
        values = items.tolist() if isinstance(items, np.ndarray) else list(map(read, items))
        return values if bound != 1 else values[0] if values else None

    return read_all


def _argument(value: Any) -> Any:
    return value.string_value if value.type == _STRING else value.double_value
