"""Turning a stage into one that can be planned: its descriptions, its test and its reports."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import takewhile

from agentos_core.conditions import lock_untried, unmet
from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, Condition, Goal, Stage, Stages, at, check_names, description_in
from agentos_core.protocols import Recall
from agentos_core.thing import Thing
from agentos_planner.execution import Execution
from agentos_planner.journal import Journal
from agentos_planner.language.words import term
from agentos_planner.seeking import reports
from agentos_planner.seeking.camera import Unseen
from agentos_planner.seeking.scout import Scout, fitting
from agentos_planner.task import NotFound, Stuck, Task, unless_final

_ONLY_LOOKING = ("found", "inspected", "reported", "asked")
_ANY_WILL_DO = re.compile(r"(?:an?|any|some)(?:one|body|thing)?\b")


class Enquiry:
    def __init__(
        self, task: Task, run: Execution, journal: Journal, recall: Recall, findings: list[str]
    ) -> None:
        self._run, self._journal, self._findings = run, journal, findings
        self._scout = Scout(task, run, journal, recall)
        self.get_past = self._scout.get_past
        self._called: dict[str, str] = {}
        self._tested: dict[str, str] = {}
        """The things that a test was about, each with its state at that time."""

    def settle(self, stages: Stages) -> Stages:
        """The stages, with one thing less that is open in the first. Raises Stuck."""
        first = stages[0]
        for description in filter(description_in, first.names):
            if room := self._room_called(description):
                return self._renamed(stages, description, room)
        if first.test:
            return self._tested_for(first.test, stages)
        if len(parts := _reports_last(first)) > 1:
            return parts + stages[1:]
        for condition in first.conditions:
            needed = condition.names[: 1 if condition.predicate == "reported" else None]
            for description in filter(description_in, needed):
                return self._found(description, stages)
        return self._reporting(stages)

    def _room_called(self, description: str) -> str:
        said = term(description_in(description)).spelling
        rooms = self._run.scene.site.rooms.values()
        named = (r.name for r in rooms if said in (term(n).spelling for n in (r.name, *r.aliases)))
        return next(named, "")

    def _found(self, description: str, stages: Stages) -> Stages:
        """A thing that is only believed to fit is looked at first."""
        self._scout.see(description, self._run.started_at)
        best = self._scout.sighted(description, self._run.started_at)[0]
        return self._bound(description, best, stages)

    def _bound(self, description: str, best: Thing, stages: Stages) -> Stages:
        """With the name of what fits in its place. Two that fit are never guessed between."""
        others = [t for t in fitting(description, self._run.scene) if t.name != best.name]
        about_it = (c for c in Goal(stages).conditions if description in c.names)
        harmless = all(condition.predicate in _ONLY_LOOKING for condition in about_it)
        words = description_in(description)
        if others and not (harmless or _ANY_WILL_DO.match(words)):
            raise Stuck(f"'{words}' fits both {best.name} and {others[0].name}")
        self._called[best.name] = reports.called(description, self._run.scene)
        self._journal.recognised(words, best.name)
        return self._renamed(stages, description, best.name)

    def _renamed(self, stages: Stages, description: str, name: str) -> Stages:
        renamed = tuple(stage.renamed({description: name}) for stage in stages)
        try:
            check_names(Goal(renamed), self._run.scene.kinds)
        except InputError as error:
            raise Stuck(f"'{description_in(description)}' is {name}, so: {error}") from None
        return renamed

    def _tested_for(self, test: Condition, stages: Stages) -> Stages:
        """Only a sighting from now on counts, however sure the belief is."""
        run, since = self._run, self._run.scene.belief.time
        subject, *place = test.names
        for description in filter(description_in, place):
            return self._found(description, stages)
        is_door = run.scene.kinds.get(subject) == "door"
        if test.predicate == "is" and not (run.scene.site.detector or is_door):
            raise _cannot_tell(test, "a camera does not show that")
        thing = None if subject == ROBOT else self._look_for(test, since)
        if thing and description_in(subject):
            stages = self._bound(subject, thing, stages)
            test = test.renamed({subject: thing.name})
        if thing and lock_untried(test, run.scene):
            self._scout.errand(Condition("inspected", (thing.name,)))
        holds = bool(thing or subject == ROBOT) and not unmet(test, run.scene)
        if thing:
            self._tested[thing.name] = reports.state_of(run.scene.things[thing.name])
        self._findings.append(f"{test} {'held' if holds else 'did not hold'}.")
        self._journal.tested(test, holds)
        row = list(takewhile(lambda stage: stage.test == test, stages))
        return (*(Stage(s.conditions) for s in row if s.wanted == holds), *stages[len(row) :])

    def _look_for(self, test: Condition, since: float) -> Thing | None:
        """The test's subject, if it was seen."""
        subject = test.args[0]
        if test.predicate == "at":
            return self._look_at(test, since)
        since = self._run.started_at if test.predicate == "found" else since
        try:
            self._scout.see(subject, since)
        except NotFound as absent:
            if absent.sought != subject or test.predicate != "found":
                raise
            if isinstance(absent, Unseen):
                raise _cannot_tell(test, str(absent)) from None
            return None
        return self._scout.sighted(subject, since)[0]

    def _look_at(self, test: Condition, since: float) -> Thing | None:
        """Only the place is visited. Something else that fits, seen elsewhere, settles nothing."""
        run, scout, (subject, place) = self._run, self._scout, test.args

        def telling() -> Thing | None:
            seen = scout.sighted(subject, since)
            there = (thing for thing in seen if not unmet(at(thing.name, place), run.scene))
            return next(there if description_in(subject) else iter(seen), None)

        if place in run.scene.things:
            scout.visit(place, lambda: bool(telling()))
        elif place != ROBOT and not scout.look_over(place, lambda: bool(telling())):
            self._unless_vouched_for(test, f"I could not see all of {place}", since)
        if not (run.scene.site.detector or telling()):
            self._unless_vouched_for(test, "my camera may have missed it", since)
        return telling()

    def _unless_vouched_for(self, test: Condition, why: str, since: float) -> None:
        """On a real robot, a person may confirm what is believed and could not be seen."""
        scene, subject = self._run.scene, test.args[0]
        if not (scene.site.detector or description_in(subject) or unmet(test, scene)):
            with unless_final():
                self._scout.errand(Condition("inspected", (subject,)))
        if scene.site.detector or description_in(subject) or not self._scout.seen(subject, since):
            raise _cannot_tell(test, why)

    def _reporting(self, stages: Stages) -> Stages:
        """Each person gets one message, which is composed after all has been seen."""
        run, since = self._run, self._run.scene.belief.time
        subjects = dict.fromkeys(condition.args[1] for condition in stages[0].conditions)
        for description in filter(description_in, subjects):
            with suppress(NotFound):
                return self._found(description, stages)
        texts = {subject: self._report(subject, since) for subject in subjects}
        messages = defaultdict[str, list[str]](list)
        for person, subject in (condition.args for condition in stages[0].conditions):
            messages[person].append(texts[subject])
        self._findings += texts.values()
        self._journal.reporting(list(texts.values()), run.scene.belief.time)
        told = (Condition("told", (person, " ".join(each))) for person, each in messages.items())
        return (Stage(tuple(told)), *stages[1:])

    def _report(self, subject: str, since: float) -> str:
        run = self._run
        if subject in run.scene.site.rooms:
            whole = self._scout.look_over(subject)
            return reports.of_room(subject, run.scene, since, whole=whole)
        if subject == ROBOT:
            return reports.of_the_robot(run.scene)
        called = self._called.get(subject) or reports.called(subject, run.scene)
        # What this task has already been to see is not visited twice.
        if subject in self._tested or any(subject in done.names for done in run.achieved):
            since = run.started_at
        thing = run.scene.things.get(subject)
        if thing and thing.kind == "surface" and thing.position and not run.scene.site.detector:
            self._scout.visit(subject)
            return reports.of_thing(thing, called, "", run.scene, since)
        try:
            self._scout.see(subject, since)
        except NotFound as absent:
            if absent.sought != subject:
                raise
            return reports.of_absence(called, sure=not isinstance(absent, Unseen))
        thing = run.scene.things[subject]
        if thing.kind == "surface" and not thing.status:
            self._scout.visit(subject)
        thing, was = run.scene.things[subject], self._tested.get(subject, "")
        return reports.of_thing(thing, called, was, run.scene, since)


def _cannot_tell(test: Condition, why: str) -> Stuck:
    return Stuck(f"I cannot tell whether {test} holds, as {why}")


def _reports_last(stage: Stage) -> Stages:
    """A report is of what the stage has done, and the robot has to go and deliver it."""
    due = tuple(each for each in stage.conditions if each.predicate == "reported")
    own = tuple(each for each in stage.conditions if each.args[0] == ROBOT)
    work = tuple(each for each in stage.conditions if each not in (*due, *own))
    return tuple(Stage(each) for each in (work, due, own) if each) if due else (stage,)
