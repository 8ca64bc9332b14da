"""A handle on one agent, wherever its parts run."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from agentos_core.errors import InputError, NodeLostError, UnavailableError
from agentos_core.handoff import load_handoff
from agentos_core.news import News
from agentos_core.nodes import BRIDGE, PLANNER, SIMULATOR
from agentos_core.plan import load_plan
from agentos_core.protocols import Recall, Simulator, Tasks, Verifier
from agentos_core.records import FILM, save_result
from agentos_core.robot import Brake, Legs
from agentos_core.scene import Belief, Scene, Site
from agentos_core.stopping import BY_REQUEST, Halt
from agentos_core.task import Activity, Cancellation, OnEvent, Request, Result


@dataclass(frozen=True)
class Status:
    halt: Halt | None
    activity: Activity | None
    """None if the planner does not answer."""
    silent_nodes: tuple[str, ...] = ()

    @property
    def state(self) -> str:
        if self.halt:
            return "stopped"
        return "degraded" if self.silent_nodes or not self.activity else self.activity.state

    @property
    def summary(self) -> str:
        activity, lines = self.activity, [self.state, self.halt.reason if self.halt else ""]
        lines += [f"{node} does not answer" for node in self.silent_nodes]
        if activity and activity.state != "idle":
            steps = [f"{number}. {step}" for number, step in enumerate(activity.plan, 1)]
            lines += [
                activity.goal and f"goal: {activity.goal}",
                *steps,
                activity.verdict,
                activity.text,
            ]
        if activity and activity.question:
            lines.append(f"waits for a reply to: {activity.question}")
        return "\n".join(filter(None, lines))


def cancelled_by_ctrl_c(cancellation: Cancellation, work: Callable[[], Result]) -> Result:
    with ThreadPoolExecutor(1) as worker:
        task = worker.submit(work)
        while not task.done():
            try:
                task.exception()
            except KeyboardInterrupt:
                cancellation.request()
    return task.result()


@dataclass(eq=False)
class Agent:
    """Made by `simulate` or `connect`. Use it in a `with` block, which ends what it started."""

    name: str
    mode: str
    _tasks: Tasks
    _brake: Brake
    _simulator: Simulator | None
    memory: Recall
    _silent_nodes: Callable[[], tuple[str, ...]] = tuple
    resources: ExitStack = field(default_factory=ExitStack)
    _legs: Legs | None = None
    verifier: Verifier | None = None
    site: Callable[[], Site] | None = None
    belief: Callable[[], Belief] | None = None

    def run(
        self,
        instruction: str = "",
        *,
        goal: str = "",
        answers: Sequence[str] = (),
        suggestions: Sequence[str | Path] = (),
        handoff: str | Path = "",
        on_event: OnEvent = lambda _: None,
        cancellation: Cancellation | None = None,
    ) -> Result:
        """Do one task, or change the one under way. Ctrl-C halts the robot and cancels it."""
        plans = tuple(load_plan(Path(path)) for path in suggestions)
        request = Request(instruction, goal, tuple(answers), plans)
        cancellation = cancellation or Cancellation()
        if handoff:
            if instruction or goal:
                raise InputError("a handoff has its own goal; give no instruction or goal with it")
            context = load_handoff(handoff)
            request = replace(request, goal=context.goal, known=context.things)
        return cancelled_by_ctrl_c(cancellation, lambda: self._run(request, on_event, cancellation))

    def reply(
        self,
        answer: str,
        *,
        on_event: OnEvent = lambda _: None,
        cancellation: Cancellation | None = None,
    ) -> Result:
        """Answer the question that the robot asked last, and follow the task that goes on."""
        if not answer.strip():
            raise InputError("the answer is empty")
        return self.run(answers=[answer], on_event=on_event, cancellation=cancellation)

    def film(self, result: Result) -> Path:
        """Film everything since the start, into a run's folder. Needs `record=True`."""
        if not self._simulator or self._legs:
            raise InputError("only the simulator makes films")
        path = Path(result.run_dir) / FILM
        self._simulator.film(str(path))
        return path

    def approve(self, plan_id: str = "") -> bool:
        """With `plan_id`, only if that is the plan that waits."""
        return self._tasks.approve(plan_id)

    def reject(self, plan_id: str = "") -> bool:
        """End the task whose plan waits. Unlike after `stop`, the robot takes the next at once."""
        return self._tasks.reject(plan_id)

    def news(self, after: int = 0) -> News:
        """What the robot was told and did since the line with that number, for any client."""
        return self._tasks.news(after)

    def scene(self, *, look: bool = False) -> Scene:
        """The site, and what the robot believes is in it. With `look`, after a fresh look."""
        if not (self.site and self.belief):
            raise InputError(f"{self.name} is under teleoperation, and has no scene")
        # The simulator's world stands still between steps, so a look shows nothing new.
        if look and self.verifier and (self._legs or not self._simulator):
            return Scene(self.site(), self.verifier.verify((), 0.0).belief)
        return Scene(self.site(), self.belief())

    def confirm(self, answer: str, question: str = "") -> bool:
        """Say yes or no to what a real robot asks during a step. False if it is asking nothing."""
        return self._tasks.confirm(answer, question)

    def stand(self, up: bool = True) -> None:
        """Make a Go2 stand ready to walk, or lie down. No plan does either."""
        if not self._legs:
            raise InputError(f"{self.name} is no Go2; only that needs a command to stand")
        self._legs.stand(up)

    def stop(self) -> None:
        """Halt the robot and end its task. It refuses all motion until `resume`."""
        self._brake.stop(Halt(BY_REQUEST, by_person=True))

    def resume(self) -> bool:
        return self._brake.resume()

    def latest_stop(self) -> Halt | None:
        return self._brake.stopped()

    def status(self) -> Status:
        silent = self._silent_nodes()
        halt = None if {SIMULATOR, BRIDGE} & set(silent) else self._brake.stopped()
        halt = halt if halt and not halt.cleared else None
        return Status(halt, None if PLANNER in silent else self._tasks.activity(), silent)

    def close(self) -> None:
        self.resources.close()

    def __enter__(self) -> "Agent":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result:
        try:
            result = self._tasks.run(request, on_event, cancellation)
        except NodeLostError as error:
            with suppress(UnavailableError):
                self._brake.stop(Halt(str(error), by_person=False))
            return Result("failed", f"the robot was stopped: {error}")
        if self._simulator and result.started_at is not None:
            with suppress(UnavailableError):
                result = replace(result, simulator=self._simulator.truth(result.started_at))
                save_result(result)
        return result
