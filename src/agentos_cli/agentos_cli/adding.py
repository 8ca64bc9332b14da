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
from agentos_core.errors import InputError
from agentos_core.extras import require_extra
from agentos_core.files import validate
from agentos_core.recall import Counts, Record, read_records
from agentos_core.settings import ModelSettings
from agentos_memory.lifelong import LifelongMemory
from agentos_perception.vision import captioner
from agentos_perception.vision.album import Album, is_for_album
from agentos_perception.vision.describing import Describer

_NOTE_EVERY = 5000


def add_files(
    context: Context, paths: Sequence[Path], open_memory: Callable[[], LifelongMemory]
) -> Counts:
    """Every file is read before the first is written."""
    given, pictures = context.params, list(filter(is_for_album, paths))
    if pictures or given["look"]:
        require_extra("camera")
    elif given["cloud_captions"]:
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
    with _describer(context) as describer:
        for path, records in texts.items():
            if given["enrich"]:
                records = list(memories.enrich(records, **options.settings(context)))
            texts[path] = [
                describer.completed(r, path.parent) if given["look"] else r for r in records
            ]
        with open_memory() as memory:
            for path, records in texts.items():
                progress = partial(_note_progress, len(records))
                counts.update(vars(memory.add(records, path.name, path.parent, progress)))
            if pictures:
                counts += describer.remember(album.frames(), memory, place, _note_frame)
    if missing := counts["images_not_found"]:
        note("memory", f"{missing} pictures are not files here, so only their names are kept")
    return Counts(**counts)


@contextmanager
def _describer(context: Context) -> Iterator[Describer]:
    if not context.params["cloud_captions"]:
        yield Describer()
        return
    from agentos_planner.cloud.trail import cloud_trail

    cloud = validate(ModelSettings, options.settings(context), "settings")
    if not cloud.cloud_url:
        raise InputError("--cloud-captions needs a cloud model; give --cloud-url")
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
