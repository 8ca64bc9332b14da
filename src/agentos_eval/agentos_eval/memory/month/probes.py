"""An evening's questions, with the answers that the records delivered so far allow."""

import random
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise, takewhile

from agentos_eval.memory.month import home, wording
from agentos_eval.memory.month.judge import Kind, Probe
from agentos_eval.memory.month.life import SEEN, Clue, Delivery
from agentos_eval.memory.month.wording import fill

_OF_A_CASE = 3
_NUMBERS = ("two", "three", "four", "five", "six")


class Examiner:
    def __init__(self, delivered: Sequence[Delivery], now: datetime, chance: random.Random) -> None:
        self._today, self._chance = now.date(), chance
        self._tasks = [each.record for each in delivered if each.record.kind == "task"]
        self._clues: dict[str, list[Clue]] = {}
        for clue in sorted((c for each in delivered for c in each.clues), key=lambda c: c.time):
            self._clues.setdefault(clue.thing, []).append(clue)
        self._doors = [self._clues.pop(door) for door in home.DOORS if door in self._clues]

    def probes(self) -> list[Probe]:
        """Where each thing is, and a few questions of every other case."""
        cases: dict[tuple[Kind, str], list[Probe]] = {}
        about_things = (self._of_deed, self._of_sighting, self._of_past, self._of_the_unobserved)
        found = [p for clues in self._clues.values() for ask in about_things for p in ask(clues)]
        for probe in (*found, *self._of_doors(), *self._of_days(), *self._of_the_unknown()):
            cases.setdefault((probe.kind, probe.case), []).append(probe)
        few = (self._chance.sample(case, min(_OF_A_CASE, len(case))) for case in cases.values())
        return [*map(self._where_now, self._clues.values()), *(p for case in few for p in case)]

    def _where_now(self, clues: list[Clue]) -> Probe:
        last = clues[-1]
        # What the robot last saw is where the thing is only if nobody has said otherwise since.
        text = self._ask(wording.WHERE_NOW + wording.WHERE_SEEN * (last.form in SEEN), last.thing)
        if last.form == "disputed":
            return _shown_by("conflict", "two people disagree", text, clues[-2:])
        stay = _stay(clues)
        case = f"{'confirmed' if len(stay) > 1 else 'new place'}: {last.form}"
        return _shown_by("last_seen", case, text, stay)

    def _of_deed(self, clues: list[Clue]) -> Iterator[Probe]:
        """Only of a move that was the thing's last, and its only one to that place."""
        deeds = [clue for clue in clues if clue.actor and clue.value == clues[-1].value]
        if len(deeds) != 1 or (deed := deeds[0]) not in _stay(clues):
            return
        parts, support = {"place": deed.value, "person": deed.actor}, frozenset([deed.record])
        who = self._ask(wording.WHO_MOVED + wording.WHO_PUT, deed.thing, **parts)
        yield Probe("who", deed.form, who, frozenset([deed.actor]), support)
        when = self._ask(wording.WHEN_MOVED, deed.thing, **parts)
        yield Probe("when", f"moved: {deed.form}", when, _day_of(deed), support)

    def _of_sighting(self, clues: list[Clue]) -> Iterator[Probe]:
        if (last := clues[-1]).form in SEEN:
            text = self._ask(wording.WHEN_SEEN, last.thing)
            yield Probe("when", "last seen", text, _day_of(last), frozenset([last.record]))

    def _of_past(self, clues: list[Clue]) -> Iterator[Probe]:
        """Of a day on which it was seen in one place only, and not where it is now."""
        day = self._chance.choice(clues).time.date()
        then = [clue for clue in clues if clue.time.date() == day]
        places = {clue.value for clue in then}
        if len(places) == 1 and clues[-1].value not in places and any(c.form in SEEN for c in then):
            text = self._ask(wording.WHERE_THEN, then[0].thing, day=self._day_in_words(day))
            stay = _stay(clues[: clues.index(then[-1]) + 1])
            yield _shown_by("on_day", "has moved since", text, stay)

    def _of_the_unobserved(self, clues: list[Clue]) -> Iterator[Probe]:
        thing, place = clues[0].thing, clues[-1].value
        day = self._day_in_words(clues[0].time.date() - timedelta(self._chance.randint(1, 3)))
        text = self._ask(wording.WHERE_THEN, thing, day=day)
        yield Probe("abstain", "before the first sighting", text)
        deeds = [clue for clue in clues if clue.actor]
        if not deeds:
            yield Probe("abstain", "nobody known to move it", self._ask(wording.WHO_MOVED, thing))
        elif all(deed.value != place for deed in deeds):
            text = self._ask(wording.WHO_PUT, thing, place=place)
            yield Probe("abstain", "nobody known to put it there", text)

    def _of_doors(self) -> Iterator[Probe]:
        for clues in self._doors:
            last = clues[-1]
            # A door that looks closed may well be locked.
            state = "open" if last.value == "closed" else self._chance.choice(("open", "locked"))
            text = self._ask(wording.DOOR_IS, last.thing, state=state)
            expected = frozenset(["yes" if state == last.value else "no"])
            yield Probe("door", "yes or no", text, expected, _records(_stay(clues)))

    def _of_days(self) -> Iterator[Probe]:
        for day in (self._today - timedelta(back) for back in range(len(_NUMBERS))):
            tasks = frozenset(task.id for task in self._tasks if task.time.startswith(str(day)))
            if tasks:
                text = self._ask(wording.WHAT_DONE, day=self._day_in_words(day))
                yield Probe("tasks", "of a day", text, tasks, tasks)
            if (changes := self._changes(day)).expected:
                yield changes

    def _changes(self, day: date) -> Probe:
        """A move between two sightings is sure to be of that day only if both of them are."""
        sure, possible = set(), set()
        for thing, clues in self._clues.items():
            if clues[0].time.date() == day:
                possible.add(thing)
            for before, after in pairwise(clues):
                first, last = before.time.date(), after.time.date()
                if first <= day <= last and (before.value != after.value or after.actor):
                    possible.add(thing)
                    is_dated = last == day and (first == day or after.actor)
                    is_clear = "disputed" not in (before.form, after.form)
                    if is_dated and is_clear and before.value != after.value:
                        sure.add(thing)
        about = (*(self._clues[thing] for thing in possible), *self._doors)
        support = _records(clue for clues in about for clue in clues if clue.time.date() == day)
        text = self._ask(wording.WHAT_CHANGED, day=self._day_in_words(day))
        tolerated = frozenset(possible - sure)
        return Probe("changes", "of a day", text, frozenset(sure), support, tolerated)

    def _of_the_unknown(self) -> Iterator[Probe]:
        absent = {
            "unknown thing": home.UNKNOWN_THINGS,
            "near-twin never seen": home.UNSEEN_TWINS,
            "only talked about": home.WISHED_FOR,
        }
        for case, things in absent.items():
            for thing in things:
                yield Probe(
                    "abstain", case, self._ask(wording.WHERE_NOW + wording.WHERE_SEEN, thing)
                )
        choice = self._chance.choice
        for template in wording.UNRELATED:
            parts = {"person": choice(home.PEOPLE), "room": choice(home.ROOMS)}
            yield Probe("abstain", "unrelated", fill(template, choice(home.THINGS), **parts))

    def _ask(self, templates: Sequence[str], thing: str = "", **parts: str) -> str:
        return fill(self._chance.choice(templates), thing, **parts)

    def _day_in_words(self, day: date) -> str:
        back = (self._today - day).days
        if back < 2:
            return ("today", "yesterday")[back]
        ways = [f"on {day.day} {day:%B}", f"on {day:%B} {day.day}", f"on {day}"]
        if back - 2 < len(_NUMBERS):
            ways += [f"on {day:%A}", f"on {day:%A}", f"{_NUMBERS[back - 2]} days ago"]
        return self._chance.choice(ways)


def _stay(clues: list[Clue]) -> list[Clue]:
    """The latest clues that all agree."""
    return list(takewhile(lambda clue: clue.value == clues[-1].value, reversed(clues)))


def _shown_by(kind: Kind, case: str, text: str, clues: list[Clue]) -> Probe:
    return Probe(kind, case, text, frozenset(clue.value for clue in clues), _records(clues))


def _records(clues: Iterable[Clue]) -> frozenset[str]:
    return frozenset(clue.record for clue in clues)


def _day_of(clue: Clue) -> frozenset[str]:
    return frozenset([clue.time.date().isoformat()])
