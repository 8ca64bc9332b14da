"""Generated instructions, each with its goal."""

import random
from pathlib import Path

from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, USER, Condition, Goal
from agentos_core.paths import find_scene
from agentos_core.scene_file import load_scene
from agentos_learning.sandbox.building import world_for
from agentos_learning.sandbox.vocabulary import Namer
from agentos_learning.sandbox.world import LEVELS, Level, Task, World
from agentos_planner.student.actions import spoken

# The weight, the words, the predicate and its arguments' kinds.
_ERRANDS = (
    (4, "bring me the {}", "at", ("item", USER)),
    (4, "put the {} on the {}", "at", ("item", "surface")),
    (2, "take the {} to the {}", "at", ("item", "room")),
    (2, "give the {} to {}", "at", ("item", "person")),
    (1, "pick up the {}", "at", ("item", ROBOT)),
    (1, "go to the {1}", "at", (ROBOT, "room")),
    (1, "come to me", "at", (ROBOT, USER)),
    (1, "open the {}", "open", ("door",)),
    (1, "shut the {}", "closed", ("door",)),
    (1, "press the {}", "pressed", ("button",)),
    (1, "take a look at the {}", "inspected", ("item",)),
    (1, "tell {} that it is time", "told", ("person",)),
)
_TWO_ERRANDS: dict[Level, float] = {"easy": 0.0, "medium": 0.25, "hard": 0.6}


def worlds_for(instruction: str, scene: str | Path = "flat", seed: int = 0) -> dict[Level, World]:
    """The sentence is read as a robot in that scene would. Only the goal's names are kept."""
    from agentos_planner.language import Interpreter  # slow to import

    known = load_scene(find_scene(str(scene)))
    reading = Interpreter().hear(instruction, known.situation, None).reading
    if reading.decision != "act" or not reading.goal:
        raise InputError(f"that gives no goal: {reading.message}")
    named = (name for stage in reading.goal.stages for name in stage.names if name in known.kinds)
    task = Task(instruction, reading.goal, {name: known.kinds[name] for name in named})
    return {level: world_for(task, level, seed) for level in LEVELS}


def drawn_world(seed: int, level: Level, *, held_out: bool = False) -> World:
    chance = random.Random(f"task {level} {seed} {held_out}")
    name, kinds = Namer(chance, held_out), dict[str, str]()
    count = 1 + (chance.random() < _TWO_ERRANDS[level])
    words, conditions = [], list[Condition]()
    while len(conditions) < count:
        (_, said, predicate, roles), *_ = chance.choices(_ERRANDS, [each[0] for each in _ERRANDS])
        # Whatever came after one of these would undo it; and the robot starts with the user.
        is_last = ROBOT in roles or predicate == "closed"
        if (is_last and len(conditions) < count - 1) or (roles == (ROBOT, USER) and count == 1):
            continue
        args = [role if role in (ROBOT, USER) else name(role) for role in roles]
        kinds |= {
            arg: "person" if arg == USER else role for arg, role in zip(args, roles, strict=True)
        }
        words.append(said.format(*map(spoken, args)))
        conditions.append(Condition(predicate, (*args, *["it is time"] * (predicate == "told"))))
    kinds.pop(ROBOT, None)
    in_order = is_last or chance.random() < 1 / 2
    goal = Goal.of(*([each] for each in conditions)) if in_order else Goal.of(conditions)
    task = Task((", then " if in_order else " and ").join(words), goal, kinds)
    return world_for(task, level, seed, held_out=held_out)
