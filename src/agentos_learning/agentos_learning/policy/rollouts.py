"""Episodes of the student that is being trained, many at once."""

import multiprocessing
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from agentos_core.errors import InputError
from agentos_learning.policy.draws import Draw
from agentos_learning.policy.scoring import Scorer
from agentos_learning.sandbox import Sandbox
from agentos_learning.sandbox.episode import Episode
from agentos_learning.tuning import Factors
from agentos_models.sources import Source, fetch
from agentos_planner.student.view import View

# A larger model's weights are in several files, with an index.
_FILES = ("config.json", "tokenizer.json", "model*.safetensors*")
_own = threading.local()


class Rollout(NamedTuple):
    episode: Episode
    chances: list[float]
    """That each action had."""


def base_folder(base: str) -> Path:
    """A folder, or a model's name on the hub."""
    folder = Path(base).expanduser()
    if not folder.is_dir() and (base.count("/") != 1 or base.startswith((".", "~", "/"))):
        raise InputError(f"base: {base} is neither a folder nor a name like OWNER/MODEL")
    if not folder.is_dir():
        return fetch(Source(base, _FILES))
    if missing := [name for name in _FILES if not any(folder.glob(name))]:
        raise InputError(f"base: {folder} lacks {', '.join(missing)}")
    return folder


@dataclass(frozen=True)
class Player:
    """It can be sent to a worker. At a `temperature` of 0 it takes the likeliest action."""

    base: str
    factors: Factors
    device: str
    group: int = 1
    temperature: float = 0.0
    seed: int = 0

    def __call__(self, draws: Sequence[Draw]) -> list[list[Rollout]]:
        """A group for each world. A view that recurs is scored once."""
        scorer, known = self._scorer(), dict[View, NDArray[np.float64]]()
        games = [
            (Sandbox(world), list[float](), np.random.default_rng([self.seed, draw.seed, number]))
            for draw, world in ((each, each.world()) for each in draws)
            for number in range(self.group)
        ]
        while playing := [game for game in games if not game[0].over]:
            new = [v for v in dict.fromkeys(game[0].view for game in playing) if v not in known]
            known |= zip(new, scorer.chances(new, self.temperature or 1), strict=True)
            for sandbox, taken, chance in playing:
                chances = known[sandbox.view]
                choice = chance.choice(len(chances), p=chances) if self.temperature else None
                choice = int(chances.argmax() if choice is None else choice)
                taken.append(float(chances[choice]))
                sandbox.step(sandbox.view.options[choice])
        played = [Rollout(sandbox.episode, taken) for sandbox, taken, _ in games]
        return [played[first : first + self.group] for first in range(0, len(played), self.group)]

    def _scorer(self) -> Scorer:
        if getattr(_own, "model", None) != (self.base, self.device):
            # A worker that is a thread shares torch's setting with the learner.
            threads = 1 if multiprocessing.parent_process() else torch.get_num_threads()
            folder = base_folder(self.base)
            _own.scorer = Scorer(folder, seed=0, threads=threads, device=self.device)
            _own.model = self.base, self.device
        scorer: Scorer = _own.scorer
        scorer.tuning.start_from(self.factors)
        return scorer
