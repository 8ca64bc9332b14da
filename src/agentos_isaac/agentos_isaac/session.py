"""One Isaac Sim, shared: copies of scenes stand side by side on its stage, and step together.

Isaac Sim takes new copies only all at once, so one that arrives waits until the others have left.
"""

import atexit
import math
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from agentos_core.errors import UnavailableError
from agentos_core.paths import isaac_folder
from agentos_isaac import wire
from agentos_isaac.link import Link
from agentos_isaac.prims import ROOT
from agentos_isaac.stages import floor_stage, save

_IN_A_ROW, _GAP = 4, 5.0
_POLL_S = 0.05
# What Isaac Sim reports, as a success, for a body that it cannot read.
_UNREAD = [0, 0, 0, 1, 0, 0, 0]


@dataclass(eq=False)
class Copy:
    """`moving` are the bodies whose state is wanted. `span` is its diameter, around `centre`."""

    stage: Any
    moving: Sequence[str]
    centre: tuple[float, float]
    span: float
    halting: wire.Orders
    """For when its rollout has ended, so that its robot does not walk on into another copy."""
    root: str = field(default_factory=lambda: f"/copy_{secrets.token_hex(4)}")
    offset: tuple[float, float] | None = None
    """Where it was spawned."""

    def outside(self, path: str) -> str:
        return self.root + path.removeprefix(ROOT)

    def inside(self, path: str) -> str:
        return ROOT + path.removeprefix(self.root) if path.startswith(self.root) else path


class Played(NamedTuple):
    """In the copy's own paths and frame."""

    contacts: list[wire.Contacts]
    states: dict[str, list[float]]


@dataclass(frozen=True)
class Patience:
    """`deadline` is on time.monotonic."""

    deadline: float = math.inf
    cancelled: Callable[[], bool] = lambda: False

    def check(self) -> None:
        if self.cancelled():
            raise UnavailableError("cancelled")
        if time.monotonic() > self.deadline:
            raise UnavailableError("Isaac Sim is too slow or too busy for the deadline")


class Session:
    def __init__(self, domain: int) -> None:
        self._link, self._folder = Link(domain), isaac_folder() / f"domain_{domain}"
        self._others = FileLock(self._folder / "lock", thread_local=False)
        self._changed = threading.Condition()
        self._players = 0
        self._waiting: dict[Copy, tuple[Sequence[wire.Orders], float]] = {}
        self._answers: dict[Copy, Played | UnavailableError] = {}
        self._standing: Sequence[Copy] = ()
        self._stepped: Sequence[Copy] = ()
        atexit.register(self.close)

    @contextmanager
    def turn(self, patience: Patience) -> Iterator[None]:
        """No step is taken until all who have a turn ask for it. Other processes wait."""
        with self._changed:
            while not self._players and not self._others.is_locked:
                with suppress(Timeout):
                    self._others.acquire(timeout=0)
                    break
                patience.check()
                self._changed.wait(_POLL_S)
            self._players += 1
        try:
            yield
        finally:
            with self._changed:
                self._players -= 1
                if not self._players:
                    self._others.release()
                self._changed.notify_all()

    def holds(self, copy: Copy, patience: Patience) -> bool:
        """Between two turns, anyone may have cleared the stage."""
        with self._changed:
            return copy in self._standing and bool(
                self._link.call("states", f"^{copy.root}$", deadline=patience.deadline)
            )

    def play(self, copy: Copy, ticks: Sequence[wire.Orders], patience: Patience) -> Played:
        """Within a turn. A new copy is spawned first."""
        with self._changed:
            self._waiting[copy] = ticks, patience.deadline
            try:
                while copy not in self._answers:
                    patience.check()
                    if len(self._waiting) == self._players:
                        self._advance()
                    else:
                        self._changed.wait(_POLL_S)
            finally:
                self._waiting.pop(copy, None)
            answer = self._answers.pop(copy)
        if isinstance(answer, UnavailableError):
            raise answer
        return answer

    def close(self) -> None:
        self._link.close()
        self._clear()

    def _advance(self) -> None:
        cast = [copy for copy in self._waiting if copy in self._standing] or list(self._waiting)
        deadline = max(self._waiting[copy][1] for copy in cast)
        try:
            if cast[0] not in self._standing:
                self._set_out(cast, deadline)
            self._answers |= self._step(cast, deadline)
        except UnavailableError as error:
            self._clear()
            self._answers |= dict.fromkeys(cast, error)
        self._waiting = {c: asked for c, asked in self._waiting.items() if c not in self._answers}
        self._changed.notify_all()

    def _set_out(self, cast: Sequence[Copy], deadline: float) -> None:
        if any(copy.offset for copy in cast):
            raise UnavailableError("Isaac Sim's stage was cleared in the middle of a rollout")
        self._clear()
        floor, spacing = self._folder / "floor.usda", max(copy.span for copy in cast) + _GAP
        save(floor_stage(), floor)
        self._standing, entities = cast, []
        for number, copy in enumerate(cast):
            row, column = divmod(number, _IN_A_ROW)
            copy.offset = column * spacing - copy.centre[0], row * spacing - copy.centre[1]
            save(copy.stage, self._file(copy))
            entities.append((copy.root, str(self._file(copy)), *copy.offset))
        # In its container, Isaac Sim is another user.
        for path in (self._folder.parent, self._folder, floor, *map(self._file, cast)):
            path.chmod(0o755 if path.is_dir() else 0o644)
        self._link.call("set_out", str(floor), entities, deadline=deadline)

    def _step(self, cast: Sequence[Copy], deadline: float) -> dict[Copy, Played | UnavailableError]:
        ticks = [
            {
                copy.outside(path): value
                for copy, orders in zip(cast, together, strict=True)
                for path, value in orders.items()
            }
            for together in zip(*(self._waiting[copy][0] for copy in cast), strict=True)
        ]
        for left in set(self._stepped) - set(cast):
            ticks[0] |= {left.outside(path): value for path, value in left.halting.items()}
        self._stepped = cast
        contacts = self._link.call("play", ticks, deadline=deadline)
        wanted = "|".join(re.escape(copy.outside(path)) for copy in cast for path in copy.moving)
        states = self._link.call("states", f"^({wanted})$", deadline=deadline)
        return {copy: _share_of(copy, contacts, states) for copy in cast}

    def _file(self, copy: Copy) -> Path:
        return self._folder / f"{copy.root[1:]}.usdc"

    def _clear(self) -> None:
        for copy in self._standing:
            self._file(copy).unlink(missing_ok=True)
        self._standing = self._stepped = ()


def _share_of(
    copy: Copy, contacts: Sequence[wire.Contacts], states: dict[str, list[float]]
) -> Played | UnavailableError:
    dx, dy = copy.offset or (0, 0)
    own = {}
    for path in copy.moving:
        state = states.get(copy.outside(path), [])
        if not state or state[:7] == _UNREAD or not all(map(math.isfinite, state)):
            return UnavailableError(f"Isaac Sim has lost {copy.outside(path)}")
        own[path] = [state[0] - dx, state[1] - dy, *state[2:]]
    touching = [
        [(copy.inside(a), copy.inside(b)) for a, b in tick if copy.root in a or copy.root in b]
        for tick in contacts
    ]
    return Played(touching, own)


@cache
def shared_session(domain: int) -> Session:
    return Session(domain)
