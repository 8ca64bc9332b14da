"""Launch arguments, which are the agent's settings."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction
from pydantic import TypeAdapter

from agentos_core.errors import InputError
from agentos_core.files import validate
from agentos_core.settings import ON_THE_STAND_IN, HardwareSettings, Settings
from launch import LaunchDescription

OF_HARDWARE = set(HardwareSettings.model_fields)
OF_A_SIMULATION = {
    "simulator",
    "speed",
    "seed",
    "continues",
    "record",
    "private",
    "approval",
    "recovery",
}
OF_A_GO2 = {"interface", "sdk_domain", "stand_in", "least_battery", "odometry", "scan"}


def describe(
    names: Collection[str],
    defaults: Mapping[str, object],
    start: Callable[[Any, Settings], list[Any]],
) -> Any:
    """`names` become arguments. `start` gets the context and the settings."""
    fields = {name: field for name, field in Settings.model_fields.items() if name in names}
    usual = {name: "" if field.is_required() else field.default for name, field in fields.items()}
    shown = {name: str(defaults.get(name, value)) for name, value in usual.items()}
    if "stand_in" in fields:
        shown["name"] = ""  # a Go2 and its stand-in have different ones

    def begin(context: Any) -> list[Any]:
        given = {name: context.launch_configurations[name] for name in fields}
        changed = {name: value for name, value in given.items() if value != shown[name]}
        if not (given.get("scene") or defaults.get("scene")):
            raise InputError("launch arguments: give the scene file of your site, as scene:=FILE")
        stands_in = TypeAdapter(bool).validate_python(given.get("stand_in", False))
        chosen = {**defaults, **(ON_THE_STAND_IN if stands_in else {}), **changed}
        return start(context, validate(Settings, chosen, "launch arguments"))

    arguments = [
        DeclareLaunchArgument(name, default_value=shown[name], description=field.description)
        for name, field in fields.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=begin)])
