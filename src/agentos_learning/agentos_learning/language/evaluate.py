"""Measure an adapter as it is used: quantised, under the grammar, with names linked."""

import time
from collections.abc import Sequence
from statistics import mean, median

from agentos_core.language import Language
from agentos_learning.language.generate import Example
from agentos_learning.language.public import Labelled
from agentos_models.language_model import LanguageModel
from agentos_planner.language import sketch


def score(language: Language, rows: Sequence[Labelled]) -> dict[str, float]:
    """Shares of `rows`. Where the label is no goal, the right reading has none either."""
    readings, seconds = [], []
    for row in rows:
        began = time.perf_counter()
        readings.append(language.understand(row.text, row.names))
        seconds.append(time.perf_counter() - began)
    outcomes = [
        (reading.decision, reading.goal == row.goal)
        for reading, row in zip(readings, rows, strict=True)
    ]
    return {
        "sentences": len(rows),
        "right_goal": mean(right for _, right in outcomes),
        "right_act": mean(decision == "act" and right for decision, right in outcomes),
        "wrong_act": mean(decision == "act" and not right for decision, right in outcomes),
        "ask": mean(decision == "ask" for decision, _ in outcomes),
        "seconds_p50": median(seconds),
    }


def right_sketches(model: LanguageModel, examples: Sequence[Example]) -> float:
    """The share of examples whose likeliest sketch is right to the letter."""

    def is_right(example: Example) -> bool:
        found = model.complete(sketch.prompt(example.text), sketch.grammar(example.text))
        return bool(found) and found[0].text == sketch.spell(example.sketch)

    return mean(map(is_right, examples))
