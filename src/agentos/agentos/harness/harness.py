"""A main model in charge of an agent, for tasks that no single goal expresses."""

import threading
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from agentos.agent import Agent, cancelled_by_ctrl_c
from agentos.harness.method import Method, Supervised
from agentos.harness.minds import mind_for
from agentos.harness.session import Session
from agentos.harness.vetting import hazard_in
from agentos.harness.view import View
from agentos_core.errors import InputError, UnavailableError
from agentos_core.files import validate
from agentos_core.records import new_run_dir
from agentos_core.settings import ModelSettings
from agentos_core.task import Cancellation, GroundTruth, OnEvent, Outcome, Request, Result, Timing
from agentos_planner.execution import Ended
from agentos_planner.journal import Journal
from agentos_planner.language import wording
from agentos_planner.language.words import is_stop

TURNS, STUDENT_TURNS, MOST_TURNS = 12, 48, 100


class Harness:
    """`models` choose the main model: `model` and `gpu_layers`, or `cloud_url` and its kin.

    The shipped student cannot weigh or count, so it is used only with `tiny_model`.
    """

    _method: type[Method] = Supervised

    def __init__(
        self, agent: Agent, *, turns: int | None = None, tiny_model: bool = False, **models: Any
    ) -> None:
        if turns is not None and not 1 <= turns <= MOST_TURNS:
            raise InputError(f"turns: give a number from 1 to {MOST_TURNS}")
        self._models = validate(ModelSettings, models, "settings")
        is_given = self._models.model or self._models.cloud_url
        if not (is_given or tiny_model):
            raise InputError("give a capable chat model, with --model or --cloud-url")
        if not (agent.verifier and agent.site):
            raise InputError(f"{agent.name} is under teleoperation, and takes no tasks")
        self._agent, self._turns = agent, turns or (TURNS if is_given else STUDENT_TURNS)
        self._new_view = partial(View, agent.site(), agent.verifier)
        self._busy = threading.Lock()
        self._session: Session | None = None

    def run(
        self,
        instruction: str,
        *,
        on_event: OnEvent = lambda _: None,
        cancellation: Cancellation | None = None,
    ) -> Result:
        """Do one task. Ctrl-C halts the robot and cancels it."""
        instruction, cancellation = _checked(instruction), cancellation or Cancellation()
        if not self._busy.acquire(blocking=False):
            return Result("refused", "the harness is busy with another task; `hear` changes it")
        try:
            work = partial(self._run, instruction, on_event, cancellation)
            return cancelled_by_ctrl_c(cancellation, work)
        finally:
            self._session = None
            self._busy.release()

    def hear(self, instruction: str) -> str:
        """Change or stop the task under way, from any thread. Returns why not, or ""."""
        instruction, session = _checked(instruction), self._session
        if session and is_stop(instruction):
            session.cancellation.request()
            return ""
        if session and (hazard := hazard_in(instruction, session.view.scene)):
            return wording.refusal(hazard)
        return "" if session and session.hear(instruction) else "no task is under way"

    def _run(self, instruction: str, on_event: OnEvent, cancellation: Cancellation) -> Result:
        status = self._agent.status()
        if status.state != "idle":
            return Result("refused", f"the robot is not ready for a task: {status.summary}")
        view, journal = self._new_view(), Journal(new_run_dir(), on_event)
        session = Session(self._agent, view, self._method, journal, cancellation)
        session.hear(instruction)
        self._session = session
        outcome, cause = self._pursue(session, instruction)
        results = session.results
        steps = tuple(attempt for result in results for attempt in result.steps)
        said = [
            f'told {attempt.step.args["person"]} "{attempt.step.args["message"]}"'
            for attempt in steps
            if attempt.ok and attempt.step.args.keys() == {"person", "message"}
        ]
        parts = (cause, session.method.conclusion(outcome == "done"), *said)
        result = Result(
            outcome,
            "; ".join(filter(None, parts)),
            session.method.goal,
            str(journal.run_dir),
            steps,
            Timing(*(sum(getattr(r.timing, f.name) for r in results) for f in fields(Timing))),
            view.since,
            _whole_truth(results),
            tuple(report for result in results for report in result.failures),
        )
        return journal.close(result)

    def _pursue(self, session: Session, instruction: str) -> tuple[Outcome, str]:
        if hazard := hazard_in(instruction, session.view.scene):
            session.journal.note("instruction", instruction=instruction, decision="refuse")
            return "refused", wording.refusal(hazard)
        if is_stop(instruction):
            return "refused", "no task is under way, so there is nothing to stop"
        try:
            session.run(partial(mind_for, self._models, self._method.primer), self._turns)
        except Ended as ended:
            return ended.outcome, str(ended)
        except UnavailableError as error:
            return session.unfinished(str(error)).outcome, str(error)
        return "done", ""


def _checked(instruction: str) -> str:
    if not instruction.strip():
        raise InputError("the instruction is empty")
    Request(instruction).check()
    return " ".join(instruction.encode(errors="replace").decode().split())


def _whole_truth(results: Sequence[Result]) -> GroundTruth | None:
    """The simulator's accounts of the subgoals, as one. The model never sees them."""
    truths = [result.simulator for result in results if result.simulator]
    path = tuple(point for truth in truths for point in truth.path)
    collisions = sum(truth.collisions for truth in truths)
    return GroundTruth(truths[-1].things, path, collisions) if truths else None
