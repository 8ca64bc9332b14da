"""The Go2's sport service, called so that nothing waits for the robot's reply."""

import threading
import time
from typing import Any

from agentos_physics.gait import Twist

_RETRY_S = 0.05


class Sport:
    def __init__(self, client: Any) -> None:
        self.client = client
        self._wanted, self._settled = threading.Event(), threading.Event()
        self._settled.set()
        threading.Thread(target=self._keep_stopping, name="stopping", daemon=True).start()

    def move(self, twist: Twist) -> None:
        """The robot keeps to it for a second, and never replies."""
        self.client.Move(*twist)

    def stop(self) -> None:
        """A zero velocity is no stop. This is repeated until the robot acknowledges it."""
        self._settled.clear()
        self._wanted.set()

    def await_stop(self, limit_s: float) -> None:
        self._settled.wait(limit_s)

    def _keep_stopping(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            while self.client.StopMove() != 0:
                time.sleep(_RETRY_S)
            if not self._wanted.is_set():
                self._settled.set()
