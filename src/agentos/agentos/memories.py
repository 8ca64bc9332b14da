"""Opening a lifelong memory, with or without its robot running."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from agentos_core.errors import InputError
from agentos_core.files import Schema, validate
from agentos_core.paths import find_scene
from agentos_core.recall import Record
from agentos_core.registry import find
from agentos_core.settings import DEFAULT_NAME, ON_A_ROBOT, ModelSettings, RobotName
from agentos_core.sites import memory_file, notes_file
from agentos_memory.lifelong import LifelongMemory


class _Owner(Schema):
    robot: RobotName


def open_memory(
    scene: str | Path = "", *, robot: str = "", real: bool = False, file: str | Path = ""
) -> LifelongMemory:
    """The memory of a robot in a scene, of a running robot, or in a file; else the notes."""
    return LifelongMemory(locate_memory(scene, robot, real, file))


def locate_memory(scene: str | Path, robot: str, real: bool, file: str | Path) -> Path:
    if file and (scene or robot or real):
        raise InputError("give a memory's file, or its scene and robot; not both")
    if real and not scene:
        raise InputError("a real robot's memory is found by its scene; give that too")
    if scene:
        name = robot or (_real_robot_at(find_scene(scene)) if real else DEFAULT_NAME)
        owner = validate(_Owner, {"robot": name}, "options")
        return memory_file(find_scene(scene), owner.robot, simulated=not real)
    if robot:
        entry = find(robot)
        return memory_file(Path(entry.scene), entry.name, simulated=entry.mode == "SIM")
    return Path(file).expanduser() if file else notes_file()


def _real_robot_at(scene: Path) -> str:
    usual = memory_file(scene, str(ON_A_ROBOT["name"]), simulated=False)
    names = sorted(file.stem for file in usual.parent.glob(f"*{usual.suffix}")) or [usual.stem]
    if len(names) > 1:
        raise InputError(f"several real robots remember this site; choose one: {', '.join(names)}")
    return names[0]


def enrich(records: Sequence[Record], **settings: Any) -> Iterator[Record]:
    """Each with what the cloud model reads in it. The requests are in a run's audit trail."""
    from agentos_planner.cloud import Cloud
    from agentos_planner.cloud.enrichment import enriched
    from agentos_planner.cloud.trail import cloud_trail

    chosen = validate(ModelSettings, settings, "settings")
    if not chosen.cloud_url:
        raise InputError("--enrich needs a cloud model; give --cloud-url")
    cloud = Cloud(chosen)
    with cloud_trail("records were read; nothing moved") as log:
        yield from (enriched(record, cloud, log) for record in records)
