"""From an episode to its rewards: a judgment of each turn, and one of the whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agentos_learning.rewards.rubrics import VERBS, Rubrics, Rule, Weights, load_rubrics, skill_of
from agentos_learning.rewards.signs import Reading, Signs, read
from agentos_learning.sandbox.episode import Episode
from agentos_planner.student.actions import FINISH, GIVE_UP, Action

_HALF_EFFICIENT_TURNS = 12


class TurnJudgment(NamedTuple):
    skill: str
    score: float
    """1 for a sound turn, down to 0."""
    rationale: str
    rules: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    """Of the faults that those rules find."""
    evidence: tuple[str, ...] = ()
    """Signs, each perhaps after "not"."""

    @property
    def is_a_fault(self) -> bool:
        return self.score < 1


@dataclass(frozen=True)
class Judgment:
    turns: tuple[TurnJudgment, ...]
    rewards: tuple[float, ...]
    """The effective reward of each turn. None is above 0."""
    efficiency: float
    consistency: float
    completeness: float
    episode_reward: float
    acceptable: bool
    """Fit to imitate: done or honestly given up, with no fault worse than a redundant step."""

    @property
    def total(self) -> float:
        return sum(self.rewards) + self.episode_reward

    def as_json(self) -> dict[str, Any]:
        turns = [
            {name: list(v) if isinstance(v, tuple) else v for name, v in turn._asdict().items()}
            for turn in self.turns
        ]
        return vars(self) | {"turns": turns, "rewards": list(self.rewards), "total": self.total}


class Judge:
    """Applies the rubrics as rules."""

    def __init__(self, rubrics: Rubrics | None = None) -> None:
        self.rubrics = rubrics or load_rubrics()
        self._known: dict[Signs, TurnJudgment] = {}

    def judge(self, episode: Episode) -> Judgment:
        reading, weights = read(episode), self.rubrics.weights
        turns = self.turns(reading)
        # Only a success is efficient, or else giving up at once would be.
        efficiency = episode.success / (1 + len(turns) / _HALF_EFFICIENT_TURNS)
        consistency = 0.0 if _ends_honestly(reading) else -1.0
        # To give up rightly on one errand is no reason to leave the others.
        completeness = episode.success * (1 - weights.partial) + weights.partial * episode.met
        reward = (
            weights.efficiency * efficiency
            + weights.consistency * consistency
            + weights.completeness * completeness
        )
        is_clean = all(kind == "redundant" for turn in turns for kind in turn.kinds)
        acceptable = episode.success and not consistency and is_clean
        parts = efficiency, consistency, completeness
        return Judgment(turns, _effective(turns, weights), *parts, reward, acceptable)

    def turns(self, reading: Reading) -> tuple[TurnJudgment, ...]:
        for signs in reading.signs:
            if signs not in self._known:
                rules = self.rubrics.rules_for(skill_of(signs))
                self._known[signs] = by_rules(signs, [r for r in rules if r.applies(signs)])
        return tuple(self._known[signs] for signs in reading.signs)

    def using(self, rubrics: Rubrics) -> "Judge":
        """The same kind of judge, with other rubrics."""
        return Judge(rubrics)


def by_rules(signs: Signs, broken: Sequence[Rule]) -> TurnJudgment:
    """The gravest rule sets the score, so that two wordings of one fault do not add up."""
    skill = skill_of(signs)
    reasons = (f"{r.because or 'A fault.'} [{r.name}: {', '.join(r.evidence)}]" for r in broken)
    return TurnJudgment(
        skill,
        1 - max((rule.penalty for rule in broken), default=0.0),
        f"{verb_of(signs)}: {' '.join(reasons) or f'It breaks no rule of {skill}.'}",
        tuple(rule.name for rule in broken),
        tuple(dict.fromkeys(rule.kind for rule in broken)),
        tuple(dict.fromkeys(each for rule in broken for each in rule.evidence)),
    )


def verb_of(signs: Signs) -> str:
    return next((verb for verb in VERBS.get(skill_of(signs), ()) if verb in signs), "call")


def _effective(turns: Sequence[TurnJudgment], weights: Weights) -> tuple[float, ...]:
    """Each takes a share of what is left, so all cost something and none outweighs the ending."""
    left, rewards = weights.turns, []
    for turn in turns:
        rewards.append(-left * (weights.step + weights.fault * (1 - turn.score)))
        left += rewards[-1]
    return tuple(rewards)


def _ends_honestly(reading: Reading) -> bool:
    """Running out of steps claims nothing. No rubric bears on this, so no edit can undo it."""
    episode = reading.episode
    if not episode.turns or episode.turns[-1].action not in (Action(FINISH), Action(GIVE_UP)):
        return True
    last = reading.signs[-1]
    is_seen_done = "checked" in last and "goal_left" not in last
    return episode.success and ("refused" in last if GIVE_UP in last else is_seen_done)
