"""A whole goal: plan as far as knowledge goes, have that part proved and run, look, and go on."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING

from agentos_core.goal import Condition, Goal, Stage, Stages
from agentos_core.plan import Plan
from agentos_core.protocols import Recall
from agentos_core.sight import NO_FRAMES, by_camera, labels_in
from agentos_planner.execution import Execution
from agentos_planner.journal import Journal
from agentos_planner.task import NotFound, Stuck, Task
from agentos_skills.seeking import NO_DETECTOR

if TYPE_CHECKING:
    from agentos_planner.seeking.enquiry import Enquiry


class Quest:
    def __init__(self, task: Task, run: Execution, journal: Journal, recall: Recall) -> None:
        self._task, self._run, self._journal, self._recall = task, run, journal, recall
        # One value, since another thread may ask at any time: whether the execution's stages
        # are a part of the goal, and the stages after those.
        self._state: tuple[bool, Stages] = False, ()
        self._set_aside: Stages = ()
        """What it will give up, once it has done the rest."""
        self.findings: list[str] = []
        """What its tests showed, and what it had to report."""

    @property
    def left(self) -> Stages:
        return self._to_do + self._set_aside

    def aim(self, stages: Stages) -> None:
        self._aim(stages)
        self._set_aside = ()

    def pursue(self, goal: Goal, suggestions: Sequence[Plan]) -> None:
        """Returns once the goal has been seen to hold; raises Ended otherwise."""
        self._task.rest = None
        self.aim(goal.stages)
        try:
            scene = self._run.scene
            for stage in goal.stages:
                if not (stage.settled or scene.site.detector or labels_in(scene.belief.facts)):
                    why = NO_FRAMES if by_camera(scene.site) else NO_DETECTOR
                    raise Stuck(f"{stage} depends on what is seen, and {why}")
            self._work_through(suggestions)
        except Stuck as stuck:
            raise self._task.giving_up(stuck, self.left) from None

    @property
    def _to_do(self) -> Stages:
        executing, later = self._state
        return (*self._run.stages, *later) if executing else later

    def _aim(self, stages: Stages) -> None:
        self._state = False, stages

    @cached_property
    def _enquiry(self) -> "Enquiry":
        from agentos_planner.seeking.enquiry import Enquiry  # Slow to import, and seldom needed.

        return Enquiry(self._task, self._run, self._journal, self._recall, self.findings)

    def _work_through(self, suggestions: Sequence[Plan] = ()) -> None:
        while stages := self._to_do:
            part = tuple(takewhile(lambda stage: stage.settled, stages))
            try:
                if not part:
                    self._run.check_not_stopped()
                    self._aim(self._enquiry.settle(stages))
                elif self._execute(part, stages[len(part) :], suggestions):
                    return
            except NotFound as absent:
                self._do_without(absent)
            suggestions = ()

    def _execute(self, part: Stages, later: Stages, suggestions: Sequence[Plan]) -> bool:
        """True if the whole goal is then reached."""
        self._run.stages = part
        self._state = True, later
        try:
            self._task.pursue(Goal(part), suggestions)
        except Stuck as stuck:
            self._aim(self._to_do)
            self._enquiry.get_past(stuck)
            return False
        self._run.achieved += self._run.stages[-1].conditions
        if later:
            self._aim(later)
        return not later

    def _do_without(self, absent: NotFound) -> None:
        """Go on if the goal allows for this. If not, do what can be done, and raise it."""
        first, *later = stages = self._to_do
        name = absent.sought
        if name not in first.names or first.test:
            raise absent
        everything = Goal(stages).conditions
        reports = [c for c in everything if c.predicate == "reported" and c.args[1] == name]
        reports = [c for c in reports if c.args[0] != name]
        needing = [c for c in everything if name in c.names and c not in reports]
        only_sought = reports and all(c.predicate in ("found", "inspected") for c in needing)
        allowed = only_sought or any(stage.test == Condition("found", (name,)) for stage in stages)
        # Only an all-round detector can rule a thing out.
        if allowed and self._run.scene.site.detector:
            return self._aim(_less(stages, needing))
        told = (c for stage in later if not stage.test for c in stage.conditions if c in reports)
        aside = self._set_aside
        self._set_aside = (first.of(c for c in first.conditions if c in needing), *later, *aside)
        self._aim(_less((first, Stage(tuple(told))), needing))
        try:
            self._work_through()
        except Stuck as stuck:
            raise Stuck(f"{absent}; {stuck}", final=stuck.final) from None
        self._aim(())
        raise Stuck(str(absent))


def _less(stages: Stages, dropped: Sequence[Condition]) -> Stages:
    kept = (stage.of(c for c in stage.conditions if c not in dropped) for stage in stages)
    return tuple(stage for stage in kept if stage.conditions)
