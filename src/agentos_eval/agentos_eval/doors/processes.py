"""The `agentos` command, as a user starts it."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from agentos_core.errors import UnavailableError

_COMMAND = sys.executable, "-c", "from agentos_cli.main import main; main()"


def command(*words: object) -> str:
    done = subprocess.run(
        [*_COMMAND, *map(str, words)], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise UnavailableError(f"agentos {words[0]} failed: {done.stdout}{done.stderr[-300:]}")
    return done.stdout


@contextmanager
def lasting(*words: object) -> Iterator[tuple[int, str]]:
    """A command that runs until it is ended: its process id, and the line that says it is ready."""
    line = [*_COMMAND, *map(str, words)]
    with (
        TemporaryFile("w+") as log,
        subprocess.Popen(line, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            if not (ready := process.stdout and process.stdout.readline()):
                log.seek(0)
                raise UnavailableError(f"agentos {words[0]} failed: {log.read()[-300:]}")
            yield process.pid, ready.strip()
        finally:
            process.terminate()
