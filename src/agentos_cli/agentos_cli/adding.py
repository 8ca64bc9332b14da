"""What `memory add` does with each kind of file."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from typer import Context

from agentos import memories
from agentos_cli import options
from agentos_cli.display import note
from agentos_cli.recollections import printable
from agentos_core.errors import InputError, UnavailableError
from agentos_core.files import validate
from agentos_core.paths import find_scene
from agentos_core.recall import Counts, Record, read_records
from agentos_core.registry import find
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene
from agentos_core.settings import ModelSettings
from agentos_memory.lifelong import LifelongMemory
from agentos_perception.vision import captioner, kept_on_board
from agentos_perception.vision.album import Album, is_for_album
from agentos_perception.vision.describing import Describer, undescribed

_NOTE_EVERY = 5000


def add_files(
    context: Context, paths: Sequence[Path], open_memory: Callable[[], LifelongMemory]
) -> Counts:
    """Every file is read before the first is written."""
    given, pictures = context.params, list(filter(is_for_album, paths))
    if given["cloud_captions"] and not (pictures or given["look"]):
        raise InputError("--cloud-captions is for photos and videos, or goes with --look")
    if given["place"] and not pictures:
        raise InputError("--place is for photos and videos; a record has a field for it")
    place = validate(Record, {"id": "-", "text": "-", "place": given["place"]}, "options").place
    texts = {path: read_records(path) for path in paths if path not in pictures}
    album, counts = Album(pictures), Counter[str]()
    if album.passed_over:
        note(
            "memory",
            f"{album.passed_over} files are not known pictures or videos, and are left out",
        )
    for error in album.unreadable:
        note("memory", printable(f"left out {error}"))
    with _describer(context) as describer:
        for path, records in texts.items():
            if given["enrich"]:
                records = list(memories.enrich(records, **options.settings(context)))
            texts[path] = _looked_at(records, path.parent, describer, every=given["look"])
        with open_memory() as memory:
            for path, records in texts.items():
                progress = partial(_note_progress, len(records))
                counts.update(vars(memory.add(records, path.name, path.parent, progress)))
            if pictures:
                counts += describer.remember(album.frames(), memory, place, _note_frame)
    if missing := counts["images_not_found"]:
        note("memory", f"{missing} pictures are not files here, so only their names are kept")
    return Counts(**counts)


def _looked_at(
    records: list[Record], folder: Path, describer: Describer, *, every: bool
) -> list[Record]:
    """A picture without a word could never be found, so it is described unasked."""
    if every:
        return [describer.completed(record, folder) for record in records]
    bare = [record for record in records if undescribed(record, folder)]
    if worded := sum(bool(record.text) for record in bare):
        note("memory", f"{worded} pictures have no caption; --look would describe them")
    if worded == len(bare):
        return records
    try:
        return [r if r.text else describer.completed(r, folder) for r in records]
    except UnavailableError as error:
        note("memory", f"{len(bare) - worded} pictures are kept without being described: {error}")
        return records


def _scene(context: Context) -> Scene | None:
    """That of the memory, if it is a robot's."""
    scene, robot = context.params["scene"], context.params["robot"]
    if not (scene or robot):
        return None
    return load_scene(find_scene(scene or find(robot).scene))


@contextmanager
def _describer(context: Context) -> Iterator[Describer]:
    if not context.params["cloud_captions"]:
        yield Describer()
        return
    from agentos_planner.cloud.trail import cloud_trail

    cloud = validate(ModelSettings, options.settings(context), "settings")
    if not cloud.cloud_url:
        raise InputError("--cloud-captions needs a cloud model; give --cloud-url")
    if (scene := _scene(context)) and (why := kept_on_board(scene)):
        note("cloud", why)
        yield Describer()
        return
    with cloud_trail("pictures were described; nothing moved") as log:

        def noted(kind: str, **content: object) -> None:
            log(kind, **content)
            if trouble := content.get("failure") or content.get("cause"):
                note("cloud", printable(f"captioned on board: {trouble}"))

        yield Describer(partial(captioner, cloud=cloud, log=noted))


def _note_progress(total: int, done: int) -> None:
    if done % _NOTE_EVERY == 0:
        note("memory", f"{done} of {total} records")


def _note_frame(record: Record) -> None:
    note("seen", printable(f"{record.id}: {record.caption}"))
