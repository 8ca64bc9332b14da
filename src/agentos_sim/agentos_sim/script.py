"""What a scene's `truth` says that people know and do, and what happens when."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import (
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from agentos_core.errors import InputError, unknown
from agentos_core.files import AnyCase, Schema, Word
from agentos_core.geometry import Vector
from agentos_core.goal import ROBOT
from agentos_core.layout import arrange, placed
from agentos_core.scene import Scene
from agentos_core.scene_schema import Point
from agentos_core.thing import DoorState, Thing

MAX_KNOWN, MAX_STOPS, MAX_WALKERS, MAX_EVENTS = 200, 64, 50, 1000
_DAY_S = 86_400
_MOVABLE = ("item", "obstacle", "person")


def _one_message(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    try:
        return handler(value)
    except ValidationError:
        raise ValueError("expected [x, y] in metres, or a name") from None


Place = Annotated[Point | Word, WrapValidator(_one_message)]


class Habits(Schema):
    knows: Annotated[dict[Word, Word], Field(max_length=MAX_KNOWN)] = {}
    walks: Annotated[tuple[Place, ...], Field(max_length=MAX_STOPS)] = ()
    pause: Annotated[float, Field(ge=0, le=_DAY_S)] = 10.0
    pace: Annotated[float, Field(ge=0.1, le=2)] = 0.8


class Event(Schema):
    time: Annotated[float, Field(ge=0, le=_DAY_S)]
    thing: Word
    at: Place | None = None
    state: Annotated[DoorState, AnyCase] | None = None
    status: Annotated[Word, Field(max_length=200)] | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> "Event":
        if self.at is None and self.state is None and self.status is None:
            raise ValueError("give 'at', 'state' or 'status'")
        return self


def check_habits(name: str, habits: Habits, scene: Scene) -> None:
    field, person = f"truth.things.{name}", scene.things[name]
    if person.kind != "person":
        key = min(habits.model_fields_set)
        raise InputError(f"{field}: '{key}' belongs to the kind person, not {person.kind}")
    for thing, place in habits.knows.items():
        if thing not in scene.things:
            raise InputError(f"{field}.knows: {unknown('thing', thing, scene.things)}")
        if place not in scene.kinds:
            raise InputError(f"{field}.knows.{thing}: {unknown('place', place, scene.kinds)}")
    for index, stop in enumerate(habits.walks):
        if problem := _cannot_walk(person, stop, scene):
            raise InputError(f"{field}.walks.{index}: {problem}")


def check_event(index: int, event: Event, scene: Scene) -> None:
    field, thing = f"truth.events.{index}", scene.things.get(event.thing)
    if thing is None:
        raise InputError(f"{field}.thing: {unknown('thing', event.thing, scene.things)}")
    if event.state and thing.kind != "door":
        raise InputError(f"{field}: 'state' belongs to the kind door, not {thing.kind}")
    if event.at is None:
        return
    try:
        if thing.kind not in _MOVABLE or event.at == ROBOT:
            raise InputError(
                "an event moves an item, an obstacle or a person, and not to the robot"
            )
        if thing.kind != "person":
            moved(thing, event.at, scene)
        elif problem := _cannot_walk(thing, event.at, scene):
            raise InputError(problem)
    except InputError as error:
        raise InputError(f"{field}.at: {error}") from None


def moved(thing: Thing, place: Place, scene: Scene) -> Thing:
    """An item or an obstacle, put where a scene file's `at` would put it."""
    loose = replace(thing, position=None, at="")
    if isinstance(place, str):
        return placed(scene.with_things(loose), loose, place)
    if problem := _off_the_floor(place, thing.floor, scene):
        raise InputError(problem)
    surfaces = (each for each in scene.belief.things if each.kind == "surface")
    there = replace(loose, position=Vector(*place, thing.size.z / 2))
    alone = Scene(scene.site, replace(scene.belief, things=(*surfaces, there)))
    return arrange(alone, {}).things[thing.name]


def _cannot_walk(person: Thing, stop: Place, scene: Scene) -> str | None:
    if person.position is None:
        return f"{person.name} needs an 'at' to start from"
    if not isinstance(stop, str):
        return _off_the_floor(stop, person.floor, scene)
    if stop not in scene.kinds or stop == person.name:
        return unknown("place", stop, scene.kinds.keys() - {person.name})
    room, thing = scene.site.rooms.get(stop), scene.things.get(stop)
    floors = (thing.floor, *thing.floors) if thing else (room and room.floor,)
    return None if person.floor in floors else f"{stop} is on another floor than {person.name}"


def _off_the_floor(point: Point, name: str, scene: Scene) -> str | None:
    floor = scene.site.floors[name]
    if floor.grid.contains(point) and not floor.walls[floor.grid.index(point)]:
        return None
    return f"{list(point)} is in a wall, or off the map"
