"""A conversation by voice. Nothing that is said approves a plan, or clears a stop."""

import queue
import select
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from agentos_cli.announcer import Announcer
from agentos_cli.desk import Desk
from agentos_cli.display import note, print_json, show_result
from agentos_core.errors import AgentOSError, InputError
from agentos_core.task import EXIT_CODES, Result
from agentos_perception.speech import Ears, Heard, Listener, devices, spoken_reply
from agentos_perception.speech.sound import Samples

ANSWER_S = 15
"""For this long after the robot has asked, the answer needs no wake word."""
_POLL_S = 0.1
_SHOWN = ("goal", "approval", "step", "question", "replan", "help", "search", "report")
_HALTED = "I am paused."


class Listening:
    def __init__(self, desk: Desk, ears: Ears, announcer: Announcer, as_json: bool) -> None:
        self._desk, self._agent, self._announcer = desk, desk.agent, announcer
        self._ears, self._as_json = ears, as_json
        self._listener = Listener(ears, self._agent.scene().names)
        news = self._agent.news()
        self._source, self._read = news.source, max((n.number for n in news.lines), default=0)
        self._tasks: list[tuple[str, Future[Result]]] = []
        self._asking, self._answer_by = False, 0.0
        self._exit_code = 0

    def to_files(self, recordings: Sequence[Samples]) -> int:
        """Each is a sentence, given once the one before has ended or needs an answer."""
        for left, recording in reversed(list(enumerate(reversed(recordings)))):
            heard = self._ears.hear(recording, self._listener.names)
            if heard.stop:
                self._stop()
            self._take(heard)
            while self._follow() and not (left and self._tasks and self._question()):
                time.sleep(_POLL_S)
        return self._exit_code

    def to_room(self, device: str) -> int:
        sentences: queue.SimpleQueue[Heard] = queue.SimpleQueue()
        leaving = threading.Event()

        def hear(blocks: Iterator[devices.Block]) -> None:
            """On a thread of its own, so that a stop waits for no planner, task or reply."""
            while not leaving.is_set():
                for heard in self._listener.feed(*next(blocks)):
                    if heard.stop:
                        self._stop()
                    sentences.put(heard)

        self._announcer.someone_speaks = lambda: self._listener.hearing
        with (
            devices.microphone(device, self._announcer.echo) as blocks,
            ThreadPoolExecutor(1) as worker,
            suppress(KeyboardInterrupt),
        ):
            hearing, wake = worker.submit(hear, blocks), self._ears.wake.capitalize()
            try:
                order = f'"{wake}, ..."' if wake else "an order"
                note(self._agent.mode, f'{self._agent.name}: say {order} or "stop". Ctrl-C leaves.')
                while not hearing.done():
                    with suppress(queue.Empty):
                        self._take(sentences.get(timeout=_POLL_S))
                    self._follow()
                    self._read_keyboard()
                hearing.result()
            finally:
                leaving.set()
        return 0

    def _stop(self) -> None:
        self._announcer.hush()
        self._agent.stop()

    def _take(self, heard: Heard) -> None:
        asked = self._question() if not heard.addressed and self.awaits_answer else ""
        if not (heard.addressed or asked):
            note("ignored", f"speech without the wake word '{self._ears.wake}'")
            return
        note("heard", heard.text or "no speech")
        if heard.stop:
            note("stop", "the robot is stopped; `agentos resume` clears it, as does typing /resume")
            self._announcer.say(_HALTED)
            self._without_task(heard, _HALTED, 0)
        elif not heard.text:
            self._without_task(heard, "", EXIT_CODES["needs_input"])
        else:
            self._pass_on(heard, asked)

    def _pass_on(self, heard: Heard, asked: str) -> None:
        self._asking, self._answer_by = False, 0.0
        try:
            task = self._desk.say(heard.text, asked or None)
        except InputError as error:
            self._complain(heard, error)
            return
        if task:
            self._tasks.append((heard.text, task))
        else:
            self._without_task(heard, "", 0)

    def _follow(self) -> bool:
        """Show and say what is new. True while more is to come."""
        ended = [each for each in self._tasks if each[1].done()]
        self._tell_news()
        for text, task in ended:
            self._tasks.remove((text, task))
            try:
                result = task.result()
            except InputError as error:
                self._complain(Heard(text), error)
                continue
            said = spoken_reply(result, self._listener.names)
            show_result(result, self._as_json, more={"heard": text, "stop": False, "said": said})
            self._exit_code = result.exit_code
        speaking = self._announcer.busy()
        if self._asking and not speaking:
            self._asking, self._answer_by = False, time.monotonic() + ANSWER_S
        return speaking or bool(self._tasks)

    def _tell_news(self) -> None:
        news = self._agent.news(self._read)
        if news.source != self._source:
            news = self._agent.news()
            self._source, self._read = news.source, 0
        for line in news.lines:
            self._read = line.number
            if line.phase in _SHOWN:
                note(line.phase, line.text)
            # A stop has had its reply.
            if not (line.outcome == "cancelled" and self._agent.status().halt):
                self._announcer.say(spoken_reply(line, self._listener.names))
            self._asking |= line.phase == "question" or line.outcome == "needs_input"
        if any(line.phase == "result" for line in news.lines):
            self._listener.names = self._agent.scene().names

    @property
    def awaits_answer(self) -> bool:
        return time.monotonic() < self._answer_by

    def _question(self) -> str:
        activity = self._agent.status().activity
        return activity.question if activity else ""

    def _complain(self, heard: Heard, error: AgentOSError) -> None:
        note("error", str(error))
        self._without_task(heard, "", 2)

    def _without_task(self, heard: Heard, said: str, exit_code: int) -> None:
        self._exit_code = exit_code
        if self._as_json:
            print_json({"outcome": None, "heard": heard.text, "stop": heard.stop, "said": said})

    def _read_keyboard(self) -> None:
        """A robot that this command simulates is out of the reach of `agentos resume`."""
        typed = sys.stdin.isatty() and select.select([sys.stdin], [], [], 0)[0]
        if typed and sys.stdin.readline().strip().lower() == "/resume":
            note(self._agent.mode, "resumed" if self._agent.resume() else "was not stopped")
