"""The robot's replies, said one after another while everything else goes on."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from pathlib import Path

from scipy.signal import resample_poly

from agentos_core.errors import InputError
from agentos_perception.speech import Voice, devices
from agentos_perception.speech.echo import Echo
from agentos_perception.speech.sound import RATE, as_wav

_RINGING_S = 0.3
"""How long the room and the sound card's buffers still hold what was played."""
_COURTESY_S, _POLL_S = 3, 0.05


class Announcer:
    """With neither a `speaker` (empty for the default one) nor a `folder`, it says nothing."""

    def __init__(self, voice: str, speaker: str | None, folder: Path | None) -> None:
        if speaker is not None:
            devices.check(speaker, "output")
        if folder:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"{folder}: {error.strerror}") from None
        self._speaker, self._folder = speaker, folder
        self._voice = Voice(voice) if folder or speaker is not None else None
        self._worker = ThreadPoolExecutor(1)
        self._queued: list[Future[None]] = []
        self._round = 0
        self._echo: Echo | None = None
        self._rings_until = 0.0
        self.someone_speaks: Callable[[], bool] = bool

    def say(self, text: str) -> None:
        if self._voice and text:
            self._queued.append(self._worker.submit(self._say, self._voice, text, self._round))

    def hush(self) -> None:
        """Break off, and leave unsaid what is waiting. Any thread may call this."""
        self._round += 1

    def echo(self) -> Echo | None:
        """What a microphone may be picking up from the loudspeaker now."""
        return self._echo if time.monotonic() < self._rings_until else None

    def busy(self) -> bool:
        """Raises what went wrong in speaking."""
        while self._queued and self._queued[0].done():
            self._queued.pop(0).result()
        return bool(self._queued)

    def close(self) -> None:
        self.hush()
        self._worker.shutdown()

    def _say(self, voice: Voice, text: str, its_round: int) -> None:
        def hushed() -> bool:
            return self._round != its_round

        if hushed() and not self._folder:
            return
        samples = voice.samples(text)
        if self._folder:
            files = (self._folder / f"reply-{number:03}.wav" for number in count(1))
            save_speech(next(f for f in files if not f.exists()), as_wav(samples, voice.rate))
        if self._speaker is None:
            return
        # An order that the robot talks over is lost.
        latest = time.monotonic() + _COURTESY_S
        while self.someone_speaks() and time.monotonic() < latest and not hushed():
            time.sleep(_POLL_S)
        self._echo = Echo(text, resample_poly(samples, RATE, voice.rate))
        self._rings_until = float("inf")
        try:
            devices.play(samples, voice.rate, self._speaker, hushed)
        finally:
            self._rings_until = time.monotonic() + _RINGING_S


def save_speech(file: Path, wav: bytes) -> None:
    try:
        file.write_bytes(wav)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
