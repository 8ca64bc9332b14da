"""A chat model on the robot as the main model. It reads its primer once, and each turn once."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np
from llguidance import LLMatcher

from agentos.harness.minds import Prompt
from agentos.harness.moves import grammar
from agentos.harness.page import CUE, Page
from agentos.harness.primer import Primer
from agentos_models.language_model import MAX_ANSWER_TOKENS, LanguageModel
from agentos_planner.cloud.endpoint import NonsenseError

CONTEXT_TOKENS = 4096


class OnBoard(LanguageModel):
    def __init__(self, model: Path, gpu_layers: int, primer: Primer) -> None:
        super().__init__(model=model, gpu_layers=gpu_layers, context=CONTEXT_TOKENS)
        halves = (example.partition(f"\n{CUE}") for example in primer.examples)
        self.set_examples(primer.rules, [(opening, turns) for opening, _, turns in halves], CUE)
        self._read: list[list[int]] = []
        """The parts of a page that follow the primer in the model's cache."""

    def fits(self, page: Page) -> bool:
        length = self._kept + sum(map(len, self._parts(page))) + MAX_ANSWER_TOKENS
        return length <= self._llama.n_ctx()

    def move(self, prompt: Prompt) -> str:
        rules = LLMatcher.grammar_from_lark(grammar(prompt.choices))
        matcher = LLMatcher(self._tokenizer, rules, log_level=0)
        if matcher.is_error():
            raise ValueError(f"bad grammar: {matcher.get_error()}")
        with self._lock:
            self._catch_up(self._parts(prompt.page), prompt.check_not_stopped)
            return self._decode(matcher, prompt.check_not_stopped)

    def _parts(self, page: Page) -> list[list[int]]:
        opening, *turns = (self._llama.tokenize(p.encode(), False, False) for p in page.parts)
        return [opening + self._after, *turns]

    def _catch_up(self, parts: list[list[int]], check: Callable[[], None]) -> None:
        """Only whole parts are reused, so that a reply never depends on an earlier task."""
        while self._read != parts[:-1][: len(self._read)]:
            self._read.pop()
        self._llama.n_tokens = self._kept + sum(map(len, self._read))
        for part in parts[len(self._read) :]:
            check()
            self._llama.eval(part)
            self._read.append(part)

    def _decode(self, matcher: LLMatcher, check: Callable[[], None]) -> str:
        """Greedily. What the grammar forces is read in one batch, and not chosen."""
        tokens: list[int] = []
        evaluated = 0
        while not matcher.is_accepting():
            check()
            if len(tokens) >= MAX_ANSWER_TOKENS or matcher.is_error():
                raise NonsenseError("the move is too long")
            if not (chosen := matcher.compute_ff_tokens()):
                self._llama.eval(tokens[evaluated:])
                evaluated = len(tokens)
                allowed = np.flatnonzero(np.frombuffer(matcher.compute_logit_bias(), np.uint8))
                chosen = [int(allowed[self._next_token_probabilities()[allowed].argmax()])]
            matcher.consume_tokens(chosen)
            tokens += chosen
        return self._llama.detokenize(tokens).decode(errors="replace").strip()


@lru_cache(1)
def on_board(model: str, gpu_layers: int, primer: Primer) -> OnBoard:
    return OnBoard(Path(model), gpu_layers, primer)
