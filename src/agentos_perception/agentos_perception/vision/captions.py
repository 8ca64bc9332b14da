"""A picture in a few words, from SmolVLM on board: SigLIP on ONNX Runtime, then llama.cpp."""

import ctypes
import re
import threading
from collections.abc import Sequence

import llama_cpp
import numpy as np
from PIL import Image

from agentos_memory.graph.stems import terms
from agentos_models import store
from agentos_models.embedder import load_session
from agentos_models.language_model import load_llama, next_logits
from agentos_perception.vision import models
from agentos_perception.vision.boxes import Box, Floats, Pixels

_BEFORE = "<|im_start|>User:<fake_token_around_image><global-img>"
_ASKING = "<fake_token_around_image>{}<end_of_utterance>\nAssistant:"
_DESCRIBE = "Describe this image in one short sentence."
_SUBJECT = "What is the main subject? Answer in a few words."
_IS_THERE = "Is there a {} in the image? Answer yes or no."
_CLEAR_NO = 2.5  # in log odds
_MOST_TOKENS, _CONTEXT = 64, 256
_PREAMBLE = re.compile(
    r"^(?:A: )?(?:In this (?:image|picture),? (?:(?:we|I) can see|there (?:is|are)) "
    r"|The main subject (?:(?:of|in) (?:the|this) \w+ )?is )?"
)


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
        self._end, self._yes, self._no = self._tokens("<end_of_utterance> Yes No")
        self._llama.eval(self._tokens(_BEFORE))
        self._before_picture = self._after_picture = self._llama.n_tokens
        self._shown, self._lock = b"", threading.Lock()

    def caption(self, rgb: Pixels, boxes: Sequence[Box] | None = None) -> str:
        """It needs no `boxes`. All that it says is kept, since the end may tell of a person."""
        with self._lock:
            told, subject = self._answer(rgb, _DESCRIBE), self._answer(rgb, _SUBJECT)
        # Asked to describe, it lists common things. Asked for the subject, it has a word for it.
        is_news = not terms(subject).keys() <= terms(told).keys()
        return f"{subject.rstrip('.')}. {told}" if is_news else told

    def denies(self, rgb: Pixels, label: str) -> bool:
        """Whether it is clear that no such thing is there. Quick for the latest picture."""
        with self._lock:
            logits = self._ask(rgb, _IS_THERE.format(label))
            return bool(logits[self._no] - logits[self._yes] > _CLEAR_NO)

    def _answer(self, rgb: Pixels, question: str) -> str:
        said = [int(self._ask(rgb, question).argmax())]
        while len(said) < _MOST_TOKENS and said[-1] != self._end:
            self._llama.eval(said[-1:])
            said.append(int(next_logits(self._llama).argmax()))
        text = self._llama.detokenize(said).decode(errors="ignore")
        text = _PREAMBLE.sub("", " ".join(text.split()))
        return text[:1].upper() + text[1:]

    def _ask(self, rgb: Pixels, question: str) -> Floats:
        """The logits of the answer's first token."""
        square = Image.fromarray(rgb).resize((models.CAPTION_SIDE,) * 2, Image.Resampling.LANCZOS)
        if square.tobytes() != self._shown:
            self._show(square)
        self._llama.n_tokens = self._after_picture
        self._llama.eval(self._tokens(_ASKING.format(question)))
        return next_logits(self._llama)

    def _show(self, square: Image.Image) -> None:
        """Put the picture's tokens in the place of the last picture's, and all that followed."""
        pixels = (np.asarray(square, np.float32) / 127.5 - 1).transpose(2, 0, 1)[None]
        seen = self._eyes.run(None, {"pixels": np.ascontiguousarray(pixels)})[0]
        self._shown = b""
        self._llama._ctx.kv_cache_seq_rm(-1, self._before_picture, -1)
        vectors = seen.ctypes.data_as(ctypes.POINTER(ctypes.c_float))
        batch = llama_cpp.llama_batch(n_tokens=len(seen), embd=vectors)
        if status := llama_cpp.llama_decode(self._llama.ctx, batch):
            raise RuntimeError(f"llama_decode returned {status}")
        self._shown, self._after_picture = square.tobytes(), self._before_picture + len(seen)

    def _tokens(self, text: str) -> list[int]:
        return self._llama.tokenize(text.encode(), add_bos=False, special=True)
