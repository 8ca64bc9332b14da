"""The reward engine: rubrics, a judge that applies them, and their repair."""

from agentos_learning.rewards.judge import Judge, Judgment
from agentos_learning.rewards.rubrics import Rubrics, load_rubrics

__all__ = ["Judge", "Judgment", "Rubrics", "load_rubrics"]
