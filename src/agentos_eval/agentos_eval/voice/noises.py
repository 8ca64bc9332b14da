"""Seeded sounds that are not speech."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from agentos_perception.speech.sound import RATE, Samples

Wave = NDArray[np.float64]


def noise(kind: str, length: int, chance: Generator) -> Samples:
    """With a root mean square of 1."""
    wave = NOISES[kind](np.arange(length) / RATE, chance)
    return np.asarray(wave / wave.std(), np.float32)


def _hiss(time: Wave, chance: Generator) -> Wave:
    return chance.normal(size=len(time))


def _fan(time: Wave, chance: Generator) -> Wave:
    """Pink noise."""
    hertz = np.maximum(np.fft.rfftfreq(len(time), 1 / RATE), 50)
    return np.fft.irfft(np.fft.rfft(_hiss(time, chance)) / np.sqrt(hertz), len(time))


def _tone(time: Wave, hertz: float, partials: int) -> Wave:
    orders = np.arange(1, partials + 1)[:, None]
    return np.asarray((np.sin(2 * np.pi * hertz * orders * time) / orders).sum(axis=0))


def _hum(time: Wave, chance: Generator) -> Wave:
    return _tone(time, chance.choice([50, 60, 100, 120]), 12) + 0.05 * _hiss(time, chance)


def _events(time: Wave, chance: Generator, gap: float, sound: Callable[[Wave], Wave]) -> Wave:
    wave, start = 0.003 * _hiss(time, chance), 0
    while (start := start + int(gap * chance.uniform(0.5, 1.5) * RATE)) < len(time):
        since = time[: min(RATE, len(time) - start)]
        wave[start : start + len(since)] += sound(since)
    return wave


def _music(time: Wave, chance: Generator) -> Wave:
    def note(since: Wave) -> Wave:
        semitones = chance.choice([0, 2, 4, 7, 9]) + 12 * chance.integers(3)
        return _tone(since, 131 * 2 ** (semitones / 12), 6) * np.exp(-5 * since)

    return _events(time, chance, 0.3, note)


def _clatter(time: Wave, chance: Generator) -> Wave:
    def knock(since: Wave) -> Wave:
        ring = _tone(since, chance.uniform(200, 2500), 2)
        return np.asarray((ring + _hiss(since, chance)) * np.exp(-chance.uniform(15, 60) * since))

    return _events(time, chance, 0.9, knock)


def _beeps(time: Wave, chance: Generator) -> Wave:
    hertz, length = chance.uniform(400, 2500), chance.uniform(0.1, 0.6)
    return _events(time, chance, 1.5, lambda since: _tone(since, hertz, 1) * (since < length))


NOISES = {
    "hiss": _hiss,
    "fan": _fan,
    "hum": _hum,
    "music": _music,
    "clatter": _clatter,
    "beeps": _beeps,
}
