"""Sitting down and standing up."""

from agentos_core.conditions import SITTING, STANDING
from agentos_core.robot import Operate, Report
from agentos_core.skill import Act, Call, Motion, Skill


class Sit(Skill):
    """Lower the body and keep still, as for being loaded."""

    name = "sit"
    capability = "posture"
    effects = (SITTING,)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return act(Operate("sit"))


class Stand(Skill):
    """Stand up, ready to walk."""

    name = "stand"
    capability = "posture"
    effects = (STANDING,)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return act(Operate("stand"))
