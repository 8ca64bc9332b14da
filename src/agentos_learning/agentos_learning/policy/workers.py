"""Where episodes are played: in processes on this computer, or on a Dask cluster."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from agentos_core.errors import UnavailableError
from agentos_eval.cluster import dask_client

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Workers:
    def __init__(self, executor: Executor, count: int) -> None:
        self._executor, self._count = executor, count

    def share(
        self, work: Callable[[Sequence[Item]], list[Outcome]], items: Sequence[Item]
    ) -> list[Outcome]:
        """Each worker takes every so-manyth item. The outcomes are in the items' order."""
        count = min(self._count, len(items))
        try:
            parts = list(self._executor.map(work, [items[first::count] for first in range(count)]))
        except BrokenExecutor as error:
            raise UnavailableError(f"a worker has died: {error}") from None
        return [parts[number % count][number // count] for number in range(len(items))]


@contextmanager
def working(count: int, dask: str = "") -> Iterator[Workers]:
    with ExitStack() as stack:
        if dask:
            client = stack.enter_context(dask_client(dask))
            client.wait_for_workers(1)
            executor, count = client.get_executor(pure=False), sum(client.nthreads().values())
        elif count > 1:
            executor = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))
        else:
            executor = ThreadPoolExecutor(1)
        yield Workers(stack.enter_context(executor), count)
