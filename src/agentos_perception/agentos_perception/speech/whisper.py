"""Speech to text with Whisper, on ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax
from tokenizers import Tokenizer

from agentos_core.errors import InputError, unknown
from agentos_models import store
from agentos_models.embedder import load_session
from agentos_models.sources import Source
from agentos_perception.speech.sound import RATE, Samples

SIZES = ("tiny", "base", "small")
SIZE_VARIABLE = "AGENTOS_WHISPER"
WINDOW_S = 30
_FFT, _HOP, _BANDS = 400, 160, 80
_PADDING_S, _PEAK = 1.0, 0.5
_MOST_NO_SPEECH = 0.6
_THINNING = 4
"""One position in this many is kept of the stored silence."""
_TOKENS_A_SECOND, _SPARE_TOKENS = 7, 6

Tensors = list[NDArray[np.float32]]
Choose = Callable[[Sequence[int], NDArray[np.float32]], int]
"""The next token, from those so far and the log-probability of each."""


def _likeliest(_: Sequence[int], chances: NDArray[np.float32]) -> int:
    return int(chances.argmax())


@dataclass(frozen=True)
class Transcript:
    text: str
    likelihood: float = 0.0
    """The mean log-probability of its tokens."""
    no_speech: float = 1.0
    finished: bool = True
    """False if it ran on for longer than anyone could have spoken."""


@dataclass(frozen=True)
class Encoded:
    tensors: Tensors
    seconds: float


class Whisper:
    """Thread-safe, and English only."""

    def __init__(self) -> None:
        encoder, decoder, silence, tokenizer = _files(os.environ.get(SIZE_VARIABLE) or "base")
        self._encoder, self._decoder = load_session(encoder), load_session(decoder)
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # the library has no narrower class
            raise store.damaged(tokenizer) from error
        self._inputs = [each.name for each in self._decoder.get_inputs()]
        self._end, self._start, self._earlier, self._untimed, self._no_speech = (
            self._tokenizer.token_to_id(f"<|{name}|>")
            for name in (
                "endoftext",
                "startoftranscript",
                "startofprev",
                "notimestamps",
                "nocaptions",
            )
        )
        try:
            self._silence = np.load(silence)
        except (ValueError, EOFError) as error:
            raise store.damaged(silence) from error

    def tokens(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [each for each in ids if each < self._end]

    def encode(self, samples: Samples) -> Encoded:
        """Only the sound is encoded. Stored silence stands for the rest of the window.

        Whisper has never heard less than a whole window, and repeats itself without that rest.
        """
        loud = samples * (_PEAK / max(float(np.abs(samples).max()), 1e-4))
        padded = np.pad(loud, (0, int(_PADDING_S * RATE)))[: WINDOW_S * RATE]
        heard = self._encoder.run(None, {"mel": log_mel(padded)[None]})
        rest = self._silence[:, :, heard[1].shape[1] // _THINNING + 1 :]
        tensors = []
        for index in range(0, len(heard), 2):
            tensors.append(np.concatenate([heard[index], rest[index].swapaxes(1, 2)], axis=2))
            tensors.append(np.concatenate([heard[index + 1], rest[index + 1]], axis=1))
        return Encoded(tensors, len(samples) / RATE)

    def decode(self, sound: Encoded, hints: str = "", choose: Choose = _likeliest) -> Transcript:
        """One token at a time. `hints` are read as what was said just before."""
        prompt = [self._earlier, *self.tokens(f" {hints}")] if hints else []
        prompt += [self._start, self._untimed]
        logits, past = self._step(prompt, 2, sound)
        no_speech = float(np.exp(log_softmax(logits[0])[self._no_speech]))
        if no_speech > _MOST_NO_SPEECH:
            return Transcript("")
        said: list[int] = []
        scores = []
        for _ in range(int(sound.seconds * _TOKENS_A_SECOND) + _SPARE_TOKENS):
            chances = log_softmax(logits[-1, : self._end + 1])
            said.append(choose(said, chances))
            scores.append(chances[said[-1]])
            if said[-1] == self._end:
                break
            logits, past = self._step(said[-1:], 1, sound, past)
        text = self._tokenizer.decode(said).strip()
        return Transcript(text, float(np.mean(scores)), no_speech, said[-1] == self._end)

    def likelihood(self, sound: Encoded, before: str, words: str) -> float:
        """The log-probability, with no hints, that these words come after those `before`."""
        wanted = self.tokens(f" {words}")
        given = [self._start, self._untimed, *self.tokens(f" {before}".rstrip()), *wanted[:-1]]
        chances = log_softmax(self._step(given, len(wanted), sound)[0], axis=1)
        return float(chances[range(len(wanted)), wanted].sum())

    def _step(
        self, tokens: Sequence[int], wanted: int, sound: Encoded, past: Tensors | None = None
    ) -> tuple[NDArray[np.float32], Tensors]:
        keys, values = sound.tensors[:2]
        past = past or [keys[:, :, :0], values[:, :0]] * (len(sound.tensors) // 2)
        before, count = past[0].shape[2], len(tokens)
        mask = np.triu(np.full((count, before + count), -np.inf, np.float32), before + 1)
        order = np.arange(count)
        given = [np.array(tokens), before + order, order[-wanted:], mask, *sound.tensors, *past]
        logits, *present = self._decoder.run(None, dict(zip(self._inputs, given, strict=True)))
        return logits, present


def log_mel(samples: Samples) -> NDArray[np.float32]:
    """The spectrogram on which Whisper was trained: [bands, frames], 100 frames a second."""
    padded = np.pad(samples, _FFT // 2, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1])) ** 2
    levels = np.log10(np.maximum(_mel_filters() @ power.T, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


@cache
def _mel_filters() -> NDArray[np.float64]:
    """Slaney's scale: even up to 1 kHz, which is 15 mels, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    bins = np.fft.rfftfreq(_FFT, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(bins, each, [0, 2 / (each[2] - each[0]), 0]) for each in corners])


def _files(size: str) -> list[Path]:
    from agentos_perception.speech.convert import write_decoder, write_encoder

    if size not in SIZES:
        raise InputError(f"{SIZE_VARIABLE}: {unknown('size', size, SIZES)}")
    originals = ("config.json", "tokenizer.json", "model.safetensors")
    source = Source(f"openai/whisper-{size}.en", originals)
    encoder, decoder, silence, tokenizer = files = [
        store.folder() / f"{source.name}.{part}"
        for part in ("encoder.int8.onnx", "decoder.int8.onnx", "silence.npy", "tokenizer.json")
    ]

    def convert(write: Callable[[Path, Path], None], folder: Path, out: Path) -> None:
        with store.reading_checkpoint(folder, source):
            write(folder, out)

    recipes = [
        store.Recipe(encoder, source, ".", partial(convert, write_encoder)),
        store.Recipe(decoder, source, ".", partial(convert, write_decoder)),
        store.Recipe(silence, source, ".", lambda _, out: _write_silence(encoder, out)),
        store.Recipe(tokenizer, source, "tokenizer.json"),
    ]
    store.provide(recipes, store.to_stderr)
    return files


def _write_silence(encoder: Path, out: Path) -> None:
    """[keys and values in turn, heads, positions, width] for a window with no sound."""
    mel = log_mel(np.zeros(WINDOW_S * RATE, np.float32))
    heard = load_session(encoder).run(None, {"mel": mel[None]})
    heard[::2] = [keys.swapaxes(1, 2) for keys in heard[::2]]
    with out.open("wb") as file:
        np.save(file, np.stack(heard)[:, :, ::_THINNING])
