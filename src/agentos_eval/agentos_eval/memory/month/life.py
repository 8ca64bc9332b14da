"""Things move, people talk and the robot patrols. Each record comes with what it truly shows."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Any, Literal

from agentos_core.recall import Detection, Record
from agentos_eval.memory.month import home, wording
from agentos_eval.memory.month.wording import fill

START = datetime(2025, 3, 3, tzinfo=timezone(timedelta(hours=1)))
PATROLS, MOVES = 4, 6
"""A day."""
_WAKING_HOURS = (7, 21)
_NEWCOMERS, _SMALL_TALK, _MOST_TASKS = 6, 5, 3
_ROOMS_A_PATROL = 3
_MISSED, _LATE, _AS_LOG_LINE, _AS_CAPTION = 0.1, 0.05, 0.05, 0.05
_MOST_HOURS_LATE = 36

Form = Literal["detection", "log line", "caption", "said", "said the next day", "disputed"]
SEEN: tuple[Form, ...] = ("detection", "log line", "caption")


@dataclass(frozen=True)
class Clue:
    """A record shows that a thing was on a surface, or a door in a state, at a time."""

    thing: str
    value: str
    time: datetime
    record: str
    form: Form
    actor: str = ""


@dataclass(frozen=True)
class Delivery:
    arrives: datetime
    record: Record
    clues: tuple[Clue, ...]


def live(seed: int, days: int, patrols: int = PATROLS, moves: int = MOVES) -> list[Delivery]:
    """In order of arrival. The number of patrols has no effect on what happens."""
    life = _Life(seed, days)
    for day in range(days):
        life.happen(day, moves)
    for day in range(days):
        for _ in range(patrols):
            life.patrol(day)
    return sorted(life.deliveries, key=lambda each: each.arrives)


class _Life:
    def __init__(self, seed: int, days: int) -> None:
        self._chance = chance = random.Random(seed)
        self.deliveries: list[Delivery] = []
        newcomers = chance.sample(home.THINGS, _NEWCOMERS)
        self._history = {door: [(START, "closed")] for door in home.DOORS}
        for thing in home.THINGS:
            day = chance.randint(1, 1 + days // 2) if thing in newcomers else 0
            self._history[thing] = [(START + timedelta(day), chance.choice(home.SURFACES))]

    def happen(self, day: int, moves: int) -> None:
        chance, morning = self._chance, START + timedelta(day)
        present = [thing for thing in home.THINGS if self._value(thing, morning)]
        # A thing moves at most once a day, so "yesterday" leaves no doubt about the order.
        disputed, *moved = chance.sample(present, moves + 1)
        for thing in moved:
            self._move(thing, self._moment(day))
        self._dispute(disputed, morning + timedelta(hours=_WAKING_HOURS[1], minutes=30))
        door = chance.choice(list(home.DOORS))
        state = self._other(home.DOOR_STATES, self._value(door, morning))
        self._history[door].append((self._moment(day), state))
        for template in chance.sample(wording.SMALL_TALK, _SMALL_TALK):
            speaker = chance.choice(home.PEOPLE)
            text = self._about_anything(template, speaker)
            self._send(self._moment(day), text=text, speaker=speaker)
        for template in chance.sample(wording.TASKS, chance.randint(1, _MOST_TASKS)):
            self._send(self._moment(day), text=self._about_anything(template, ""), kind="task")

    def patrol(self, day: int) -> None:
        time = self._moment(day)
        views = home.ROOM_OF | home.DOORS
        for room in self._chance.sample(home.ROOMS, _ROOMS_A_PATROL):
            for view in (view for view in views if views[view] == room):
                time += timedelta(seconds=20)
                if view in home.DOORS:
                    self._look_at_door(view, time)
                else:
                    self._look_at_surface(view, time)

    def _move(self, thing: str, time: datetime) -> None:
        chance, origin = self._chance, self._value(thing, time)
        place, actor = self._other(home.SURFACES, origin), chance.choice(home.PEOPLE)
        self._history[thing].append((time, place))
        parts = {"place": place, "room": home.ROOM_OF[place], "origin": origin, "person": actor}

        def tell(templates: tuple[str, ...], speaker: str, said: datetime, form: Form) -> None:
            clue = Clue(thing, place, time, self._next_id(), form, actor)
            text = fill(chance.choice(templates), thing, **parts)
            self._send(said, clue, text=text, speaker=speaker)

        ways = {"unnoticed": 7, "told": 6, "told later": 3, "told by another": 2, "watched": 2}
        match chance.choices(list(ways), list(ways.values()))[0]:
            case "told":
                tell(wording.MOVED, actor, time, "said")
            case "told later":
                next_day = self._moment((time - START).days + 1)
                tell(wording.MOVED_YESTERDAY, actor, next_day, "said the next day")
            case "told by another":
                tell(wording.MOVED_BY_ANOTHER, self._other(home.PEOPLE, actor), time, "said")
            case "watched":
                clue = Clue(thing, place, time, self._next_id(), "detection", actor)
                self._send(time, clue, detections=[detection(thing, place, actor)])

    def _dispute(self, thing: str, time: datetime) -> None:
        """After the last patrol, two people name different places, and one of them is right."""
        chance, right = self._chance, self._value(thing, time)
        places = chance.sample([right, self._other(home.SURFACES, right)], 2)
        for speaker, place in zip(chance.sample(home.PEOPLE, 2), places, strict=True):
            time += timedelta(minutes=1)
            text = fill(chance.choice(wording.LIES), thing, place=place, room=home.ROOM_OF[place])
            clue = Clue(thing, place, time, self._next_id(), "disputed")
            self._send(time, clue, text=text, speaker=speaker)

    def _look_at_door(self, door: str, time: datetime) -> None:
        clue = Clue(door, self._value(door, time), time, self._next_id(), "detection")
        seen = Detection(name=_label(door), kind="door", state=clue.value)
        self._send(time, clue, late=self._delay(), detections=[seen], place=home.DOORS[door])

    def _look_at_surface(self, place: str, time: datetime) -> None:
        chance, room = self._chance, home.ROOM_OF[place]
        there = (thing for thing in home.THINGS if self._value(thing, time) == place)
        if not (things := [thing for thing in there if chance.random() > _MISSED]):
            return
        shares = (1 - _AS_LOG_LINE - _AS_CAPTION, _AS_LOG_LINE, _AS_CAPTION)
        (form,) = chance.choices(SEEN, shares)
        content: dict[str, Any]
        if form == "detection":
            content = {"detections": [detection(thing, place) for thing in things]}
        else:
            template = chance.choice(wording.CAPTIONS if form == "caption" else wording.LOG_LINES)
            words = fill(template, place=place, room=room, **wording.in_view(things))
            content = {"caption" if form == "caption" else "text": words}
        clues = (Clue(thing, place, time, self._next_id(), form) for thing in things)
        self._send(time, *clues, late=self._delay(), place=room, **content)

    def _send(self, time: datetime, *clues: Clue, late: float = 0.0, **content: Any) -> None:
        record = Record(id=self._next_id(), time=time.isoformat(), **content)
        self.deliveries.append(Delivery(time + timedelta(hours=late), record, clues))

    def _about_anything(self, template: str, speaker: str) -> str:
        choice = self._chance.choice
        where = {"place": choice(home.SURFACES), "room": choice(home.ROOMS)}
        person, wish = self._other(home.PEOPLE, speaker), choice(home.WISHED_FOR)
        return fill(template, choice(home.THINGS), person=person, wish=wish, **where)

    def _value(self, thing: str, time: datetime) -> str:
        """Empty before the thing has come into the home."""
        return next((value for since, value in self._history[thing][::-1] if since <= time), "")

    def _next_id(self) -> str:
        return f"r{len(self.deliveries)}"

    def _moment(self, day: int) -> datetime:
        first, last = (hour * 3600 for hour in _WAKING_HOURS)
        return START + timedelta(day, self._chance.randrange(first, last))

    def _delay(self) -> float:
        return self._chance.uniform(1, _MOST_HOURS_LATE) if self._chance.random() < _LATE else 0.0

    def _other(self, choices: tuple[str, ...], than: str) -> str:
        return self._chance.choice([each for each in choices if each != than])


def detection(thing: str, place: str, by: str = "") -> Detection:
    room = _label(home.ROOM_OF[place])
    return Detection(name=_label(thing), kind="item", at=_label(place), room=room, by=by)


def _label(name: str) -> str:
    return name.replace(" ", "_")
