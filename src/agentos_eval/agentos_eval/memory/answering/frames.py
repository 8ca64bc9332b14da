"""Pictures for the endpoint: image files, and evenly spaced frames of footage."""

from contextlib import closing
from io import BytesIO
from itertools import islice
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image

from agentos_core.errors import InputError
from agentos_eval.memory.sets.episodes import Footage

_LARGEST = (768, 768)


def picture(path: Path) -> bytes:
    try:
        with Image.open(path) as image:
            return _jpeg(image)
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: cannot be read as an image ({error})") from None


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
    file = str(footage.path.absolute())
    try:
        with closing(imageio_ffmpeg.read_frames(file)) as video:
            step = next(video)["duration"] / footage.keyframes
        spacing = ["-vf", f"fps={1 / step}"]
        with closing(imageio_ffmpeg.read_frames(file, output_params=spacing)) as video:
            size = next(video)["size"]
            # ffmpeg takes each frame from the middle of its stretch.
            return [
                ((number + 0.5) * step, _jpeg(Image.frombytes("RGB", size, pixels)))
                for number, pixels in enumerate(islice(video, footage.keyframes))
            ]
    except (OSError, RuntimeError, ZeroDivisionError):
        raise InputError(f"{footage.path}: cannot be read as a video") from None


def _jpeg(image: Image.Image) -> bytes:
    small, file = image.convert("RGB"), BytesIO()
    small.thumbnail(_LARGEST)
    small.save(file, "JPEG")
    return file.getvalue()
