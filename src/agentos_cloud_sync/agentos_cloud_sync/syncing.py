"""Syncing in the background, for as long as a robot runs. The robot never waits long for it."""

import logging
import threading
from contextlib import closing

from agentos_cloud_sync.client import HubClient
from agentos_cloud_sync.exchange import Backoff
from agentos_cloud_sync.sync import Sync, hub_client
from agentos_core.errors import AgentOSError
from agentos_core.settings import Settings

PERIOD_S = 5.0
PATIENCE_S = 10.0
_FIRST_DELAY_S = 0.5  # whoever started it is about to ask for the first sync


class Syncing:
    def __init__(self, settings: Settings, *, simulated: bool) -> None:
        client, sync = hub_client(settings), Sync(settings, simulated=simulated)
        self._changed, self._closing = threading.Condition(), False
        self._asked, self._answered, self._error = 0, 0, ""
        self._thread = threading.Thread(
            target=self._run, args=(sync, client), name="cloud_sync", daemon=True
        )
        self._thread.start()

    def now(self) -> bool:
        """Whether a sync that began after this call succeeded in good time."""
        with self._changed:
            self._asked = asked = self._asked + 1
            self._changed.notify_all()
            done = self._changed.wait_for(lambda: self._answered >= asked, PATIENCE_S)
            return done and not self._error

    def close(self) -> None:
        """What a last sync does not send in time waits in the memory for the next start."""
        if self._asked == self._answered:  # or else one has already been waited for in vain
            self.now()
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(0.5)

    def _run(self, sync: Sync, client: HubClient) -> None:
        backoff, delay = Backoff(PERIOD_S), _FIRST_DELAY_S
        with closing(sync), closing(client):
            while True:
                with self._changed:
                    self._changed.wait_for(
                        lambda: self._closing or self._asked > self._answered, delay
                    )
                    if self._closing:
                        return
                    asked = self._asked
                try:
                    sync.now(client)
                    backoff.reset()
                    error, delay = "", PERIOD_S
                except Exception as failure:  # whatever it was, the robot goes on and so does this
                    error = (
                        str(failure)
                        if isinstance(failure, AgentOSError)
                        else type(failure).__name__
                    )
                    delay = backoff.delay(getattr(failure, "retry_after", 0.0))
                if error not in ("", self._error):
                    logging.getLogger(__name__).warning("cannot sync: %s", error)
                with self._changed:
                    self._answered, self._error = asked, error
                    self._changed.notify_all()
