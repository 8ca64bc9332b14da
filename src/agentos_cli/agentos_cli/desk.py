"""One agent, shared by callers that cannot wait for a task's end."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any, TypeVar

import agentos
from agentos.agent import Agent
from agentos_core.errors import InputError
from agentos_core.task import Cancellation, Request, Result

# Each change follows the task to its end, and "stop" must not queue behind them.
_MOST_AT_ONCE = 256
Ending = TypeVar("Ending")


def open_agent(scene: str, robot: str | None, **settings: Any) -> Agent:
    """A new simulated robot in the scene; without a scene, the one that is running."""
    return agentos.simulate(scene, **settings) if scene else agentos.connect(robot)


def _is_stop(text: str) -> bool:
    from agentos_planner.language.words import is_stop  # Slow to import.

    return is_stop(text)


class Desk:
    """Nothing that is said here approves a plan, or clears a stop."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self._pool, self._lock = ThreadPoolExecutor(_MOST_AT_ONCE), threading.Lock()
        self._started: list[Future[Any]] = []
        self._cancellation = Cancellation()

    def say(self, text: str, asked: str | None = None) -> "Future[Result] | None":
        """A person's sentence. It answers the open question, or else starts or changes a task.

        `asked` is the question that the person had before them, if that is known. There is no
        result for a yes or no to what a real robot asks during a step.
        """
        Request(text).check()
        activity = self.agent.status().activity
        question = activity.question if activity else ""
        if question and asked in (None, question):
            return None if self.agent.confirm(text, question) else self.reply(text)
        if asked and not _is_stop(text):
            raise InputError("the robot no longer asks that")
        return self.submit(text)

    def submit(self, instruction: str = "", goal: str = "", **more: Any) -> "Future[Result]":
        """`more` is as for `Agent.run`."""
        Request(instruction, goal).check()
        return self.start(partial(self.agent.run, instruction, goal=goal, **more))

    def reply(self, answer: str, **more: Any) -> "Future[Result]":
        """To a question about what was meant. It vouches for nothing in the world."""
        return self.start(partial(self.agent.reply, answer, **more))

    def start(self, task: Callable[..., Ending]) -> "Future[Ending]":
        """`task` is given the `cancellation` that `cancel` requests."""
        with self._lock:
            self._started = self.working
            if len(self._started) >= _MOST_AT_ONCE:
                raise InputError(f"more sentences under way than the limit of {_MOST_AT_ONCE}")
            self._started.append(self._pool.submit(task, cancellation=self._cancellation))
            return self._started[-1]

    @property
    def working(self) -> "list[Future[Any]]":
        return [each for each in self._started if not each.done()]

    def cancel(self) -> bool:
        """End what was started here, and say whether there was anything."""
        with self._lock:
            going, cancellation = self.working, self._cancellation
            self._cancellation = Cancellation()
        cancellation.request()
        wait(going)
        return bool(going)

    def close(self) -> None:
        """A robot is not left moving with nobody following it. The agent stays open."""
        self.cancel()
        self._pool.shutdown()
