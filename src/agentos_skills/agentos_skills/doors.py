"""Opening, closing and unlocking doors, and pressing buttons."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from agentos_core.doors import cannot_be_opened_by_hand, doorway_blocked, wrong_key
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.reach import out_of_reach
from agentos_core.robot import Operate, Report, Verb
from agentos_core.scene import Scene
from agentos_core.skill import Act, Call, InfeasibleError, Motion, Skill, require
from agentos_skills.navigation.blockers import no_access


class _ByHand(Skill):
    """Something done with the arm to the thing that the first parameter names."""

    capability = "arm"
    verb: ClassVar[Verb]

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        thing = scene.things[self._target(call)]
        if problem := out_of_reach(scene, thing):
            raise no_access(problem, thing.name, call, scene)
        return super().rehearse(call, scene)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        return act(Operate(self.verb, self._target(call), call.args.get("key_id", "")))

    def _target(self, call: Call) -> str:
        return call.args[next(iter(self.parameters))]


class OpenDoor(_ByHand):
    """Open a door that is unlocked and has no button."""

    name = tool = "open_door"
    verb = "open"
    parameters = {"door_id": ("door",)}
    needs = (Condition("unlocked", ("door_id",)), at(ROBOT, "door_id"))
    effects = (Condition("open", ("door_id",)),)

    def call(self, scene: Scene, **args: str) -> Call:
        call = super().call(scene, **args)
        require(cannot_be_opened_by_hand(scene.things[args["door_id"]]))
        return call


class CloseDoor(_ByHand):
    """Close a door whose doorway is clear."""

    name = tool = "close_door"
    verb = "close"
    parameters = {"door_id": ("door",)}
    needs = (at(ROBOT, "door_id"),)
    effects = (Condition("closed", ("door_id",)),)

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        require(doorway_blocked(scene, scene.things[call.args["door_id"]]))
        return super().rehearse(call, scene)


class UnlockDoor(_ByHand):
    """Unlock a door with its own key, which the robot holds before and after."""

    name = tool = "unlock_door"
    verb = "unlock"
    parameters = {"door_id": ("door",), "key_id": ("item",)}
    needs = (at("key_id", ROBOT), at(ROBOT, "door_id"))
    effects = (Condition("unlocked", ("door_id",)),)

    def offered(self, scene: Scene) -> bool:
        return super().offered(scene) and any(thing.key for thing in scene.belief.things)

    def call(self, scene: Scene, **args: str) -> Call:
        call = super().call(scene, **args)
        require(wrong_key(scene.things[args["door_id"]], args["key_id"]))
        return call

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        if condition.predicate == "unlocked":
            door = scene.things[condition.args[0]]
            if not door.key:
                raise InfeasibleError(f"there is no key to {door.name}")
            yield self.call(scene, door_id=door.name, key_id=door.key)


class PressButton(_ByHand):
    """Press a button. That opens each door whose `button` it is."""

    name = tool = "press_button"
    verb = "press"
    parameters = {"button_id": ("button",)}
    needs = (at(ROBOT, "button_id"),)
    effects = (Condition("pressed", ("button_id",)),)

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        yield from super().ways(condition, scene)
        if condition.predicate == "open" and (door := scene.things[condition.args[0]]).button:
            call = self.call(scene, button_id=door.button)
            first = [Condition("unlocked", (door.name,))] if door.key else []
            yield replace(call, needs=(*first, *call.needs))
