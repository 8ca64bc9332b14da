"""Episodes run in a process of their own, which can be ended if one hangs."""

import gc
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from agentos_core.bag import topics
from agentos_core.bag.writing import add_last
from agentos_core.errors import AgentOSError, InputError
from agentos_core.nodes import ENVIRONMENT
from agentos_eval.world.episode import Episode
from agentos_eval.world.scoring.score import Score, labels, score_bag

# The order of a set of names must not differ from one process to the next.
_ENVIRONMENT = ENVIRONMENT | {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Entry:
    """Who attempts the episodes, and how. `patience_s` is on the wall's clock."""

    agent: str = "default"
    given_goals: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    patience_s: float = 600.0


class Worker:
    """For one thread. Its process lasts from episode to episode, with the models that it loaded."""

    def __init__(self) -> None:
        self._child: tuple[subprocess.Popen[bytes], Connection, str] | None = None
        self._closed, self._lock = False, threading.Lock()

    def attempt(self, episode: Episode, entry: Entry, bag: Path) -> Score:
        with self._lock:
            if self._closed:
                raise InterruptedError
            process, pipe, _ = self._child = self._child or _start()
        try:
            pipe.send((episode, entry, bag))
            if pipe.poll(entry.patience_s):
                reply: Score | AgentOSError = pipe.recv()
                if isinstance(reply, AgentOSError):
                    raise type(reply)(f"{episode.id}: {reply}")
                return reply
            topic, why = topics.HANG, f"no result after {entry.patience_s:g} s of wall time"
        except (EOFError, OSError):
            topic, why = topics.CRASH, f"its process ended with the code {process.wait()}"
        self._end()
        if self._closed:
            raise InterruptedError
        with suppress(InputError, OSError):
            add_last(bag, topic, topics.Text(why))
            return score_bag(bag)[0]
        cause = "hang" if topic is topics.HANG else "crash"
        return Score(episode.instruction, "none", cause=cause, detail=why, **labels(episode))

    def close(self) -> None:
        """From any thread. An attempt under way raises InterruptedError."""
        self._closed = True
        self._end()

    def _end(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                os.killpg(child[0].pid, signal.SIGKILL)
            child[0].wait()
            shutil.rmtree(child[2], ignore_errors=True)


def _start() -> tuple[subprocess.Popen[bytes], Connection, str]:
    """Not by multiprocessing, which reruns the user's script and which Dask's workers forbid."""
    ours, theirs = Pipe()
    scratch = tempfile.mkdtemp(prefix="agentos-")
    own = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": scratch}
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno()), str(os.getpid()), scratch],
            pass_fds=[theirs.fileno()],
            env=os.environ | _ENVIRONMENT | own,
            stdin=subprocess.DEVNULL,
            stdout=2,  # what an agent prints must not spoil the JSON
            start_new_session=True,
        )
    return process, ours, scratch


def _serve(pipe: Connection) -> None:
    from agentos_eval.world.entrants import find_entrant, given_goal
    from agentos_eval.world.running import attempt

    while True:
        episode, entry, bag = pipe.recv()
        try:
            episode, entrant = (
                given_goal(episode) if entry.given_goals else (episode, find_entrant(entry.agent))
            )
            pipe.send(attempt(episode, entrant, bag, entry.options))
        except AgentOSError as error:
            pipe.send(error)
        gc.collect()  # an agent's cycles may hold a model


def _end_with(parent: int, scratch: str) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    _watch = threading.Thread(target=_end_with, args=[int(sys.argv[2]), sys.argv[3]], daemon=True)
    _watch.start()
    with suppress(EOFError, BrokenPipeError):
        _serve(Connection(int(sys.argv[1])))
    _watch.join()
