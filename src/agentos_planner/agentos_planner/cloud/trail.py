"""The audit trail of requests to the cloud that belong to no task."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from agentos_core.records import new_run_dir
from agentos_core.task import Result
from agentos_planner.cloud import Log
from agentos_planner.journal import Journal


@contextmanager
def cloud_trail(summary: str) -> Iterator[Log]:
    """A run's folder is made only if the cloud is asked, to hold the audit trail of that."""
    journal = cache(lambda: Journal(new_run_dir(), lambda _: None))
    try:
        yield lambda kind, **content: journal().note(kind, **content)
    finally:
        if journal.cache_info().currsize:
            journal().close(Result("done", summary, run_dir=str(journal().run_dir)))
