"""The Go2's sport service, called so that nothing waits for the robot's reply."""

import threading
import time
from typing import Any

from agentos_physics.gait import Twist

_RETRY_S = 0.05
_UNANSWERED = (3102, 3104)
"""The SDK's codes for a request that it could not send, and for one that got no reply in time."""


class Sport:
    def __init__(self, client: Any) -> None:
        self.client = client
        self._stopping: threading.Thread | None = None
        self.reached = False
        """Whether the service has ever replied. Until then, what is sent may be lost."""
        threading.Thread(target=self._reach, daemon=True).start()

    def move(self, twist: Twist) -> None:
        """The robot keeps to it for a second, and never replies."""
        self._stopping = None
        self.client.Move(*twist)

    def stop(self) -> None:
        """A zero velocity is no stop. Each has a thread, so that none waits for another's reply."""
        self._stopping = threading.Thread(target=self._insist, daemon=True)
        self._stopping.start()

    def await_stop(self, limit_s: float) -> None:
        if self._stopping:
            self._stopping.join(limit_s)

    def _reach(self) -> None:
        while self.client.GetServerApiVersion()[0] in _UNANSWERED:
            time.sleep(_RETRY_S)
        self.reached = True

    def _insist(self) -> None:
        me = threading.current_thread()
        while self.client.StopMove() in _UNANSWERED and self._stopping is me:
            time.sleep(_RETRY_S)
