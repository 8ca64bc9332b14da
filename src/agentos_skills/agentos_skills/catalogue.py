"""The skills that a robot has: those of this package, and any that other packages add."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from agentos_core.errors import UnavailableError
from agentos_core.scene import Scene
from agentos_core.skill import HELD, Skill
from agentos_skills.assistance import RequestAssistance
from agentos_skills.doors import CloseDoor, OpenDoor, PressButton, UnlockDoor
from agentos_skills.elevator import CallElevator
from agentos_skills.looking import InspectObject, QueryScene
from agentos_skills.move import MoveToPose
from agentos_skills.pick import Pick
from agentos_skills.place import Place
from agentos_skills.posture import Sit, Stand
from agentos_skills.push import PushObject
from agentos_skills.seeking import AskPerson, SearchArea

ENTRY_POINTS = "agentos.skills"
MOVE = MoveToPose()
_BY_HAND = (Pick(), Place(), PressButton(), OpenDoor(), CloseDoor(), UnlockDoor())
_BUILT_IN = (
    QueryScene(),
    MOVE,
    *_BY_HAND,
    Sit(),
    Stand(),
    CallElevator(),
    PushObject(),
    InspectObject(),
    SearchArea(),
    AskPerson(),
    RequestAssistance(_BY_HAND),
)


@cache
def skills() -> tuple[Skill, ...]:
    """Plugins come first, so the planner prefers their way to a condition."""
    plugins: list[Skill] = []
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            skill = entry.load()()
            if not isinstance(skill, Skill):
                raise TypeError("it is not a subclass of Skill")
            if not (skill.name.isascii() and skill.name.isidentifier() and skill.name.islower()):
                raise ValueError(f"its name '{skill.name}' is not in lower_snake_case")
            if skill.tool not in ("execute_skill", skill.name):
                raise ValueError("its tool must be 'execute_skill' or its own name")
            if any(skill.name in (other.name, other.tool) for other in (*plugins, *_BUILT_IN)):
                raise ValueError(f"the name '{skill.name}' is taken")
        except Exception as error:
            raise UnavailableError(f"the skill plugin {entry.value} is broken: {error}") from None
        plugins.append(skill)
    return (*plugins, *_BUILT_IN)


def describe(skill: Skill) -> dict[str, Any]:
    """A skill as whoever writes a plan sees it."""
    written = (*skill.parameters, *skill.words)
    return {
        "tool": skill.tool,
        "skill": skill.name,
        "arguments": [name for name in written if name not in (HELD, *skill.optional)],
        "optional": [*skill.optional, *skill.options],
        "description": (skill.__doc__ or "").strip().partition("\n")[0],
    }


def offered(scene: Scene) -> list[Skill]:
    """The skills that the robot is equipped for, and that the scene has a use for."""
    return [skill for skill in skills() if skill.offered(scene)]
