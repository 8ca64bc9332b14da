"""From a sentence to a goal: the model sketches it, and the linker fills in the scene's names."""

from agentos_planner.language.exchange import Exchange
from agentos_planner.language.hearing import Hearing, SecondOpinion
from agentos_planner.language.interpreter import Interpreter

__all__ = ["Exchange", "Hearing", "Interpreter", "SecondOpinion"]
