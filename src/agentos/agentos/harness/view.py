"""What the robot has seen during a task, and the short lines that tell the main model of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from textwrap import shorten

from agentos.harness.page import Line
from agentos_core.goal import ROBOT, ROOM, Condition, Goal, description_in
from agentos_core.language import Name
from agentos_core.protocols import Verifier
from agentos_core.scene import Scene, Site
from agentos_core.thing import Thing
from agentos_planner.cloud.context import MOST_NAMES, Catalogue, names_in
from agentos_planner.cloud.masking import Mask, split
from agentos_planner.language.appearance import fits
from agentos_planner.language.words import singular

_MOST_NEWS, _MOST_ANSWERS = 12, 3
_LINE_CHARS = 200
_WHOLE_KINDS = {"room": ROOM, "door": "door", "button": "button", "everyone": "person"}
_POINT = re.compile(r" at \(-?\d+\.\d+, -?\d+\.\d+\)")


def brief(text: str) -> str:
    """On one line, and cut between words: half a name would not be masked."""
    return shorten(_POINT.sub("", text), _LINE_CHARS, placeholder=" ...", break_on_hyphens=False)


class _Unmasked(Mask):
    """A page is written in plain words. It is masked if and when it leaves the robot."""

    def __init__(self) -> None:
        self.secluded = set()

    def text(self, text: str) -> str:
        return text

    def name(self, name: str) -> str:
        return name

    def meant(self, word: str) -> str:
        return word

    def aliases(self, name: Name) -> list[str]:
        return list(name.aliases)


class View:
    def __init__(self, site: Site, verifier: Verifier) -> None:
        self._site, self._verifier = site, verifier
        self.scene = Scene(site, verifier.verify((), 0.0).belief)
        self.since = self._told_at = self.scene.belief.time
        self.visited: set[str] = set()
        self.states: defaultdict[str, set[str]] = defaultdict(set)
        """Every state in which each thing has been seen."""
        self._shown: dict[str, str] = {}
        self._take_in()

    @property
    def shown(self) -> dict[str, str]:
        return {name: self.scene.kinds[name] for name in self._shown}

    @property
    def seen(self) -> list[Thing]:
        return [t for t in self.scene.belief.things if t.position and t.seen_at >= self.since]

    def within(self, name: str) -> tuple[str, ...]:
        return self.scene.situation.spots[name].within

    def look(self, *conditions: Condition) -> str:
        """The verifier's objection to these, if it has one."""
        finding = self._verifier.verify(conditions, self.since)
        self.scene = Scene(self._site, finding.belief)
        self._take_in()
        return finding.problem

    def opening(self, instructions: Sequence[str]) -> list[Line]:
        """The latest names that were shown, as they are now, and all that was asked."""
        names = dict.fromkeys([*self._bearing_on(" ".join(instructions)), *reversed(self._shown)])
        self._shown = {}
        return [*self._lines(list(names)[:MOST_NAMES]), *map(_asked, instructions)]

    def instructed(self, instruction: str) -> list[Line]:
        new = [name for name in self._bearing_on(instruction) if name not in self._shown]
        return [*self._lines(new[:_MOST_NEWS]), _asked(instruction)]

    def news(self, goal: Goal, reached: bool) -> list[Line]:
        """What has changed among the names that were shown, and what a subgoal was about."""
        self.look()
        named = names_in(goal)
        rooms = [name for name in dict.fromkeys(named) if name in self._site.rooms]
        if reached:
            self.visited.update(rooms if not any(stage.test for stage in goal.stages) else ())
        described = [d for s in goal.stages for name in s.names if (d := description_in(name))]
        places = set(named) - {ROBOT}
        sought = [
            thing.name
            for thing in sorted(self.seen, key=lambda thing: thing.kind != "person")
            if places.intersection(self.within(thing.name))
            or any(fits(description, thing) for description in described)
        ]
        changed = [
            name
            for name in dict.fromkeys([*named, *sought, *self._shown])
            if name != ROBOT and self._shown.get(name) != self._describe(name).bare
        ]
        lines = self._lines(changed[:_MOST_NEWS])
        if changed[_MOST_NEWS:]:
            lines += map(self._tally, rooms[:_MOST_ANSWERS])
            lines.append(Line(f"and {len(changed) - _MOST_NEWS} more"))
        return lines + self._answers()

    def _take_in(self) -> None:
        self._catalogue = Catalogue(self.scene.situation, _Unmasked(), ())
        self.visited.update(self.within(ROBOT))
        for thing in self.seen:
            self.states[thing.name] |= states_of(thing)

    def _bearing_on(self, text: str) -> list[str]:
        held, words = self.scene.held, {singular(word) for word in split(text)}
        ranked = self._catalogue.shortlist(text, [held.name] if held else [], guesses=0)
        # "Every room" names none, while "the living room" does.
        kinds = {kind for word, kind in _WHOLE_KINDS.items() if word in words}
        kinds -= {self.scene.kinds[name] for name in self._catalogue.mentioned(text)}
        return [*ranked, *(name for name, kind in self.scene.kinds.items() if kind in kinds)]

    def _lines(self, names: Sequence[str]) -> list[Line]:
        lines = [self._describe(name) for name in dict.fromkeys(names)]
        self._shown |= {line.about: line.bare for line in lines}
        return lines

    def _describe(self, name: str) -> Line:
        thing = self.scene.things.get(name)
        facts, looks = [], thing.looks if thing else ()
        if thing:
            facts += [thing.status, "" if thing.position else "whereabouts unknown"]
            if thing.felt and thing.mass and thing.kind in ("item", "obstacle"):
                facts.append(f"{round(thing.mass, 2):g} kg")
        full = self._catalogue.describe(name, aliases=name not in self._shown)
        bare = self._catalogue.describe(name, aliases=False, tags=False)
        text = brief(", ".join(filter(None, [full, *facts])))
        for phrase in looks:  # whole or not at all, since a part of one would not be masked
            text += f", {phrase}" if len(text) + len(phrase) + 2 <= _LINE_CHARS else ""
        return Line(text, name, ", ".join(filter(None, [bare, *facts])))

    def _tally(self, room: str) -> Line:
        kinds = Counter(thing.kind for thing in self.seen if room in self.within(thing.name))
        text = f"{room}: seen {', '.join(f'{n} {kind}' for kind, n in kinds.items()) or 'nothing'}"
        return Line(text, room, text)

    def _answers(self) -> list[Line]:
        facts = [fact for fact in self.scene.belief.facts if fact.time > self._told_at]
        self._told_at = self.scene.belief.time
        said = [fact.condition.args for fact in facts if fact.condition.predicate == "said"]
        return [Line(brief(f"{person} said: {text}")) for person, text in said[-_MOST_ANSWERS:]]


def states_of(thing: Thing) -> set[str]:
    """A shut door's lock is known only once it has been felt."""
    states = {thing.status.lower()}
    if thing.state == "open":
        states |= {"open", "unlocked"}
    elif thing.state:
        lock = "locked" if thing.state == "locked" else "unlocked"
        states |= {"closed", "shut", lock if thing.felt else ""}
    return states - {""}


def _asked(instruction: str) -> Line:
    return Line(f"task: {instruction}", instruction=True)
