"""The skills that a robot has."""

from agentos_core.skill import Skill
from agentos_skills.move import MoveToPose
from agentos_skills.pick import Pick
from agentos_skills.place import Place
from agentos_skills.query import QueryScene

SKILLS: tuple[Skill, ...] = (QueryScene(), MoveToPose(), Pick(), Place())
