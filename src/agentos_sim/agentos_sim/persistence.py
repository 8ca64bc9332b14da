"""A simulated world that lasts: a robot that remembers must find it as it left it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from pydantic import Field

from agentos_core.errors import InputError, UnavailableError
from agentos_core.files import MAX_BATCH_BYTES, Schema, read_json
from agentos_core.geometry import Pose
from agentos_core.records import save
from agentos_core.scene import Scene
from agentos_core.settings import Settings
from agentos_core.sites import fingerprint, memory_file
from agentos_core.spots import carried
from agentos_core.thing import Thing

WORLD_VERSION = 1
_SHIFT = 0.001


class _Left(Schema):
    version: Annotated[int, Field(ge=1, le=WORLD_VERSION)]
    as_written: str
    pose: Pose
    floor: str
    moved: tuple[Thing, ...]


class _Written(str):
    """Things as version 1 spelled them, so that a stored world outlasts their later fields."""

    def __repr__(self) -> str:
        return self.replace(", looks=(), status=''", "")


class LastingWorld:
    """It starts afresh once the scene's things, its truth or its maps have been edited."""

    def __init__(self, written: Scene, settings: Settings) -> None:
        memory = memory_file(Path(settings.scene), settings.name, simulated=True)
        self._path, self._written = memory.with_suffix(".world.json"), written
        belief, site = written.belief, written.site
        walls = [floor.walls.tobytes() for floor in site.floors.values()]
        things = _Written(belief.things)
        self._as_written = fingerprint(belief.pose, things, site.profile.name, walls)
        self._last: _Left | None = None
        self._lock = FileLock(memory.with_suffix(".lock"), thread_local=False)
        try:
            self._lock.acquire(timeout=0.3)
        except Timeout:
            raise InputError(
                f"a robot named '{settings.name}' already remembers this scene; end it, or choose "
                "another name"
            ) from None
        except OSError as error:
            raise UnavailableError(f"cannot write to {memory.parent}: {error.strerror}") from None

    def as_left(self) -> Scene:
        left = read_json(_Left, self._path, MAX_BATCH_BYTES) if self._path.exists() else None
        if not left or left.as_written != self._as_written:
            return self._written
        scene = self._written.with_things(*left.moved).with_pose(left.pose, left.floor)
        return scene.with_things(carried(scene.held, scene)) if scene.held else scene

    def keep(self, now: Scene) -> None:
        things, written = now.belief.things, self._written.things
        moved = (
            replace(thing, moving=False)
            for thing in things
            if thing.differs(written[thing.name], _SHIFT)
            or thing.status != written[thing.name].status
        )
        left = _Left(
            version=WORLD_VERSION,
            as_written=self._as_written,
            pose=now.belief.pose,
            floor=now.belief.floor,
            moved=tuple(moved),
        )
        if left != self._last:
            save(self._path, left.model_dump(mode="json"))
            self._last = left

    def close(self) -> None:
        self._lock.release()
