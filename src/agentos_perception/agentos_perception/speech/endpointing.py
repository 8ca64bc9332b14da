"""Where someone starts and stops speaking, by how far a sound stands out from the background.

This finds sounds. Whisper then says whether they are speech.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_opening, uniform_filter1d

from agentos_perception.speech.echo import Echo
from agentos_perception.speech.sound import RATE, Samples

FRAME = 320
FRAMES_A_SECOND = RATE // FRAME
END_S = 0.9
LONGEST_S = 20

_PAUSE, _END, _LEAD, _PEEK_EVERY, _PEEK, _SHORTEST, _LONGEST = (
    round(seconds * FRAMES_A_SECOND) for seconds in (0.24, END_S, 0.5, 1, 5, 0.1, LONGEST_S)
)
_PATIENT_END = 2 * FRAMES_A_SECOND
_FLOOR, _DIN, _RECENT, _VOWELS = (round(seconds * FRAMES_A_SECOND) for seconds in (4, 10, 2.5, 0.2))
_EDGES = np.rint(np.geomspace(500, 6500, 15) * FRAME / RATE).astype(int) - 7
"""The bins between 14 bands, from 150 Hz to 6 kHz."""
_WINDOW = np.hanning(FRAME) / FRAME
_SMOOTHING = 3
_FLOOR_PERCENTILE, _FAINTEST_DB = 20, -85
_ABOVE_FLOOR_DB, _BANDS_ABOVE = 9, 3
_BELOW_VOICE_DB = (18, 9)

Levels = NDArray[np.float64]


@dataclass(frozen=True)
class Clip:
    """The sound so far: while it goes on, at a pause, or at its end.

    An end with nothing new has the very samples of its pause, so no work need be redone.
    It is `whole` unless its start was lost. `echoes` are what the robot said meanwhile.
    """

    samples: Samples
    moment: Literal["ongoing", "pause", "end"]
    whole: bool
    echoes: tuple[Echo, ...]


class Endpointer:
    """For a stream, in blocks of any length.

    Soft speech can pass for quiet, so before an end `adds_words` is asked whether the sound up to
    now says more than the sound up to the pause.
    """

    def __init__(self, adds_words: Callable[[Samples, Samples], bool] = lambda *_: False) -> None:
        self._adds_words = adds_words
        self._spare: Samples = np.zeros(0, np.float32)
        self._powers: deque[Levels] = deque(maxlen=_SMOOTHING)
        self._bands = np.zeros((0, len(_EDGES) - 1))
        self._loudness, self._sounding = np.zeros(0), np.zeros(0, bool)
        self._is_speech = np.zeros(0)
        """For each frame, what the words showed: 1 for speech, -1 for none, or else 0."""
        self._since_pauses = [0, 0]
        self._pending: deque[tuple[Samples, Echo | None]] = deque(maxlen=_LONGEST)
        """The frames since the last end, and what the robot was saying during each."""
        self._paused: Samples | None = None
        self._count, self._broken = 0, False
        self._end, self._gap = _END, _END
        """The quiet that ends this utterance, and the longest that it may hold."""
        self.active = False

    def feed(self, samples: Samples, echo: Echo | None = None) -> list[Clip]:
        joined = np.concatenate([self._spare, np.nan_to_num(samples)])
        frames, self._spare = _frames(joined), joined[len(joined) // FRAME * FRAME :]
        clips = []
        for frame, power in zip(frames, _powers(frames), strict=True):
            self._pending.append((frame, echo))
            self._measure(power)
            clips.append(self._clip())
        return list(filter(None, clips))

    def wait_longer(self) -> None:
        """At this pause, since more is sure to come."""
        self._end = self._gap = _PATIENT_END

    def ignore_latest(self) -> None:
        """The sound between the last two pauses was no speech, so it does not put the end off."""
        earlier, later = self._since_pauses
        self._is_speech[-earlier : len(self._is_speech) - later] = -1

    def discard(self) -> None:
        """Forget the sound so far. What goes on from it is not whole."""
        self._pending.clear()
        self._paused, self._broken = None, True
        self._end = self._gap = _END

    def _measure(self, power: Levels) -> None:
        self._powers.append(power)
        bands = _decibels(np.mean(self._powers, axis=0))
        self._bands = np.vstack([self._bands[-_FLOOR:], bands])
        self._sounding = np.append(self._sounding[-_LONGEST:], _stands_out(bands, self._bands))
        self._loudness = np.append(self._loudness[-_LONGEST:], _decibels(power.sum()))
        self._is_speech = np.append(self._is_speech[-_LONGEST:], 0)
        self._since_pauses = [frames + 1 for frames in self._since_pauses]

    def _voiced(self) -> NDArray[np.intp]:
        """Which pending frames belong to the latest utterance.

        Music and chatter never pause, so a voice has also ended when it sinks back into them.
        """
        din, recent = np.sort(self._loudness[-_DIN:]), np.sort(self._loudness[-_RECENT:])
        low, usual = din[len(din) // 10], din[len(din) // 3]
        voice = recent[-_VOWELS:][0]
        least = np.clip(usual + 2 * (usual - low), *(voice - np.array(_BELOW_VOICE_DB)))
        loud = (self._sounding & (self._loudness > least))[-len(self._pending) :]
        lasting = binary_opening(loud, np.ones(_SHORTEST))
        voiced = np.flatnonzero(lasting + self._is_speech[-len(self._pending) :] > 0)
        gaps = np.flatnonzero(np.diff(voiced) > self._gap + _SHORTEST)
        return voiced[gaps[-1] + 1 :] if len(gaps) else voiced

    def _clip(self) -> Clip | None:
        voiced = self._voiced()
        self.active = len(voiced) > 0
        if not self.active:
            self._count = 0
            self._broken &= len(self._pending) < _END
            while len(self._pending) > _END + _LEAD:
                self._pending.popleft()
            return None
        self._count += 1
        quiet, start = len(self._pending) - 1 - voiced[-1], max(voiced[0] - _LEAD, 0)
        if quiet < _PAUSE:
            self._paused, self._end = None, _END
            if self._count % _PEEK_EVERY:
                return None
            latest = max(start, len(self._pending) - _PEEK)
            return Clip(self._samples(latest), "ongoing", False, self._echoes(latest))
        echoes = self._echoes(voiced[0], voiced[-1])
        # A reply ends with its playing, so that a quick answer is not taken for more of it.
        if quiet < self._end and not (echoes and self._pending[-1][1] is None):
            if self._paused is not None:
                return None
            return self._pause(self._samples(start), echoes)
        samples, paused = self._samples(start), self._paused
        # A louder word can make the last one pass for quiet, and so move the pause back.
        up_to_pause = len(samples) - max(quiet - _PAUSE, 0) * FRAME
        if paused is None or len(paused) > up_to_pause + _SHORTEST * FRAME:
            paused = samples[:up_to_pause]
        # A word may also have trailed off after the pause began.
        if not self._sounding[_PAUSE - self._end :].any():
            samples = paused
        elif not echoes and self._adds_words(paused, samples):
            self._is_speech[-quiet:-_PAUSE] = 1
            return self._pause(samples, echoes)
        whole = bool(voiced[0] > _END) or not (self._broken or len(self._pending) == _LONGEST)
        self.discard()
        self._broken = False
        return Clip(samples, "end", whole, echoes)

    def _pause(self, samples: Samples, echoes: tuple[Echo, ...]) -> Clip:
        self._paused, self._since_pauses = samples, [self._since_pauses[1], 0]
        return Clip(samples, "pause", False, echoes)

    def _samples(self, start: int) -> Samples:
        return np.concatenate([frame for frame, _ in islice(self._pending, start, None)])

    def _echoes(self, start: int, end: int | None = None) -> tuple[Echo, ...]:
        said = dict.fromkeys(echo for _, echo in islice(self._pending, start, end))
        return tuple(filter(None, said))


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
