"""Whether the camera's frames keep coming. The bridge never waits for them while it moves."""

import math
import time
from collections import deque

from agentos_core.goal import Fact
from agentos_core.robot import Observation
from agentos_core.sight import labels_in, recognising

STALE_S = 8.0
_LOOKS_KEPT = 16


class Watch:
    def __init__(self) -> None:
        self._latest = recognising((), -math.inf)
        self._looks: deque[float] = deque(maxlen=_LOOKS_KEPT)

    def take(self, view: Observation) -> None:
        """A view that is `unready` shows that the camera works, and nothing else."""
        self._latest = recognising(labels_in(view.facts), view.time)
        if not view.unready:
            self._looks.append(view.time)

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (self._latest,) if time.monotonic() - self._latest.time < STALE_S else ()

    def looks_since(self, moment: float) -> int:
        return sum(taken > moment for taken in self._looks.copy())
