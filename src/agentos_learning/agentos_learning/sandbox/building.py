"""From a task to a world, with more in the way at each level."""

import random
from collections.abc import Callable

from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, ROOM, USER
from agentos_core.robot import VERBS
from agentos_learning.sandbox.vocabulary import Namer
from agentos_learning.sandbox.world import Entry, Level, Persona, Task, Trigger, Way, World, route
from agentos_planner.student.survey import is_playable
from agentos_planner.student.view import IN_THE_WAY

COLUMNS, ROWS = 3, 2
_ROOMS: dict[Level, int] = {"easy": 3, "medium": 5, "hard": 6}
_COMPLICATIONS: dict[Level, tuple[int, int]] = {"easy": (0, 1), "medium": (2, 2), "hard": (3, 4)}
_HELPS, _KNOWS = 0.8, 0.7


def world_for(task: Task, level: Level, seed: int, *, held_out: bool = False) -> World:
    """With `held_out`, what is added has names that no training world has."""
    for stage in task.goal.stages:
        if not is_playable(stage, task.kinds):
            raise InputError(f"the sandbox has no tool for {stage}")
    return _Builder(task, level, random.Random(f"{level} {seed}"), held_out).world()


class _Builder:
    def __init__(self, task: Task, level: Level, chance: random.Random, held_out: bool) -> None:
        self._task, self._level, self._chance = task, level, chance
        self._name = Namer(chance, held_out, task.kinds)
        self._cells: dict[str, tuple[int, int]] = {}
        self._ways: dict[str, Way] = {}
        self._things: dict[str, Entry] = {}
        self._believed: dict[str, Entry] = {}
        self._triggers: dict[str, Trigger] = {}
        self._work: list[tuple[str, str]] = []
        """Each verb and name that the task cannot do without."""

    def world(self) -> World:
        chance = self._chance
        self._lay_out()
        self._things[USER] = Entry("person", self._start)
        # Surfaces and people first, so that an item can start somewhere else than its goal.
        for name, kind in sorted(self._task.kinds.items(), key=lambda pair: pair[1] == "item"):
            if kind != ROOM and name not in self._things:
                self._furnish(name, kind)
        self._note_the_work()
        mild: list[Callable[[], bool]] = [self._shut_door, self._slip]
        recoverable = [self._lock, self._button, self._obstacle, self._reach, self._lose]
        severe = [self._lock, self._lose, self._misplace, self._silence, self._jam]
        pool = {"easy": mild, "medium": mild + recoverable, "hard": mild + recoverable + severe}
        for _ in range(chance.randint(*_COMPLICATIONS[self._level])):
            options = pool[self._level]
            any(complicate() for complicate in chance.sample(options, len(options)))
        person = self._name("person")
        self._things[person] = Entry("person", chance.choice(list(self._cells)))
        persona = Persona(person, chance.random() < _HELPS, chance.random() < _KNOWS)
        parts = self._cells, self._ways, self._things, self._believed
        return World(self._task, self._level, *parts, tuple(self._triggers.values()), persona)

    @property
    def _start(self) -> str:
        return next(iter(self._cells))

    def _lay_out(self) -> None:
        chance, kinds = self._chance, self._task.kinds
        rooms = [name for name, kind in kinds.items() if kind == ROOM]
        doors = sum(kind == "door" for kind in kinds.values())
        if (least := max(len(rooms), doors) + 1) > COLUMNS * ROWS:
            raise InputError(f"the sandbox has {COLUMNS * ROWS - 1} rooms and doors at most")
        rooms += [self._name(ROOM) for _ in range(max(_ROOMS[self._level], least) - len(rooms) - 1)]
        self._cells[self._name(ROOM)] = chance.randrange(COLUMNS), chance.randrange(ROWS)
        for room in chance.sample(rooms, len(rooms)):
            free = [
                (origin, cell)
                for origin, (x, y) in self._cells.items()
                for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
                if 0 <= cell[0] < COLUMNS and 0 <= cell[1] < ROWS
                if cell not in self._cells.values()
            ]
            origin, self._cells[room] = chance.choice(free)
            self._ways[room] = Way(origin)

    def _furnish(self, name: str, kind: str) -> None:
        own = [c for c in self._task.goal.conditions if c.args[0] == name]
        if kind == "door":
            room = self._chance.choice([r for r, way in self._ways.items() if not way.barrier])
            state = {"closed": "open", "unlocked": "locked"}.get(own[0].predicate if own else "")
            self._bar(room, name, Entry(kind, room, state or "closed"))
            if state == "locked":
                self._things[name] = self._things[name]._replace(key=self._stow("key"))
        elif kind == "item":
            goals = {condition.args[-1] for condition in own}
            self._put(name, [room for room in self._ways if room not in goals] or [self._start])
        else:
            self._things[name] = Entry(kind, self._chance.choice(list(self._ways)))

    def _note_the_work(self) -> None:
        for condition in self._task.goal.conditions:
            subject, where = condition.args[0], condition.args[-1]
            if condition.predicate != "at":
                self._work.append((VERBS.get(condition.predicate, "move"), subject))
            elif subject == ROBOT:
                self._work.append(("move", where))
            else:
                self._work += [("pick", subject), *[("place", where)] * (where != ROBOT)]

    def _put(self, name: str, rooms: list[str]) -> None:
        self._things[surface := self._name("surface")] = Entry(
            "surface", self._chance.choice(rooms)
        )
        self._things[name] = Entry("item", surface)

    def _bar(self, room: str, name: str, entry: Entry) -> None:
        self._ways[room], self._things[name] = self._ways[room]._replace(barrier=name), entry

    def _free_rooms(self) -> list[str]:
        """A key or a button is put where no lock or button so far keeps the robot from it."""
        shut = {n for n, thing in self._things.items() if thing.state == "locked" or thing.button}
        barriers = {room: route(self._ways, self._start, room) for room in self._cells}
        return [room for room, ways in barriers.items() if shut.isdisjoint(dict(ways).values())]

    def _stow(self, kind: str) -> str:
        self._put(name := self._name(kind), self._free_rooms())
        self._work.append(("pick", name))
        return name

    def _block(self, kind: str, state: str, verb: str) -> str:
        """A new barrier, on a way that the robot must take. Empty if each has one."""
        needed = set()
        for _, name in self._work:
            while name in self._things:
                thing = self._things[name]
                name = self._ways[thing.at].origin if thing.state else thing.at
            while name in self._ways:
                needed.add(name)
                name = self._ways[name].origin
        if not (rooms := [r for r, way in self._ways.items() if r in needed and not way.barrier]):
            return ""
        room, name = self._chance.choice(rooms), self._name(kind)
        self._bar(room, name, Entry(kind, room, state))
        self._work += [(verb, name)] * bool(verb)
        return name

    def _shut_door(self) -> bool:
        if door := self._block("door", "closed", "open"):
            self._sometimes_believed(door, "open")
        return bool(door)

    def _lock(self) -> bool:
        if door := self._block("door", "locked", "open"):
            self._things[door] = self._things[door]._replace(key=self._stow("key"))
            self._sometimes_believed(door, "closed")
        return bool(door)

    def _sometimes_believed(self, door: str, state: str) -> None:
        if self._level != "easy" and self._chance.random() < 1 / 3:
            self._believed[door] = self._things[door]._replace(state=state)

    def _button(self) -> bool:
        if door := self._block("door", "closed", ""):
            self._things[door] = self._things[door]._replace(
                button=(button := self._name("button"))
            )
            self._things[button] = Entry("button", self._chance.choice(self._free_rooms()))
            self._work.append(("press", button))
        return bool(door)

    def _obstacle(self) -> bool:
        return bool(self._block("obstacle", IN_THE_WAY, "push"))

    def _lose(self, at: str = "") -> bool:
        """One thing at most, so that a search always has one object."""
        items = [name for verb, name in self._work if verb == "pick"]
        if not items or any(thing.kind == "item" for thing in self._believed.values()):
            return False
        name = self._chance.choice(items)
        self._believed[name] = self._things[name]._replace(at=at)
        return True

    def _misplace(self) -> bool:
        self._things[surface := self._name("surface")] = Entry("surface", self._start)
        return self._lose(surface)

    def _fail(self, verbs: tuple[str, ...], trigger: Trigger) -> bool:
        work = [(v, name) for v, name in self._work if v in verbs and name not in self._triggers]
        if trigger.kind == "stuck":  # a person delivers a thing, or clears a way
            delivered = {c.args[0] for c in self._task.goal.conditions if c.args[-1] != ROBOT}
            work = [(verb, name) for verb, name in work if verb != "pick" or name in delivered]
        if work:
            verb, name = self._chance.choice(work)
            self._triggers[name] = trigger._replace(verb=verb, name=name)
        return bool(work)

    def _slip(self) -> bool:
        times = 1 if self._level == "easy" else self._chance.randint(1, 3)
        return self._fail(("pick", "place", "open", "close"), Trigger("", "", "slip", times))

    def _reach(self) -> bool:
        return self._fail(("pick", "press", "open", "close"), Trigger("", "", "reach"))

    def _silence(self) -> bool:
        return self._fail(("pick", "place"), Trigger("", "", "silent"))

    def _jam(self) -> bool:
        return self._fail(("pick", "open", "push"), Trigger("", "", "stuck"))
