"""The trace of a query: its stages with their times, and the scores behind its result."""

import time
from contextlib import suppress

from agentos_core.errors import UnavailableError
from agentos_core.recall import Score, TraceStage
from agentos_memory.graph.nodes import as_json
from agentos_memory.graph.store import FORGETTINGS, Store

TRACES_KEPT = 1000


class Trace:
    def __init__(self) -> None:
        self.stages: list[TraceStage] = []
        self._began = time.perf_counter()

    def stage(self, name: str, nodes: int, note: str = "", scores: tuple[Score, ...] = ()) -> None:
        """End a stage, which began when the one before it ended."""
        began, self._began = self._began, time.perf_counter()
        milliseconds = round((self._began - began) * 1000, 2)
        self.stages.append(TraceStage(name, milliseconds, nodes, note, scores))

    def keep(self, store: Store, query: str, forgettings: int, occasion: str) -> None:
        """A busy file or a full disk loses the copy, and never the answer.

        A question has an `occasion`, as JSON, by which it can be asked again as it was then.
        """
        stages = [
            vars(stage) | {"scores": [list(vars(score).values()) for score in stage.scores]}
            for stage in self.stages
        ]
        with suppress(UnavailableError), store.writing(durable=False, wait_s=0):
            if store.mark(FORGETTINGS) != forgettings:
                return  # it may be about what has just been forgotten
            row = (time.time(), query, as_json(stages), occasion)
            number = store.run("INSERT INTO traces VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0
            store.run("DELETE FROM traces WHERE id <= ?", (number - TRACES_KEPT,))
