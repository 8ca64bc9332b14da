"""A picture in a few words, from SmolVLM on board: SigLIP on ONNX Runtime, then llama.cpp."""

import ctypes
import re
import threading
from collections.abc import Sequence

import llama_cpp
import numpy as np
from PIL import Image

from agentos_models import store
from agentos_models.embedder import load_session
from agentos_models.language_model import load_llama, next_logits
from agentos_perception.vision import models
from agentos_perception.vision.boxes import Box, Floats, Pixels

_BEFORE = b"<|im_start|>User:<fake_token_around_image><global-img>"
_AFTER = (
    b"<fake_token_around_image>Describe this image in one short sentence."
    b"<end_of_utterance>\nAssistant:"
)
_END = b"<end_of_utterance>"
_MOST_TOKENS, _CONTEXT = 64, 256
_PREAMBLE = re.compile(r"^In this (?:image|picture),? (?:(?:we|I) can see|there (?:is|are)) ")


class LocalCaptioner:
    """Thread-safe. The same picture always gets the same words."""

    def __init__(self, threads: int = 1) -> None:
        source, converter = models.CAPTIONER, f"{__package__}.networks.vit:write_siglip"
        self._eyes = load_session(models.converted(source, "int8.onnx", converter), threads)
        file = models.converted(source, "q8_0.gguf", "agentos_models.convert:convert_model")
        try:
            self._llama = load_llama(file, threads, n_ctx=_CONTEXT)
        except ValueError as error:
            raise store.damaged(file) from error
        before, self._after, (self._end,) = (
            self._llama.tokenize(text, add_bos=False, special=True)
            for text in (_BEFORE, _AFTER, _END)
        )
        self._llama.eval(before)
        self._kept, self._lock = len(before), threading.Lock()

    def caption(self, rgb: Pixels, boxes: Sequence[Box] | None = None) -> str:
        """It needs no `boxes`. All that it says is kept, since the end may tell of a person."""
        seen, said = self._tokens_for(rgb), list[int]()
        with self._lock:
            self._show(seen)
            while len(said) < _MOST_TOKENS and self._end not in said:
                self._llama.eval(said[-1:] or self._after)
                said.append(int(next_logits(self._llama).argmax()))
            text = self._llama.detokenize(said).decode(errors="ignore")
        text = _PREAMBLE.sub("", " ".join(text.split()))
        return text[:1].upper() + text[1:]

    def _tokens_for(self, rgb: Pixels) -> Floats:
        square = Image.fromarray(rgb).resize((models.CAPTION_SIDE,) * 2, Image.Resampling.LANCZOS)
        pixels = (np.asarray(square, np.float32) / 127.5 - 1).transpose(2, 0, 1)[None]
        tokens: Floats = self._eyes.run(None, {"pixels": np.ascontiguousarray(pixels)})[0]
        return tokens

    def _show(self, seen: Floats) -> None:
        """Put the picture's tokens in the place of the last picture's, and all that followed."""
        self._llama._ctx.kv_cache_seq_rm(-1, self._kept, -1)
        vectors = seen.ctypes.data_as(ctypes.POINTER(ctypes.c_float))
        batch = llama_cpp.llama_batch(n_tokens=len(seen), embd=vectors)
        if status := llama_cpp.llama_decode(self._llama.ctx, batch):
            raise RuntimeError(f"llama_decode returned {status}")
        self._llama.n_tokens = self._kept + len(seen)
