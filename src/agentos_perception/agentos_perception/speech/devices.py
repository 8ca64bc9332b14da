"""The microphone and the loudspeaker, through PortAudio."""

import queue
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from scipy.signal import butter, resample_poly, sosfilt

from agentos_core.errors import InputError, UnavailableError
from agentos_core.extras import require_extra
from agentos_perception.speech.echo import Echo
from agentos_perception.speech.sound import RATE, Samples

_BLOCK_S = 0.04
_DEAD_S = 3

Block = tuple[Samples, Echo | None]
Kind = Literal["input", "output"]


class Resampler:
    """A stream at a device's own rate, which is often its only one, brought to Whisper's."""

    def __init__(self, rate: float) -> None:
        self._step, self._next, self._last = rate / RATE, 0.0, 0.0
        self._filter = butter(8, 0.45 * min(rate, RATE), fs=rate, output="sos")
        self._state = np.zeros((len(self._filter), 2))

    def feed(self, block: Samples) -> Samples:
        smooth, self._state = sosfilt(self._filter, block, zi=self._state)
        places = np.arange(self._next, len(block) - 1, self._step)
        samples = np.interp(places, np.arange(-1, len(block)), [self._last, *smooth])
        self._next += len(places) * self._step - len(block)
        self._last = smooth[-1]
        return np.asarray(samples, np.float32)


@contextmanager
def microphone(
    device: str = "", echo: Callable[[], Echo | None] = lambda: None
) -> Iterator[Iterator[Block]]:
    """All that came in since the last block, with what `echo` said the robot was saying then."""
    blocks: queue.SimpleQueue[Block] = queue.SimpleQueue()

    def heard(resampler: Resampler) -> Iterator[Block]:
        while True:
            try:
                waiting = [blocks.get(timeout=_DEAD_S)]
            except queue.Empty:
                raise UnavailableError("the microphone has stopped; is it plugged in?") from None
            waiting += [blocks.get() for _ in range(blocks.qsize())]
            samples, echoes = zip(*waiting, strict=True)
            yield resampler.feed(np.concatenate(samples)), next(filter(None, echoes), None)

    with _device(device, "input") as (audio, chosen):
        rate = chosen["default_samplerate"]
        stream = audio.InputStream(
            rate,
            int(rate * _BLOCK_S),
            chosen["index"],
            channels=1,
            callback=lambda block, *_: blocks.put((block[:, 0].copy(), echo())),
        )
        with stream:
            yield heard(Resampler(rate))


def play(samples: Samples, rate: int, device: str = "", enough: Callable[[], bool] = bool) -> None:
    """Returns when it has been played, or as soon as that is `enough`."""
    with _device(device, "output") as (audio, chosen):
        own = int(chosen["default_samplerate"])
        sound, block = resample_poly(samples, own, rate).astype(np.float32), int(own * _BLOCK_S)
        with audio.OutputStream(own, device=chosen["index"], channels=1) as stream:
            for start in range(0, len(sound), block):
                if enough():
                    break
                stream.write(sound[start : start + block])


def check(device: str, kind: Kind) -> None:
    """Raises what using that device would."""
    with _device(device, kind):
        pass


@contextmanager
def _device(name: str, kind: Kind) -> Iterator[tuple[Any, dict[str, Any]]]:
    """`name` is a device's number, or a part of its name; empty for the system's default."""
    require_extra("voice")
    what, otherwise = {
        "input": ("microphone", "A recording, given as a file, needs none"),
        "output": ("loudspeaker", "`say --out FILE` and `listen --no-speak` need none"),
    }[kind]
    try:
        import sounddevice
    except OSError:
        raise UnavailableError(
            f"a {what} needs PortAudio: sudo apt install libportaudio2. {otherwise}"
        ) from None
    usable = [each for each in sounddevice.query_devices() if each[f"max_{kind}_channels"]]
    if not usable:
        raise UnavailableError(f"this computer has no {what}. {otherwise}")
    listed = "; ".join(f"{each['index']}: {each['name']}" for each in usable)
    try:
        chosen = sounddevice.query_devices(int(name) if name.isdecimal() else name or None, kind)
    except (ValueError, OverflowError, sounddevice.PortAudioError):
        raise InputError(f"no one {what} is '{name or 'default'}'; valid: {listed}") from None
    try:
        yield sounddevice, chosen
    except sounddevice.PortAudioError as error:
        raise UnavailableError(f"cannot use the {what} '{chosen['name']}': {error}") from None
