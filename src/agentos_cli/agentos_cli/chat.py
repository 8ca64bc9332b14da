"""A conversation in the terminal. A line may be typed while the robot works."""

import sys
import threading
from concurrent.futures import Future, wait
from contextlib import nullcontext, suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

from agentos.agent import Agent
from agentos_cli.desk import Desk
from agentos_cli.display import label, line, output
from agentos_core.errors import AgentOSError, InputError
from agentos_core.task import Cancellation, Event

_POLL_S = 0.1
_SHOWN = ("goal", "step", "question", "replan", "help", "search", "report")
_HELP = "Say what you want. /status, /approve, /stop, /resume; Ctrl-C ends a task, Ctrl-D leaves."


class Chat:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._desk = Desk(agent)
        self._sentences: list[Future[None]] = []
        self._shown_by: object = None
        """The sentence that follows the task; others that join it would only repeat it."""
        self._ended: set[str] = set()
        self._lock = threading.Lock()
        self._plan_id = ""
        """Only a plan that was shown here can be approved from here."""
        self._asked = ""

    def run(self) -> None:
        _show(self._agent.mode, f"{self._agent.name}: {_HELP}")
        typing = sys.stdin.isatty()
        session: PromptSession[str] | None = PromptSession("> ") if typing else None
        with patch_stdout(raw=True) if typing else nullcontext():
            try:
                while self._next(session):
                    pass
            finally:
                self._desk.close()

    def _next(self, session: "PromptSession[str] | None") -> bool:
        """A line from a pipe waits until the one before has ended, or needs approval."""
        try:
            text = (session.prompt() if session else input()).strip()
            if text.startswith("/"):
                self._command(text.lower())
            elif text and not self._confirms(text):
                self._sentences.append(self._desk.start(partial(self._say, text)))
            while not session and self._working() and not (self._plan_id or self._asked):
                wait(self._sentences, _POLL_S)
        except KeyboardInterrupt:
            return self._desk.cancel() and session is not None
        except EOFError:
            return False
        except AgentOSError as error:
            _show("error", str(error), "red")
        return True

    def _confirms(self, text: str) -> bool:
        asked = self._asked
        taken = bool(asked) and self._agent.confirm(text, asked)
        self._asked = "" if taken and self._asked is asked else self._asked
        return taken

    def _command(self, text: str) -> None:
        agent = self._agent
        if text == "/stop":
            agent.stop()
            said = "stopped; /resume clears the stop"
        elif text == "/resume":
            said = "resumed" if agent.resume() else "was not stopped"
        elif text == "/approve":
            plan_id, self._plan_id = self._plan_id, ""
            said = "approved" if plan_id and agent.approve(plan_id) else "no plan waits"
        elif text == "/status":
            said = agent.status().summary
        else:
            said = _HELP
        _show(agent.mode, said)

    def _say(self, text: str, cancellation: Cancellation) -> None:
        me = object()

        def follow(event: Event) -> None:
            with self._lock:
                self._shown_by = self._shown_by or me
            if self._shown_by is me:
                self._tell(event)

        try:
            try:
                result = self._agent.reply(text, on_event=follow, cancellation=cancellation)
            except InputError:  # no question is open
                result = self._agent.run(text, on_event=follow, cancellation=cancellation)
        except AgentOSError as error:
            _show("error", str(error), "red")
            return
        finally:
            with self._lock:
                self._shown_by = None if self._shown_by is me else self._shown_by
        with self._lock:
            if not result.run_dir or result.run_dir not in self._ended:
                self._ended.add(result.run_dir)
                self._asked = "" if result.run_dir else self._asked
                _show(*label(result))

    def _tell(self, event: Event) -> None:
        self._asked = event.text if event.phase == "question" else ""
        if event.phase == "approval":
            # Over ROS, events come on the thread that would have to deliver the status.
            threading.Thread(target=self._offer_plan).start()
        elif event.phase in _SHOWN:
            self._plan_id = ""
            _show(event.phase, event.text, "cyan" if event.ok else "red")

    def _offer_plan(self) -> None:
        with suppress(AgentOSError):
            status = self._agent.status()
            if status.activity and status.activity.plan_id:
                _show("approval", f"{status.summary}\n/approve lets it start")
                self._plan_id = status.activity.plan_id

    def _working(self) -> "list[Future[None]]":
        for sentence in filter(Future.done, self._sentences):
            sentence.result()
        self._sentences = [sentence for sentence in self._sentences if not sentence.done()]
        return self._sentences


def _show(name: str, text: str, colour: str = "cyan") -> None:
    output.print(line(name, text, colour))
