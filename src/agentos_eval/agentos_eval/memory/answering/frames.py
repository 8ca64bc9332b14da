"""Pictures for the endpoint: image files, and evenly spaced frames of footage."""

from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from agentos_core.errors import InputError
from agentos_eval.memory.sets.episodes import Footage
from agentos_memory.graph.images import as_jpeg, jpeg_of
from agentos_perception.vision.video import Video

_LONGEST_SIDE = 768


def picture(path: Path) -> bytes:
    return as_jpeg(path, _LONGEST_SIDE)


def frames(footage: Footage) -> list[tuple[float, bytes]]:
    """Each as its seconds from the start, and a JPEG."""
    return _from_folder(footage) if footage.path.is_dir() else _from_video(footage)


def _from_folder(footage: Footage) -> list[tuple[float, bytes]]:
    files = sorted(footage.path.glob("*-rgb.png"))
    if not files:
        raise InputError(f"{footage.path}: expected frames named *-rgb.png")
    chosen = np.unique(np.linspace(0, len(files) - 1, footage.keyframes).round().astype(int))
    # These frames have no times, so each counts as a second.
    return [(float(number), picture(files[number])) for number in chosen]


def _from_video(footage: Footage) -> list[tuple[float, bytes]]:
    video = Video(footage.path)
    step = video.seconds / footage.keyframes or 1
    with closing(video.frames(step, _LONGEST_SIDE, step / 2)) as found:
        middles = islice(found, footage.keyframes)
        return [(offset, jpeg_of(image, _LONGEST_SIDE)) for offset, image in middles]
