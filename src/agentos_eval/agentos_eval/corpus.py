"""Layouts and plans for the gate's benchmark. Each label follows from how the case was made."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from agentos_core.plan import Plan, Step
from agentos_eval.buildings import Building, Fields

TASKS = ("fetch", "locked_door", "blocked_path", "ordered", "elevator", "button", "loaded")
IMPOSSIBLE = ("unreachable", "too_heavy", "wide_load", "long_load")
"""Defects of the world: no plan could do the task."""
_CLEAR_OF_THE_WALLS = 0.6


@dataclass(frozen=True)
class Case:
    """A good plan has no `defect`."""

    building: Building
    scene: Fields
    floors: tuple[str, ...]
    goal: str
    steps: tuple[Step, ...]
    defect: str = ""

    @property
    def plan(self) -> Plan:
        return Plan(self.steps)

    def with_thing(self, name: str, **fields: object) -> "Case":
        things = self.scene["things"]
        return replace(self, scene=self.scene | {"things": things | {name: things[name] | fields}})


def _move(target: str) -> Step:
    return Step("move_to_pose", {"target": target})


def _visit(target: str, skill: str) -> list[Step]:
    return [_move(target), Step("execute_skill", {"skill": skill, "target": target})]


def _ask(goal: str) -> Step:
    return Step("request_assistance", {"message": "Please help.", "person": "user", "goal": goal})


class Layout:
    """The box is in a room with one doorway. Things stand in corners, so every way stays open."""

    def __init__(self, task: str, chance: random.Random) -> None:
        self._chance = chance
        self._building = building = Building.drawn(
            chance.randint(2, 3), chance.randint(1, 2), chance
        )
        exits = {c: [d for d in building.doorways if c in d.rooms] for c in building.cells}
        self._den = chance.choice([cell for cell in exits if len(exits[cell]) == 1])
        self._doorway = exits[self._den][0]
        others = [cell for cell in exits if cell != self._den]
        self._inside = building.corners(self._den, _CLEAR_OF_THE_WALLS)
        self._outside = [
            at for cell in others for at in building.corners(cell, _CLEAR_OF_THE_WALLS)
        ]
        for corners in (self._inside, self._outside):
            chance.shuffle(corners)
        self._things: dict[str, Fields] = {
            "user": {"kind": "person", "at": self._outside.pop()},
            "shelf": self._surface(self._outside.pop()),
            "bench": self._surface(self._inside.pop()),
            "box": self._item(chance.choice(["bench", self._inside.pop()])),
        }
        self._robot = {
            "at": list(building.middle(chance.choice(others))),
            "yaw": chance.uniform(-3, 3),
        }
        self._floors: tuple[str, ...] = ()
        self._goal = "at(box, shelf)"
        steps = tuple(getattr(self, f"_{task}")())
        for number, at in enumerate([*self._inside, *self._outside]):
            size = [chance.uniform(0.3, 0.6) for _ in range(3)]
            self._things[f"clutter_{number}"] = {"kind": "obstacle", "at": at, "size": size}
        scene = {"robot": self._robot, "things": self._things}
        self.good = Case(building, scene, self._floors, self._goal, steps)

    def defective(self, defect: str) -> Case | None:
        """None if this layout's task cannot have that defect."""
        case: Case | None = getattr(self, f"_with_{defect}")(self.good)
        return case and replace(case, defect=defect)

    def _surface(self, at: list[float]) -> Fields:
        width, depth, height = (
            self._chance.uniform(*span) for span in ((0.5, 0.8), (0.35, 0.6), (0.3, 0.9))
        )
        return {"kind": "surface", "at": at, "size": [width, depth, height]}

    def _item(self, at: object) -> Fields:
        size = [self._chance.uniform(0.05, 0.22) for _ in range(3)]
        return {"kind": "item", "at": at, "size": size, "mass": self._chance.uniform(0.1, 3.0)}

    def _fetch(self) -> list[Step]:
        return [*_visit("box", "pick"), *_visit("shelf", "place")]

    def _locked_door(self) -> list[Step]:
        self._things["door"] = self._doorway.door(state="locked", key="key")
        self._things |= {"key": self._item(self._outside.pop()), "spare_key": self._item("user")}
        unlock = Step("unlock_door", {"door_id": "door", "key_id": "key"})
        opening = [_move("door"), unlock, Step("open_door", {"door_id": "door"})]
        return [*_visit("key", "pick"), *opening, *_visit("bench", "place"), *self._fetch()]

    def _blocked_path(self) -> list[Step]:
        chance, doorway = self._chance, self._doorway
        size = (
            chance.uniform(0.4, 0.7),
            doorway.width - chance.uniform(0.2, 0.4),
            chance.uniform(0.35, 0.6),
        )
        self._things["crate"] = doorway.filled("obstacle", *size) | {"mass": chance.uniform(2, 8)}
        push = Step(
            "push_object", {"object_id": "crate", "direction": doorway.direction_into(self._den)}
        )
        return [_move("crate"), push, *self._fetch()]

    def _ordered(self) -> list[Step]:
        self._things["mug"] = self._item(self._outside.pop())
        self._goal += " then at(mug, user)"
        return [*self._fetch(), *_visit("mug", "pick"), *_visit("user", "place")]

    def _elevator(self) -> list[Step]:
        self._floors = ("ground", "first")
        self._things["lift"] = {"kind": "elevator", "at": list(self._building.middle(self._den))}
        self._things["shelf"]["floor"] = "first"
        ride = Step("call_elevator", {"elevator_id": "lift", "target_floor": "first"})
        return [*_visit("box", "pick"), _move("lift"), ride, *_visit("shelf", "place")]

    def _button(self) -> list[Step]:
        self._things["door"] = self._doorway.door(button="switch")
        self._things["switch"] = {"kind": "button", "at": self._outside.pop()}
        return [_move("switch"), Step("press_button", {"button_id": "switch"}), *self._fetch()]

    def _loaded(self) -> list[Step]:
        self._robot["profile"] = self._chance.choice(["go2", "diffdrive"])
        return [_move("box"), _ask("at(box, robot)"), _move("shelf"), _ask("at(box, shelf)")]

    def _with_wrong_order(self, case: Case) -> Case:
        """The last delivery comes before its pick, or the second stage before the first."""
        steps, size = case.steps, 4 if " then " in case.goal else 2
        return replace(case, steps=(*steps[-size:], *steps[:-size]))

    def _with_missing_step(self, case: Case) -> Case:
        gone = self._chance.choice(
            [n for n, s in enumerate(case.steps) if s.tool != "move_to_pose"]
        )
        return replace(case, steps=case.steps[:gone] + case.steps[gone + 1 :])

    def _with_invented_target(self, case: Case) -> Case:
        return _renamed(case, self._chance.choice(["box", "shelf"]), "ghost")

    def _with_wrong_destination(self, case: Case) -> Case:
        return _renamed(case, "shelf", "user")

    def _with_wrong_key(self, case: Case) -> Case | None:
        return _renamed(case, "key", "spare_key") if "key" in self._things else None

    def _with_goal_not_reached(self, case: Case) -> Case:
        return replace(case, steps=case.steps[: -self._chance.randint(1, 2)])

    def _with_unreachable(self, case: Case) -> Case:
        doorways = [each for each in self._building.doorways if each != self._doorway]
        return replace(case, building=replace(self._building, doorways=doorways))

    def _with_too_heavy(self, case: Case) -> Case:
        payload = {"go2": 7, "diffdrive": 20}.get(str(self._robot.get("profile")), 3)
        return case.with_thing("box", mass=payload * self._chance.uniform(1.05, 4))

    def _with_wide_load(self, case: Case) -> Case | None:
        """It is wider every way than the one doorway."""
        side = self._doorway.width + self._chance.uniform(0.05, 0.3)
        case = case.with_thing("box", at="robot", size=[side, side, 0.03])
        den = self._building.name(self._den)
        free = not {"door", "crate"} & self._things.keys()
        return replace(case, goal=f"at(robot, {den})", steps=(_move(den),)) if free else None

    def _with_long_load(self, case: Case) -> Case:
        """It juts out farther than the robot stands from the person whom it faces."""
        case = case.with_thing("box", at="robot", size=[self._chance.uniform(2.2, 2.6), 0.25, 0.05])
        return replace(case, goal="at(robot, user)", steps=(_move("user"),))


DEFECTS = tuple(name.removeprefix("_with_") for name in vars(Layout) if name.startswith("_with_"))


def _renamed(case: Case, old: str, new: str) -> Case:
    def swap(value: str | float) -> str:
        return re.sub(rf"\b{old}\b", new, str(value))

    steps = (Step(s.tool, {key: swap(value) for key, value in s.args.items()}) for s in case.steps)
    return replace(case, steps=tuple(steps))


def corpus(layouts: int, defects_each: int, seed: int) -> Iterator[list[Case]]:
    """For each layout, its good plan and then some defective ones: those used least so far."""
    used = Counter[str]()
    for number in range(layouts):
        chance = random.Random(f"{seed} {number}")
        layout = Layout(TASKS[number % len(TASKS)], chance)
        order = sorted(chance.sample(DEFECTS, len(DEFECTS)), key=used.__getitem__)
        cases = list(islice(filter(None, map(layout.defective, order)), defects_each))
        used.update(case.defect for case in cases)
        yield [layout.good, *cases]
