"""A world: its state, its failure triggers, and a person who may help."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from agentos_core.goal import Goal

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
STEP_LIMITS: Mapping[Level, int] = {"easy": 12, "medium": 24, "hard": 36}


class Task(NamedTuple):
    instruction: str
    goal: Goal
    kinds: Mapping[str, str]
    """Of the names in the goal."""


class Way(NamedTuple):
    """Into a room, from the one that is nearer to the start."""

    origin: str
    barrier: str = ""


class Entry(NamedTuple):
    kind: str
    at: str
    """A room, a surface or a person; empty if it is lost. For a barrier, the room beyond it."""
    state: str = ""
    key: str = ""
    button: str = ""


class Trigger(NamedTuple):
    """`slip` and `silent` act `times` times, `reach` until a fresh approach, `stuck` always."""

    verb: str
    name: str
    kind: Literal["slip", "silent", "reach", "stuck"]
    times: int = 1


class Persona(NamedTuple):
    name: str
    helps: bool
    """With what the robot has tried and cannot do."""
    knows: bool
    """Where lost things are."""


@dataclass(frozen=True)
class World:
    """The rooms form a tree. The robot starts in the first."""

    task: Task
    level: Level
    cells: Mapping[str, tuple[int, int]]
    ways: Mapping[str, Way]
    things: Mapping[str, Entry]
    believed: Mapping[str, Entry]
    """Where the robot starts out wrong."""
    triggers: tuple[Trigger, ...]
    persona: Persona

    @property
    def start(self) -> str:
        return next(iter(self.cells))

    @cached_property
    def routes(self) -> Mapping[tuple[str, str], tuple[tuple[str, str], ...]]:
        """Between two rooms: each room that is left, with the barrier on the way out of it."""
        return {(a, b): route(self.ways, a, b) for a in self.cells for b in self.cells}


def route(ways: Mapping[str, Way], start: str, end: str) -> tuple[tuple[str, str], ...]:
    def upward(room: str) -> list[str]:
        return [room, *upward(ways[room].origin)] if room in ways else []

    up, down = upward(start), upward(end)[::-1]
    leaving = ((room, ways[room].barrier) for room in up if room not in down)
    return (*leaving, *(ways[room] for room in down if room not in up))
