"""The errands that a goal needs before it can be planned: finding a thing, or seeing it afresh."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial

from agentos_core.conditions import unmet
from agentos_core.goal import ROBOT, USER, Condition, Goal, at, description_in
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Recall
from agentos_core.scene import Scene
from agentos_core.sight import LOOKING_DISTANCE, NO_FRAMES, SPOTTED, by_camera, labels_in
from agentos_core.thing import NEVER, Thing
from agentos_planner.execution import Execution
from agentos_planner.journal import Journal
from agentos_planner.language.appearance import fits, is_of_a_person
from agentos_planner.seeking.camera import Unseen, cannot_seek, lookalikes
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
        if why := cannot_seek(sought, self._meant(sought), scene):
            raise Stuck(f"I cannot look for {words}: {why}")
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
            absent = NotFound(sought, f"I looked for {words}{where}{rest}")
            if not scene.site.detector:
                others = " or ".join(lookalikes(self._meant(sought), run.scene))
                doubt = f"it may be {others}" if others else "my camera may have missed it"
                absent = Unseen(sought, f"{absent}; {doubt}")
            self._absent[sought] = absent
            raise absent

    def see(self, sought: str, since: float) -> None:
        """Have a thing in view, unless it has been since that time. Raises Stuck."""
        seen = partial(self.seen, sought, since)
        while not seen():
            self.find(sought)
            try:
                name = self._meant(sought)[0].name
                # A real robot may be beside a thing and not see it. Then it asks.
                if self._run.scene.site.detector:
                    self.errand(at(ROBOT, name), enough=seen)
                elif not seen():
                    self.errand(_inspected(name), enough=seen)
            except Stuck as stuck:
                self.get_past(stuck)

    def look_over(self, room: str, until: Callable[[], bool] = lambda: False) -> bool:
        """Whether all of it was seen, or enough. Raises Stuck if the room cannot be entered."""
        while True:
            search = Search("", self._run.scene, within=room)
            search.looked((), self._run.scene)
            self._sweep(search, until)
            if not self._run.scene.site.detector and (search.whole or search.areas):
                return until()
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
                plans = [] if self._run.scene.site.detector else [_look_at(name)]
                self.errand(at(ROBOT, name), plans=plans, enough=enough)
                return
            except Stuck as stuck:
                self.get_past(stuck)

    def get_past(self, stuck: Stuck) -> None:
        """Find what a plan lacks, or let a person pass. Raises Stuck if neither would help."""
        scene, cause = self._run.scene, str(stuck)
        if stuck.final or not (scene.site.detector or by_camera(scene.site)):
            raise stuck
        for thing in scene.belief.things:
            if thing.position is None and thing.whereabouts_unknown in cause:
                if why := cannot_seek(thing.name, [thing], scene):
                    raise Stuck(f"{cause}, and {why}")
                try:
                    return self.find(thing.name)
                except NotFound as absent:
                    raise type(absent)(thing.name, f"{cause}; {absent}") from None
        for thing in filter(self._may_leave, scene.present):
            if re.search(rf"blocked by {thing.name}\b", cause) and self._waits < _MOST_WAITS:
                self._waits += 1
                return self._let_pass(thing)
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

    def _may_leave(self, thing: Thing) -> bool:
        return thing.kind == "person" if self._run.scene.site.detector else SPOTTED in thing.tags

    def _let_pass(self, thing: Thing) -> None:
        scene = self._run.scene
        since = scene.belief.time if scene.site.detector else self._run.started_at
        with unless_final():
            if self.seen(thing.name, since):
                self.errand(plans=[_WAIT])
            else:
                self.errand(
                    at(ROBOT, thing.name) if scene.site.detector else _inspected(thing.name)
                )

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
            if not (run.scene.site.detector or labels_in(run.scene.belief.facts)):
                raise Stuck(NO_FRAMES)
            if not (move := search.next_move()):
                return
            walked, reached = len(run.trails), False
            with unless_final():
                self.errand(move, plans=_look_around(move, run.scene), enough=until)
                reached = True
            search.looked(run.trails[walked:], run.scene)
            search.gave_up_on_view(reached=reached)


def _inspected(name: str) -> Condition:
    return Condition("inspected", (name,))


def _look_at(name: str) -> Plan:
    walk = Step("move_to_pose", {"target": name, "standoff": LOOKING_DISTANCE})
    return Plan((walk, Step("query_scene", {})))


def _look_around(move: Condition, scene: Scene) -> list[Plan]:
    """To be at a viewpoint already is not to have turned a camera round there."""
    if scene.site.detector or unmet(move, scene):
        return []
    return [Plan((Step("search_area", {"area": move.args[1], "viewpoint": move.args[2]}),))]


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
