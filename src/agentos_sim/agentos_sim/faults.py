"""Failures that a scene injects into the simulated robot."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

import shapely
from pydantic import Field, model_validator

from agentos_core.files import AnyCase, Schema, Word
from agentos_core.robot import Ask, Command, Follow, Grasp, Release, Verb
from agentos_core.scene import Scene
from agentos_physics.gait import Twist

_OPERATIONS: dict[Verb, str] = {
    "open": "open_door",
    "close": "close_door",
    "unlock": "unlock_door",
    "press": "press_button",
    "inspect": "inspect_object",
    "ride": "call_elevator",
    "sit": "sit",
    "stand": "stand",
    "look": "query_scene",
}
_SKILLS = ("pick", "place", "sit", "stand")
TOOLS = (
    *("move_to_pose", "execute_skill", "pick", "place", "push_object", "request_assistance"),
    *_OPERATIONS.values(),
)
MISBEHAVIOURS: dict[str, Callable[[Twist], Twist]] = {
    "stall": lambda _: Twist(),
    "veer": lambda twist: Twist(max(twist.forward, 0.25), 0.0, 0.3),
}


_SAME_SPOT = 0.05
_Amount = Annotated[float, Field(gt=0, le=100)]


class Fault(Schema):
    """It strikes only while each of its conditions holds."""

    tool: Word
    target: Word = ""
    times: Annotated[Annotated[int, Field(ge=0)] | Literal["always"], AnyCase] = 1
    silent: bool = False
    symptom: Annotated[Literal["stall", "veer"], AnyCase] | None = None
    chance: Annotated[float, Field(ge=0, le=1)] = 1.0
    nearer_than: _Amount | None = None
    farther_than: _Amount | None = None
    """Metres from the body to what it works on."""
    faster_than: _Amount | None = None
    """The speed of this walk, or of the one that brought the robot here."""
    until_moved: bool = False
    """Once it has struck, it does so again as long as the robot stays on that spot."""

    @model_validator(mode="after")
    def _symptom_of_walking(self) -> "Fault":
        if self.symptom and self.tool != "move_to_pose":
            raise ValueError("only move_to_pose has a 'symptom'")
        if (self.nearer_than or self.farther_than) and self.tool in ("move_to_pose", "push_object"):
            raise ValueError("only work on the spot has 'nearer_than' and 'farther_than'")
        return self


class Faults:
    def __init__(self, faults: Sequence[Fault], seed: int = 0) -> None:
        self._faults, self._chance = faults, random.Random(f"faults {seed}")
        self._fired: Counter[int] = Counter()
        self._struck_at: dict[int, tuple[float, float]] = {}
        self._speed = 0.0

    def strike(
        self, command: Command, held: str, world: Callable[[], Scene]
    ) -> tuple[Fault, str] | None:
        """The fault that hits this command, if one does, and what the robot would report."""
        tool, names, complaint = _describe(command, held)
        tools = (tool, "execute_skill") if tool in _SKILLS else (tool,)
        self._speed = command.speed if isinstance(command, Follow) else self._speed
        for index, fault in enumerate(self._faults):
            if fault.tool in tools and fault.target in ("", *names):
                scene = world()
                if self._strikes(index, _gap(command, names[0], scene), scene.belief.pose.xy):
                    return fault, complaint
        return None

    def _strikes(self, index: int, gap: float, spot: tuple[float, float]) -> bool:
        fault, before = self._faults[index], self._struck_at.pop(index, None)
        if not (before and math.dist(before, spot) < _SAME_SPOT):
            due = fault.times == "always" or self._fired[index] < fault.times
            placed = (fault.farther_than or 0) <= gap < (fault.nearer_than or math.inf)
            hurried = not fault.faster_than or self._speed > fault.faster_than
            if not (due and placed and hurried and self._chance.random() < fault.chance):
                return False
            self._fired[index] += 1
        if fault.until_moved:
            self._struck_at[index] = spot
        return True


def _gap(command: Command, target: str, scene: Scene) -> float:
    if isinstance(command, Release):
        return float(scene.body.distance(shapely.Point(command.position.xy)))
    thing = scene.things.get(target)
    return float(scene.body.distance(thing.footprint)) if thing and thing.position else 0.0


def _describe(command: Command, held: str) -> tuple[str, Sequence[str], str]:
    if isinstance(command, Follow):
        tool = "push_object" if command.pushing else "move_to_pose"
        return tool, [command.target], "the drive did not respond"
    if isinstance(command, Grasp):
        return "pick", [command.item], f"the gripper slipped off {command.item}"
    if isinstance(command, Release):
        return "place", [command.target, held], "the gripper did not open"
    if isinstance(command, Ask):
        names = [command.person, *(command.goal.args if command.goal else ())]
        return "request_assistance", names, "the request was not heard"
    failure = f"could not {command.verb} {command.target}".strip()
    return _OPERATIONS[command.verb], [command.target, command.detail], failure
