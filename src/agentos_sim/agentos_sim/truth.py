"""The scene as it really is. Nothing else in the project interprets a scene file's `truth`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from agentos_core.errors import InputError, unknown
from agentos_core.files import Schema, read_yaml, validate
from agentos_core.scene import Scene
from agentos_core.scene_file import build_scene
from agentos_core.scene_schema import MAX_THINGS, Identifier, SceneSpec, ThingSpec
from agentos_sim.faults import TOOLS, Fault


class _TrueThing(ThingSpec):
    helps: bool = False


class _Overrides(Schema):
    things: Annotated[dict[Identifier, dict[str, Any]], Field(max_length=MAX_THINGS)] = {}
    faults: Annotated[tuple[Fault, ...], Field(max_length=MAX_THINGS)] = ()


@dataclass(frozen=True)
class Truth:
    scene: Scene
    faults: tuple[Fault, ...]
    helpers: frozenset[str]


def load_truth(path: Path, profile: str = "") -> Truth:
    document = read_yaml(path)
    spec = validate(SceneSpec, document, path)
    overrides = validate(_Overrides, document.get("truth") or {}, path, "truth")
    things: dict[str, ThingSpec] = dict(spec.things)
    for name, fields in overrides.things.items():
        if name in spec.rooms:
            raise InputError(f"{path}: truth.things.{name}: '{name}' names a room")
        believed = spec.things[name].model_dump(exclude_unset=True) if name in things else {}
        things[name] = validate(_TrueThing, believed | fields, path, f"truth.things.{name}")
    for index, fault in enumerate(overrides.faults):
        if fault.tool not in TOOLS:
            raise InputError(
                f"{path}: truth.faults.{index}.tool: {unknown('tool', fault.tool, TOOLS)}"
            )
        if fault.target not in ("", *things, *spec.rooms):
            complaint = unknown("target", fault.target, [*things, *spec.rooms])
            raise InputError(f"{path}: truth.faults.{index}.target: {complaint}")
    helpers = frozenset(name for name, thing in things.items() if getattr(thing, "helps", False))
    try:
        scene = build_scene(spec.model_copy(update={"things": things}), path, profile)
        return Truth(scene, overrides.faults, helpers)
    except InputError as error:
        raise InputError(
            f"{error} (with the changes in 'truth')" if overrides.things else error
        ) from None
