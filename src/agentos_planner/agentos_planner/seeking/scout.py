"""The errands that a goal needs before it can be planned: finding a thing, or seeing it afresh."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial

from agentos_core.goal import ROBOT, USER, Condition, Goal, at, description_in
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Recall
from agentos_core.scene import Scene
from agentos_core.thing import NEVER, Thing
from agentos_planner.execution import Execution
from agentos_planner.journal import Journal
from agentos_planner.language.appearance import fits, is_of_a_person
from agentos_planner.seeking.clues import remembered
from agentos_planner.seeking.search import Search
from agentos_planner.task import NotFound, Stuck, Task, unless_final

MOST_ERRANDS = 200
_MOST_TIMES_LOST = 6
_MOST_WAITS, _WAIT = 4, Plan((Step("query_scene", {"seconds": 10.0}),))


class Scout:
    """Each errand is a goal of its own, planned, proved and approved like any other."""

    def __init__(self, task: Task, run: Execution, journal: Journal, recall: Recall) -> None:
        self._task, self._run, self._journal, self._recall = task, run, journal, recall
        self._errands = self._waits = 0
        self._searches: list[str] = []
        self._absent: dict[str, NotFound] = {}

    def find(self, sought: str) -> None:
        """Search until a name has a place, or a description fits something. Raises NotFound."""
        if self._placed(sought):
            return
        run, scene = self._run, self._run.scene
        self._searches.append(sought)
        words = description_in(sought) or sought
        if sought in self._absent:
            raise self._absent[sought]
        if self._searches.count(sought) > _MOST_TIMES_LOST:
            raise Stuck(f"I keep losing sight of {words}")
        thing, search = next(iter(self._meant(sought)), None), Search(sought, scene)
        walks = thing.kind == "person" if thing else is_of_a_person(words.lower())
        went_missing = bool(thing and thing.seen_at != NEVER)
        search.looked(run.trails, scene, long_ago=walks or went_missing)
        if not walks:
            search.favour_surfaces()
        memories = remembered(sought, scene, self._recall)
        search.favour(memories)
        self._journal.seeking(words, list(memories))
        self._sweep(search, lambda: self._placed(sought))
        if walks and not self._placed(sought):
            # They may have come round behind the robot.
            search.start_over()
            self._sweep(search, lambda: self._placed(sought))
        if not self._placed(sought):
            where = f" in {', '.join(search.areas)}" if search.areas else " here"
            rest = "" if search.whole else ", and could not get everywhere"
            self._absent[sought] = NotFound(sought, f"I looked for {words}{where}{rest}")
            raise self._absent[sought]

    def see(self, sought: str, since: float) -> None:
        """Have a thing in view, unless it has been since that time. Raises Stuck."""
        seen = partial(self.seen, sought, since)
        while not seen():
            self.find(sought)
            try:
                self.errand(at(ROBOT, self._meant(sought)[0].name), enough=seen)
            except Stuck as stuck:
                self.get_past(stuck)

    def look_over(self, room: str, until: Callable[[], bool] = lambda: False) -> bool:
        """Whether all of it was seen, or enough. Raises Stuck if the room cannot be entered."""
        while True:
            search = Search("", self._run.scene, within=room)
            search.looked((), self._run.scene)
            self._sweep(search, until)
            if search.whole or until():
                return True
            try:
                self.errand(at(ROBOT, room))
                return until()
            except Stuck as stuck:
                self.get_past(stuck)

    def visit(self, name: str, enough: Callable[[], bool] = bool) -> None:
        """Go up to a thing: from afar, a part of it may be out of range. Raises Stuck."""
        while not enough():
            try:
                self.errand(at(ROBOT, name), enough=enough)
                return
            except Stuck as stuck:
                self.get_past(stuck)

    def get_past(self, stuck: Stuck) -> None:
        """Find what a plan lacks, or let a person pass. Raises Stuck if neither would help."""
        scene, cause = self._run.scene, str(stuck)
        if stuck.final or not scene.site.detector:
            raise stuck
        for thing in scene.belief.things:
            if thing.position is None and thing.whereabouts_unknown in cause:
                try:
                    return self.find(thing.name)
                except NotFound as absent:
                    raise NotFound(thing.name, f"{cause}; {absent}") from None
        for person in (thing for thing in scene.present if thing.kind == "person"):
            if re.search(rf"blocked by {person.name}\b", cause) and self._waits < _MOST_WAITS:
                self._waits += 1
                return self._let_pass(person)
        raise stuck

    def seen(self, sought: str, since: float) -> bool:
        return bool(self.sighted(sought, since))

    def sighted(self, sought: str, since: float) -> list[Thing]:
        return [thing for thing in self._meant(sought) if thing.position and thing.seen_at >= since]

    def errand(
        self, *conditions: Condition, plans: Sequence[Plan] = (), enough: Callable[[], bool] = bool
    ) -> None:
        self._errands += 1
        if self._errands > MOST_ERRANDS:
            raise Stuck(f"still not finished after {MOST_ERRANDS} looks", final=True)
        achieved = list(self._run.achieved)
        try:
            self._task.pursue(Goal.of(conditions), plans, enough)
        finally:
            self._run.achieved = achieved

    def _let_pass(self, person: Thing) -> None:
        with unless_final():
            if self.seen(person.name, self._run.scene.belief.time):
                self.errand(plans=[_WAIT])
            else:
                self.errand(at(ROBOT, person.name))

    def _placed(self, sought: str) -> bool:
        return any(thing.position for thing in self._meant(sought))

    def _meant(self, sought: str) -> list[Thing]:
        scene = self._run.scene
        return fitting(sought, scene) if description_in(sought) else [scene.things[sought]]

    def _sweep(self, search: Search, until: Callable[[], bool]) -> None:
        run = self._run
        while not until():
            for person, text in search.news().items():
                self._journal.told_by(person, text)
            if not (move := search.next_move()):
                return
            walked, reached = len(run.trails), False
            with unless_final():
                self.errand(move, enough=until)
                reached = True
            search.looked(run.trails[walked:], run.scene)
            search.gave_up_on_view(reached=reached)


def fitting(description: str, scene: Scene) -> list[Thing]:
    """Nearest first. Whoever speaks does not describe themselves."""

    def distance(thing: Thing) -> tuple[bool, float]:
        here = thing.is_on(scene.belief.floor)
        metres = math.dist(thing.centre.xy, scene.belief.pose.xy) if here else math.inf
        return thing.position is None, metres

    words = description_in(description)
    return sorted(
        (t for t in scene.belief.things if t.name != USER and fits(words, t)), key=distance
    )
