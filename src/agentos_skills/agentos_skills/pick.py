"""Picking an item up."""

from agentos_core.conditions import EMPTY_HANDED
from agentos_core.goal import ROBOT, at
from agentos_core.reach import out_of_reach, too_heavy, too_high
from agentos_core.robot import Grasp, Report
from agentos_core.scene import Scene
from agentos_core.skill import Act, Call, Motion, Skill
from agentos_skills.navigation.blockers import no_access


class Pick(Skill):
    """Take an item onto the robot's back."""

    name = "pick"
    capability = "arm"
    parameters = {"target": ("item",)}
    needs = (EMPTY_HANDED, at(ROBOT, "target"))
    effects = (at("target", ROBOT),)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        item = scene.things[call.args["target"]]
        return too_heavy(scene, item) or too_high(scene, item.name, item.bottom)

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        item = scene.things[call.args["target"]]
        if problem := out_of_reach(scene, item):
            raise no_access(problem, item.name, call, scene)
        return super().rehearse(call, scene)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return act(Grasp(call.args["target"]))
