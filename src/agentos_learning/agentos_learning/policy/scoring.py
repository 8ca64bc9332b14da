"""The student in torch. One pass gives the probability of every option in a view."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from agentos_learning.tuning import Tuning
from agentos_planner.student.spelling import Spelled, Speller, Tokens
from agentos_planner.student.view import View

FROZEN = 0.4
_VIEWS_A_PASS = 24
_NEVER = -1e9


class Asking(NamedTuple):
    spelled: Spelled
    wanted: Sequence[int]
    """The options to score."""


class Scorer:
    def __init__(self, base: Path, *, seed: int, threads: int, device: str) -> None:
        self.tuning = Tuning(base, frozen=FROZEN, seed=seed, threads=threads, device=device)
        tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self.spell = Speller(
            lambda text: tokenizer.encode(text, add_special_tokens=False).ids,
            self.tuning.model.config.bos_token_id,
        )

    def chances(self, views: Sequence[View], temperature: float = 1) -> list[NDArray[np.float64]]:
        """Of each view's options."""
        askings = [Asking(each, range(len(each.options))) for each in map(self.spell, views)]
        order = sorted(range(len(views)), key=lambda number: len(askings[number].spelled.prompt))
        found: dict[int, NDArray[np.float64]] = {}
        for first in range(0, len(order), _VIEWS_A_PASS):
            batch = order[first : first + _VIEWS_A_PASS]
            with torch.inference_mode():
                scores = self.log_chances([askings[number] for number in batch], temperature)
            ends = np.cumsum([len(askings[number].wanted) for number in batch])
            found |= zip(batch, np.split(scores.double().exp().cpu().numpy(), ends), strict=False)
        return [found[number] / found[number].sum() for number in range(len(views))]

    def log_chances(self, askings: Sequence[Asking], temperature: float = 1) -> Any:
        """Of all the wanted options, in a row."""
        trees, tuning = list(map(_Tree, askings)), self.tuning
        hidden = self._hidden(trees)
        forks = [(row, *fork) for row, tree in enumerate(trees) for fork in tree.forks]
        rows, places, followers = zip(*forks, strict=True)
        tokens = _padded(followers, -1).to(tuning.device)
        weights = tuning.model.lm_head.weight[tokens].float()
        logits = (weights @ hidden[list(rows), list(places)].float()[:, :, None])[:, :, 0]
        at_forks = (logits / temperature).masked_fill(tokens < 0, _NEVER).log_softmax(-1)
        firsts = np.cumsum([0, *(len(tree.forks) for tree in trees)])
        paths = [
            [(first + fork) * tokens.shape[1] + choice for fork, choice in path]
            for first, tree in zip(firsts.tolist(), trees, strict=False)
            for path in tree.paths
        ]
        return torch.nn.functional.pad(at_forks.flatten(), (0, 1))[_padded(paths, -1)].sum(-1)

    def _hidden(self, trees: Sequence["_Tree"]) -> Any:
        """A token of the tree sees the prompt and its own branch, as if that had been written."""
        tuning, tokens = self.tuning, _padded([tree.tokens for tree in trees], 0)
        seen = np.tile(np.tri(tokens.shape[1], dtype=bool), (len(trees), 1, 1, 1))
        for row, tree in enumerate(trees):
            nodes = slice(tree.first, tree.first + len(tree.nodes))
            own = [[node[: len(other)] == other for other in tree.nodes] for node in tree.nodes]
            seen[row, 0, nodes, nodes] = own or False
        with tuning.computing():
            return tuning.model.model(
                input_ids=tokens.to(tuning.device),
                position_ids=_padded([tree.positions for tree in trees], 0).to(tuning.device),
                attention_mask=torch.from_numpy(seen).to(tuning.device),
                use_cache=False,
            ).last_hidden_state


class _Tree:
    """The prompt, and after it the beginnings of the wanted options, as far as their last forks."""

    def __init__(self, asking: Asking) -> None:
        (prompt, options), onward = asking.spelled, asking.spelled.forks()
        numbers: dict[Tokens, int] = {}
        self.paths = [
            [
                (numbers.setdefault(said, len(numbers)), onward[said].index(token))
                for length, token in enumerate(option)
                if (said := option[:length]) in onward
            ]
            for option in (options[number] for number in asking.wanted)
        ]
        beginnings = (said[:length] for said in numbers for length in range(1, len(said) + 1))
        self.first, self.nodes = len(prompt), list(dict.fromkeys(beginnings))
        self.tokens = [*prompt, *(node[-1] for node in self.nodes)]
        self.positions = [*range(self.first), *(self.first + len(n) - 1 for n in self.nodes)]
        places = {node: place for place, node in enumerate([(), *self.nodes], self.first - 1)}
        self.forks = [(places[said], onward[said]) for said in numbers]


def _padded(rows: Sequence[Sequence[int]], filler: int) -> Any:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])
