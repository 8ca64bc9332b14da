"""Taking the robot's own voice out of what its microphone hears, so that a stop comes through."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_toeplitz
from scipy.ndimage import uniform_filter
from scipy.signal import correlate, fftconvolve, istft, stft

from agentos_perception.speech.sound import RATE, Samples

_EARLY = RATE // 200
_MOST_TAPS, _SAMPLES_A_TAP = RATE // 4, 8
_DAMPING = 1e-5
_WINDOW, _NEIGHBOURS, _RESIDUE = 512, (3, 5), 0.05


@dataclass(frozen=True, eq=False)
class Echo:
    """A reply that is being played, at Whisper's rate."""

    text: str
    samples: Samples


def without_voice(heard: Samples, echo: Echo) -> Samples:
    """Less the reply, as delayed and coloured by the loudspeaker and the room.

    That filter is fitted to this very clip by least squares. Another voice does not fit it.
    """
    size = len(heard)
    played = np.pad(echo.samples.astype(float), size + _EARLY)
    # Differences whiten the sound, so that no single vowel decides the delay.
    match = correlate(np.diff(played[_EARLY:]), np.diff(heard), "valid", "fft")
    start = int(np.abs(match).argmax()) + 2 * _EARLY
    own = np.pad(played, (0, _EARLY))[start : start + size]
    taps = min(_MOST_TAPS, size // _SAMPLES_A_TAP)
    itself, across = (correlate(x, own, "full", "fft")[size - 1 :][:taps] for x in (own, heard))
    itself[0] = itself[0] * (1 + _DAMPING) + _DAMPING
    fitted = fftconvolve(own, solve_toeplitz(itself, across))[:size]
    return _without_residue(heard - fitted, fitted)


def _without_residue(rest: NDArray[np.float64], fitted: NDArray[np.float64]) -> Samples:
    """Whisper reads even a faint remainder of the reply, and then skips a lone word beside it."""
    spectrum, own = (stft(each, nperseg=_WINDOW)[2] for each in (rest, fitted))
    left, taken = (uniform_filter(np.abs(each) ** 2, _NEIGHBOURS) for each in (spectrum, own))
    gain = np.clip(1 - _RESIDUE * taken / np.maximum(left, 1e-20), 0, 1)
    return np.asarray(istft(spectrum * gain)[1][: len(rest)], np.float32)
