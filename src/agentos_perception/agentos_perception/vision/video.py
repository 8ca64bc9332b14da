"""The frames of a video file, from an ffmpeg that may open that file and nothing else."""

import re
import subprocess
from collections.abc import Generator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import imageio_ffmpeg
from PIL import Image

from agentos_core.errors import InputError
from agentos_core.moments import local, read_moment

SUFFIXES = {
    ".mp4",
    ".m4v",
    ".mov",
    ".3gp",
    ".mkv",
    ".webm",
    ".avi",
    ".mpg",
    ".mpeg",
    ".wmv",
    ".flv",
    ".ogv",
}
MAX_SECONDS = 7200
MAX_FRAME_PIXELS = 7680 * 4320
# A playlist or a script, whatever its suffix, would name other files or addresses.
_CONTAINERS = "mov,matroska,avi,mpeg,asf,flv,ogg"
_PROBE_S = 60
_DURATION = re.compile(r"^  Duration: (\d+):(\d+):([\d.]+)", re.MULTILINE)
_MADE = re.compile(r"^    creation_time *: (\S+)", re.MULTILINE | re.IGNORECASE)
_UNSET_CLOCK = 1971


class Video:
    """Raises InputError unless the file is a video within the limits."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise InputError(f"{path}: no such file")
        try:
            notes = self._probe("-frames:v", "1")
            stated = _DURATION.search(notes)
            self.seconds = _seconds(stated) if stated else self._counted_seconds()
        except subprocess.SubprocessError:
            raise self._unreadable() from None
        if self.seconds > MAX_SECONDS:
            raise InputError(f"{path}: longer than the limit of {MAX_SECONDS // 3600} hours")
        self.start = _made(notes) or local(
            datetime.fromtimestamp(path.stat().st_mtime) - timedelta(seconds=self.seconds)
        )

    def frames(
        self, every_s: float, longest: int, first_s: float = 0
    ) -> Generator[tuple[float, Image.Image], None, None]:
        """Upright, each with its seconds from the start."""
        # Pixels need not be square, and a frame is never enlarged.
        shrink = f"min(1,{longest}/max(iw*sar,ih))"
        filters = (
            f"fps={1 / every_s}:round=up:start_time=0,"
            f"scale='max(1,iw*sar*{shrink})':'max(1,ih*{shrink})'"
        )
        output = ["-vf", filters, "-t", str(MAX_SECONDS), "-pix_fmt", "rgb24", "-c:v", "ppm"]
        seek = ["-ss", str(first_s)] if first_s else []
        command = [*self._reading(*seek), *output, "-f", "image2pipe", "-"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as ffmpeg:
            assert ffmpeg.stdout
            try:
                for number in count():
                    if not ffmpeg.stdout.readline():
                        break
                    width, height = map(int, ffmpeg.stdout.readline().split())
                    ffmpeg.stdout.readline()
                    pixels = ffmpeg.stdout.read(width * height * 3)
                    yield (
                        first_s + number * every_s,
                        Image.frombytes("RGB", (width, height), pixels),
                    )
                if ffmpeg.wait() or not number:
                    raise self._unreadable()
            except ValueError:
                raise self._unreadable() from None
            finally:
                ffmpeg.kill()

    def _reading(self, *options: str) -> list[str]:
        return [
            *(imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", "-nostdin", *options),
            *("-protocol_whitelist", "file", "-format_whitelist", _CONTAINERS),
            *("-max_pixels", str(MAX_FRAME_PIXELS), "-i", f"file:{self.path}", "-map", "0:V:0"),
        ]

    def _probe(self, *output: str) -> str:
        command = [*self._reading(), *output, "-abort_on", "empty_output", "-f", "null", "-"]
        done = subprocess.run(command, capture_output=True, timeout=_PROBE_S, check=True)
        return done.stderr.decode(errors="replace")

    def _counted_seconds(self) -> float:
        """A browser's recording has no length in its header."""
        notes = self._probe("-c", "copy", "-t", str(MAX_SECONDS + 10))
        return max(map(_seconds, re.finditer(r"time=(\d+):(\d+):([\d.]+)", notes)), default=0)

    def _unreadable(self) -> InputError:
        kinds = "MP4, MOV, MKV, WebM, AVI, MPEG, WMV, FLV or Ogg"
        return InputError(f"{self.path}: cannot be read as a video; it must be {kinds}, up to 8K")


def _seconds(clock: re.Match[str]) -> float:
    hours, minutes, seconds = map(float, clock.groups())
    return hours * 3600 + minutes * 60 + seconds


def _made(notes: str) -> datetime | None:
    with suppress(ValueError):
        if (tag := _MADE.search(notes)) and (made := read_moment(tag[1])).year >= _UNSET_CLOCK:
            return made.astimezone()
    return None
