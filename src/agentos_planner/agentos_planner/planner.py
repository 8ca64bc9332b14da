"""The planner: one task at a time, which later sentences may change, and a record of each."""

import threading
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cached_property, partial
from time import perf_counter
from typing import TYPE_CHECKING

from agentos_core.errors import AgentOSError, InputError
from agentos_core.goal import MAX_CONDITIONS
from agentos_core.language import MAX_SENTENCE_CHARS, Reading
from agentos_core.news import News
from agentos_core.paths import home
from agentos_core.scene import Scene
from agentos_core.settings import Settings
from agentos_core.space import prepare_maps
from agentos_core.stopping import Halt
from agentos_core.task import Activity, Cancellation, OnEvent, Outcome, Request, Result
from agentos_planner.bulletin import Bulletin
from agentos_planner.cloud import Cloud
from agentos_planner.conversation import Conversation
from agentos_planner.ending import Clock, close, without_motion
from agentos_planner.execution import Execution, Parts
from agentos_planner.given_goal import given_goal
from agentos_planner.learned.logbook import Logbook
from agentos_planner.recollecting import Recollecting
from agentos_planner.running import Running

if TYPE_CHECKING:
    from agentos_planner.language import Interpreter

_TOO_MUCH = f"a task holds {MAX_CONDITIONS} conditions at most; wait for this one to end"
_CHANGE_IN_DOUBT = "Your change has not been made."
_NOT_WHILE_BUSY = "I take the names of places only between tasks; tell me again then."

Naming = Callable[[Execution], Reading]


class Planner:
    def __init__(self, parts: Parts, settings: Settings) -> None:
        self._parts, self._settings = parts, settings
        # Held to read a sentence, and to end a task: so a sentence never changes one that is over.
        self._listening = threading.RLock()
        self._running: Running | None = None
        self._looking, self._stops = False, 0
        self._bulletin = Bulletin()
        self._cloud = Cloud(settings) if settings.cloud_url else None
        self._logbook = Logbook(settings)
        self._memory = Recollecting(parts.recall, self._logbook.file)
        self._conversation = Conversation(lambda: self._interpreter, self._memory, self._logbook)
        prepare_maps(parts.site)
        if settings.preload:
            _ = self._interpreter

    def run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result:
        request.check()
        self._bulletin.asked(request)
        try:
            result = self._run(request, on_event, cancellation)
        except AgentOSError as error:
            self._bulletin.ended(Result("refused", str(error)))
            raise
        self._bulletin.ended(result)
        return result

    def _run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result:
        while True:
            # A stop does not wait for another sentence to be read.
            if (running := self._running) and self._says_stop(request):
                running.stop(request.sentence)
                return running.follow(cancellation)
            with self._listening:
                running = self._running
                if not (running and (running.ending or self._says_stop(request))):
                    go_on = self._take(request, on_event, cancellation)
                    break
            if not self._says_stop(request):
                running.result.exception()  # this is the next task, once that one has halted
        return go_on()

    def interject(self, instruction: str) -> None:
        """Change the task under way, if there is one, without waiting for its end."""
        request = Request(instruction)
        request.check()
        with self._listening:
            if (running := self._running) and self._says_stop(request):
                running.stop(instruction)
            elif running:
                self._take(request, lambda _: None, Cancellation())

    def approve(self, plan_id: str) -> bool:
        running = self._running
        if running and not (plan_id or self._settings.simulated):
            raise InputError("a real robot's plan is approved by its id, which `status` shows")
        return running is not None and running.approve(plan_id)

    def reject(self, plan_id: str) -> bool:
        running = self._running
        return running is not None and running.reject(plan_id)

    def news(self, after: int) -> News:
        return self._bulletin.news(after)

    def confirm(self, answer: str, question: str) -> bool:
        if len(answer) > MAX_SENTENCE_CHARS:
            raise InputError(f"the answer is past the limit of {MAX_SENTENCE_CHARS} characters")
        running, said = self._running, Request(answers=(answer,))
        if not (running and running.activity.question) or self._says_stop(said):
            return False
        return running.confirm(answer, question)

    def activity(self) -> Activity:
        running = self._running
        if self._question:
            self._notice_stops()
        activity = running.activity if running else Activity("idle")
        return replace(activity, question=activity.question or self._question)

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def _question(self) -> str:
        return "" if self._looking and self._running else self._conversation.question

    @cached_property
    def _interpreter(self) -> "Interpreter":
        from agentos_planner.language import Interpreter  # Slow to import; a goal needs none of it.

        settings = self._settings
        journal = home() / "router" / f"{settings.name}.jsonl" if settings.learn else None
        return Interpreter(settings, journal=journal)

    def _scene(self) -> Scene:
        return Scene(self._parts.site, self._parts.memory.snapshot())

    def _says_stop(self, request: Request) -> bool:
        if not request.sentence:
            return False
        from agentos_planner.language.words import is_retraction, is_stop

        # "Never mind", in reply to a question, is about the question.
        about_question = request.answers and self._question and is_retraction(request.sentence)
        return is_stop(request.sentence) and not about_question

    def _notice_stops(self) -> Halt | None:
        halt = self._parts.brake.stopped()
        if halt and halt.number > self._stops:
            self._stops = halt.number
            self._conversation.drop_question()
        return halt

    def _refusal(self, request: Request) -> str:
        if (halt := self._notice_stops()) and not halt.cleared:
            return f"the robot is stopped ({halt.reason}); `agentos resume` clears it"
        if request.is_reply and not self._question:
            raise InputError("no question is waiting for a reply; give an instruction")
        if self._running and (request.goal.strip() or request.suggestions or self._looking):
            return "the robot is busy with another task; wait, or stop it first"
        return ""

    def _take(
        self, request: Request, on_event: OnEvent, cancellation: Cancellation
    ) -> Callable[[], Result]:
        """Read a request. Returns the rest of the work, which is done without the lock."""
        if refusal := self._refusal(request):
            return lambda: Result("refused", refusal)
        naming = self._naming(request.sentence) if request.sentence else None
        if request.sentence and not naming:
            self._memory.overhear(request.sentence)
        if running := self._running:
            if naming:
                return lambda: Result("refused", _NOT_WHILE_BUSY, decision="unsupported")
            reading = self._interject(running, request, on_event)
            if reading.decision == "act":
                return partial(running.follow, cancellation)
            return partial(without_motion, reading)
        running, reading, clock = self._begin(request, naming, on_event, cancellation)
        request = self._conversation.request if request.is_reply else request
        end = partial(
            close, running=running, request=request, clock=clock, robot=self._settings.name
        )
        if reading.decision != "act" and not reading.look:
            return partial(end, without_motion(reading))
        self._running, self._looking = running, reading.look is not None

        def carry_out() -> Result:
            try:
                with cancellation.triggering(running.execution.cancellation.request):
                    return self._carry_out(running, request, reading, end)
            except BaseException as error:
                self._running = None
                running.result.set_exception(error)
                raise

        return carry_out

    def _naming(self, sentence: str) -> Naming | None:
        from agentos_planner.place_naming import naming_in  # a goal needs no language

        memory, lasting = self._parts.memory, self._settings.remember
        return naming_in(sentence, self._scene(), memory, lasting=lasting, busy=self.busy)

    def _begin(
        self, request: Request, naming: Naming | None, on_event: OnEvent, cancellation: Cancellation
    ) -> tuple[Running, Reading, Clock]:
        if request.sentence and not naming:
            _ = self._interpreter
        arrived, goal = perf_counter(), given_goal(request, self._parts)
        run, began = Execution(self._parts, self._stops), perf_counter()
        running = Running(self._parts, self._settings, self._cloud, run, on_event, self._bulletin)
        running.task.know_how = self._logbook.know_how()
        question = self._question if request.answers else ""
        if goal:
            reading = self._conversation.given(goal, run.scene.situation)
        elif naming:
            reading = self._conversation.aside(request.sentence, naming(run), run.scene.situation)
        else:
            with cancellation.triggering(run.cancellation.request):
                reading = self._conversation.hear(
                    request, run.scene.situation, running.second_opinion
                )
        if reading.decision == "act" and not reading.goal:
            reading = Reading("unsupported", None, "that task has already ended")
        running.journal.heard(
            "request",
            request if goal else self._conversation.request,
            reading,
            question=question,
            robot=self._settings.name,
            adopted=[asdict(thing) for thing in request.known],
        )
        running.aim(reading)
        return running, reading, Clock(arrived, began, perf_counter())

    def _interject(self, running: Running, request: Request, on_event: OnEvent) -> Reading:
        """The robot goes on while this is read, and halts only if the goal changes."""
        situation = replace(self._scene().situation, under_way=running.left)
        reading = self._conversation.hear(request, situation, running.second_opinion)
        running.journal.heard("interjection", self._conversation.request, reading)
        if reading.decision == "act" and not running.change(reading, on_event):
            return Reading("unsupported", None, _TOO_MUCH)
        return reading

    def _carry_out(
        self, running: Running, request: Request, reading: Reading, end: Callable[[Result], Result]
    ) -> Result:
        outcome: Outcome = "done"
        while reading.look and outcome == "done":
            outcome, message = running.pursue(reading.look, "I will look there first.")
            # The look was only a means: what is left, if it failed, is what was asked for.
            running.goal = reading.goal
            running.task.rest = running.task.rest and reading.goal
            if outcome == "done":
                reading = self._read_again(running, request)
        if outcome == "done" and reading.decision == "act" and reading.goal:
            outcome, message = running.pursue(reading.goal, reading.message, request.suggestions)
        while True:
            with self._listening:
                change = None if outcome in ("cancelled", "failed") else running.take_change()
                if change and not change.goal:
                    outcome, message = "cancelled", "the task was withdrawn; the robot has halted"
                if not (change and change.goal):
                    ended = Result(outcome, message, str(running.goal or ""), decision="act")
                    unsettled = outcome == "done" and reading.decision != "act"
                    result = end(self._last_word(without_motion(reading) if unsettled else ended))
                    self._memory.did("" if running.changed else request.instruction, result)
                    running.log(self._logbook, request.instruction, result)
                    self._running = None
                    running.result.set_result(result)
                    return result
            outcome, message = running.pursue(change.goal, change.message)

    def _read_again(self, running: Running, request: Request) -> Reading:
        with self._listening:
            reading = self._conversation.looked(running.execution.scene.situation)
            running.journal.heard("reading", request, reading)
            running.aim(reading)
            self._looking = reading.decision != "act"
            return reading

    def _last_word(self, ended: Result) -> Result:
        if ended.outcome == "done":
            self._conversation.done()
            if self._conversation.change_in_doubt:
                message = f"{ended.message}\n{_CHANGE_IN_DOUBT} {self._conversation.question}"
                return replace(ended, outcome="needs_input", decision="ask", message=message)
        elif ended.outcome == "cancelled" or (self._looking and ended.outcome != "needs_input"):
            self._conversation.drop_question()
        return ended
