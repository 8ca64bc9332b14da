"""Where someone starts and stops speaking, by how far a sound stands out from the background.

This finds sounds. Whisper then says whether they are speech.
"""

from collections import deque
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from agentos_perception.speech.sound import RATE, Samples

FRAME = 320
FRAMES_A_SECOND = RATE // FRAME
END_S = 0.7
LONGEST_S = 20

_PAUSE, _END, _LEAD, _PEEK_EVERY, _PEEK, _BACKGROUND, _SHORTEST, _LONGEST = (
    round(seconds * FRAMES_A_SECOND) for seconds in (0.24, END_S, 0.4, 1, 5, 4, 0.1, LONGEST_S)
)
_EDGES = np.rint(np.geomspace(500, 6500, 15) * FRAME / RATE).astype(int) - 7
"""The bins between 14 bands, from 150 Hz to 6 kHz."""
_WINDOW = np.hanning(FRAME) / FRAME
_SMOOTHING = 3
_FLOOR_PERCENTILE, _FAINTEST_DB = 20, -85
_ABOVE_FLOOR_DB, _BANDS_ABOVE = 9, 3
_ABOVE_DIN_DB, _DIN_MARGIN_DB = 8, 3

Levels = NDArray[np.float64]


@dataclass(frozen=True)
class Clip:
    """The sound so far: while it goes on, at a pause, or at its end.

    An end has the very samples of the pause before it, so the work on those need not be redone.
    It is `whole` unless its start was lost. `echo` is what the robot said meanwhile.
    """

    samples: Samples
    moment: Literal["ongoing", "pause", "end"]
    whole: bool
    echo: str


class Endpointer:
    """For a stream, in blocks of any length."""

    def __init__(self) -> None:
        self._spare: Samples = np.zeros(0, np.float32)
        self._powers: deque[Levels] = deque(maxlen=_SMOOTHING)
        self._levels: deque[Levels] = deque(maxlen=_BACKGROUND + _LEAD)
        self._sounding: deque[bool] = deque(maxlen=_BACKGROUND + _LEAD)
        self._frames: deque[Samples] = deque(maxlen=_LONGEST)
        self._paused: Samples = self._spare
        self._begin()

    @property
    def active(self) -> bool:
        return self._loud > 0

    def feed(self, samples: Samples, echo: str = "") -> list[Clip]:
        joined = np.concatenate([self._spare, np.nan_to_num(samples)])
        frames, self._spare = _frames(joined), joined[len(joined) // FRAME * FRAME :]
        clips = (self._step(*each, echo) for each in zip(frames, _powers(frames), strict=True))
        return list(filter(None, clips))

    def discard(self) -> None:
        """Forget the sound so far. What is left of it is not whole."""
        self._frames.clear()
        self._whole = not self.active
        self._paused = self._paused[:0]

    def _begin(self, din: float = -np.inf) -> None:
        self._loud = self._quiet = self._length = 0
        self._din, self._whole, self._echo = din, True, ""
        self._keep_lead()

    def _keep_lead(self) -> None:
        while len(self._frames) > _LEAD:
            self._frames.popleft()

    def _step(self, frame: Samples, power: Levels, echo: str) -> Clip | None:
        self._frames.append(frame)
        sounds = self._sounds(power)
        if not (sounds or self.active):
            self._keep_lead()
            return None
        self._length += 1
        self._loud, self._quiet = (self._loud + 1, 0) if sounds else (self._loud, self._quiet + 1)
        self._whole &= self._length < _LONGEST - _LEAD
        if sounds and echo not in self._echo:
            self._echo = f"{self._echo} {echo}"[-_LONGEST:]
        if self._quiet == _PAUSE:
            self._paused = np.concatenate(self._frames)
        # The robot's own voice ends at once, so that a quick answer is not taken for more of it.
        brief = self._loud < _SHORTEST
        if self._quiet >= (_PAUSE if self._echo or brief else _END):
            clip = Clip(self._paused, "end", self._whole, self._echo)
            self._begin()
            return None if brief or not len(clip.samples) else clip
        if self._quiet == _PAUSE:
            return Clip(self._paused, "pause", self._whole, self._echo)
        if self._quiet < _PAUSE and self._length % _PEEK_EVERY == 0:
            latest = np.concatenate(list(self._frames)[-_PEEK:])
            return Clip(latest, "ongoing", False, self._echo)
        return None

    def _sounds(self, power: Levels) -> bool:
        self._powers.append(power)
        level = _decibels(np.mean(self._powers, axis=0))
        self._levels.append(level)
        levels = np.array(self._levels)
        self._sounding.append(bool(_stands_out(level, levels)))
        # Music or chatter never pauses. A nearer voice starts afresh, and ends where it sinks back.
        earlier = list(islice(self._sounding, _BACKGROUND))
        if self._din == -np.inf and len(earlier) == _BACKGROUND and np.mean(earlier) > 0.7:
            din = np.percentile(levels[:_BACKGROUND].max(axis=1), 95)
            if level.max() > din + _ABOVE_DIN_DB:
                self._begin(float(din) + _DIN_MARGIN_DB)
        return self._sounding[-1] and bool(level.max() > self._din)


def sounds_in(recording: Samples) -> list[Samples]:
    """A whole recording without its quiet ends, in parts that Whisper can take at once."""
    frames = _frames(recording)
    if not len(frames):
        return []
    levels = _decibels(uniform_filter1d(_powers(frames), _SMOOTHING, axis=0))
    loud = np.flatnonzero(_stands_out(levels, levels))
    if len(loud) < _SHORTEST:
        return []
    cuts, last = [max(loud[0] - _LEAD, 0)], loud[-1] + _LEAD
    loudness = uniform_filter1d(levels.max(axis=1), _PAUSE)
    while last - cuts[-1] > _LONGEST:
        earliest = cuts[-1] + _LONGEST // 2
        cuts.append(earliest + loudness[earliest : cuts[-1] + _LONGEST].argmin())
    parts = (loud[(start <= loud) & (loud < end)] for start, end in pairwise([*cuts, last]))
    return [
        frames[max(part[0] - _LEAD, start) : min(part[-1] + _LEAD, end)].ravel()
        for part, (start, end) in zip(parts, pairwise([*cuts, last]), strict=True)
        if len(part) >= _SHORTEST
    ]


def _frames(samples: Samples) -> Samples:
    return samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)


def _powers(frames: Samples) -> Levels:
    spectrum = np.abs(np.fft.rfft(frames * _WINDOW))[:, : _EDGES[-1]] ** 2
    return np.add.reduceat(spectrum, _EDGES[:-1], axis=1)


def _decibels(power: Levels) -> Levels:
    return 10 * np.log10(np.maximum(power, 10 ** (_FAINTEST_DB / 10)))


def _stands_out(level: Levels, background: Levels) -> NDArray[np.bool_]:
    rank = len(background) * _FLOOR_PERCENTILE // 100
    above = np.sort(level - np.partition(background, rank, axis=0)[rank], axis=-1)
    return np.asarray(above[..., -_BANDS_ABOVE:].mean(axis=-1) > _ABOVE_FLOOR_DB)
