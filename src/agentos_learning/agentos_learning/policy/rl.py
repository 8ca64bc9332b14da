"""Online RL: the student plays, the judge rewards, and GiGPO weighs each step."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import torch

from agentos_learning.batching import batches_of
from agentos_learning.policy.course import Course, Setting
from agentos_learning.policy.draws import Draw, draws
from agentos_learning.policy.gigpo import Rewarded, advantages
from agentos_learning.policy.rollouts import Rollout
from agentos_learning.policy.scoring import Asking, Scorer
from agentos_learning.rewards import Judge
from agentos_learning.sandbox.world import Level
from agentos_learning.tuning import Factors
from agentos_planner.student.view import View

_CLIP = 0.2
_LEAST_PULL = 0.004  # a step that is certain, or no better than the rest, teaches nothing
_LEVELS: tuple[Level, ...] = ("hard", "medium", "hard")


@dataclass(frozen=True)
class Practice:
    rounds: int = 60
    worlds: int = 16
    group: int = 8
    temperature: float = 1.2
    rate: float = 2e-4
    batch: int = 32
    rounds_between_checks: int = 10


class Lesson(NamedTuple):
    """All the times that one option was taken in one view."""

    option: int
    chance: float
    advantage: float


def practise(start: Factors, plan: Practice, judge: Judge, setting: Setting) -> Course:
    """A world in which some rollouts failed and some did not is played again, with new ones."""
    origin = [float(part.sum()) for pair in start.values() for part in pair]
    # More rounds go on from where fewer ended.
    course = Course("rl", setting, (replace(plan, rounds=0), origin, judge.rubrics), start)
    again = [Draw(*each) for each in course.saved.get("again", ())]
    for number in range(course.step + 1, plan.rounds + 1):
        fresh = draws(f"practice {number}", setting.seed, plan.worlds - len(again), _LEVELS)
        player = course.player(group=plan.group, temperature=plan.temperature, seed=number)
        groups = setting.workers.share(player, worlds := [*again, *fresh])
        rewarded = [[_rewarded(rollout, judge) for rollout in group] for group in groups]
        rate = plan.rate * min(1, 2 * (1 - (number - 1) / plan.rounds))
        _learn(course.scorer, _lessons(groups, rewarded), plan, rate, random.Random(number))
        wins = [fmean(rollout.episode.success for rollout in group) for group in groups]
        new = list(zip(worlds, wins, rewarded, strict=True))[len(again) :]
        again = [draw for draw, won, _ in new if 0 < won < 1][: plan.worlds // 2]
        figures = {
            "sampled_success": fmean(won for _, won, _ in new),
            "return": fmean(sum(each.rewards) for *_, group in new for each in group),
        }
        if number % plan.rounds_between_checks == 0 or number == plan.rounds:
            figures["success"] = course.success()
        course.record(number, figures, again=list(map(tuple, again)))
    return course


def _rewarded(rollout: Rollout, judge: Judge) -> Rewarded:
    judgment = judge.judge(rollout.episode)
    *earlier, last = judgment.rewards
    prompts = [turn.view.prompt for turn in rollout.episode.turns]
    return Rewarded(prompts, [*earlier, last + judgment.episode_reward])


def _lessons(
    groups: Sequence[Sequence[Rollout]], rewarded: Sequence[Sequence[Rewarded]]
) -> dict[View, list[Lesson]]:
    sums: dict[View, dict[int, Lesson]] = defaultdict(dict)
    for group, rewards in zip(groups, rewarded, strict=True):
        for (episode, chances), own in zip(group, advantages(rewards), strict=True):
            for (view, action, *_), chance, advantage in zip(
                episode.turns, chances, own, strict=True
            ):
                option = view.options.index(action)
                so_far = sums[view][option].advantage if option in sums[view] else 0.0
                sums[view][option] = Lesson(option, chance, so_far + advantage / len(group))
    return {
        view: list(each.values())
        for view, each in sums.items()
        if any(
            abs(advantage) * (1 - chance) > _LEAST_PULL for _, chance, advantage in each.values()
        )
    }


def _learn(
    scorer: Scorer,
    lessons: dict[View, list[Lesson]],
    plan: Practice,
    rate: float,
    chance: random.Random,
) -> None:
    """PPO's clipped objective, in one pass over the round."""
    for views in batches_of(list(lessons), plan.batch, lambda view: len(view.prompt), chance):
        askings = [Asking(scorer.spell(v), [each.option for each in lessons[v]]) for v in views]
        taken = torch.tensor([each[1:] for view in views for each in lessons[view]])
        before, advantage = taken.to(scorer.tuning.device).T
        ratio = scorer.log_chances(askings, plan.temperature).exp() / before
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage)
        (-gain.sum() / plan.batch).backward()
        scorer.tuning.step(rate)
