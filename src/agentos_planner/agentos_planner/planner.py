"""The planner: takes one request at a time, and leaves a record of each."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from time import perf_counter

from agentos_core.errors import UnavailableError
from agentos_core.goal import Goal, check_names, parse_goal
from agentos_core.language import Language, Reading
from agentos_core.records import PICTURE, new_run_dir, save_result
from agentos_core.robot import Halt
from agentos_core.settings import Settings
from agentos_core.task import (
    Activity,
    Cancellation,
    Event,
    OnEvent,
    Outcome,
    Request,
    Result,
    Timing,
)
from agentos_core.verdict import Verdict
from agentos_planner.picture import draw_run
from agentos_planner.task import Ended, Parts, Task

_APPROVAL_POLL_S = 0.1


class Planner:
    def __init__(self, parts: Parts, settings: Settings) -> None:
        self._parts, self._settings = parts, settings
        self._busy = threading.Lock()
        self._approved = threading.Event()
        self._activity = Activity("idle")
        if settings.preload:
            _ = self._language

    def run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result:
        request.check()
        if not self._busy.acquire(blocking=False):
            return Result("refused", "the robot is busy with another task; wait, or stop it first")

        def tell(event: Event) -> None:
            self._activity = replace(self._activity, text=event.text)
            on_event(event)

        try:
            self._activity = Activity("busy")
            with cancellation.triggering(self._halt):
                return self._run(request, tell, cancellation)
        finally:
            self._activity = Activity("idle")
            self._busy.release()

    def approve(self) -> bool:
        waiting = self._activity.state == "awaiting_approval"
        if waiting:
            self._approved.set()
        return waiting

    def activity(self) -> Activity:
        return self._activity

    @cached_property
    def _language(self) -> Language:
        from agentos_planner.language import Interpreter  # Slow to import; a goal needs none of it.

        return Interpreter()

    def _run(self, request: Request, tell: OnEvent, cancellation: Cancellation) -> Result:
        if halt := self._parts.brake.stopped():
            return Result(
                "refused", f"the robot is stopped ({halt.reason}); `agentos resume` clears it"
            )
        language = self._language if request.instruction.strip() else None
        arrived = perf_counter()
        task = Task(self._parts, tell, cancellation)
        with task.watch.timing("understand_s"):
            reading = self._read(request, language, task)
        understood = perf_counter()
        run_dir = new_run_dir()
        goal = str(reading.goal or "")
        if reading.decision == "act" and reading.goal:
            self._activity = Activity("busy", goal)
            tell(Event("goal", f"{goal}\n{reading.message}".strip()))
            outcome, message = self._pursue(task, reading.goal, run_dir, tell)
        else:
            outcome, message = (
                "needs_input" if reading.decision == "ask" else "refused",
                reading.message,
            )
        timing = Timing(
            decide_s=(task.decided_at or understood) - arrived,
            robot_s=task.now - task.started_at,
            **task.watch.seconds,
        )
        result = Result(
            outcome, message, goal, str(run_dir), tuple(task.attempts), timing, task.started_at
        )
        save_result(result)
        title = request.instruction or goal
        draw_run(task.first_scene, task.scene, task.trails, title, result).save(
            run_dir / PICTURE, compress_level=3
        )
        return result

    def _read(self, request: Request, language: Language | None, task: Task) -> Reading:
        if language:
            return language.understand(request.instruction, task.scene.names, request.answers)
        goal = parse_goal(request.goal)
        check_names(goal, task.scene.kinds)
        return Reading("act", goal, "")

    def _pursue(self, task: Task, goal: Goal, run_dir: Path, tell: OnEvent) -> tuple[Outcome, str]:
        def approval(verdict: Verdict) -> None:
            if self._settings.approval == "manual" and verdict.plan.steps:
                self._await_approval(task, verdict, tell)

        try:
            task.pursue(goal, self._settings.candidates, approval, run_dir)
        except Ended as ended:
            return ended.outcome, str(ended)
        except UnavailableError as error:
            with suppress(UnavailableError):
                self._parts.brake.stop(Halt(str(error), by_person=False))
            return "failed", f"the robot was stopped: {error}"
        finally:
            self._halt()
        return "done", f"seen to hold: {goal}"

    def _await_approval(self, task: Task, verdict: Verdict, tell: OnEvent) -> None:
        self._approved.clear()
        self._activity = replace(self._activity, state="awaiting_approval", plan=verdict.plan.steps)
        tell(Event("approval", "waiting for `agentos approve`"))
        while not self._approved.wait(_APPROVAL_POLL_S):
            task.check_not_stopped()
        self._activity = replace(self._activity, state="busy", plan=())

    def _halt(self) -> None:
        # If the runner is gone, the robot's own watchdog has stopped it.
        with suppress(UnavailableError):
            self._parts.skills.arm("")
