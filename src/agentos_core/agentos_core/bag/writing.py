"""Writing a bag, from one process or from several nodes at once.

Each message is appended by one system call, so the file keeps the order of cause and effect, and
a crash loses nothing that was written. The last writer to leave packs it.
"""

import fcntl
import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from agentos_core.bag import messages, storage
from agentos_core.bag.site import map_of, setting_of
from agentos_core.bag.topics import MAP, SITE, Topic, Value
from agentos_core.errors import InputError
from agentos_core.scene import Scene

_log = logging.getLogger(__name__)


class BagWriter:
    """Thread-safe. With `joining`, it shares a bag that is being written, if there is one."""

    def __init__(self, folder: Path, scene: Scene, *, joining: bool = False) -> None:
        self._folder, self._lock, self._failed = folder, threading.Lock(), False
        self._real = not scene.site.detector
        file = folder / storage.STORAGE
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with _taking_turns(folder):
                joined = joining and file.exists() and _in_use(file)
                if not joined:
                    check_unused(folder)
                # It holds what people said.
                self._file = os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
                fcntl.flock(self._file, fcntl.LOCK_SH)
                if not joined:
                    os.write(self._file, storage.preamble())
                    self.write(SITE, setting_of(scene))
                    for floor in scene.site.floors.values():
                        self.write(MAP, map_of(floor))
        except OSError as error:
            raise InputError(f"bag: cannot write to {folder}: {error.strerror}") from None

    def write(self, topic: Topic[Value], value: Value) -> None:
        """A full disk ends the recording, and never the task."""
        seconds = time.time() if self._real else getattr(value, "time", 0.0)
        data = messages.encode(topic.message, value)
        record = storage.framed(topic.name, data, round(seconds * 1e9))
        with self._lock:
            if self._file < 0 or self._failed:
                return
            self._failed = True
            with suppress(OSError):
                self._failed = os.write(self._file, record) < len(record)
            if self._failed:
                _log.warning("cannot write to %s; the recording ends here", self._folder)

    def close(self) -> None:
        with self._lock:
            file, self._file = self._file, -1
        if file >= 0:
            os.close(file)
            try:
                finish(self._folder)
            except InputError as error:
                _log.warning("%s", error)


def check_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"bag: {folder} exists already; give a new folder")


def finish(folder: Path) -> bool:
    """Pack a bag, unless it is packed. False while something still writes to it."""
    try:
        with _taking_turns(folder):
            if _in_use(folder / storage.STORAGE):
                return False
            if not (folder / storage.SUMMARY).exists():
                storage.pack(folder)
            return True
    except OSError as error:
        raise InputError(f"cannot finish the bag {folder}: {error.strerror}") from None


def add_last(folder: Path, topic: Topic[Value], value: Value) -> None:
    """Add to a bag whose writer has died, and finish it."""
    if not (folder / storage.SUMMARY).exists():
        with (folder / storage.STORAGE).open("ab") as file:
            file.write(storage.framed(topic.name, messages.encode(topic.message, value), 0))
        finish(folder)


@contextmanager
def _taking_turns(folder: Path) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def _in_use(file: Path) -> bool:
    with file.open("rb") as handle:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
