"""One robot's sharing: the gate's decisions go to its ledger, and the fleet's to its memory."""

import os
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from agentos_cloud_sync.belongings import Belongings
from agentos_cloud_sync.client import HubClient
from agentos_cloud_sync.exchange import Exchanged, exchange
from agentos_cloud_sync.ledger import Ledger
from agentos_cloud_sync.selection import TIME_STEP_S, Decision, Selection
from agentos_core.errors import InputError
from agentos_core.files import read_bytes
from agentos_core.fleet import Download, Knowledge
from agentos_core.scene_file import scene_for
from agentos_core.settings import HUB_TOKEN_VARIABLE, Settings
from agentos_core.sites import ledger_file, memory_file
from agentos_memory.graph.hearsay import Hearsay
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.store import Store


def hub_client(settings: Settings) -> HubClient:
    """Makes no connection, so it also serves to check the settings."""
    if not settings.remember:
        raise InputError("hub: only a robot that remembers can share; add --remember")
    token = os.environ.get(HUB_TOKEN_VARIABLE, "")
    if settings.hub_token:
        token = read_bytes(Path(settings.hub_token)).decode("utf-8-sig", errors="replace")
    if not token:
        raise InputError(
            f"hub: give the robot's token with --hub-token, or in {HUB_TOKEN_VARIABLE}"
        )
    return HubClient(settings.hub, token, settings.hub_ca)


class Sync:
    """Not thread-safe. With `look_only` it makes no file for a robot that has no memory."""

    def __init__(self, settings: Settings, *, simulated: bool, look_only: bool = False) -> None:
        self._scene, self._simulated = scene_for(settings), simulated
        memory = memory_file(Path(settings.scene), settings.name, simulated=simulated)
        on_disk = memory.exists() or not look_only
        with ExitStack() as resources:
            self._store = Store(memory if on_disk else None)
            resources.callback(self._store.close)
            self.ledger = resources.enter_context(Ledger(ledger_file(memory) if on_disk else None))
            self.close = resources.pop_all().close
        self._graph, self._belongings = Graph(self._store), Belongings()
        self._reviewed: tuple[int, float] | None = None

    def review(self) -> tuple[list[Decision], dict[str, int]]:
        """The gate's decisions, and the counts of records that are private by their kind."""
        with self._store.reading():
            self._belongings.catch_up(self._store)
            owned = self._belongings.stems
            selection = Selection(self._graph, self._scene, owned, simulated=self._simulated)
            return list(selection.decisions()), selection.never_shared()

    def now(self, client: HubClient, *, withdraw_all: bool = False) -> Exchanged:
        """If the gate fails, nothing is sent: not even what it passed before."""
        with self._store.reading():
            state = self._store.one("PRAGMA data_version"), time.time() // TIME_STEP_S
        if withdraw_all or state != self._reviewed:
            self.ledger.reconcile({} if withdraw_all else wanted(self.review()[0]))
            with self._store.writing():
                Hearsay(self._graph).expire()
            self._reviewed = None if withdraw_all else state
        return exchange(self.ledger, client, self._receive, self._reset)

    def _receive(self, downloads: Sequence[Download]) -> None:
        with self._store.writing():
            Hearsay(self._graph).receive(downloads, simulated=self._simulated)
        self._reviewed = None

    def _reset(self) -> None:
        with self._store.writing():
            Hearsay(self._graph).clear()


def wanted(decisions: Sequence[Decision]) -> dict[str, Knowledge]:
    return {each.key: each.knowledge for each in decisions if each.knowledge}
