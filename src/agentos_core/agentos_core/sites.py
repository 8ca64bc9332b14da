"""Where memories are kept: one for each robot at each site, and simulations apart."""

import hashlib
from pathlib import Path

from agentos_core.files import read_yaml, validate
from agentos_core.paths import home
from agentos_core.scene_schema import SceneSpec

SUFFIX = ".sqlite"


def notes_file() -> Path:
    """The memory that belongs to no robot."""
    return _folder() / f"notes{SUFFIX}"


def memory_file(scene: Path, robot: str, *, simulated: bool) -> Path:
    """A scene that does not name its site is a site of its own, known by the file's path."""
    site = validate(SceneSpec, read_yaml(scene), scene).site
    site = site or f"{scene.resolve().stem[:100]}.{fingerprint(str(scene.resolve()))[:8]}"
    return _folder() / ("sim" if simulated else "real") / site / f"{robot}{SUFFIX}"


def ledger_file(memory: Path) -> Path:
    """The record of what that memory shares with a hub."""
    return memory.with_suffix(".sync")


def memory_files() -> list[Path]:
    return sorted(_folder().rglob(f"*{SUFFIX}"))


def fingerprint(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(errors="replace"), digest_size=8).hexdigest()


def _folder() -> Path:
    return home() / "memory"
