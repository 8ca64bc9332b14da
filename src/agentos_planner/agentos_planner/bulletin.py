"""The latest lines of every task, whoever gave it."""

import secrets
import threading
from collections import deque
from dataclasses import replace
from itertools import count
from pathlib import Path

from agentos_core.geometry import Pose
from agentos_core.news import Line, News
from agentos_core.task import Event, Request, Result
from agentos_core.verdict import Verdict

LINES_KEPT = 300
_TOLD_OTHERWISE = ("plan", "gate", "progress")


class Bulletin:
    def __init__(self) -> None:
        self._source, self._numbers = secrets.token_hex(4), count(1)
        self._lines: deque[Line] = deque(maxlen=LINES_KEPT)
        self._lock = threading.Lock()
        self.pose: Pose | None = None

    def asked(self, request: Request) -> None:
        self._post(Line(0, "request", request.sentence or request.goal))

    def told(self, event: Event, run_dir: Path) -> None:
        if event.phase not in _TOLD_OTHERWISE:
            self._post(Line(0, event.phase, event.text, event.ok, run_dir.name))

    def judged(self, verdict: Verdict, run_dir: Path) -> None:
        # Watching gives no right to run the plan.
        shown = replace(verdict, ticket="")
        self._post(Line(0, "verdict", str(verdict), verdict.approved, run_dir.name, verdict=shown))

    def ended(self, result: Result) -> None:
        ok = result.outcome == "done" or result.decision == "answer"
        outcome = "answer" if result.decision == "answer" else result.outcome
        line = Line(0, "result", result.message, ok, Path(result.run_dir).name, outcome)
        self._post(line)

    def news(self, after: int) -> News:
        with self._lock:
            lines = tuple(line for line in self._lines if line.number > after)
        return News(self._source, lines, self.pose)

    def _post(self, line: Line) -> None:
        with self._lock:
            # All who follow a task end with it.
            ends = line.phase == "result" and line.run
            if not (ends and any((e.phase, e.run) == ("result", line.run) for e in self._lines)):
                self._lines.append(replace(line, number=next(self._numbers)))
