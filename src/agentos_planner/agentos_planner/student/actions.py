"""What the student may do: a skill by its first word, on one name."""

from typing import NamedTuple

from agentos_core.skill import HELD, Skill
from agentos_skills.catalogue import skills

FINISH, GIVE_UP = "finish", "quit"
_TAUGHT = {
    "query": "query_scene", "move": "move_to_pose", "pick": "pick", "place": "place",
    "open": "open_door", "close": "close_door", "unlock": "unlock_door", "press": "press_button",
    "push": "push_object", "inspect": "inspect_object", "search": "search_area",
    "ask": "ask_person", "tell": "request_assistance", "request": "request_assistance",
}  # fmt: skip
SKILLS: dict[str, Skill] = {
    verb: next(skill for skill in skills() if skill.name == name) for verb, name in _TAUGHT.items()
}


def parameter_of(verb: str) -> str:
    """The one that an action's name fills. What is known of the scene gives the others."""
    skill = SKILLS[verb]
    return next((name for name in (*skill.parameters, *skill.words) if name != HELD), "")


KINDS: dict[str, tuple[str, ...]] = {
    verb: skill.parameters.get(parameter_of(verb), ()) for verb, skill in SKILLS.items()
}
# A request names the thing that the help is for.
KINDS |= {"search": ("room",), "request": ("item", "door", "obstacle"), FINISH: (), GIVE_UP: ()}


class Action(NamedTuple):
    verb: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {spoken(self.name)}".strip()


def spoken(name: str) -> str:
    return name.replace("_", " ")
