"""A stop that holds until a person clears it. This imports little, so that a stop comes fast."""

import json
import os
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace

from agentos_core.errors import UnavailableError
from agentos_core.paths import home

BY_REQUEST = "a person asked it to stop"
_VERSION = 1
_SIZE, _LONGEST_REASON = 4096, 300


@dataclass(frozen=True)
class Halt:
    reason: str
    by_person: bool
    number: int = 0
    """The robot counts its stops, so that a task notices one that has already been cleared."""
    cleared: bool = False


class Latch:
    def __init__(self) -> None:
        self._latest: Halt | None = None

    @property
    def in_force(self) -> Halt | None:
        latest = self.stopped()
        return latest if latest and not latest.cleared else None

    def stop(self, halt: Halt) -> None:
        latest = self.stopped()
        if not latest or latest.cleared:
            self._keep(replace(halt, number=latest.number + 1 if latest else 1, cleared=False))

    def resume(self) -> bool:
        if halt := self.in_force:
            self._keep(replace(halt, cleared=True))
        return halt is not None

    def stopped(self) -> Halt | None:
        return self._latest

    def _keep(self, halt: Halt) -> None:
        self._latest = halt


class KeptLatch(Latch):
    """A real robot's latch: one file, which its processes share and which outlasts them.

    It is written in place and never locked, so neither a full disk nor a frozen process delays it.
    """

    def __init__(self, robot: str) -> None:
        super().__init__()
        self._path = home() / "robots" / f"{robot}.stop"
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
            os.posix_fallocate(self._file, 0, _SIZE)
        except OSError as error:
            raise UnavailableError(f"cannot write {self._path}: {error.strerror}") from None

    def stopped(self) -> Halt | None:
        written = os.pread(self._file, _SIZE, 0).rstrip(b"\0")
        try:
            self._latest = Halt(**json.loads(written)["halt"]) if written else None
        except (ValueError, TypeError, KeyError):
            number = self._latest.number + 1 if self._latest else 1
            return Halt(f"{self._path} is damaged, so it may hold a stop", False, number)
        return self._latest

    def close(self) -> None:
        os.close(self._file)

    def _keep(self, halt: Halt) -> None:
        short = replace(halt, reason=halt.reason[:_LONGEST_REASON])
        text = json.dumps({"version": _VERSION, "halt": asdict(short)})
        os.pwrite(self._file, text.encode().ljust(_SIZE, b"\0"), 0)


def stop_driver(robot: str, halt: Halt) -> None:
    """A real robot's driver watches its latch, so this waits for no node, and not for ROS."""
    with suppress(UnavailableError), closing(KeptLatch(robot)) as latch:
        latch.stop(halt)
