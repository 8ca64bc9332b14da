"""A task that is under way: it pursues its goal while others follow, approve, change or end it."""

import secrets
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from agentos_core.errors import InputError, UnavailableError
from agentos_core.goal import MAX_CONDITIONS, Goal
from agentos_core.language import Reading, Situation
from agentos_core.plan import Plan
from agentos_core.records import new_run_dir
from agentos_core.settings import Settings
from agentos_core.stopping import Halt
from agentos_core.task import Activity, Cancellation, Event, OnEvent, Outcome, Result
from agentos_core.verdict import Verdict
from agentos_planner.amendment import amended
from agentos_planner.bulletin import Bulletin
from agentos_planner.cloud import Cloud
from agentos_planner.execution import Amended, Ended, Execution, Parts
from agentos_planner.journal import Journal
from agentos_planner.learned.logbook import Logbook
from agentos_planner.quest import Quest
from agentos_planner.task import Task

if TYPE_CHECKING:
    from agentos_planner.language import SecondOpinion

_APPROVAL_POLL_S = 0.1


class Running:
    def __init__(
        self,
        parts: Parts,
        settings: Settings,
        cloud: Cloud | None,
        execution: Execution,
        on_event: OnEvent,
        bulletin: Bulletin,
    ) -> None:
        self._parts, self.execution, self._on_event = parts, execution, on_event
        self._cloud = cloud
        self._followers: list[OnEvent] = []
        self.journal = Journal(new_run_dir(), self._tell, bulletin)
        self.task = Task(execution, parts.gate, self.journal, settings, self._await_approval, cloud)
        self._quest = Quest(self.task, execution, self.journal, parts.recall)
        self.activity = Activity("busy")
        self.goal: Goal | None = None
        self.result: Future[Result] = Future()
        self.stopped_by = ""
        """The sentence that ended it, if one did."""
        self.changed = False
        self._changes: list[Reading] = []
        self._assumed = ""
        self._approved, self._confirming = threading.Event(), threading.Lock()
        self._deciding, self._rejected = threading.Lock(), False

    @property
    def left(self) -> Goal:
        """What is still to do, with the changes that have not been taken up yet."""
        left = Goal(self._quest.left)
        for change in self._changes:
            left = amended(left.stages, change)
        return left

    @property
    def ending(self) -> bool:
        return self.execution.cancellation.requested or not self.left.stages

    @property
    def second_opinion(self) -> "SecondOpinion | None":
        """The cloud as a reader, if there is one now. Its requests go in this task's trail."""
        if not (cloud := self._cloud) or not cloud.available:
            return None
        check = partial(self.execution.check_not_stopped, or_amended=False)

        def read(text: str, situation: Situation, messages: Sequence[str]) -> Reading | None:
            with suppress(Ended):
                return cloud.read(text, situation, self.journal.note, messages, check)
            return None

        return read

    def aim(self, reading: Reading) -> None:
        """Set what is left before the work starts, since a sentence may come first."""
        self._quest.aim((reading.look or reading.goal or Goal(())).stages)
        self._assumed = reading.clarification.assumed

    def pursue(
        self, goal: Goal, said: str, suggestions: Sequence[Plan] = ()
    ) -> tuple[Outcome, str]:
        self.goal, self.activity = goal, Activity("busy", str(goal))
        self.journal.tell(Event("goal", f"{goal}\n{said}".strip()))
        try:
            with self.execution.cancellation.triggering(self._halt):
                self._quest.pursue(goal, suggestions)
        except Amended:
            return "partial", "the goal was changed"
        except Ended as ended:
            why = "a person rejected the plan" if self._rejected else str(ended)
            return ended.outcome, self._with_findings(why)
        except UnavailableError as error:
            with suppress(UnavailableError):
                self._parts.brake.stop(Halt(str(error), by_person=False))
            return "failed", f"the robot was stopped: {error}"
        finally:
            self._halt()
        # A test may have ruled a stage out, and a report may be of what was not found.
        how = "finished" if self._quest.findings else "seen to hold"
        return "done", self._with_findings(f"{how}: {goal}")

    def change(self, reading: Reading, on_event: OnEvent) -> bool:
        """Halt, to go on with another goal. False if that goal would be too large."""
        if len(amended(self.left.stages, reading).conditions) > MAX_CONDITIONS:
            return False
        self._changes.append(reading)
        self.changed, how = True, reading.clarification
        self._assumed = f"{'' if how.corrects else self._assumed} {how.assumed}".strip()
        self._followers.append(on_event)
        self.execution.amended = True
        self._halt()
        return True

    def take_change(self) -> Reading | None:
        """The whole goal as it now is, if it has changed; without a goal if nothing is left."""
        if not self._changes:
            return None
        goal, said = self.left, self._changes[-1].message
        self._changes, self.execution.amended = [], False
        self._quest.aim(goal.stages)
        self.journal.note("amendment", goal=str(goal))
        return Reading("act", goal if goal.stages else None, said)

    def log(self, logbook: Logbook, said: str, result: Result) -> None:
        composite, rejected = self.task.composite, self.task.rejected
        logbook.did(said, result, changed=self.changed, composite=composite, rejected=rejected)

    def stop(self, said: str) -> None:
        self.stopped_by = said
        self.execution.cancellation.request()

    def follow(self, cancellation: Cancellation) -> Result:
        with cancellation.triggering(self.execution.cancellation.request):
            return self.result.result()

    def approve(self, plan_id: str) -> bool:
        with self._deciding:
            if approved := self._on_offer(plan_id):
                self._approved.set()
        return approved

    def reject(self, plan_id: str) -> bool:
        with self._deciding:
            if rejected := self._on_offer(plan_id) and not self._approved.is_set():
                self.journal.note("rejection", by="person")
                self._rejected = True
                self.execution.cancellation.request()
        return rejected

    def _on_offer(self, plan_id: str) -> bool:
        """A plan for a goal that has just been changed, or given up, is not."""
        activity, run = self.activity, self.execution
        waiting = activity.state == "awaiting_approval"
        withdrawn = run.amended or run.cancellation.requested
        return waiting and not withdrawn and plan_id.lower() in ("", activity.plan_id)

    def confirm(self, answer: str, question: str) -> bool:
        from agentos_planner.language.words import is_no, is_yes

        with self._confirming:
            waiting, asker = self.activity, self._parts.asker
            asked = waiting.question
            if not (asker and asked) or question not in ("", asked):
                return False
            yes = is_yes(answer) or answer.lower().strip(" .!") == "done"
            if not (yes or is_no(answer)):
                raise InputError(f"reply yes or no to: {asked}")
            # First, so that the robot never acts on an answer that is not on record.
            self.journal.answered(asked, answer, yes)
            taken = asker.answer(asked, yes)
            if taken and self.activity is waiting:
                self.activity = Activity("busy", waiting.goal)
            return taken

    def _with_findings(self, message: str) -> str:
        """With what was assumed too, for a caller who sees only the result."""
        return "\n".join(filter(None, [message, *self._quest.findings, self._assumed]))

    def _await_approval(self, goal: Goal, verdict: Verdict) -> None:
        busy, plan_id = self.activity, secrets.token_hex(3)
        self._approved.clear()
        self.activity = Activity(
            "awaiting_approval", str(goal), "", verdict.plan.steps, str(verdict), plan_id
        )
        try:
            self.journal.tell(
                Event("approval", f"plan {plan_id}, for {goal}, waits for a person's approval")
            )
            while not self._approved.wait(_APPROVAL_POLL_S):
                self.execution.check_not_stopped()
        finally:
            with self._deciding:
                self.activity = busy

    def _tell(self, event: Event) -> None:
        if event.phase == "question":
            self.activity = Activity("awaiting_confirmation", str(self.goal), question=event.text)
        elif self.activity.question:
            self.activity = Activity("busy", str(self.goal), event.text)
        else:
            self.activity = replace(self.activity, text=event.text)
        self._on_event(event)
        for follower in self._followers:
            with suppress(Exception):  # one who joined must not end the task by going away
                follower(event)

    def _halt(self) -> None:
        # If the runner is gone, the robot's own watchdog has stopped it.
        with suppress(UnavailableError):
            self._parts.skills.arm("")
