"""The student on board, on llama.cpp."""

from functools import cache, lru_cache
from pathlib import Path

from agentos_core.errors import UnavailableError
from agentos_models import store
from agentos_models.language_model import LanguageModel, next_logits
from agentos_planner.student.actions import Action
from agentos_planner.student.spelling import Speller, Tokens
from agentos_planner.student.view import FORMAT, FORMAT_KEY, View

_CONTEXT_TOKENS = 1024
_VIEWS_REMEMBERED = 4096


class Student(LanguageModel):
    """Without an adapter, it is the base model. `model` is the GGUF of another base."""

    def __init__(self, adapter: Path | None, model: Path | None = None) -> None:
        super().__init__(adapter, model=model, context=_CONTEXT_TOKENS)
        if adapter and self.adapter_note(FORMAT_KEY) != FORMAT:
            raise UnavailableError(f"{adapter} was not made by this release's `train policy`")
        self._spell = Speller(self._tokens, self._llama.token_bos())
        self.action = lru_cache(_VIEWS_REMEMBERED)(self._choose)

    def _tokens(self, text: str) -> list[int]:
        return self._llama.tokenize(text.encode(), add_bos=False, special=False)

    def _choose(self, view: View) -> Action:
        """Greedily, at each fork."""
        spelled = self._spell(view)
        forks, left = spelled.forks(), list(range(len(spelled.options)))
        with self._lock:
            self._llama.n_tokens = 0
            said: Tokens = ()
            while len(left) > 1:
                first = spelled.options[left[0]]
                fork = next(first[:n] for n in range(len(said), len(first)) if first[:n] in forks)
                self._llama.eval((*spelled.prompt, *fork)[self._llama.n_tokens :])
                said = (*fork, forks[fork][int(next_logits(self._llama)[forks[fork]].argmax())])
                left = [number for number in left if spelled.options[number][: len(said)] == said]
        return view.options[left[0]]


@cache
def shipped_student() -> Student:
    store.prepare(store.to_stderr)
    return Student(store.SHIPPED_POLICY)
