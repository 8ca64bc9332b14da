"""People whom the robot asks: they listen, and one who helps walks over, does it, and goes back."""

from collections.abc import Container

import numpy as np

from agentos_core.conditions import unmet
from agentos_core.footpaths import way_over
from agentos_core.geometry import Floats, Vector
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.robot import VERBS, Ask, Operate
from agentos_core.skill import InfeasibleError
from agentos_physics import arm
from agentos_physics.model import yaw_quaternion
from agentos_physics.operations import note_event, operate
from agentos_physics.ticks import Ticks, pause, shares
from agentos_physics.world import World

PATIENCE_S = 30.0
_SPEAKING_S, _ANSWERING_S = 1.0, 2.0
_PACE = 1.2


def ask(world: World, command: Ask, helpers: Container[str] | None) -> Ticks:
    """With no `helpers` given, everyone helps."""
    yield from pause(_SPEAKING_S + _ANSWERING_S * bool(command.about))
    scene, name, goal = world.scene(), command.person, command.goal
    person = next((t for t in scene.present if t.name == name and t.kind == "person"), None)
    if goal is None:
        if person and not unmet(at(ROBOT, name), scene):
            predicate = "asked" if command.about else "told"
            note_event(world, Condition(predicate, (name, command.about or command.message)))
        return
    # Taking what has been brought to one is no favour.
    willing = helpers is None or name in helpers or goal.args[1:] == (name,)
    path = way_over(scene, person, goal, command.release) if person and willing else None
    if person is None or path is None:
        yield from pause(PATIENCE_S)
        raise InfeasibleError(f"{name} did not come within {PATIENCE_S:g} s")
    yield from _walk(world, name, path)
    try:
        yield from _deed(world, command, goal)
    except InfeasibleError:
        yield from _walk(world, name, path[::-1])
        raise
    yield from _walk(world, name, path[::-1])


def _deed(world: World, command: Ask, goal: Condition) -> Ticks:
    if command.release:
        return arm.release(world, command.release, command.person)
    if goal.predicate not in VERBS:
        return arm.grasp(world, goal.args[0], command.person)
    held = world.scene().held
    return operate(world, Operate(VERBS[goal.predicate], goal.args[0], held.name if held else ""))


def _walk(world: World, name: str, path: Floats) -> Ticks:
    scene = world.scene()
    person, carried = scene.things[name], [t for t in scene.belief.things if t.at == name]
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    for share in shares(along[-1] / _PACE):
        x, y = (float(np.interp(share * along[-1], along, axis)) for axis in path.T)
        position = Vector(x, y, person.centre.z)
        world.shift(name, position)
        for item in carried:
            if item.name in world.holders:
                place = (np.add(item.centre, position) - person.centre).tolist()
                world.steer(item.name, place, yaw_quaternion(item.yaw))
        yield
