"""Photographs and video files: which they are, when they were taken, and their frames."""

import io
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from agentos_core.errors import InputError
from agentos_core.moments import normalised
from agentos_memory.graph import images
from agentos_perception.vision import video
from agentos_perception.vision.boxes import Pixels
from agentos_perception.vision.keyframes import Keyframes

MAX_FILES = 10_000
SAMPLE_EVERY_S = 0.5
_LONGEST_NAME = 180
_PHOTOS = {
    ".jpg",
    ".jpeg",
    ".jfif",
    ".png",
    ".webp",
    ".bmp",
    ".gif",
    ".tif",
    ".tiff",
    ".ppm",
    ".pgm",
    ".avif",
}


@dataclass(frozen=True)
class Frame:
    """As the memory will keep it. `video` is empty for a photograph."""

    id: str
    jpeg: bytes
    time: str
    video: str = ""

    @property
    def rgb(self) -> Pixels:
        return np.asarray(Image.open(io.BytesIO(self.jpeg)))


class Album:
    """Every photograph, and each video's first frame, is read at once, so faults show early."""

    def __init__(self, paths: Sequence[Path]) -> None:
        files = [file for path in paths for file in _files_in(path)]
        usable = [file for file in files if file.suffix.lower() in _PHOTOS | video.SUFFIXES]
        self.passed_over = len(files) - len(usable)
        if len(usable) > MAX_FILES:
            raise InputError(f"{len(usable)} pictures and videos; the limit is {MAX_FILES} at once")
        if paths and not usable:
            raise InputError(f"{paths[0]}: holds no JPEG, PNG or other known picture, or video")
        self._parts: list[Frame | video.Video] = []
        self.unreadable: list[InputError] = []
        """One damaged file does not keep the rest of its folder out."""
        named = set(paths)
        for file in usable:
            try:
                is_video = file.suffix.lower() in video.SUFFIXES
                self._parts.append(video.Video(file) if is_video else _photo(file))
            except InputError as error:
                if file in named:
                    raise
                self.unreadable.append(error)
        if self.unreadable and not self._parts:
            raise self.unreadable[0]

    def frames(self) -> Iterator[Frame]:
        for part in self._parts:
            yield from [part] if isinstance(part, Frame) else _keyframes(part)


def is_for_album(path: Path) -> bool:
    if path.suffix.lower() in (".heic", ".heif"):
        raise InputError(f"{path}: HEIC cannot be read; export it as JPEG")
    return path.is_dir() or path.suffix.lower() in _PHOTOS | video.SUFFIXES


def _files_in(path: Path) -> list[Path]:
    """Without what is hidden, such as thumbnails and the `._` twins that macOS writes."""
    if not path.is_dir():
        return [path]
    within = (file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file())
    return [path / file for file in within if not any(p.startswith(".") for p in file.parts)]


def _photo(path: Path) -> Frame:
    with images.opened(path) as image:
        taken = _taken(image.getexif())
    return Frame(_name(path), images.as_jpeg(path), taken)


def _taken(exif: Image.Exif) -> str:
    """Empty if the camera did not say: a file's own time tells only when it was copied."""
    tags, notes = ExifTags.Base, exif.get_ifd(ExifTags.IFD.Exif)
    clock = str(notes.get(tags.DateTimeOriginal) or exif.get(tags.DateTime, ""))
    zone = str(notes.get(tags.OffsetTimeOriginal, "")).strip("\0 :")
    with suppress(ValueError):
        return normalised(clock.strip("\0 ").replace(":", "-", 2) + zone)
    return ""


def _keyframes(film: video.Video) -> Iterator[Frame]:
    keyframes, name = Keyframes(), _name(film.path)
    with closing(film.frames(SAMPLE_EVERY_S, images.LONGEST_SIDE)) as frames:
        for offset, image in frames:
            if keyframes.wanted(np.asarray(image)):
                time = (film.start + timedelta(seconds=offset)).isoformat()
                yield Frame(f"{name}#t={offset:g}", images.jpeg_of(image), time, name)


def _name(path: Path) -> str:
    return path.name.encode(errors="replace").decode()[-_LONGEST_NAME:].strip()
