"""A language model on llama.cpp, decoding under a grammar."""

import ctypes
import logging
import os
import threading
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from llama_cpp.llama_chat_format import Jinja2ChatFormatter
from llguidance import LLMatcher, LLTokenizer
from llguidance.llamacpp import lltokenizer_from_vocab
from numpy.typing import NDArray

from agentos_core.errors import UnavailableError
from agentos_models import store
from agentos_models.sources import CHAT_TEMPLATE

MAX_PROMPT_TOKENS = 320
MAX_ANSWER_TOKENS = 128
MAX_EXAMPLE_TOKENS = 1600
MAX_COMPLETIONS = 3
LEAST_PROBABILITY_EXPLORED = 0.08
_SLOT = "\x00"


def load_llama(file: Path, threads: int, **options: Any) -> llama_cpp.Llama:
    """Raises ValueError if the file is not a model."""
    # verbose=False still prints errors; they reach the user as exceptions instead.
    logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
    return llama_cpp.Llama(
        str(file), n_batch=64, n_threads=threads, n_threads_batch=threads, verbose=False, **options
    )


def next_logits(llama: llama_cpp.Llama) -> NDArray[np.float32]:
    """A view, which the next evaluation overwrites."""
    return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(llama.ctx, -1), (llama.n_vocab(),))


@dataclass(frozen=True)
class Completion:
    text: str
    probability: float
    """The tuned model's own, so that a forced answer scores low. A chat model's is rescaled to the
    grammar, since it strays from a spelling that it has only been shown."""


@dataclass(frozen=True)
class _Branch:
    tokens: list[int]
    probability: float


class LanguageModel:
    """Thread-safe, and keeps nothing between calls. Call `store.prepare` first."""

    def __init__(
        self,
        adapter: Path | None = None,
        *,
        model: Path | None = None,
        gpu_layers: int = 0,
        context: int = 0,
    ) -> None:
        """The shipped base model with an adapter, or a chat `model` that is then given examples."""
        if gpu_layers and not llama_cpp.llama_supports_gpu_offload():
            raise UnavailableError(
                "gpu_layers: this llama-cpp-python was built without a GPU; see docs/language.md"
            )
        # llama.cpp's threads spin while they wait for each other, which is far slower than one
        # thread as soon as anything else wants a core. Only a larger model is worth that risk.
        threads = max(1, (os.cpu_count() or 1) // 2) if model else 1
        try:
            self._llama = load_llama(
                model or store.language_model_file(),
                threads,
                lora_path=str(adapter) if adapter else None,
                n_ctx=context
                or MAX_PROMPT_TOKENS + MAX_ANSWER_TOKENS + (MAX_EXAMPLE_TOKENS if model else 0),
                n_gpu_layers=gpu_layers,
            )
        except ValueError as error:
            if model:
                raise UnavailableError(f"{model} is missing, or is not a GGUF model") from error
            raise store.damaged(store.language_model_file()) from error
        # llama-cpp-python does not raise for a bad adapter: it keeps the null pointer.
        if adapter and not self._llama._lora_adapter:
            raise UnavailableError(
                f"{adapter} is missing, or is not a GGUF LoRA adapter for the language model"
            )
        self._adapter = self._llama._lora_adapter
        self._tokenizer = self._own_tokenizer() if model else self._shipped_tokenizer()
        self._lock = threading.Lock()
        self._before: list[int] = self._llama.tokenize(b"", add_bos=True)
        self._after: list[int] = []
        self._kept = 0
        self._newline = self._llama.tokenize(b"\n", add_bos=False)[-1]

    def set_examples(self, task: str, examples: Sequence[tuple[str, str]], lead_in: str) -> None:
        """Put every prompt in a chat that starts with the examples, as many as fit the budget."""
        template = self._llama.metadata.get("tokenizer.chat_template", CHAT_TEMPLATE)
        start, end = (
            self._llama.detokenize([token], special=True).decode() if token >= 0 else ""
            for token in (self._llama.token_bos(), self._llama.token_eos())
        )
        formatter = Jinja2ChatFormatter(template, end, start)
        for count in range(len(examples), -1, -1):
            turns = [text for said, answer in examples[:count] for text in (said, lead_in + answer)]
            messages: list[Any] = [
                {"role": "assistant" if number % 2 else "user", "content": text.strip()}
                for number, text in enumerate([*turns, _SLOT])
            ]
            # Some templates allow no system message.
            messages[0]["content"] = f"{task}\n\n{messages[0]['content']}"
            chat = formatter(messages=messages)
            before, _, after = chat.prompt.partition(_SLOT)
            self._before = self._llama.tokenize(
                before.encode(), add_bos=not (start and before.startswith(start)), special=True
            )
            self._after = self._llama.tokenize((after + lead_in).encode(), False, special=True)
            if len(self._before) + len(self._after) <= MAX_EXAMPLE_TOKENS:
                break
        self._llama.n_tokens = 0
        self._llama.eval(self._before)
        self._kept = len(self._before)

    def adapter_note(self, key: str) -> str:
        """A string from the adapter's metadata; empty if it has none by that name."""
        note = ctypes.create_string_buffer(256)
        if self._adapter:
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
            said = prompt.strip() if self._kept else prompt
            tokens = self._llama.tokenize(said.encode(), add_bos=False, special=False)
            if len(tokens) > MAX_PROMPT_TOKENS:
                return []
            tokens = self._before + tokens + self._after
            # Only the examples are reused: a part of a sentence would round differently if it were.
            self._llama.n_tokens = self._kept
            self._llama.eval(tokens[self._kept :])
            waiting, found = [_Branch([], 1.0)], []
            for _ in range(MAX_COMPLETIONS):
                if waiting:
                    waiting.sort(key=lambda branch: branch.probability)
                    self._llama.n_tokens = len(tokens)  # rewinds to the end of the prompt
                    found += self._follow(waiting.pop(), start.deep_copy(), waiting)
        return sorted(found, key=lambda completion: -completion.probability)

    def _shipped_tokenizer(self) -> LLTokenizer:
        """Much quicker than asking llama.cpp about each token."""
        try:
            vocabulary = store.language_tokenizer_file().read_text(encoding="utf-8")
            return LLTokenizer(vocabulary, eos_token=self._llama.token_eos(), slices=[])
        except ValueError as error:
            raise store.damaged(store.language_tokenizer_file()) from error

    def _own_tokenizer(self) -> LLTokenizer:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # llguidance uses an old name
            return lltokenizer_from_vocab(self._llama._model.vocab, slices=[])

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
            chances = self._next_token_probabilities()[allowed]
            chances *= probability / (chances.sum() if self._kept else 1)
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
        logits = next_logits(self._llama).astype(np.float64)
        weights: NDArray[np.float64] = np.exp(logits - logits.max())
        if self._kept:  # a chat model ends its turn where the grammar ends a line
            weights[self._newline] += weights[self._llama.token_eos()]
            weights[self._llama.token_eos()] = 0
        return weights / float(weights.sum())
