"""The planner: takes one request at a time, and leaves a record of each."""

import secrets
import threading
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property, partial
from time import perf_counter

from agentos_core.errors import UnavailableError
from agentos_core.goal import ROBOT, Goal, check_names, parse_goal
from agentos_core.handoff import HANDOFF, HANDOFF_VERSION, Handoff
from agentos_core.language import Language, Reading
from agentos_core.records import PICTURE, new_run_dir
from agentos_core.robot import Halt
from agentos_core.scene import Scene
from agentos_core.settings import Settings
from agentos_core.space import prepare_maps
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
from agentos_core.thing import NEVER
from agentos_core.verdict import Verdict
from agentos_planner.execution import Ended, Execution, Parts
from agentos_planner.journal import Journal
from agentos_planner.picture import draw_run
from agentos_planner.task import Task

_APPROVAL_POLL_S = 0.1


class Planner:
    def __init__(self, parts: Parts, settings: Settings) -> None:
        self._parts, self._settings = parts, settings
        self._busy = threading.Lock()
        self._approved = threading.Event()
        self._activity = Activity("idle")
        prepare_maps(parts.site)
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

    def approve(self, plan_id: str) -> bool:
        activity = self._activity
        waiting = activity.state == "awaiting_approval" and plan_id.lower() in (
            "",
            activity.plan_id,
        )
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
        if (halt := self._parts.brake.stopped()) and not halt.cleared:
            return Result(
                "refused", f"the robot is stopped ({halt.reason}); `agentos resume` clears it"
            )
        language = self._language if request.instruction.strip() else None
        arrived = perf_counter()
        if request.known:
            self._adopt(request)
        run, reading_began = (
            Execution(self._parts, cancellation, halt.number if halt else 0),
            perf_counter(),
        )
        reading = self._read(request, language, run.scene)
        understood, goal = perf_counter(), str(reading.goal or "")
        journal = Journal(new_run_dir(), tell)
        journal.audit.write(
            "decisions",
            "request",
            robot=self._settings.name,
            instruction=request.instruction,
            answers=request.answers,
            adopted=[asdict(thing) for thing in request.known],
            decision=reading.decision,
            goal=goal,
        )
        approval = partial(self._await_approval, run, tell)
        task = Task(run, self._parts.gate, journal, self._settings, approval)
        outcome: Outcome = "needs_input" if reading.decision == "ask" else "refused"
        message = reading.message
        if reading.decision == "act" and reading.goal:
            self._activity = Activity("busy", goal)
            tell(Event("goal", f"{goal}\n{reading.message}".strip()))
            outcome, message = self._pursue(task, reading.goal, request)
        timing = Timing(
            decide_s=(task.decided_at or understood) - arrived,
            understand_s=understood - reading_began,
            robot_s=run.scene.belief.time - run.started_at,
            **task.watch.seconds,
        )
        result = Result(
            outcome,
            message,
            goal,
            str(journal.run_dir),
            tuple(run.attempts),
            timing,
            run.started_at,
            failures=tuple(task.failures),
            handoff=self._hand_off(task.rest, message, run.scene, journal) if task.rest else "",
        )
        result = journal.close(result)
        picture = draw_run(
            run.first_scene, run.scene, run.trails, request.instruction or goal, result
        )
        picture.save(journal.run_dir / PICTURE, compress_level=3)
        return result

    def _adopt(self, request: Request) -> None:
        """A handoff whose goal does not fit this scene must leave the belief as it was."""
        kinds = Scene(self._parts.site, self._parts.memory.snapshot()).kinds
        told = {thing.name: thing.kind for thing in request.known}
        check_names(parse_goal(request.goal), {**told, **kinds})
        self._parts.memory.adopt(request.known)

    def _read(self, request: Request, language: Language | None, scene: Scene) -> Reading:
        if language:
            return language.understand(request.instruction, scene.names, request.answers)
        goal = parse_goal(request.goal)
        check_names(goal, scene.kinds)
        return Reading("act", goal, "")

    def _pursue(self, task: Task, goal: Goal, request: Request) -> tuple[Outcome, str]:
        try:
            task.pursue(goal, request.suggestions)
        except Ended as ended:
            return ended.outcome, str(ended)
        except UnavailableError as error:
            with suppress(UnavailableError):
                self._parts.brake.stop(Halt(str(error), by_person=False))
            return "failed", f"the robot was stopped: {error}"
        finally:
            self._halt()
        return "done", f"seen to hold: {goal}"

    def _await_approval(self, run: Execution, tell: OnEvent, goal: Goal, verdict: Verdict) -> None:
        busy, plan_id = self._activity, secrets.token_hex(3)
        self._approved.clear()
        self._activity = Activity(
            "awaiting_approval", str(goal), "", verdict.plan.steps, str(verdict), plan_id
        )
        tell(Event("approval", f"plan {plan_id}, for {goal}, waits for a person's approval"))
        while not self._approved.wait(_APPROVAL_POLL_S):
            run.check_not_stopped()
        self._activity = busy

    def _hand_off(self, rest: Goal, cause: str, scene: Scene, journal: Journal) -> str:
        seen = (thing for thing in scene.belief.things if thing.seen_at != NEVER)
        handoff = Handoff(
            version=HANDOFF_VERSION,
            robot=self._settings.name,
            profile=scene.site.profile.name,
            goal=str(rest),
            cause=cause,
            # To another robot, what this one holds is nowhere that it can get at.
            things=tuple(replace(t, at="", position=None) if t.at == ROBOT else t for t in seen),
        )
        return str(journal.keep(HANDOFF, handoff.as_json()))

    def _halt(self) -> None:
        # If the runner is gone, the robot's own watchdog has stopped it.
        with suppress(UnavailableError):
            self._parts.skills.arm("")
