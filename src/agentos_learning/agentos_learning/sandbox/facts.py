"""How things stand in a world: truly, or as the robot believes."""

from collections.abc import Mapping

from agentos_core.conditions import DOOR_STATES
from agentos_core.goal import EVENTS, ROBOT, ROOM, Condition
from agentos_learning.sandbox.world import Entry, World

_STATES = {**DOOR_STATES, "aside": ("aside",)}


class Facts:
    def __init__(self, world: World, things: Mapping[str, Entry]) -> None:
        self._world, self.things = world, dict(things)
        self.room, self.near = world.start, ""
        self.events: set[Condition] = set()

    @property
    def held(self) -> str:
        return next((name for name, thing in self.things.items() if thing.at == ROBOT), "")

    def kind(self, name: str) -> str:
        """Empty for what does not exist."""
        thing = self.things.get(name)
        return thing.kind if thing else ROOM * (name in self._world.cells)

    def room_of(self, name: str) -> str:
        """Empty if it is lost. A barrier is worked on from the robot's side."""
        if not (thing := self.things.get(name)):
            return self.room if name == ROBOT else name
        way = self._world.ways.get(thing.at)
        if way and way.barrier == name:
            sides = (room for room, each in self.route(thing.at) if each == name)
            return next(sides, thing.at)
        return thing.at and self.room_of(thing.at)

    def route(self, room: str) -> tuple[tuple[str, str], ...]:
        return self._world.routes[self.room, room]

    def first_barrier(self, room: str) -> tuple[str, str]:
        """Where a walk to a room would end, and at what."""
        for side, barrier in self.route(room):
            if barrier and self.things[barrier].state not in ("open", "aside"):
                return side, barrier
        return room, ""

    def holds(self, condition: Condition) -> bool:
        predicate, subject, where = condition.predicate, condition.args[0], condition.args[-1]
        if predicate == "at":
            if where not in self._world.cells:
                support = self.things[where].at if subject == ROBOT else ""
                near = self.near and self.near in (where, support)
                return bool(near) if subject == ROBOT else self.things[subject].at == where
            return self.room_of(subject) == where and subject != self.held
        if predicate in _STATES:
            return self.things[subject].state in _STATES[predicate]
        if predicate in EVENTS:
            return condition in self.events
        if predicate == "found":
            return bool(self.things[subject].at)
        return not self.held if predicate == "empty" else predicate == "standing"

    def bring_about(self, condition: Condition) -> None:
        """Walking is not done here."""
        predicate, subject = condition.predicate, condition.args[0]
        if predicate in EVENTS:
            self.events.add(condition)
            for name, thing in self.things.items():
                if predicate == "pressed" and thing.button == subject:
                    self.change(name, state="open")
        elif predicate in _STATES and not self.holds(condition):
            self.change(subject, state=_STATES[predicate][0])
        elif predicate == "at" and subject != ROBOT:
            if self.near == subject:
                self.near = self.things[subject].at * (self.things[subject].at in self.things)
            self.change(subject, at=condition.args[1])

    def change(self, name: str, **fields: str) -> None:
        self.things[name] = self.things[name]._replace(**fields)
