"""The right to move a robot, which the skill runner grants for one approved step."""

from agentos_core.robot import Report
from agentos_core.stopping import Latch
from agentos_core.task import Cancellation


class Lease:
    def __init__(self, latch: Latch) -> None:
        self._latch = latch
        self._granted = "", 0

    def grant(self, lease: str) -> None:
        self._granted = "" if self._latch.in_force else lease, self._stops

    def refusal(self, lease: str) -> Report | None:
        """Why a command may not begin."""
        if halt := self._latch.in_force:
            return Report("stopped", halt.reason)
        return None if self._holds(lease) else Report("denied", "no approved step holds that lease")

    def interruption(self, lease: str, cancellation: Cancellation) -> Report | None:
        """Why a command may not go on."""
        if halt := self._latch.in_force:
            return Report("stopped", halt.reason)
        if not self._holds(lease):
            return Report("stopped", "the step's lease was withdrawn")
        return Report("stopped", "the command was cancelled") if cancellation.requested else None

    def _holds(self, lease: str) -> bool:
        """A stop ends the lease, even if it is cleared at once."""
        return bool(lease) and self._granted == (lease, self._stops)

    @property
    def _stops(self) -> int:
        latest = self._latch.stopped()
        return latest.number if latest else 0
