"""Searches in a process of their own, so that its start and its size are the memory's alone."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from agentos_core.errors import UnavailableError
from agentos_eval.memory.speed.timing import milliseconds
from agentos_memory.lifelong import LifelongMemory


@dataclass(frozen=True)
class Searched:
    first_result_s: float
    """From before the process is started."""
    search_ms: list[float]
    planted_found: list[bool]
    rss_mb: float


def search_afresh(
    path: Path, now: datetime, queries: Sequence[str], planted: Mapping[str, str]
) -> Searched:
    """`planted` has a query for each id that must be found."""
    job = json.dumps([str(path), now.isoformat(), queries, planted, time.time()])
    command = [sys.executable, "-m", __name__]
    done = subprocess.run(command, input=job, capture_output=True, text=True)
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        raise UnavailableError(f"the process that searches {path} failed: {reason}")
    return Searched(**json.loads(done.stdout))


def _search(
    path: str, moment: str, queries: list[str], planted: dict[str, str], started: float
) -> Searched:
    now = datetime.fromisoformat(moment)
    with LifelongMemory(Path(path)) as memory:
        memory.search("what happened first", now=now)
        first_result_s = time.time() - started
        times = [milliseconds(memory.search, query, now=now) for query in queries]
        found = [
            any(each.id == wanted for each in memory.search(query, now=now).evidence)
            for wanted, query in planted.items()
        ]
    return Searched(first_result_s, times, found, _peak_bytes() / 1e6)


def _peak_bytes() -> int:
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # Linux's getrusage would count the parent's peak as well.
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024


if __name__ == "__main__":
    json.dump(asdict(_search(*json.load(sys.stdin))), sys.stdout)
