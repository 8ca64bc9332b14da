"""From a sentence to a goal: the model sketches it, and the linker fills in the scene's names."""

from agentos_planner.language.interpreter import Interpreter

__all__ = ["Interpreter"]
