"""A task's world while it is being drawn: what the agent is told of it, and what is true."""

import copy
import math
import random
from collections.abc import Callable, Iterable
from typing import TypeVar

from agentos_core.geometry import Pose
from agentos_core.goal import USER
from agentos_core.reach import unobstructed
from agentos_core.recall import Record
from agentos_eval.world.scenes.files import profile_file
from agentos_eval.world.scenes.plan import Fields
from agentos_eval.world.tasks.grounds import Grounds, Spot
from agentos_eval.world.tasks.wording import phrasebook

Option = TypeVar("Option")

SENSOR_RANGES = (3.5, 5.0, 6.5)
AT_HAND = 2.0
"""No robot handles a thing, or speaks to a person, from farther than this."""
_PERSONAL_SPACE = 1.4
_STARTS = 4  # The robot starts at one of this many places, those nearest the user.
_BEYOND_SIGHT = 1.0
_ANOTHER_FLOOR = 12.0
_SOONEST_EVENT_S = 3.0
_MOST_UNNAMED = 12


class UnfitError(Exception):
    """This scene, or this draw, has no place for such a task."""


class Draft:
    """Parts are drawn in the order in which they are to be done.

    `nearness` is the share of the choices, nearest first, from which each is drawn.
    """

    def __init__(self, grounds: Grounds, chance: random.Random, nearness: float) -> None:
        self.grounds, self.chance, self._nearness = grounds, chance, nearness
        self.sensor_range = chance.choice(SENSOR_RANGES)
        self.believed: dict[str, Fields] = copy.deepcopy(grounds.document["things"])
        self.truth: dict[str, Fields] = {}
        self.events: list[Fields] = []
        self.faults: list[Fields] = []
        self.memories: list[Record] = []
        self.spots: dict[str, Spot] = {}
        """Where each person and item truly starts."""
        self.searches = 0
        self._reserved: list[Spot] = []
        self._used: set[object] = set()
        self._numbers = list(range(1, _MOST_UNNAMED + 1))
        chance.shuffle(self._numbers)

        user = self._anywhere(grounds.stands)
        clear = [spot for spot in grounds.stands if _apart(spot, user) >= _PERSONAL_SPACE]
        clear.sort(key=lambda spot: (spot.room != user.room, _apart(spot, user)))
        self.start = self.one_of(clear[:_STARTS])
        self._yaw = round(chance.uniform(-math.pi, math.pi), 2)
        self._here, self._leeway, self._walked = self.start, 0.0, 0.0
        self.settle(USER, user)
        for person in grounds.people:
            self.settle(person, self._anywhere(self.free_stands()))
        for item in grounds.items:
            self.settle(item, self.one_of(self.free_shelves()))
        for name in grounds.appliances:
            self.truth[name] = {"status": self.either(self.believed[name].pop("status"))}

    def one_of(self, options: Iterable[Option]) -> Option:
        if not (listed := list(options)):
            raise UnfitError
        return self.chance.choice(listed)

    def unused(self, options: Iterable[Option]) -> Option:
        """No two parts are about the same thing, so none can undo another."""
        chosen = self.one_of(option for option in options if option not in self._used)
        self._used.add(chosen)
        return chosen

    def either(self, state: str) -> str:
        return self.chance.choice([state, phrasebook().opposite(state)])

    def nearby(self, spots: Iterable[Spot]) -> Spot:
        return self.one_of(self._nearest(spots, lambda spot: spot))

    def unused_nearby(self, names: Iterable[str]) -> str:
        return self.unused(self._nearest((n for n in names if n not in self._used), self.spot))

    def spot(self, name: str) -> Spot:
        return self.spots.get(name) or self.grounds.spot(name)

    def free_stands(self) -> list[Spot]:
        taken = [self.start, *(spot for spot in self._taken if not spot.surface)]
        return [
            spot
            for spot in self.grounds.stands
            if all(_apart(spot, other) >= _PERSONAL_SPACE for other in taken)
        ]

    def free_shelves(self) -> list[Spot]:
        """A surface takes two items, and a place on the floor one."""
        taken, floor = self._taken, self.free_stands()
        return [
            shelf
            for shelf in self.grounds.shelves
            if (taken.count(shelf) < 2 if shelf.surface else shelf in floor)
        ]

    def unseen(self, spot: Spot) -> bool:
        """Whether it is out of sight at the start, whichever doors are open."""
        if _apart(spot, self.start) > self.sensor_range + _BEYOND_SIGHT:
            return True
        there = self.grounds.bare.with_pose(Pose(*self.start.point, 0), self.start.floor)
        return spot.room != self.start.room and not unobstructed(
            there, self.start.point, spot.point
        )

    def settle(self, name: str, spot: Spot) -> None:
        """It is there, and the agent knows."""
        self.believed[name] |= spot.fields
        self.spots[name] = spot

    def hide(self, name: str, spot: Spot) -> None:
        """It is there, whatever the agent believes."""
        self.truth.setdefault(name, {}).update(spot.fields)
        self.spots[name] = spot

    def reserve(self, spot: Spot) -> None:
        """Keep it free for what an event will bring."""
        self._reserved.append(spot)

    def add(self, stem: str, fields: Fields, spot: Spot) -> str:
        """A thing that the agent knows nothing of, under a name that says nothing."""
        name = f"{stem}_{self._numbers.pop()}"
        if name in self.grounds.scene.kinds:
            raise UnfitError
        self.truth[name] = fields
        self.hide(name, spot)
        return name

    def visit(self, spot: Spot | None, within: float = AT_HAND) -> None:
        """Note that the robot must come near a spot next. None is for whatever has no fixed one."""
        if spot:
            self._walked += self._leg(spot, within)
            self._here, self._leeway = spot, within

    def before_reaching(self, spot: Spot) -> float:
        """A time by which no robot can have done the parts so far, and then come to the spot."""
        return self._before(self._walked + self._leg(spot, AT_HAND))

    def before_finishing(self) -> float:
        return self._before(self._walked)

    def before_seeing(self, spot: Spot) -> float:
        """A time by which no robot can have seen the spot, whatever it does first."""
        return self._before(math.dist(self.start.point, spot.point) - self.sensor_range - 1)

    def world(self) -> Fields:
        profile = self.grounds.scene.site.profile
        robot = {"at": list(self.start.point), "floor": self.start.floor, "yaw": self._yaw}
        robot["profile"] = str(profile_file(profile, self.sensor_range))
        for name in () if profile.arm else (USER, *self.grounds.people):
            self.truth.setdefault(name, {})["helps"] = True
        happenings = {"events": self.events, "faults": self.faults}
        truth = {"things": self.truth} | {key: each for key, each in happenings.items() if each}
        return self.grounds.document | {"robot": robot, "things": self.believed, "truth": truth}

    @property
    def _taken(self) -> list[Spot]:
        return [*self.spots.values(), *self._reserved]

    def _anywhere(self, spots: list[Spot]) -> Spot:
        """Small rooms are as likely as large ones."""
        room = self.one_of(dict.fromkeys(spot.room for spot in spots))
        return self.one_of(spot for spot in spots if spot.room == room)

    def _nearest(self, options: Iterable[Option], spot: Callable[[Option], Spot]) -> list[Option]:
        ranked = sorted(options, key=lambda option: _apart(spot(option), self._here))
        return ranked[: max(2, round(self._nearness * len(ranked)))]

    def _leg(self, spot: Spot, within: float) -> float:
        return max(math.dist(self._here.point, spot.point) - self._leeway - within, 0)

    def _before(self, metres: float) -> float:
        soonest = metres / self.grounds.scene.site.profile.max_speed
        if soonest < _SOONEST_EVENT_S:
            raise UnfitError
        return round(soonest * self.chance.uniform(0.6, 0.95), 1)


def _apart(one: Spot, other: Spot) -> float:
    return math.dist(one.point, other.point) + _ANOTHER_FLOOR * (one.floor != other.floor)
