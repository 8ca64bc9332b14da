"""Looking around, and looking closely at one thing."""

from collections.abc import Iterator

from agentos_core.conditions import facing
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.reach import out_of_sight
from agentos_core.robot import Operate, Report
from agentos_core.scene import Scene
from agentos_core.sight import FIXTURES, by_camera
from agentos_core.skill import Act, Call, Motion, Skill, in_turn, require
from agentos_core.thing import KINDS

_LONGEST_LOOK_S = 60


class QueryScene(Skill):
    """Stand still and look around, for a second or for `seconds`."""

    name = tool = "query_scene"
    options = ("seconds",)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        within = 1 <= call.options.get("seconds", 1) <= _LONGEST_LOOK_S
        return None if within else f"seconds must be from 1 to {_LONGEST_LOOK_S}"

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return in_turn(act, *[Operate("look")] * round(call.options.get("seconds", 1)))


class InspectObject(Skill):
    """Look at a thing in view. From close by, this also finds its weight, or a door's lock."""

    name = tool = "inspect_object"
    parameters = {"object_id": KINDS}
    effects = (Condition("inspected", ("object_id",)),)

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        for call in super().ways(condition, scene):
            thing = scene.things[call.args["object_id"]]
            if by_camera(scene.site) and thing.kind not in FIXTURES and not scene.in_hand(thing):
                yield call.needing(facing(thing.name))
            yield call.needing(at(ROBOT, thing.name))

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        require(out_of_sight(scene, scene.things[call.args["object_id"]]))
        return super().rehearse(call, scene)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return act(Operate("inspect", call.args["object_id"]))
