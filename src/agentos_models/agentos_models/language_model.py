"""The small language model on llama.cpp, with a LoRA adapter, decoding under a grammar."""

import ctypes
import logging
import threading
from dataclasses import dataclass
from pathlib import Path

import llama_cpp
import numpy as np
from llguidance import LLMatcher, LLTokenizer
from numpy.typing import NDArray

from agentos_core.errors import UnavailableError
from agentos_models import store

CONTEXT_TOKENS = 512
MAX_PROMPT_TOKENS = 320
MAX_ANSWER_TOKENS = 128
MAX_COMPLETIONS = 3
LEAST_PROBABILITY_EXPLORED = 0.08


@dataclass(frozen=True)
class Completion:
    text: str
    probability: float
    """The model's own, not rescaled to the grammar: an answer that was forced scores low."""


@dataclass(frozen=True)
class _Branch:
    tokens: list[int]
    probability: float


class LanguageModel:
    """Thread-safe, and keeps nothing between calls. Call `store.prepare` first."""

    def __init__(self, adapter: Path) -> None:
        # verbose=False still prints errors; they reach the user as exceptions instead.
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
        try:
            self._llama = llama_cpp.Llama(
                str(store.language_model_file()),
                lora_path=str(adapter),
                n_ctx=CONTEXT_TOKENS,
                n_batch=64,
                # llama.cpp's threads spin while they wait for each other, which is far slower
                # than one thread as soon as anything else wants a core.
                n_threads=1,
                n_threads_batch=1,
                verbose=False,
            )
        except ValueError as error:
            raise store.damaged(store.language_model_file()) from error
        # llama-cpp-python does not raise for a bad adapter: it keeps the null pointer.
        if not self._llama._lora_adapter:
            raise UnavailableError(
                f"{adapter} is missing, or is not a GGUF LoRA adapter for the language model"
            )
        self._adapter = self._llama._lora_adapter
        try:
            vocabulary = store.language_tokenizer_file().read_text(encoding="utf-8")
            self._tokenizer = LLTokenizer(vocabulary, eos_token=self._llama.token_eos(), slices=[])
        except ValueError as error:
            raise store.damaged(store.language_tokenizer_file()) from error
        self._lock = threading.Lock()

    def adapter_note(self, key: str) -> str:
        """A string from the adapter's metadata; empty if it has none by that name."""
        note = ctypes.create_string_buffer(256)
        llama_cpp.llama_adapter_meta_val_str(self._adapter, key.encode(), note, len(note))
        return note.value.decode()

    def complete(self, prompt: str, grammar: str) -> list[Completion]:
        """The greedy answer that a Lark grammar allows and its close rivals, likeliest first.

        Empty if the prompt or every answer is too long.
        """
        start = LLMatcher(self._tokenizer, LLMatcher.grammar_from_lark(grammar), log_level=0)
        if start.is_error():
            raise ValueError(f"bad grammar: {start.get_error()}")
        with self._lock:
            tokens = self._llama.tokenize(prompt.encode(), add_bos=True, special=False)
            if len(tokens) > MAX_PROMPT_TOKENS:
                return []
            self._llama.n_tokens = 0  # a reused prefix would round differently from a fresh one
            self._llama.eval(tokens)
            waiting, found = [_Branch([], 1.0)], []
            for _ in range(MAX_COMPLETIONS):
                if waiting:
                    waiting.sort(key=lambda branch: branch.probability)
                    self._llama.n_tokens = len(tokens)  # rewinds to the end of the prompt
                    found += self._follow(waiting.pop(), start.deep_copy(), waiting)
        return sorted(found, key=lambda completion: -completion.probability)

    def _follow(
        self, branch: _Branch, matcher: LLMatcher, waiting: list[_Branch]
    ) -> list[Completion]:
        """Decode greedily from a branch, and add the likely roads not taken to `waiting`."""
        tokens, probability, unseen = list(branch.tokens), branch.probability, branch.tokens
        matcher.consume_tokens(tokens)
        while not matcher.is_accepting():
            if len(tokens) >= MAX_ANSWER_TOKENS:
                return []
            self._llama.eval(unseen)
            allowed = np.flatnonzero(np.frombuffer(matcher.compute_logit_bias(), np.uint8))
            chances = probability * self._next_token_probabilities()[allowed]
            best = int(chances.argmax())
            waiting += [
                _Branch([*tokens, int(allowed[rival])], float(chances[rival]))
                for rival in np.flatnonzero(chances >= LEAST_PROBABILITY_EXPLORED)
                if rival != best
            ]
            unseen, probability = [int(allowed[best])], float(chances[best])
            tokens += unseen
            matcher.consume_tokens(unseen)
        return [Completion(self._llama.detokenize(tokens).decode(), probability)]

    def _next_token_probabilities(self) -> NDArray[np.float64]:
        pointer = llama_cpp.llama_get_logits_ith(self._llama.ctx, -1)
        logits = np.ctypeslib.as_array(pointer, (self._llama.n_vocab(),)).astype(np.float64)
        weights: NDArray[np.float64] = np.exp(logits - logits.max())
        return weights / float(weights.sum())
