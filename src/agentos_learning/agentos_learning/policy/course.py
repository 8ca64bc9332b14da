"""What the two stages of training share: the student, its workers, checkpoints and curves."""

import hashlib
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agentos_eval.report import share
from agentos_learning.policy.draws import Draw
from agentos_learning.policy.rollouts import Player, base_folder
from agentos_learning.policy.scoring import Scorer
from agentos_learning.policy.workers import Workers
from agentos_learning.tuning import Factors

Curve = list[dict[str, float]]


@dataclass(frozen=True)
class Setting:
    out: Path
    base: str
    device: str
    threads: int
    seed: int
    workers: Workers
    watched: Sequence[Draw]
    """Worlds that are not trained on, for the curves."""
    progress: Callable[[str], None]


class Course:
    """One stage. With the same `identity`, it goes on from its checkpoint."""

    def __init__(
        self, name: str, setting: Setting, identity: object, start: Factors | None = None
    ) -> None:
        self._name, self._setting = name, setting
        self.scorer = Scorer(
            base_folder(setting.base),
            seed=setting.seed,
            threads=setting.threads,
            device=setting.device,
        )
        self.scorer.tuning.start_from(start or {})
        self._run = hashlib.sha256(
            repr((identity, setting.base, setting.seed)).encode()
        ).hexdigest()
        # A run with other options leaves this one's alone.
        self._checkpoint = setting.out / f"{name}-{self._run[:8]}.pt"
        self.saved: Mapping[str, Any] = self.scorer.tuning.resume(self._checkpoint, self._run)
        self.curve: Curve = list(self.saved.get("curve", ()))
        self._began = time.monotonic() - 60 * (self.curve[-1]["minutes"] if self.curve else 0)
        if self.curve:
            setting.progress(f"{name}: resuming after step {self.step}")

    @property
    def step(self) -> int:
        """That of the latest checkpoint."""
        return int(self.curve[-1]["step"]) if self.curve else 0

    def player(self, **how: Any) -> Player:
        return Player(self._setting.base, self.scorer.tuning.factors, self._setting.device, **how)

    def success(self) -> float:
        groups = self._setting.workers.share(self.player(), self._setting.watched)
        return share([rollout.episode.success for group in groups for rollout in group])

    def record(self, step: int, figures: Mapping[str, float], **state: Any) -> None:
        minutes = (time.monotonic() - self._began) / 60
        self.curve.append({"step": step, "minutes": minutes, **figures})
        self.scorer.tuning.save(self._checkpoint, self._run, curve=self.curve, **state)
        shown = ", ".join(
            f"{name.replace('_', ' ')} {value:.3g}" for name, value in figures.items()
        )
        self._setting.progress(f"{self._name}: step {step}, {minutes:.1f} min: {shown}")
