"""Sound as Whisper takes it: one channel at 16 kHz, from a recording in any format."""

import io
import subprocess
import tempfile
import wave
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from numpy.typing import NDArray

from agentos_core.errors import InputError
from agentos_core.files import read_bytes

RATE = 16_000
MAX_RECORDING_BYTES = 50_000_000
MAX_RECORDING_S = 120
_DECODING_S = 20
_LOUDEST = 2**15 - 1

Samples = NDArray[np.float32]


def decode(recording: bytes) -> Samples:
    if len(recording) > MAX_RECORDING_BYTES:
        raise InputError(f"the recording is past the limit of {MAX_RECORDING_BYTES // 10**6} MB")
    # A playlist can name files and addresses, so ffmpeg may open nothing but its standard input.
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "quiet", "-protocol_whitelist", "fd"]
    command += ["-i", "fd:", "-vn", "-t", str(MAX_RECORDING_S + 1), "-ac", "1", "-ar", str(RATE)]
    command += ["-f", "s16le", "pipe:1"]
    # A phone's recording has its index at the end, out of a pipe's reach. This file has no name.
    with tempfile.TemporaryFile() as file:
        file.write(recording)
        file.seek(0)
        try:
            done = subprocess.run(command, stdin=file, capture_output=True, timeout=_DECODING_S)
        except subprocess.TimeoutExpired:
            raise InputError(f"the recording took more than {_DECODING_S} s to decode") from None
    if done.returncode:
        raise InputError("not a recording that ffmpeg reads, such as WAV, MP3, M4A, Ogg or WebM")
    samples: Samples = (np.frombuffer(done.stdout, "<i2") / _LOUDEST).astype(np.float32)
    if len(samples) > MAX_RECORDING_S * RATE:
        raise InputError(f"the recording is past the limit of {MAX_RECORDING_S} s")
    return samples


def read_recording(file: Path) -> Samples:
    content = read_bytes(file, MAX_RECORDING_BYTES)
    try:
        return decode(content)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def as_wav(samples: Samples, rate: int = RATE) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * _LOUDEST).astype("<i2").tobytes())
    return content.getvalue()
