"""Failures that a scene injects into the simulated robot."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field, model_validator

from agentos_core.files import AnyCase, Schema, Word
from agentos_core.robot import Ask, Command, Follow, Grasp, Release, Verb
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


class Fault(Schema):
    tool: Word
    target: Word = ""
    times: Annotated[Annotated[int, Field(ge=0)] | Literal["always"], AnyCase] = 1
    silent: bool = False
    symptom: Annotated[Literal["stall", "veer"], AnyCase] | None = None

    @model_validator(mode="after")
    def _symptom_of_walking(self) -> "Fault":
        if self.symptom and self.tool != "move_to_pose":
            raise ValueError("only move_to_pose has a 'symptom'")
        return self


class Faults:
    def __init__(self, faults: Sequence[Fault]) -> None:
        self._faults = faults
        self._fired: Counter[int] = Counter()

    def strike(self, command: Command, held: str) -> tuple[Fault, str] | None:
        """The fault that hits this command, if one does, and what the robot would report."""
        tool, names, complaint = _describe(command, held)
        tools = (tool, "execute_skill") if tool in _SKILLS else (tool,)
        for index, fault in enumerate(self._faults):
            due = fault.times == "always" or self._fired[index] < fault.times
            if due and fault.tool in tools and fault.target in ("", *names):
                self._fired[index] += 1
                return fault, complaint
        return None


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
