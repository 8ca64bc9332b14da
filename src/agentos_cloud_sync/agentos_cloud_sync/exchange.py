"""One sync with the hub, and how long to wait after one that failed."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from agentos_cloud_sync.client import HubClient, HubError
from agentos_cloud_sync.ledger import Ledger
from agentos_core.fleet import Download

Receive = Callable[[Sequence[Download]], None]


class Exchanged(NamedTuple):
    """`downloaded` includes the withdrawals of other robots."""

    uploaded: int
    withdrawn: int
    downloaded: int


def exchange(
    ledger: Ledger, client: HubClient, receive: Receive, reset: Callable[[], None]
) -> Exchanged:
    """Send what waits, then fetch what is new. After a HubError, the next call goes on from there.

    `receive` may be given a page again. `reset` must drop all that was ever received; it is called
    when this ledger first meets a hub, and whenever the two no longer share a history.
    """
    with ledger.turn():
        try:
            position = ledger.position()
            welcome = client.join(position)
            if welcome.member != position.member:
                reset()
                ledger.start_over(client.url, welcome)
            done = Exchanged(*_send(ledger, client), _fetch(ledger, client, receive))
        except HubError as error:
            ledger.failed(client.url, str(error))
            raise
        ledger.succeeded()
    return done


def _send(ledger: Ledger, client: HubClient) -> tuple[int, int]:
    kinds: list[bool] = []
    while True:
        position, batch = ledger.take()
        if not batch:
            return kinds.count(True), kinds.count(False)
        refused = client.upload(position, batch).refused
        ledger.confirm(client.url, batch, refused)
        kinds += (bool(item.knowledge) for index, item in enumerate(batch) if index not in refused)


def _fetch(ledger: Ledger, client: HubClient, receive: Receive) -> int:
    count = 0
    while True:
        position = ledger.position()
        page, items = client.download(position), []
        for item in page.items:
            with suppress(ValidationError):
                items.append(Download.model_validate(item))
        if items:
            receive(items)
        if page.cursor != position.cursor:
            ledger.advance(client.url, page.cursor, len(items), len(page.items) - len(items))
        count += len(items)
        if not page.more:
            return count


class Backoff:
    """Waits that double up to a cap. They vary, so that a fleet does not come back all at once."""

    def __init__(self, first_s: float = 1.0, cap_s: float = 300.0, seed: int | None = None) -> None:
        self._first_s, self._cap_s, self._random = first_s, cap_s, random.Random(seed)
        self._next_s = first_s

    def delay(self, retry_after: float = 0.0) -> float:
        """The seconds to wait after one more failure; never less than the hub asked for."""
        longest = min(self._next_s, self._cap_s)
        self._next_s = 2 * longest
        return max(longest / 2, retry_after) + self._random.uniform(0, longest / 2)

    def reset(self) -> None:
        self._next_s = self._first_s
