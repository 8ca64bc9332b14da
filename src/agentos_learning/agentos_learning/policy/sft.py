"""Supervised fine-tuning on the teacher's steps, until it no longer gains."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from statistics import fmean

import torch

from agentos_core.errors import InputError
from agentos_learning.batching import batches_of
from agentos_learning.policy.course import Course, Curve, Setting
from agentos_learning.policy.scoring import Asking, Scorer
from agentos_learning.sandbox.episode import Episode, Turn

_WARM_UP = 20
# Shares of the held-back loss. A check that gains less than the first halves the rate.
_GOOD_GAIN, _NO_GAIN = 0.1, 0.03
_ROUTINE_KEPT = 0.25  # of the looks and finishes, which are learned at once


@dataclass(frozen=True)
class Imitation:
    batch: int = 16
    rate: float = 1.2e-3
    steps_between_checks: int = 200
    most_checks: int = 40
    stalls: int = 3
    """So many checks in a row without a gain are the plateau. Two can be noise."""
    held_back: float = 0.03


def imitate(episodes: Sequence[Episode], plan: Imitation, setting: Setting) -> Course:
    chance, aside = random.Random(setting.seed), max(1, round(plan.held_back * len(episodes)))
    kept_back, turns = (list(_turns(part, chance)) for part in (episodes[:aside], episodes[aside:]))
    if not (turns and kept_back):
        raise InputError(f"episodes: {len(episodes)} were kept, which is too few to learn from")
    # A run that was cut short can be resumed with a higher limit.
    unlimited = replace(plan, most_checks=Imitation.most_checks)
    course = Course("sft", setting, (unlimited, [(t.view.prompt, t.action) for t in turns]))
    scorer = course.scorer
    passes = (batches_of(turns, plan.batch, lambda t: len(t.view.prompt), chance) for _ in count())
    batches = islice(enumerate(chain.from_iterable(passes), 1), course.step, None)
    while len(course.curve) < plan.most_checks and not at_plateau(course.curve, plan):
        gains, losses = _gains(course.curve), []
        rate = plan.rate / 2 ** sum(gain < _GOOD_GAIN for gain in gains)
        for step, batch in islice(batches, plan.steps_between_checks):
            loss = -scorer.log_chances([_asking(turn, scorer) for turn in batch]).mean()
            loss.backward()
            scorer.tuning.step(rate * min(1, step / _WARM_UP))
            losses.append(loss.item())
        held_back = _loss(kept_back, scorer, plan.batch)
        figures = {"loss": fmean(losses), "held_back_loss": held_back, "success": course.success()}
        course.record(step, figures)
    return course


def at_plateau(curve: Curve, plan: Imitation) -> bool:
    gains = _gains(curve)
    return len(gains) >= plan.stalls and max(gains[-plan.stalls :]) < _NO_GAIN


def _gains(curve: Curve) -> list[float]:
    """Of each check but the first, over the best before it."""
    losses = [point["held_back_loss"] for point in curve]
    return [1 - loss / min(losses[:number]) for number, loss in enumerate(losses) if number]


def _turns(episodes: Iterable[Episode], chance: random.Random) -> Iterator[Turn]:
    for turn in chain.from_iterable(episode.turns for episode in episodes):
        if turn.action in turn.view.options and (turn.view.goal or chance.random() < _ROUTINE_KEPT):
            yield turn


def _asking(turn: Turn, scorer: Scorer) -> Asking:
    return Asking(scorer.spell(turn.view), [turn.view.options.index(turn.action)])


def _loss(turns: Sequence[Turn], scorer: Scorer, size: int) -> float:
    batches = batches_of(turns, size, lambda turn: len(turn.view.prompt), random.Random(0))
    with torch.inference_mode():
        scores = (scorer.log_chances([_asking(turn, scorer) for turn in each]) for each in batches)
        return -sum(float(each.sum()) for each in scores) / len(turns)
