"""One task under the main model: a bounded number of turns, each a move and its feedback."""

import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from agentos.agent import Agent
from agentos.harness.method import Method
from agentos.harness.minds import Mind, Prompt
from agentos.harness.moves import Choices, Move, read_move
from agentos.harness.page import Line, Page, Turn
from agentos.harness.vetting import objection_to
from agentos.harness.view import View, brief
from agentos_core.errors import InputError
from agentos_core.goal import Goal
from agentos_core.task import Cancellation, Event, Result
from agentos_planner.cloud.endpoint import NonsenseError
from agentos_planner.execution import Amended, Ended, end_if_stopped
from agentos_planner.journal import Journal

MOST_INSTRUCTIONS = 8
_MOST_IDLE_TURNS = 4
_MOST_RUNS_OF_A_SUBGOAL = 2


class Session:
    """`hear` may be called from any thread, and never waits for the robot."""

    def __init__(
        self,
        agent: Agent,
        view: View,
        method: type[Method],
        journal: Journal,
        cancellation: Cancellation,
    ) -> None:
        self._agent, self.view, self.journal = agent, view, journal
        self.cancellation = cancellation
        halt = agent.latest_stop()
        self._stops_before = halt.number if halt else 0
        self._instructions: list[str] = []
        self.method = method(view, self._instructions)
        self.results: list[Result] = []
        self._page = Page([])
        self._lock, self._over = threading.RLock(), False
        self._heard: list[str] = []
        self._subgoal = Cancellation()
        self._runs: Counter[Goal] = Counter()
        self._just_done: Goal | None = None
        self._idle = 0

    def hear(self, instruction: str) -> bool:
        """Halts the subgoal under way, so that the model decides anew. False if it is too late."""
        with self._lock:
            if self._over:
                return False
            if len(self._instructions) + len(self._heard) >= MOST_INSTRUCTIONS:
                raise InputError(f"a task takes {MOST_INSTRUCTIONS} instructions at most")
            self._heard.append(instruction)
            subgoal = self._subgoal
        subgoal.request()
        return True

    def run(self, load: Callable[[], Mind], turns: int) -> None:
        """Returns once the model has finished, and may; raises Ended otherwise."""
        try:
            self._check_not_stopped(or_amended=False)
            mind = load()
            for _ in range(turns):
                if self._turn(mind):
                    return
                if self._idle >= _MOST_IDLE_TURNS and not self._heard:
                    raise self.unfinished("the model is going in circles")
            raise self.unfinished(f"not finished after {turns} turns")
        finally:
            with self._lock:
                self._over = True

    def unfinished(self, cause: str) -> Ended:
        moved = [result for result in self.results if any(step.ok for step in result.steps)]
        gained = any(result.outcome in ("done", "partial") for result in moved)
        tried = any(result.outcome != "refused" and result.steps for result in self.results)
        return Ended("partial" if gained else "failed" if tried else "refused", cause)

    def _turn(self, mind: Mind) -> bool:
        """Whether the task is done."""
        text = "?"
        try:
            text = self._reply(mind)
            move = read_move(text, self.method.verbs, self.view.scene.kinds)
            text = str(move)
            self.journal.tell(Event("plan", f"model: {text}"))
            self.journal.note("move", move=text)
            feedback = self._make(move)
        except NonsenseError as error:
            text, feedback = brief(text), [Line(brief(f"refused: {error}"))]
            self.journal.tell(Event("replan", feedback[0].text, ok=False))
        if self._over:
            return True
        if not (text.startswith("think") or self._heard):
            feedback += map(Line, self.method.reminder())
        self.journal.note("feedback", move=text, lines=[line.text for line in feedback])
        self._page.turns.append(Turn(text, feedback))
        return False

    def _reply(self, mind: Mind) -> str:
        """A reply that a new instruction has overtaken is thrown away."""
        while True:
            self._take_instructions()
            if not mind.fits(self._page):
                opening = self.view.opening(self._instructions)
                if not self._page.shrink([*opening, *map(Line, self.method.reminder())], mind.fits):
                    raise self.unfinished("the task is too long for the model's context")
            self._idle += 1
            thought = self._page.turns and self._page.turns[-1].move.startswith("think")
            verbs = tuple(verb for verb in self.method.verbs if not (thought and verb == "think"))
            choices = Choices(verbs, self.view.shown, self._instructions)
            scene, check = self.view.scene, self._check_not_stopped
            with suppress(Amended):
                text = mind.move(Prompt(self._page, choices, scene, self.journal.note, check))
                check()
                return text

    def _take_instructions(self) -> None:
        with self._lock:
            heard, self._heard = self._heard, []
            self._instructions += heard
            self._subgoal = Cancellation()
        for instruction in heard:
            self.journal.note("instruction", instruction=instruction)
            self._page.add(self.view.instructed(instruction))
            self._runs, self._just_done, self._idle = Counter(), None, 0

    def _make(self, move: Move) -> list[Line]:
        if move.verb == "give up":
            raise self.unfinished("the model gave up")
        if move.verb == "finish":
            return self._finish()
        if move.goal is None:
            return []
        if move.verb == "do":
            return self._delegate(move.goal)
        notes = self.method.plan(move.goal)
        for note in notes:
            self.journal.tell(Event("verify", note, ok=False))
        return [Line(brief(note)) for note in notes]

    def _finish(self) -> list[Line]:
        if objection := self.method.objection():
            self.journal.tell(Event("verify", objection, ok=False))
            return [Line(brief(f"not finished: {objection}"))]
        self._check_not_stopped(or_amended=False)
        with self._lock:
            self._over = not self._heard
        return []

    def _delegate(self, goal: Goal) -> list[Line]:
        if goal == self._just_done:
            raise NonsenseError("that has just been done")
        if self._runs[goal] >= _MOST_RUNS_OF_A_SUBGOAL:
            raise NonsenseError("that has been tried twice; do something else")
        if objection := objection_to(goal, self._instructions, self.view):
            raise NonsenseError(objection)
        self._runs[goal] += 1
        subgoal = self._subgoal
        with self.cancellation.triggering(subgoal.request):
            result = self._agent.run(
                goal=str(goal), on_event=self.journal.tell, cancellation=subgoal
            )
        self.results.append(result)
        kept = {"outcome": result.outcome, "run_dir": result.run_dir, "root": result.audit_root}
        self.journal.note("subgoal", goal=str(goal), **kept)
        self._check_not_stopped(or_amended=False)
        if result.outcome == "cancelled" and not subgoal.requested:
            raise Ended("cancelled", result.message)
        self._check_collisions(result)
        done = result.outcome == "done"
        if done and result.goal != str(goal):
            raise Ended("cancelled", "someone else gave the robot another task")
        self._just_done = goal if done else None
        self._idle = 0 if result.outcome != "refused" and result.steps else self._idle
        news = self.view.news(goal, done)
        return [*map(Line, self.method.account(goal, result)), *news]

    def _check_collisions(self, latest: Result) -> None:
        """The planner stops a robot that keeps colliding. A new subgoal must not start it again."""
        counts = [sum(f.root_cause == "collision" for f in r.failures) for r in self.results]
        if sum(counts) > 1 or (counts[-1] and latest.outcome == "failed"):
            raise Ended("failed", "the robot has collided, and needs help")

    def _check_not_stopped(self, *, or_amended: bool = True) -> None:
        end_if_stopped(self._agent.latest_stop(), self._stops_before, self.cancellation)
        if self._heard and or_amended:
            raise Amended
