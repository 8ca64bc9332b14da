"""Speaking, with Piper."""

import json
import re
from pathlib import Path

import numpy as np

from agentos_core.errors import InputError, unknown
from agentos_core.extras import require_extra
from agentos_models import store
from agentos_models.embedder import load_session
from agentos_models.sources import Source
from agentos_perception.speech.sound import Samples, as_wav

VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
DEFAULT_VOICE = "ljspeech"
MAX_SPOKEN_CHARS = 1000
_BETWEEN_SENTENCES_S = 0.15
# Piper takes what stands in double brackets for phonemes.
_UNSPEAKABLE = re.compile(r"[\[\]\x00-\x1f\ud800-\udfff]")


class Voice:
    """Thread-safe. `name` is one of VOICES, or the path of any Piper voice."""

    def __init__(self, name: str = DEFAULT_VOICE) -> None:
        require_extra("voice")
        model = _model_file(name)
        session = load_session(model)
        from piper import PiperConfig, PiperVoice  # after the runtime's telemetry is turned off

        described = Path(f"{model}.json")
        try:
            config = PiperConfig.from_dict(json.loads(described.read_bytes()))
        except (OSError, ValueError, KeyError) as error:
            raise InputError(f"{described}: not a Piper voice's settings ({error})") from None
        self._piper = PiperVoice(session, config)
        self.rate: int = config.sample_rate

    def say(self, text: str) -> bytes:
        """A WAV file."""
        return as_wav(self.samples(text), self.rate)

    def samples(self, text: str, speed: float = 1.0) -> Samples:
        from piper import SynthesisConfig

        if len(text) > MAX_SPOKEN_CHARS:
            raise InputError(f"the text is past the limit of {MAX_SPOKEN_CHARS} characters")
        manner = SynthesisConfig(length_scale=self._piper.config.length_scale / speed)
        gap = np.zeros(int(_BETWEEN_SENTENCES_S * self.rate), np.float32)
        sentences = self._piper.synthesize(_UNSPEAKABLE.sub(" ", text), manner)
        return np.concatenate([gap, *(x for s in sentences for x in (s.audio_float_array, gap))])


def _model_file(name: str) -> Path:
    if name not in VOICES:
        if name.endswith(".onnx") and Path(name).expanduser().is_file():
            return Path(name).expanduser()
        raise InputError(f"{unknown('voice', name, VOICES)}, or a Piper voice's .onnx file")
    source = Source("rhasspy/piper-voices", (VOICES[name], f"{VOICES[name]}.json"))
    recipes = [store.Recipe(store.folder() / Path(f).name, source, f) for f in source.files]
    store.provide(recipes, store.to_stderr)
    return recipes[0].target
