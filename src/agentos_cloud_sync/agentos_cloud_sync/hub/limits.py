"""What one robot may ask of the hub."""

import time
from collections.abc import Hashable
from dataclasses import dataclass

DAY_S = 86_400


@dataclass(frozen=True)
class Limits:
    items: int = 20_000
    requests_per_s: float = 20.0
    burst: int = 100
    lifetime_s: int = 100 * DAY_S
    # A tombstone goes at this age, or once its site has had this many later changes.
    tombstone_s: int = 30 * DAY_S
    tombstone_changes: int = 1_000_000


class Throttle:
    """A token bucket for each caller. Use it from one thread."""

    def __init__(self, limits: Limits) -> None:
        self._cost_s, self._burst = 1 / limits.requests_per_s, limits.burst
        self._full_at: dict[Hashable, float] = {}

    def wait_s(self, caller: Hashable) -> float:
        """How long the caller must wait; with 0, its request has been counted."""
        now = time.monotonic()
        owed_s = max(0.0, self._full_at.get(caller, now) - now)
        wait_s = max(0.0, owed_s - (self._burst - 1) * self._cost_s)
        if not wait_s:
            self._full_at[caller] = now + owed_s + self._cost_s
        return wait_s
