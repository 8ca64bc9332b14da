"""A view's options as a tree of tokens. The model chooses only where the tree forks."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from agentos_planner.student.actions import Action
from agentos_planner.student.view import View

Tokens = tuple[int, ...]
_ACTIONS_REMEMBERED = 50_000


class Spelled(NamedTuple):
    prompt: Tokens
    options: tuple[Tokens, ...]

    def forks(self) -> dict[Tokens, list[int]]:
        """Each beginning that can go on in several ways, with the tokens that may follow."""
        onward: dict[Tokens, dict[int, None]] = defaultdict(dict)
        for option in self.options:
            for length, token in enumerate(option):
                onward[option[:length]][token] = None
        return {said: list(tokens) for said, tokens in onward.items() if len(tokens) > 1}


class Speller:
    def __init__(self, tokenize: Callable[[str], list[int]], start: int) -> None:
        self._tokenize, self._start = tokenize, start
        self._action = lru_cache(_ACTIONS_REMEMBERED)(self._spell_action)

    def __call__(self, view: View) -> Spelled:
        prompt = (self._start, *self._tokenize(view.prompt))
        return Spelled(prompt, tuple(map(self._action, view.options)))

    def _spell_action(self, action: Action) -> Tokens:
        return tuple(self._tokenize(f" {action}\n"))
