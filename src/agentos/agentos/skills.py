"""Everything that a skill plugin needs. docs/skills.md says how to write one."""

from agentos_core.conditions import EMPTY_HANDED, SITTING, STANDING
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.reach import out_of_reach, out_of_sight
from agentos_core.robot import Ask, Follow, Grasp, Operate, Release, Report
from agentos_core.scene import Scene
from agentos_core.skill import Act, Call, InfeasibleError, Motion, Skill, in_turn, require

__all__ = [
    "EMPTY_HANDED",
    "ROBOT",
    "SITTING",
    "STANDING",
    "Act",
    "Ask",
    "Call",
    "Condition",
    "Follow",
    "Grasp",
    "InfeasibleError",
    "Motion",
    "Operate",
    "Release",
    "Report",
    "Scene",
    "Skill",
    "at",
    "in_turn",
    "out_of_reach",
    "out_of_sight",
    "require",
]
