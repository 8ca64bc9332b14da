"""Sentences as a microphone might pick them up: in several voices, in a room, in noise."""

import os
from dataclasses import dataclass

import numpy as np
from scipy.signal import fftconvolve, resample_poly

from agentos_eval.voice.noises import noise
from agentos_perception.speech import Voice
from agentos_perception.speech.echo import Echo
from agentos_perception.speech.sound import RATE, Samples
from agentos_perception.speech.voice import DEFAULT_VOICE

CHATTER = (
    "Did you see the game last night?",
    "I think the robot is in the kitchen.",
    "Could you bring me the mug when you come back, Anna?",
    "We should go to the office before lunch.",
    "The robot took the book to the bedroom yesterday.",
    "Put the box on the desk, and I will look at it later.",
    "Robots are getting better every year.",
    "I was waiting at the bus stop for half an hour.",
    "Robert, go to the living room.",
    "It is going to rain again tomorrow.",
)
"""Model-written. None is said to the robot, and some would be orders if they were."""

REPLY = (
    "I will bring the book to you and bring the mug to you, then go to the living room. "
    "After that I will wait for you."
)

_BEFORE_S, _AFTER_S = 5, 2
_SPEEDS, _PITCHES = (0.85, 1.2), (90, 112)
_LOUDNESS_DB = (-40, -20)
_REVERBERATION_S, _REFLECTED = (0.1, 0.4), 0.3
_TALKERS = 4


@dataclass(frozen=True)
class Take:
    samples: Samples
    speech_ends: float
    echo: Echo | None = None
    speech_starts: float = _BEFORE_S


def seeded_voices(names: list[str], seed: int) -> dict[str, Voice]:
    """Piper draws its intonation at random, from a seed that the runtime reads on loading it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.set_seed(seed)
    return {name: Voice(name) for name in names}


class Studio:
    def __init__(self, voices: list[str], seed: int) -> None:
        self._voices = seeded_voices(voices, seed)
        self._chance = np.random.default_rng(abs(seed))
        self._chatter: list[Samples] = []
        self._reply: Echo | None = None

    def speech(self, text: str, voice: str) -> Samples:
        """At a random speed and pitch, cut to where it is audible."""
        speaker, pitch = self._voices[voice], int(self._chance.integers(*_PITCHES))
        spoken = speaker.samples(text, self._chance.uniform(*_SPEEDS) * 100 / pitch)
        samples = resample_poly(spoken, RATE // 50, round(speaker.rate * pitch / 5000))
        audible = np.flatnonzero(np.abs(samples) > 0.02)
        return np.asarray(samples[audible[0] : audible[-1] + 1], np.float32)

    def take(self, text: str, voice: str, kind: str, snr_db: float) -> Take:
        """The noise starts before the speech, and goes on after it."""
        speech = self.speech(text, voice)
        clean = np.pad(speech, (_BEFORE_S * RATE, _AFTER_S * RATE))
        mixed = fftconvolve(clean, self._room())[: len(clean)]
        mixed /= mixed[_BEFORE_S * RATE :][: len(speech)].std()
        mixed += self._noise(kind, len(mixed)) * 10 ** (-snr_db / 20)
        return Take(self._at_some_loudness(mixed), _BEFORE_S + len(speech) / RATE)

    def over_reply(self, take: Take) -> Take:
        """The robot speaks all the while, as loudly as the person or up to 10 dB more so."""
        self._reply = self._reply or Echo(REPLY, self.speech(REPLY, DEFAULT_VOICE))
        start = int(self._chance.uniform(_BEFORE_S - 3, _BEFORE_S - 1) * RATE)
        own = np.pad(fftconvolve(self._reply.samples, self._room()), (start, len(take.samples)))
        person = take.samples[_BEFORE_S * RATE : int(take.speech_ends * RATE)]
        gain = person.std() / self._reply.samples.std() * 10 ** (self._chance.uniform(0, 10) / 20)
        mixed = np.clip(take.samples + gain * own[: len(take.samples)], -1, 1)
        return Take(np.asarray(mixed, np.float32), take.speech_ends, self._reply)

    def without_speech(self, kind: str, seconds: int) -> Take:
        """A second of silence, and then the noise."""
        sound = np.zeros(seconds * RATE, np.float32)
        if kind != "silence":
            sound[RATE:] = self._noise(kind, len(sound) - RATE)
        return Take(self._at_some_loudness(sound), 0.0)

    def _noise(self, kind: str, length: int) -> Samples:
        if kind != "babble":
            return noise(kind, length, self._chance)
        if not self._chatter:
            voices = list(self._voices)
            self._chatter = [self.speech(t, voices[i % 2]) for i, t in enumerate(CHATTER[:6])]
        talk = np.concatenate(self._chatter)
        starts = self._chance.integers(len(talk), size=_TALKERS)
        babble = np.sum([np.resize(np.roll(talk, start), length) for start in starts], axis=0)
        return np.asarray(babble / babble.std(), np.float32)

    def _room(self) -> Samples:
        time = np.arange(int(self._chance.uniform(*_REVERBERATION_S) * RATE))
        tail = self._chance.normal(size=len(time)) * 1000 ** (-time / len(time))
        return np.asarray([1, *(tail * _REFLECTED / np.linalg.norm(tail))], np.float32)

    def _at_some_loudness(self, samples: Samples) -> Samples:
        gain = 10 ** (self._chance.uniform(*_LOUDNESS_DB) / 20)
        return np.asarray(np.clip(samples * gain, -1, 1), np.float32)
