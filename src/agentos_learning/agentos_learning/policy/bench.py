"""The base model, SFT and RL on board, in worlds with names that training never had."""

import random
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agentos_core.errors import InputError
from agentos_core.geometry import Floats
from agentos_eval.report import Findings, Table, resampled_interval, share, with_interval
from agentos_learning.policy.draws import Draw, draws
from agentos_learning.policy.teacher import by_the_agent
from agentos_learning.policy.workers import working
from agentos_learning.sandbox import LEVELS, Sandbox
from agentos_learning.sandbox.episode import Episode
from agentos_models import store
from agentos_planner.student.actions import FINISH, GIVE_UP
from agentos_planner.student.model import Student

QUICK_WORLDS = 12
_BASE_SHARE = 6  # it fails nearly all, and takes every step allowed to do so
_TIMED_STEPS = 10_000
_EXCUSED = "quit when help was refused (a success)"
_FAILURES = {FINISH: "false finish", GIVE_UP: "quit"}


@dataclass(frozen=True)
class OnBoard:
    adapter: Path | None
    model: Path | None = None

    def __call__(self, worlds: Sequence[Draw]) -> list[Episode]:
        student, episodes = Student(self.adapter, self.model), []
        for sandbox in (Sandbox(draw.world()) for draw in worlds):
            while not sandbox.over:
                sandbox.step(student.action(sandbox.view))
            episodes.append(sandbox.episode)
        return episodes


def bench_policy(
    adapters: Path | None,
    model: Path | None,
    *,
    count: int,
    workers: int,
    dask: str,
    seed: int,
    progress: Callable[[str], None],
) -> Findings:
    """`adapters` is a folder that `train policy` wrote, and `model` the GGUF of its base."""
    store.prepare(progress)
    folder, worlds = adapters or store.SHIPPED_POLICY.parent, draws("benchmark", seed, count)
    players: dict[str, Callable[[Sequence[Draw]], list[Episode]]] = {
        "teacher": by_the_agent,
        "base": OnBoard(None, model),
        "sft": OnBoard(folder / store.SFT_POLICY.name, model),
        "rl": OnBoard(folder / store.SHIPPED_POLICY.name, model),
    }
    for adapter in (store.SFT_POLICY, store.SHIPPED_POLICY):
        if not (folder / adapter.name).is_file():
            raise InputError(f"{folder}: has no {adapter.name}; let `train policy` finish")
    played = {}
    with working(workers, dask) as crew:
        for name, player in reversed(players.items()):
            own = worlds[: max(len(LEVELS), count // _BASE_SHARE)] if name == "base" else worlds
            progress(f"{name}: {len(own)} worlds")
            played[name] = crew.share(player, own)
    found = compared({name: played[name] for name in players}, seed)
    return Findings({**found.metrics, "sandbox_steps_per_s": _speed(worlds, seed)}, found.tables)


def compared(played: Mapping[str, Sequence[Episode]], seed: int) -> Findings:
    metrics: dict[str, float] = {"worlds": len(played["rl"])}
    rows, causes = [], []
    for name, episodes in played.items():
        parts = {"": [each.success for each in episodes]}
        parts |= {f"_{n}": [e.success for e in episodes if e.world.level == n] for n in LEVELS}
        metrics |= {f"{name}_success{part}": share(wins) for part, wins in parts.items()}
        metrics[f"{name}_steps"] = steps = float(np.mean([len(e.turns) for e in episodes]))
        rows.append([name, str(len(episodes)), *map(with_interval, parts.values()), f"{steps:.1f}"])
        ends = Counter(e.turns[-1].action.verb for e in episodes if not e.success)
        counts = [ends[verb] for verb in _FAILURES]
        excused = sum(e.success and e.turns[-1].action.verb == GIVE_UP for e in episodes)
        causes.append([name, *map(str, (*counts, ends.total() - sum(counts), excused))])
    # The same worlds are drawn for both.
    failed = np.array([[not each.success for each in played[name]] for name in ("sft", "rl")]).T
    low, high = resampled_interval(failed, _cut, seed)
    cut = {"": float(_cut(failed.sum(axis=0))), "_low": low, "_high": high}
    metrics |= {f"rl_failure_cut{part}": value for part, value in cut.items()}
    tables = [
        Table("Success [95% interval]", ["policy", "worlds", "all", *LEVELS, "steps"], rows),
        Table("Other endings", ["policy", *_FAILURES.values(), "out of steps", _EXCUSED], causes),
    ]
    return Findings(metrics, tables)


def _cut(failures: Floats) -> Floats:
    before, after = failures.T
    return np.asarray((before - after) / np.maximum(before, 1))


def _speed(worlds: Sequence[Draw], seed: int) -> float:
    """On one core, with random tool calls. It includes building each world, and each prompt."""
    chance, steps, began = random.Random(seed), 0, time.process_time()
    while steps < _TIMED_STEPS:
        sandbox = Sandbox(chance.choice(worlds).world())
        while not sandbox.over:
            sandbox.step(
                chance.choice([a for a in sandbox.view.options if a.verb not in _FAILURES])
            )
        steps += len(sandbox.turns)
    return steps / (time.process_time() - began)
