"""The robots that are running on this machine, so that commands can find them by name."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from filelock import BaseFileLock, FileLock, Timeout

from agentos_core.errors import InputError, UnavailableError, unknown
from agentos_core.paths import home

if TYPE_CHECKING:
    from agentos_core.settings import Settings

_VERSION = 1


@dataclass(frozen=True)
class Entry:
    """A `private` robot belongs to one `agentos run`; other commands can only stop it."""

    name: str
    mode: Literal["SIM", "REAL"]
    domain: int
    scene: str
    private: bool = False
    hardware: str = "none"
    loopback: bool = True
    has_truth: bool = True
    """Whether a simulator on its graph can say what really happened."""
    teleoperated: bool = False
    """It has a driver, and no agent."""
    profile: str = ""
    max_speed: float = math.inf
    camera_topic: str = ""
    camera_fov: float = 0.0

    @classmethod
    def of(cls, settings: "Settings", domain: int) -> "Entry":
        own = settings.hardware == "none"
        mode: Literal["SIM", "REAL"] = "SIM" if settings.simulated else "REAL"
        return cls(
            settings.name, mode, domain, settings.scene, settings.private, settings.hardware,
            loopback=settings.simulated or settings.discovery == "localhost",
            has_truth=own or settings.stand_in,
            profile=settings.profile, max_speed=settings.max_speed,
            camera_topic=settings.camera_topic, camera_fov=settings.camera_fov,
        )  # fmt: skip

    def __str__(self) -> str:
        return f"{self.mode} {self.name}"


def _register(entry: Entry) -> BaseFileLock:
    """The entry counts for as long as the returned lock is held, so a crash leaves none behind."""
    path = _path(entry)
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(timeout=0.3)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps({"version": _VERSION, "entry": asdict(entry)}))
        partial.replace(path)
    except Timeout:
        raise InputError(
            f"a robot named '{entry.name}' is already running; choose another name"
        ) from None
    except OSError as error:
        raise UnavailableError(
            f"cannot write to {path.parent}: {error.strerror}; set AGENTOS_HOME"
        ) from None
    return lock


@contextmanager
def enrolled(entry: Entry) -> Iterator[None]:
    lock = _register(entry)
    try:
        yield
    finally:
        _path(entry).unlink(missing_ok=True)
        lock.release()


def _path(entry: Entry) -> Path:
    return home() / "robots" / f"{entry.name}.json"


def running() -> list[Entry]:
    entries = []
    for path in sorted((home() / "robots").glob("*.json")):
        try:
            with FileLock(path.with_suffix(".lock"), timeout=0.05):
                path.unlink(missing_ok=True)
        except Timeout:
            with suppress(FileNotFoundError):
                entries.append(_read(path))
    return entries


def registered() -> list[Entry]:
    """Without waiting to see which of them still run."""
    entries = []
    for path in (home() / "robots").glob("*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            entries.append(_read(path))
    return entries


def _read(path: Path) -> Entry:
    return Entry(**json.loads(path.read_bytes())["entry"])


def find(name: str | None) -> Entry:
    entries = {entry.name: entry for entry in running() if not entry.private}
    if not entries:
        raise InputError("no robot is running; start one with `agentos up --scene SCENE`")
    if name is None and len(entries) > 1:
        raise InputError(f"several robots are running; choose with --robot: {', '.join(entries)}")
    if name is not None and name not in entries:
        raise InputError(f"--robot: {unknown('robot', name, entries)}")
    return entries[name or next(iter(entries))]
