"""The scene as it really is. Nothing else in the project interprets a scene file's `truth`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from agentos_core.errors import InputError, unknown
from agentos_core.files import Schema, beside, read_yaml, validate
from agentos_core.scene import Scene
from agentos_core.scene_file import build_scene
from agentos_core.scene_schema import MAX_THINGS, Identifier, SceneSpec, ThingSpec
from agentos_sim.faults import TOOLS, Fault
from agentos_sim.script import MAX_EVENTS, MAX_WALKERS, Event, Habits, check_event, check_habits


class _TrueThing(Habits, ThingSpec):
    helps: bool = False
    picture: str = ""


class _Overrides(Schema):
    things: Annotated[dict[Identifier, dict[str, Any]], Field(max_length=MAX_THINGS)] = {}
    faults: Annotated[tuple[Fault, ...], Field(max_length=MAX_THINGS)] = ()
    events: Annotated[tuple[Event, ...], Field(max_length=MAX_EVENTS)] = ()


@dataclass(frozen=True)
class Truth:
    scene: Scene
    faults: tuple[Fault, ...]
    helpers: frozenset[str]
    habits: Mapping[str, Habits]
    events: tuple[Event, ...]
    pictures: Mapping[str, Path]
    """The photograph that a simulated camera shows on each of these things."""

    @property
    def walkers(self) -> list[str]:
        """The people who have a round, or whom an event sends somewhere."""
        sent = {event.thing for event in self.events if event.at is not None}
        sent |= {name for name, habits in self.habits.items() if habits.walks}
        return sorted(name for name in sent if self.scene.kinds[name] == "person")


def load_truth(path: Path, profile: str = "") -> Truth:
    return build_truth(read_yaml(path), path, profile)


def build_truth(document: Any, path: Path, profile: str = "") -> Truth:
    """`document` is what the file at `path` holds, or is about to."""
    spec = validate(SceneSpec, document, path)
    overrides = validate(_Overrides, document.get("truth") or {}, path, "truth")
    things: dict[str, ThingSpec] = dict(spec.things)
    habits = {}
    for name, fields in overrides.things.items():
        if name in spec.rooms:
            raise InputError(f"{path}: truth.things.{name}: '{name}' names a room")
        believed = spec.things[name].model_dump(exclude_unset=True) if name in things else {}
        things[name] = validate(_TrueThing, believed | fields, path, f"truth.things.{name}")
        if own := {key: fields[key] for key in fields.keys() & Habits.model_fields.keys()}:
            habits[name] = Habits.model_validate(own)
    for index, fault in enumerate(overrides.faults):
        if fault.tool not in TOOLS:
            raise InputError(
                f"{path}: truth.faults.{index}.tool: {unknown('tool', fault.tool, TOOLS)}"
            )
        if fault.target not in ("", *things, *spec.rooms):
            complaint = unknown("target", fault.target, [*things, *spec.rooms])
            raise InputError(f"{path}: truth.faults.{index}.target: {complaint}")
    helpers = frozenset(name for name, thing in things.items() if getattr(thing, "helps", False))
    named = {name: getattr(thing, "picture", "") for name, thing in things.items()}
    pictures = {name: beside(path, file) for name, file in named.items() if file}
    try:
        scene = build_scene(spec.model_copy(update={"things": things}), path, profile)
    except InputError as error:
        raise InputError(
            f"{error} (with the changes in 'truth')" if overrides.things else error
        ) from None
    truth = Truth(scene, overrides.faults, helpers, habits, overrides.events, pictures)
    try:
        _check(truth)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return truth


def _check(truth: Truth) -> None:
    for name, habits in truth.habits.items():
        if habits.model_fields_set:
            check_habits(name, habits, truth.scene)
    for index, event in enumerate(truth.events):
        check_event(index, event, truth.scene)
    if len(truth.walkers) > MAX_WALKERS:
        raise InputError(f"truth: more than the limit of {MAX_WALKERS} people walk")
