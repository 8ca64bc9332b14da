"""Between the core's values and ROS messages, which have the same fields by the same names."""

import importlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from rclpy.parameter import Parameter, parameter_value_to_python
from rosidl_parser.definition import AbstractSequence, BoundedSequence, NamespacedType


def fill(message: Any, values: Mapping[str, Any]) -> Any:
    """Set a message's fields from the values of the same name."""
    for name, slot in _slots(message.__class__).items():
        if name in values:
            setattr(message, name, _to_field(values[name], slot))
    return message


def fields(value: Any) -> Mapping[str, Any]:
    return dict(value._asdict()) if hasattr(value, "_asdict") else vars(value)


def read(hint: Any, plain: Any) -> Any:
    """The core's value of type `hint` for what `to_plain` made of a message or a field."""
    return adapter(hint).validate_python(plain)


def to_plain(message: Any) -> dict[str, Any]:
    slots = _slots(message.__class__)
    return {name: _from_field(getattr(message, name), slot) for name, slot in slots.items()}


@cache
def adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint)


@cache
def _slots(message_type: Any) -> dict[str, Any]:
    return dict(
        zip(message_type.get_fields_and_field_types(), message_type.SLOT_TYPES, strict=True)
    )


def _to_field(value: Any, slot: Any) -> Any:
    if isinstance(slot, BoundedSequence):
        return [] if value is None else [_to_field(value, slot.value_type)]
    if isinstance(value, Mapping):
        return [
            Parameter(name, value=_argument(item)).to_parameter_msg()
            for name, item in value.items()
        ]
    if isinstance(slot, AbstractSequence):
        return [_to_field(item, slot.value_type) for item in value]
    if isinstance(slot, NamespacedType):
        return fill(_message_type(*slot.namespaced_name())(), fields(value))
    return float(value) if getattr(slot, "typename", "") == "double" else value


def _argument(value: str | float) -> str | float:
    return value if isinstance(value, str) else float(value)


def _from_field(value: Any, slot: Any) -> Any:
    if isinstance(slot, BoundedSequence):
        return _from_field(value[0], slot.value_type) if value else None
    if isinstance(slot, AbstractSequence):
        if getattr(slot.value_type, "name", "") == "Parameter":
            return {item.name: parameter_value_to_python(item.value) for item in value}
        return [_from_field(item, slot.value_type) for item in value]
    return to_plain(value) if isinstance(slot, NamespacedType) else value


@cache
def _message_type(package: str, folder: str, name: str) -> Any:
    return getattr(importlib.import_module(f"{package}.{folder}"), name)
