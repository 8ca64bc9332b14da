"""Looking around without moving."""

from agentos_core.robot import Report
from agentos_core.skill import Act, Call, Motion, Skill


class QueryScene(Skill):
    """Does nothing itself: the robot looks, and the belief is updated, after every step."""

    name = tool = "query_scene"

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return Report("ok")
