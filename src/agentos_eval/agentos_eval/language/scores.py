"""Readings against their labels, and the policies that decide which of them to act on."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from agentos_core.goal import Goal
from agentos_eval.language.data import Labelled
from agentos_eval.report import share
from agentos_planner.language import Hearing, Interpreter

FIXED_THRESHOLD = 0.8
_CALIBRATION_EDGES = (0.5, 0.7, 0.85, 0.95)


@dataclass(frozen=True)
class Heard:
    row: Labelled
    hearing: Hearing
    seconds: float

    @property
    def right(self) -> bool:
        """Where the label is no goal, the right reading has none either."""
        return _meaning(self.hearing.reading.goal) == _meaning(self.row.goal)

    @property
    def decision(self) -> str:
        return self.hearing.reading.decision

    @property
    def names_are_sure(self) -> bool:
        return self.hearing.features.get("guesses") == 0


def policies(heard: Sequence[Heard]) -> dict[str, Callable[[Heard], bool]]:
    """Whether each would act on a reading that has a goal."""
    guessed = _guessed(heard)
    votes = [*sorted(each.hearing.votes for each in guessed), 1.0]
    as_often = votes[sum(each.decision != "act" for each in guessed)]
    return {
        "always_edge": lambda each: True,
        "threshold": lambda each: each.hearing.votes >= FIXED_THRESHOLD,
        "threshold_asking_as_often": lambda each: each.hearing.votes >= as_often,
        "threshold_and_names": lambda e: e.hearing.votes >= FIXED_THRESHOLD and e.names_are_sure,
        "router": lambda each: each.decision == "act",
    }


def hear(interpreter: Interpreter, rows: Sequence[Labelled]) -> list[Heard]:
    found = []
    for row in rows:
        began = time.perf_counter()
        hearing = interpreter.hear(row.text, row.situation).hearing
        found.append(Heard(row, hearing, time.perf_counter() - began))
    return found


def scores(heard: Sequence[Heard]) -> dict[str, float]:
    """All but the first two are shares of the sentences whose label is sound."""
    sound = [each for each in heard if each.row.sound]
    orders = [each for each in sound if each.row.goal]
    return {
        "sentences": len(heard),
        "right_goal": share([each.right for each in heard]),
        # To ask is the right reading of a sentence that has no single goal.
        "sound_right_goal": share(
            [e.right or (not e.row.goal and e.decision == "ask") for e in sound]
        ),
        "right_act": share([each.decision == "act" and each.right for each in orders]),
        "wrong_act": share([each.decision == "act" and not each.right for each in sound]),
        "ask": share([each.decision == "ask" for each in sound]),
        "seconds_p50": median(each.seconds for each in heard),
    }


def policy_scores(heard: Sequence[Heard], acts: Callable[[Heard], bool]) -> dict[str, float]:
    guessed = _guessed(heard)
    held_back = [each for each in guessed if not acts(each)]
    caught = sum(not each.right for each in held_back)
    return {
        "questions": len(held_back),
        "errors_caught": caught,
        "wrong_acts": sum(not each.right for each in guessed) - caught,
        "caught_per_question": caught / len(held_back) if held_back else 0.0,
    }


def calibration_error(heard: Sequence[Heard], chance: Callable[[Hearing], float]) -> float:
    """The expected gap between the stated probability and the share that is right."""
    judged = [each for each in heard if each.row.sound and each.hearing.features]
    chances = np.array([chance(each.hearing) for each in judged])
    gaps = chances - [each.right for each in judged]
    by_bin = np.bincount(np.digitize(chances, _CALIBRATION_EDGES), gaps)
    return float(np.abs(by_bin).sum() / max(1, len(judged)))


def _guessed(heard: Sequence[Heard]) -> list[Heard]:
    return [each for each in heard if each.row.sound and each.hearing.reading.goal]


def _meaning(goal: Goal | None) -> object:
    """Within a stage the order does not matter."""
    return goal and [
        (frozenset(stage.conditions), stage.test, stage.wanted) for stage in goal.stages
    ]
