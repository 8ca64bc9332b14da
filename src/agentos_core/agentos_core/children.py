"""Helper processes. Not multiprocessing's own: those fork beside threads, or rerun the script."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from agentos_core.nodes import ENVIRONMENT


class Child:
    """Runs a module, whose `main` talks through `to_parent`."""

    def __init__(self, module: str, environment: Mapping[str, str] | None = None) -> None:
        self.pipe, theirs = Pipe()
        paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", module, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env={**os.environ, **ENVIRONMENT, **paths, **(environment or {})},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )

    def end(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def to_parent() -> Iterator[Connection]:
    """It ends quietly when the parent has gone."""
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        yield Connection(int(sys.argv[1]))
